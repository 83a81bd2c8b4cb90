//! The totals and balances that stand among a table's rows.

use lienzo_shared::Money;

use super::{header, titles};
use crate::{
    cells::{self, dates::DateStyle},
    facts::{self, Facts},
    grid::Record,
};

const TOTALS: [&str; 7] = ["total", "totales", "totals", "suma", "sumas", "total general", "grand total"];

/// What a line has in each column of money.
#[derive(Clone, Copy)]
pub struct Figures {
    pub amount: Option<Money>,
    pub debit: Option<Money>,
    pub credit: Option<Money>,
    pub balance: Option<Money>,
}

pub enum Label {
    Balance,
    /// Or a shop of that name.
    Total,
}

/// What the description of a line with a date may make it.
pub fn label(description: &str) -> Option<Label> {
    let words = cells::words(cells::head(description, 48));
    if header::is_balance_label(&words) {
        return Some(Label::Balance);
    }
    ["total", "totales", "subtotal"].contains(&words.as_str()).then_some(Label::Total)
}

/// For a line with no description, whose label is in some other column.
pub fn label_anywhere(record: Record) -> Option<Label> {
    let is_available = |cell: &str| cells::words(cells::head(cell, 40)) == "available balance";
    record.filled().find_map(|cell| label(cell).or(is_available(cell).then_some(Label::Balance)))
}

/// Money out and money in: of all the rows so far, and of those since the last summary.
#[derive(Default)]
pub struct Sums([[Money; 2]; 2]);

impl Sums {
    pub fn add(&mut self, amount: Money) {
        self.0.iter_mut().for_each(|sums| sums[usize::from(amount.is_positive())] += amount.abs());
    }

    pub fn start_again(&mut self) {
        self.0[1] = Default::default();
    }

    /// Whether a dated line that is labelled as a total is one.
    pub fn explain(&self, figures: Figures, is_last: bool) -> bool {
        let printed: Vec<_> = [figures.amount, figures.debit, figures.credit]
            .into_iter()
            .flatten()
            .filter(|&figure| figure != Money::ZERO)
            .collect();
        let mut sums = self
            .0
            .iter()
            .flat_map(|&[out, received]| [out, received, out + received, (received - out).abs()]);
        match printed[..] {
            [only] => sums.any(|sum| sum == only.abs()) || is_last && figures.balance.is_none(),
            _ => true,
        }
    }
}

/// Takes what a summary says. Under amounts that have their sign in another column, a total could be either sum.
pub fn note(record: Record, figures: Figures, has_sign_column: bool, dates: DateStyle, facts: &mut Facts) {
    let label = record.filled().filter(|cell| !header::is_figure(cell)).map(|cell| cells::head(cell, 60));
    let label = cells::words(&label.collect::<Vec<_>>().join(" "));
    let net = figures.credit.map(|credit| credit - figures.debit.unwrap_or_default().abs());
    let balance = figures.balance.or(figures.amount).or(net);
    if cells::has_any(&label, facts::OPENING) && balance.is_some() {
        facts.opening = facts.opening.or(balance);
    } else if cells::has_any(&label, facts::CLOSING) && balance.is_some() {
        facts.closing = balance;
    } else if TOTALS.contains(&label.as_str()) {
        facts.charges.extend(figures.debit.map(Money::abs));
        facts.credits.extend(figures.credit.map(Money::abs));
        facts.totals.extend(figures.amount.filter(|_| !has_sign_column));
    } else {
        facts.note(&titles::as_text(record), dates);
    }
}
