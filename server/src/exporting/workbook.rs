//! The sheets of the accountant's workbook.

use std::collections::HashMap;

use lienzo_analysis::{
    invoices::Lister,
    taxes::{Counted, Cumulative, Line, Method, Month, Taxes, due_date},
};
use lienzo_ledger::invoices::{Entry, LinkState, Register};
use lienzo_shared::{
    Currency, Date, Lang, Money, Period,
    domain::{calendar::month_label, records::Account, untrusted::mask_account_numbers},
    messages,
    screen::cards::Row,
};
use rust_xlsxwriter::{Workbook, XlsxError};

use super::sheet::{self, Cell, cells};

messages! {
    sheet_names: "Ingresos|Gastos|Otros movimientos|Facturas|Conciliación|Impuestos|Base de impuestos", "Income|Spending|Other transactions|Invoices|Matches|Taxes|Tax basis";
    of_rows: "Fecha|Nombre|Descripción|Categoría|Cuenta|Monto|Moneda|Nota|UUID", "Date|Payee|Description|Category|Account|Amount|Currency|Note|UUID";
    of_invoices: "Fecha|UUID|Folio|Tipo|Dirección|RFC|Nombre|Concepto|Uso|Método|Estado|Moneda|Tipo de cambio|Base|IVA|IEPS|IVA retenido|ISR retenido|Total|Saldo",
        "Date|UUID|Folio|Type|Direction|RFC|Name|Concept|Use|Method|Status|Currency|Exchange rate|Base|IVA|IEPS|IVA withheld|ISR withheld|Total|Unpaid";
    of_matches: "Fecha|Descripción|Cuenta|Monto|Moneda|UUID|Folio|Nombre|Ligado", "Date|Description|Account|Amount|Currency|UUID|Folio|Name|Matched";
    of_basis: "Mes|Fecha|UUID|Folio|Dirección|Nombre|Base|IVA|IVA retenido|ISR retenido|No se acredita", "Month|Date|UUID|Folio|Direction|Name|Base|IVA|IVA withheld|ISR withheld|Not creditable";
    estimate: "Estimación, en pesos", "An estimate, in pesos";
    of_isr: "Ingresos desde enero|Deducciones desde enero|Depreciación|Utilidad|Límite inferior|Tasa de ISR (%)|Cuota fija|ISR de meses anteriores|ISR retenido desde enero",
        "Income since January|Deductions since January|Depreciation|Profit|The tariff's floor|ISR rate (%)|Fixed tax|ISR of earlier months|ISR withheld since January";
    regime: "Régimen", "Regime";
    due: "Vence", "Due";
    automatic: "Automáticamente", "Automatically";
    by_hand: "A mano", "By hand";
}

pub(super) struct Contents<'a> {
    pub days: Period,
    pub today: Date,
    pub lang: Lang,
    pub register: &'a Register,
    pub taxes: &'a Taxes<'a>,
    pub entries: &'a [&'a Entry],
    pub accounts: Vec<Account>,
    /// Income, spending, and what is neither.
    pub rows: [Vec<Row>; 3],
}

fn split(headings: &str) -> Vec<&str> {
    headings.split('|').collect()
}

impl Contents<'_> {
    pub fn workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let (lang, mut book) = (self.lang, Workbook::new());
        let months =
            self.taxes.during(Period::new(self.days.from, self.days.to.min(self.today).max(self.days.from)));
        let labels: Vec<_> = months.iter().map(|month| month_label(month.days.from, lang)).collect();
        let [income, spending, others] =
            self.rows.each_ref().map(|rows| (split(of_rows(lang)), self.transactions(rows), Vec::new()));
        let sheets = [
            income,
            spending,
            others,
            (split(of_invoices(lang)), self.invoices(), Vec::new()),
            (split(of_matches(lang)), self.matches(), Vec::new()),
            (
                [estimate(lang)].into_iter().chain(labels.iter().map(String::as_str)).collect(),
                self.worksheet(months),
                self.doubts(months),
            ),
            (
                split(of_basis(lang)),
                months.iter().flat_map(|month| &month.counted).map(|it| self.basis(it)).collect(),
                Vec::new(),
            ),
        ];
        for (name, (headings, rows, notes)) in split(sheet_names(lang)).into_iter().zip(sheets) {
            sheet::add(&mut book, name, &headings, rows, &notes)?;
        }
        book.save_to_buffer()
    }

    fn transactions(&self, rows: &[Row]) -> Vec<Vec<Cell>> {
        let mut documents = HashMap::<_, Vec<_>>::new();
        for link in self.register.links.iter().filter(|link| link.state.is_a_match()) {
            documents.entry(&link.row.id).or_default().push(link.claim.document.as_str());
        }
        let line = |row: &Row| {
            let Row { date, merchant, description, category, account, amount, currency, note, .. } =
                row.clone();
            cells![
                date,
                merchant,
                description,
                category,
                account,
                amount,
                currency.as_str(),
                note,
                documents.get(&row.id).map(|all| all.join(" "))
            ]
        };
        rows.iter().map(line).collect()
    }

    fn invoices(&self) -> Vec<Vec<Cell>> {
        let (lang, lister) = (self.lang, Lister::new(self.register, self.today));
        let line = |entry: &&Entry| {
            let (invoice, party, parts) = (&entry.invoice, entry.party(), entry.invoice.parts);
            let method =
                if invoice.is_on_credit { Some("PPD") } else { invoice.payments.is_empty().then_some("PUE") };
            let mut line = cells![
                invoice.date,
                invoice.uuid.as_str(),
                invoice.folio.as_str(),
                invoice.kind.label(lang),
                entry.side.label(lang),
                party.rfc.as_str(),
                party.name.as_str(),
                invoice.concept.as_str(),
                invoice.usage.as_str(),
                method,
                lister.status(entry).map(|it| it.label(lang)),
                invoice.currency.as_str(),
                invoice.rate,
            ];
            let amounts = [
                parts.base,
                parts.iva,
                parts.ieps,
                parts.iva_withheld,
                parts.isr_withheld,
                invoice.total,
                entry.unpaid(),
            ];
            line.extend(amounts.map(|amount| Cell::from(Money::round(amount))));
            line
        };
        self.entries.iter().map(line).collect()
    }

    /// A payment's row stands beside its complement, and beside each invoice that it pays.
    fn matches(&self) -> Vec<Vec<Cell>> {
        let mut all: Vec<_> =
            self.register.live().flat_map(|entry| entry.rows.iter().map(move |link| (entry, link))).collect();
        all.retain(|(entry, link)| {
            let is_told_elsewhere = entry
                .invoice
                .payments
                .iter()
                .flat_map(|it| &it.pays)
                .any(|paid| self.register.get(&paid.invoice).is_some());
            self.days.contains(link.row.date) && !is_told_elsewhere
        });
        all.sort_by_key(|(_, link)| link.row.date);
        let line = |(entry, link): (&Entry, &lienzo_ledger::invoices::Link)| {
            let (row, how) = (
                &link.row,
                if link.state == LinkState::Automatic { automatic(self.lang) } else { by_hand(self.lang) },
            );
            let account =
                self.accounts.iter().find(|it| it.id == row.account).map(|it| mask_account_numbers(&it.name));
            cells![
                row.date,
                row.description(),
                account,
                row.amount,
                row.currency.as_str(),
                entry.invoice.uuid.as_str(),
                entry.invoice.folio.as_str(),
                entry.party().name.as_str(),
                how
            ]
        };
        all.into_iter().map(line).collect()
    }

    /// A row for each figure, and a column for each month.
    fn worksheet(&self, months: &[Month<'_>]) -> Vec<Vec<Cell>> {
        let lang = self.lang;
        let across = |label: &str, cell: &dyn Fn(&Month<'_>) -> Cell| -> Vec<Cell> {
            [label.into()].into_iter().chain(months.iter().map(cell)).collect()
        };
        let mut rows =
            vec![across(regime(lang), &|month| month.regime.as_ref().map(|it| it.as_str()).into())];
        for &line in Line::ALL {
            // The last two steps are what is taken off the tax.
            let steps = split(of_isr(lang))
                .into_iter()
                .enumerate()
                .filter(|&(place, _)| line == if place < 7 { Line::IsrCaused } else { Line::IsrDue });
            let steps = steps
                .map(|(place, label)| across(label, &|month| isr_steps(month).into_iter().nth(place).into()));
            rows.extend(steps.filter(|cells| cells[1..].iter().any(|cell| !matches!(cell, Cell::Blank))));
            if line == Line::IsrWithheld && months.iter().all(|month| isr_steps(month).len() > 7) {
                continue;
            }
            rows.push(across(line.label(lang), &|month| month.get(line).into()));
        }
        rows.push(across(due(lang), &|month| due_date(month.days.from).into()));
        rows
    }

    fn doubts(&self, months: &[Month<'_>]) -> Vec<String> {
        let days = months.iter().map(|month| month.days).reduce(Period::hull).unwrap_or(self.days);
        let told = |(words, [first, second]): (String, [Money; 2])| {
            words
                .replace("{a}", &first.display(Currency::MXN, self.lang))
                .replace("{b}", &second.display(Currency::MXN, self.lang))
        };
        self.taxes.doubts(days).iter().map(|doubt| told(doubt.words(self.lang))).collect()
    }

    fn basis(&self, counted: &Counted<'_>) -> Vec<Cell> {
        let (lang, entry) = (self.lang, counted.entry);
        cells![
            month_label(counted.month, lang),
            counted.date,
            entry.invoice.uuid.as_str(),
            entry.invoice.folio.as_str(),
            entry.side.label(lang),
            entry.party().name.as_str(),
            counted.pesos(|it| it.base),
            counted.pesos(|it| it.iva),
            counted.pesos(|it| it.iva_withheld),
            counted.pesos(|it| it.isr_withheld),
            counted.bar.map(|bar| bar.label(lang)),
        ]
    }
}

/// In the order of their headings.
fn isr_steps(month: &Month<'_>) -> Vec<Cell> {
    match month.isr.as_ref().map(|isr| &isr.method) {
        Err(_) => Vec::new(),
        Ok(Method::Resico { rate_pct }) => (0..5).map(|_| Cell::Blank).chain(cells![*rate_pct]).collect(),
        Ok(&Method::Business(Cumulative {
            income,
            deductions,
            ref depreciation,
            profit,
            bracket,
            paid,
            withheld,
        })) => {
            let lost: Money = depreciation.iter().map(|it| it.1).sum();
            cells![
                income,
                deductions,
                lost,
                profit,
                bracket.floor,
                bracket.rate_pct,
                bracket.fixed,
                paid,
                withheld
            ]
        }
    }
}
