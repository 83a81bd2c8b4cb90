//! Finding invoices.

use lienzo_analysis::invoices::Lister;
use lienzo_ledger::invoices::Entry;
use lienzo_shared::{
    Decimal, Money, Period,
    api::invoices::{InvoiceSearch, InvoiceStatus},
    domain::{
        invoices::{InvoiceType, Side},
        untrusted::printable,
    },
    limits, messages,
    screen::{
        cards::{Body, EmptyReason, InvoiceLine, Invoices, Shape},
        dashboard::Provenance,
    },
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    failure::Result,
    measures::invoices::{Days, label, no_invoices, pesos, report},
    report::{Basis, Extra, Report, Spec},
    source::{Reader, Reading},
};

const DEFAULT_INVOICES: u32 = 50;

messages! {
    title: "Facturas", "Invoices";
    documents: "Comprobantes", "Documents";
    counted: "Todos los CFDI que cumplen el filtro, de cualquier tipo y también los cancelados.", "Every CFDI that meets the filter, of any type, the cancelled ones too.";
    billed: "Emitido, con impuestos", "Issued, with taxes";
    bought: "Recibido, con impuestos", "Received, with taxes";
    none: "No hay comprobantes{about}.", "There are no documents{about}.";
    one: "Hay un comprobante{about}.", "There is one document{about}.";
    several: "Hay {count} comprobantes{about}.", "There are {count} documents{about}.";
    of_issued: "Las facturas emitidas y vigentes ({issuedCount}) suman {issued}, ya sin notas de crédito.", "The valid invoices issued ({issuedCount}) add up to {issued}, net of credit notes.";
    of_received: "Las facturas recibidas y vigentes ({receivedCount}) suman {received}, ya sin notas de crédito.", "The valid invoices received ({receivedCount}) add up to {received}, net of credit notes.";
    all_complete: "No veo ningún pago al que le falte su complemento.", "I see no payment that lacks its complement.";
    some(first, last, count): "Se muestran del {first} al {last}, de {count}. Búscalos todos en Facturas.", "{first} to {last} of {count} are shown. Search them all under Invoices.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ListInvoices {
    direction: Option<Side>,
    #[serde(flatten)]
    days: Days,
    status: Option<InvoiceStatus>,
    /// Of a name, RFC, folio or UUID.
    #[schemars(length(max = limits::NAME_CHARS))]
    text: Option<String>,
    #[schemars(range(min = 1, max = limits::LISTED_INVOICES))]
    limit: Option<u32>,
    offset: Option<u32>,
}

impl Reading for ListInvoices {
    const SPEC: &'static Spec = &Spec {
        name: "list_invoices",
        description: "CFDI documents with their bank rows. Default: all time.",
        provenance: Provenance::Real,
        counts: &["count"],
        extras: &[("invoices", "array"), ("nextOffset", "integer")],
        shapes: &[Shape::Invoices],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, today, register) = (reader.lang, reader.books.today, reader.books.register().await?);
        let period = self.days.asked(today)?.filter(|days| *days != Period::ALL_TIME);
        let search = InvoiceSearch {
            side: self.direction,
            period,
            status: self.status,
            text: self.text.unwrap_or_default(),
        };
        let (mut report, lister) = (report(reader, title(lang)), Lister::new(&register, today));
        let found = lister.find(&search);
        let (offset, limit) =
            (self.offset.unwrap_or(0) as usize, self.limit.unwrap_or(DEFAULT_INVOICES) as usize);
        let page: Vec<_> = found.iter().copied().skip(offset).take(limit).collect();
        report.put("invoices", Extra::Invoices(page.iter().map(|entry| to_json(entry, &lister)).collect()));
        if offset + limit < found.len() {
            report.put("nextOffset", Extra::Aggregate((offset + limit).into()));
        }
        let count = report.add(
            "count",
            Figure::number(documents(lang), Decimal::from(found.len())),
            Basis::stated(counted(lang)),
        );
        describe(&mut report, &search);
        if register.taxpayer.is_none() {
            return Ok(no_invoices(report));
        }
        if found.is_empty() {
            let is_good_news = search.status == Some(InvoiceStatus::NeedsComplement);
            return Ok(report
                .emptied(EmptyReason::NoMatch, if is_good_news { all_complete(lang) } else { none(lang) }));
        }
        let mut said = vec![if found.len() == 1 { one(lang) } else { several(lang) }];
        report.summary_without_rows = Some(report.sentence(said[0]));
        let mut details = Vec::new();
        for (side, name, sentence) in
            [(Side::Issued, billed(lang), of_issued(lang)), (Side::Received, bought(lang), of_received(lang))]
        {
            let parts: Vec<_> =
                found.iter().filter(|it| it.side == side).filter_map(|it| net_total(it, &report)).collect();
            if !parts.is_empty() {
                details.push(report.add_up(side.key(), name, &parts));
                let invoices =
                    Decimal::from(parts.iter().filter(|it| it.value >= Some(Decimal::ZERO)).count());
                report.add(
                    format!("{side}Count"),
                    Figure::number(title(lang), invoices),
                    Basis::from(&details[details.len() - 1]),
                );
                said.push(sentence);
            }
            report.of_single_rows.extend((parts.len() == 1).then_some(side.key()));
        }
        report.say("summary", &said.join(" "));
        report.summary_without_rows.take_if(|_| report.of_single_rows.is_empty());
        report.note_unchecked(&register, found.iter().copied());
        let shown = &page[..page.len().min(limits::PAGE_ROWS as usize)];
        if (1..found.len()).contains(&shown.len()) {
            report.notice(some(lang, offset + 1, offset + shown.len(), found.len()));
        }
        let line = |entry: &&Entry| {
            let line = lister.line(entry, lang);
            let basis = report.printed_on(entry);
            InvoiceLine { amount: report.add(line.uuid.as_str(), line.amount, basis), ..line }
        };
        let invoices = shown.iter().map(line).collect();
        report.bodies = vec![Body::Invoices(Box::new(Invoices { lead: count, details, invoices }))];
        Ok(report)
    }
}

/// Gives the report its labels, and the word `about`.
fn describe(report: &mut Report, search: &InvoiceSearch) {
    let lang = report.lang;
    let text = Some(printable(&search.text)).filter(|text| !text.is_empty());
    let labels = [
        search.side.map(|it| it.label(lang).to_lowercase()),
        search.status.map(|it| it.label(lang).to_lowercase()),
        text,
    ];
    report.scope.labels.extend(labels.into_iter().flatten());
    let mut about = if report.scope.labels.is_empty() {
        String::new()
    } else {
        format!(" ({})", report.scope.labels.join(", "))
    };
    if let Some(period) = search.period {
        about = format!(" {}{about}", period.phrase(lang));
        report.set_period(period);
    }
    report.word("about", about);
}

/// In pesos. Only an invoice or a credit note that stands has one.
fn net_total(entry: &Entry, report: &Report) -> Option<Figure> {
    let (invoice, total) = (&entry.invoice, entry.invoice.in_pesos(entry.invoice.total));
    let signed = match invoice.kind {
        InvoiceType::Invoice => total,
        InvoiceType::CreditNote => -total,
        InvoiceType::Complement | InvoiceType::Payroll | InvoiceType::Transport => return None,
    };
    (!entry.is_cancelled).then(|| pesos(label(entry, invoice.date, report), signed))
}

/// A complement's rows stand under the invoices that it pays.
fn to_json(entry: &Entry, lister: &Lister<'_>) -> Value {
    let invoice = &entry.invoice;
    let rows = entry.rows.iter().filter(|_| invoice.kind != InvoiceType::Complement);
    json!({
        "uuid": invoice.uuid,
        "type": invoice.kind,
        "direction": entry.side,
        "date": invoice.date,
        "folio": invoice.folio,
        "total": Money::round(invoice.total),
        "currency": invoice.currency,
        "issuer": invoice.issuer.rfc,
        "receiver": invoice.receiver.rfc,
        "name": entry.party().name,
        "status": lister.status(entry),
        "unpaid": Money::round(entry.unpaid()),
        "payments": rows.map(|it| json!({ "date": it.row.date, "amount": it.row.amount, "transactionId": it.row.id })).collect::<Value>(),
    })
}
