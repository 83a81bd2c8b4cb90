//! A month's ISR, in RESICO (626) and for business activity (612).

use lienzo_ledger::invoices::{Entry, Register};
use lienzo_shared::{
    Date, Decimal, Money,
    domain::{
        calendar::months_between,
        invoices::{InvoiceType, Regime, Side},
    },
};

use super::{Bracket, Counted, Line, Month, bar, tables};

pub struct Isr<'a> {
    pub method: Method<'a>,
    /// Before withholdings. For business activity it is that of the year so far.
    pub caused: Money,
    pub due: Money,
}

pub enum Method<'a> {
    Resico { rate_pct: Decimal },
    Business(Cumulative<'a>),
}

/// From January to the month's end.
pub struct Cumulative<'a> {
    pub income: Money,
    pub deductions: Money,
    /// What each piece of equipment has lost, with its yearly percentage and the months counted.
    pub depreciation: Vec<(&'a Entry, Money, u8, i64)>,
    /// Never below zero.
    pub profit: Money,
    pub bracket: Bracket,
    /// The earlier months' estimates, which are taken to have been paid.
    pub paid: Money,
    pub withheld: Money,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NoIsr {
    NoRegime,
    OtherRegime(Regime),
    Company,
    NoTable(i16),
}

impl Counted<'_> {
    /// Equipment is depreciated instead.
    pub fn is_deductible(&self) -> bool {
        self.is_creditable() && tables::depreciation_pct(self.usage).is_none()
    }
}

impl Month<'_> {
    pub fn deductions(&self) -> Money {
        self.counted.iter().filter(|it| it.is_deductible()).map(|it| it.pesos(|it| it.base)).sum()
    }
}

/// It is depreciated whether or not it has been paid.
pub(super) fn equipment(register: &Register) -> Vec<(&Entry, u8)> {
    let bought =
        register.live().filter(|it| it.side == Side::Received && it.invoice.kind == InvoiceType::Invoice);
    let of_business = bought.filter(|it| bar(it, it.invoice.is_cash).is_none());
    of_business.filter_map(|entry| Some((entry, tables::depreciation_pct(&entry.invoice.usage)?))).collect()
}

/// By whole months from the one after its purchase, until nothing of its cost is left.
fn depreciation(&(entry, pct): &(&Entry, u8), month: Date) -> (Money, i64) {
    let (invoice, used) = (&entry.invoice, months_between(entry.invoice.date, month).max(0));
    let (cost, before) = (
        (invoice.in_pesos(invoice.parts.base) - entry.refunded).max(Money::ZERO),
        (used - i64::from(month.month())).max(0),
    );
    let lost = |months: i64| cost.times(months * i64::from(pct)).over(1_200).unwrap_or_default().min(cost);
    (lost(used) - lost(before), used - before)
}

fn percent(amount: Money, pct: Decimal) -> Money {
    amount.max(Money::ZERO).times(pct / Decimal::ONE_HUNDRED)
}

/// `earlier` are the months of its year before it.
pub(super) fn of<'a>(
    month: &Month<'a>,
    earlier: &[Month<'a>],
    equipment: &[(&'a Entry, u8)],
    register: &Register,
) -> Result<Isr<'a>, NoIsr> {
    let (first, regime) = (month.days.from, month.regime.as_ref().ok_or(NoIsr::NoRegime)?);
    let (no_table, get) =
        (NoIsr::NoTable(first.year()), |month: &Month<'_>, line| month.get(line).unwrap_or_default());
    let (method, caused, credited) = match regime.as_str() {
        _ if register.taxpayer.as_ref().is_some_and(|it| it.rfc.is_a_company()) => {
            return Err(NoIsr::Company);
        }
        Regime::RESICO => {
            let income = get(month, Line::Income);
            let rate_pct = tables::resico_rate_pct(first.year(), income).ok_or(no_table)?;
            (Method::Resico { rate_pct }, percent(income, rate_pct), get(month, Line::IsrWithheld))
        }
        Regime::BUSINESS => {
            let year = || earlier.iter().chain([month]);
            let [income, withheld] =
                [Line::Income, Line::IsrWithheld].map(|line| year().map(|it| get(it, line)).sum::<Money>());
            let lost = equipment
                .iter()
                .map(|piece| (piece, depreciation(piece, first)))
                .filter(|(_, (lost, _))| lost.is_positive());
            let depreciation: Vec<_> =
                lost.map(|(&(entry, pct), (lost, months))| (entry, lost, pct, months)).collect();
            let (deductions, paid) =
                (year().map(Month::deductions).sum(), earlier.iter().map(|it| get(it, Line::IsrDue)).sum());
            let profit = (income - deductions - depreciation.iter().map(|it| it.1).sum()).max(Money::ZERO);
            let bracket = tables::bracket(first.year(), first.month(), profit).ok_or(no_table)?;
            let caused = bracket.fixed + percent(profit - bracket.floor, bracket.rate_pct);
            (
                Method::Business(Cumulative {
                    income,
                    deductions,
                    depreciation,
                    profit,
                    bracket,
                    paid,
                    withheld,
                }),
                caused,
                paid + withheld,
            )
        }
        _ => return Err(NoIsr::OtherRegime(regime.clone())),
    };
    Ok(Isr { method, caused, due: (caused - credited).max(Money::ZERO) })
}
