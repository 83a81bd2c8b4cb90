//! What the Invoices page shows, in the person's language.

use std::collections::BTreeSet;

use lienzo_analysis::{
    invoices::{Lister, Missing, Offer, suggestions},
    taxes::bar,
};
use lienzo_ledger::{
    Books, Result,
    invoices::{BankRow, Entry, Link, LinkState, Register},
    query::sums::{Order, Page},
};
use lienzo_shared::{
    Lang, Money, Period,
    api::invoices::{
        Candidate, Claim, InvoiceSearch, InvoiceStatus, InvoiceTab, InvoicesPage, Match, MissingRows,
        ShownInvoice, Suggested,
    },
    domain::{
        calendar::{day_label, month_label},
        invoices::{InvoiceType, Side},
    },
    limits::LIST_ROWS,
    messages,
    text::figure::Figure,
};

messages! {
    document: "Comprobante", "Document";
    date: "Fecha", "Date";
    concept: "Concepto", "Concept";
    usage: "Uso", "Use";
    at_the_sat: "En el SAT", "At the SAT";
    valid: "Vigente, según sus metadatos", "Valid, by its metadata";
    unknown: "No se sabe si está cancelado", "Not known whether it is cancelled";
    no_credit: "No se acredita", "Not creditable";
    base: "Base", "Base";
    iva_withheld: "IVA retenido", "IVA withheld";
    isr_withheld: "ISR retenido", "ISR withheld";
    total: "Total", "Total";
    paid_on(day): "Pago del {day}", "Payment of {day}";
    credited: "Notas de crédito", "Credit notes";
    unpaid: "Saldo", "Unpaid";
    automatic: "ligado automáticamente", "matched automatically";
    by_hand: "lo ligaste tú", "you matched it";
    names_it: "menciona el nombre", "it names them";
    refused: "lo descartaste", "you turned it down";
    of_several(why, count): "{why}: {count}", "{why}: {count}";
    largest_only(shown, count): "Se muestran los {shown} mayores, de {count}.", "The {shown} largest of {count} are shown.";
}

/// `number` counts pages from zero. One past the last gives the last.
pub(super) async fn page(
    books: &Books,
    tab: InvoiceTab,
    mut search: InvoiceSearch,
    number: u32,
    lang: Lang,
) -> Result<InvoicesPage> {
    let register = books.register().await?;
    let lister = Lister::new(&register, books.today);
    let mut page = InvoicesPage {
        taxpayer: register.taxpayer.clone(),
        periods: periods(&register, lang),
        ..InvoicesPage::default()
    };
    let turn = |page: &mut InvoicesPage, count: usize| {
        (page.count, page.page) = (count as u32, number.min(count.saturating_sub(1) as u32 / LIST_ROWS));
        let first = (page.page * LIST_ROWS) as usize;
        first..count.min(first + LIST_ROWS as usize)
    };
    if tab == InvoiceTab::ToMatch {
        let all = suggestions(books, &register).await?;
        for found in &all[turn(&mut page, all.len())] {
            page.suggestions.push(Suggested {
                line: lister.line(found.entry, lang),
                rows: found.offers.iter().map(|it| offered(it, lang)).collect(),
            });
        }
        return Ok(page);
    }
    if tab == InvoiceTab::Missing {
        let days = search.period.unwrap_or(Missing::usual_days(&register, books));
        for side in [Side::Received, Side::Issued] {
            page.missing.push(missing(books, &register, side, days, lang).await?);
        }
        search = InvoiceSearch { status: Some(InvoiceStatus::NeedsComplement), ..InvoiceSearch::default() };
    }
    let all = lister.find(&search);
    page.invoices =
        all[turn(&mut page, all.len())].iter().map(|entry| shown(entry, &register, &lister, lang)).collect();
    Ok(page)
}

/// Each year in which there is a document or a payment, and then its months, the latest first.
fn periods(register: &Register, lang: Lang) -> Vec<(String, String)> {
    let invoices = register.entries.iter().map(|it| &it.invoice);
    let dates = invoices
        .flat_map(|it| it.payments.iter().map(|paid| paid.date).chain([it.date]).chain(it.global_month));
    let months: Vec<_> =
        dates.map(|date| date.first_of_month()).collect::<BTreeSet<_>>().into_iter().rev().collect();
    let of_year = |months: &[lienzo_shared::Date]| {
        let each =
            months.iter().map(|&month| (month.strftime("%Y-%m").to_string(), month_label(month, lang)));
        [(months[0].year().to_string(), months[0].year().to_string())]
            .into_iter()
            .chain(each)
            .collect::<Vec<_>>()
    };
    months.chunk_by(|one, next| one.year() == next.year()).flat_map(of_year).collect()
}

fn candidate(row: &BankRow, claims: Vec<Claim>, why: String, is_refused: bool) -> Candidate {
    let amount = Figure::money(row.description(), row.amount, row.currency);
    Candidate { date: row.date, amount, why, is_refused, pair: Match { claims, transaction: row.id.clone() } }
}

fn offered(Offer { row, claims, why, evidence, is_refused }: &Offer, lang: Lang) -> Candidate {
    let why = if claims.len() > 1 {
        of_several(lang, why.label(lang), claims.len())
    } else {
        why.label(lang).into()
    };
    let more = [(*evidence > 1).then(|| names_it(lang)), is_refused.then(|| refused(lang))];
    candidate(
        row,
        claims.clone(),
        more.into_iter().flatten().fold(why, |all, more| format!("{all} · {more}")),
        *is_refused,
    )
}

fn shown(entry: &Entry, register: &Register, lister: &Lister<'_>, lang: Lang) -> ShownInvoice {
    let (invoice, party, line) = (&entry.invoice, entry.party(), lister.line(entry, lang));
    let standing = match (entry.is_cancelled, register.is_listed(&invoice.uuid)) {
        (true, _) => InvoiceStatus::Cancelled.label(lang),
        (false, true) => valid(lang),
        (false, false) => unknown(lang),
    };
    let is_a_purchase = entry.side == Side::Received
        && matches!(invoice.kind, InvoiceType::Invoice | InvoiceType::CreditNote);
    let facts = [
        (document(lang), line.detail.clone()),
        ("RFC", format!("{} · {}", party.rfc, party.name)),
        (date(lang), day_label(invoice.date, lang)),
        ("UUID", invoice.uuid.to_string()),
        (concept(lang), invoice.concept.clone()),
        (usage(lang), invoice.usage.clone()),
        (at_the_sat(lang), standing.into()),
        (
            no_credit(lang),
            bar(entry, invoice.is_cash).filter(|_| is_a_purchase).map_or("", |it| it.label(lang)).into(),
        ),
    ];
    let parts = invoice.parts;
    let printed = [
        (base(lang), parts.base),
        ("IVA", parts.iva),
        ("IEPS", parts.ieps),
        (iva_withheld(lang), parts.iva_withheld),
        (isr_withheld(lang), parts.isr_withheld),
        (total(lang), invoice.total),
    ];
    let own = (printed.map(|(name, amount)| (name.to_owned(), amount)).into_iter())
        .chain(entry.instalments.iter().map(|it| (paid_on(lang, day_label(it.date, lang)), it.amount)))
        .chain([(credited(lang).into(), entry.credited), (unpaid(lang).into(), entry.unpaid())]);
    let figures = own
        .filter(|(_, amount)| !amount.is_zero())
        .map(|(name, amount)| Figure::money(name, Money::round(amount), invoice.currency));
    let payments = invoice.payments.iter().map(|it| {
        Figure::money(paid_on(lang, day_label(it.date, lang)), Money::round(it.amount), it.currency)
    });
    let matched = |link: &Link| {
        let how = if link.state == LinkState::Automatic { automatic(lang) } else { by_hand(lang) };
        candidate(&link.row, vec![link.claim.clone()], how.into(), false)
    };
    ShownInvoice {
        facts: facts
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| (name.into(), text))
            .collect(),
        figures: figures.chain(payments).collect(),
        rows: entry.rows.iter().map(matched).collect(),
        is_private: is_a_purchase.then_some(entry.is_private),
        line,
    }
}

async fn missing(
    books: &Books,
    register: &Register,
    side: Side,
    days: Period,
    lang: Lang,
) -> Result<MissingRows> {
    let (found, labels) = (Missing::of(books, register, side, days).await?, Missing::labels(side, lang));
    let figures = [(total(lang), found.amount), (labels.covered, found.covered), (labels.iva, found.iva())];
    let figures = figures
        .into_iter()
        .filter(|it| it.1.is_positive())
        .map(|(name, amount)| Figure::money(name, amount, books.profile.currency));
    let mut notes: Vec<String> = found.notes(register, side, lang).into_iter().map(Into::into).collect();
    notes.extend((found.count > LIST_ROWS).then(|| largest_only(lang, LIST_ROWS, found.count)));
    let rows = books
        .rows(&found.selection, Page { order: Order::Largest, offset: 0, limit: LIST_ROWS }, lang)
        .await?;
    Ok(MissingRows {
        title: format!("{} · {}", labels.title, days.label(lang)),
        figures: figures.collect(),
        note: notes.join(" "),
        rows,
    })
}
