//! Which month's return is still to be paid, going by the bank's rows.

use lienzo_ledger::{
    Books, Result,
    invoices::Entry,
    query::{
        charges::Charge,
        selection::{Selection, Subject},
    },
};
use lienzo_shared::{
    Date, Decimal, Money, Period,
    domain::{books::Kind, invoices::Side},
};

use super::{Counted, Method, Month, Taxes, due_date};

/// How banks word a payment of federal taxes that does not name the SAT.
const WORDINGS: [&str; 4] =
    ["impuestos federales", "contribuciones federales", "impuesto federal", "pago referenciado"];
const SAT_ROWS: u32 = 200;

/// The last month's return, until its due date.
pub struct Pending<'a> {
    pub month: &'a Month<'a>,
    pub due: Date,
    /// What has been paid towards it, which is less than half.
    pub paid: Money,
}

/// Those of the last year, oldest first.
pub async fn paid_to_sat(books: &Books) -> Result<Vec<Charge>> {
    let subjects = WORDINGS
        .map(|words| Subject::Text(words.into()))
        .into_iter()
        .chain([Subject::MerchantKeys(vec!["sat".into()])])
        .collect();
    let all = Selection::everything(Period::months_ending(books.today, 14));
    books.latest_charges(&Selection { subjects, kinds: vec![Kind::Expense], ..all }, SAT_ROWS).await
}

impl<'a> Taxes<'a> {
    /// It has sold something in the half year up to this day, so it has returns to file.
    pub fn is_active(&self, day: Date) -> bool {
        let days = Period::months_ending(day, 7);
        self.during(days).iter().any(|month| month.counted.iter().any(Counted::is_issued))
            || self.uncovered(days).next().is_some()
    }

    /// What has been paid since a month ended, unless that settles it. A payment is an earlier month's where that
    /// month had none of its own and the amount is nearer to it.
    pub(crate) fn unsettled(&self, month: &Month<'_>, payments: &[Charge]) -> Option<Money> {
        let mut since: Vec<_> =
            payments.iter().filter(|row| row.date > month.days.to).map(|row| -row.amount).collect();
        let before = self
            .during(month.days.previous())
            .first()
            .filter(|it| it.days != month.days)
            .map_or(Money::ZERO, Month::total);
        let was_skipped = before.is_positive() && !payments.iter().any(|row| month.days.contains(row.date));
        let late = since
            .iter()
            .position(|&paid| was_skipped && (paid - before).abs() < (paid - month.total()).abs());
        late.map(|at| since.remove(at));
        let paid: Money = since.into_iter().sum();
        (!paid.is_positive() || paid.times(2) < month.total()).then_some(paid)
    }

    pub fn pending(&'a self, today: Date, payments: &[Charge]) -> Option<Pending<'a>> {
        let last = Period::month_of(today).previous();
        let month =
            self.months.iter().rfind(|it| it.days == last).filter(|_| today <= due_date(last.from))?;
        Some(Pending { month, due: due_date(last.from), paid: self.unsettled(month, payments)? })
    }

    /// The pesos that clients paid in these days and that no complement tells of yet, each with its invoice.
    pub(crate) fn uncovered(&self, days: Period) -> impl Iterator<Item = (&'a Entry, Money)> + use<'a> {
        let issued = self.register.live().filter(|it| it.side == Side::Issued);
        issued.flat_map(move |entry| {
            entry
                .uncovered
                .iter()
                .filter(move |it| days.contains(it.row.date))
                .map(move |it| (entry, entry.in_pesos(&it.row)))
        })
    }
}

impl Month<'_> {
    /// About how much more it would owe if these pesos of an invoice were collected in it.
    pub(crate) fn added_by(&self, entry: &Entry, pesos: Money) -> Money {
        let (parts, total) = (entry.invoice.parts, entry.invoice.total);
        let rate_pct = self.isr.as_ref().map_or(Decimal::ZERO, |isr| match &isr.method {
            Method::Resico { rate_pct } => {
                let income = self.issued(|it| it.base)
                    + pesos.times(parts.base.checked_div(total).unwrap_or_default());
                super::tables::resico_rate_pct(self.days.from.year(), income).unwrap_or(*rate_pct)
            }
            Method::Business(year) => year.bracket.rate_pct,
        });
        let taxes = parts.iva - parts.iva_withheld
            + (parts.base * rate_pct / Decimal::ONE_HUNDRED - parts.isr_withheld).max(Decimal::ZERO);
        pesos.times(taxes.checked_div(total).unwrap_or_default())
    }
}
