//! The figures that several tools share. Each is recorded in the caller's report, with how it came about.

pub(crate) mod balances;
pub(crate) mod bills;
pub(crate) mod budgets;
pub(crate) mod cards;
pub(crate) mod charges;
pub(crate) mod colors;
pub(crate) mod direction;
pub(crate) mod emergency;
pub(crate) mod findings;
pub(crate) mod forecast;
pub(crate) mod goals;
pub(crate) mod indicators;
pub(crate) mod invoices;
pub(crate) mod monthly;
pub(crate) mod taxes;
pub(crate) mod timeline;

use std::hash::{DefaultHasher, Hash, Hasher};

use lienzo_ledger::query::{Total, selection::Selection};
use lienzo_shared::{Decimal, Money, Period, messages, screen::cards::Row, text::figure::Figure};

use crate::{
    failure::Result,
    report::{Basis, Lines, Report},
    source::Reader,
};

messages! {
    pub(crate) income: "Ingresos", "Income";
    pub(crate) expenses: "Gastos", "Expenses";
    pub(crate) savings_rate: "Tasa de ahorro", "Savings rate";
    pub(crate) transactions: "Movimientos", "Transactions";
    pub(crate) profit: "Utilidad", "Profit";
    pub(crate) margin: "Margen", "Margin";
    pub(crate) draw: "Tu retiro", "Your draw";
    pub(crate) difference: "Diferencia", "Difference";
    pub(crate) no_transactions: "No hay movimientos {when}{about}.", "There are no transactions {when}{about}.";
    as_percentage: "Expresado como porcentaje.", "Expressed as a percentage.";
}

/// A figure's amount; zero where it has none.
pub(crate) fn amount(figure: &Figure) -> Money {
    figure.amount().unwrap_or_default()
}

impl Report {
    /// Adds up some transactions, and tells how many they were.
    pub async fn sum(
        &mut self,
        reader: &Reader<'_>,
        key: &str,
        label: &str,
        lines: &Lines,
    ) -> Result<(Figure, u32)> {
        let total = reader.books.total(&lines.selection).await?;
        Ok((self.summed(key, label, lines, total), total.count))
    }

    /// Records a sum that the ledger has already made.
    pub fn summed(&mut self, key: &str, label: &str, lines: &Lines, total: Total) -> Figure {
        let figure = Figure::money(label, lines.sign.of(total.amount), self.currency);
        self.add(key, figure, Basis::lines(lines.clone()))
    }

    pub fn count(&mut self, lines: &Lines, count: u32) -> Figure {
        self.add(
            "count",
            Figure::number(transactions(self.lang), Decimal::from(count)),
            Basis::lines(lines.clone()),
        )
    }

    pub fn difference(&mut self, key: &str, label: &str, whole: &Figure, less: &Figure) -> Figure {
        let figure = Figure::money(label, amount(whole) - amount(less), self.currency);
        self.add(key, figure, Basis::from(whole).minus(less))
    }

    /// `part` as a percentage of `whole`: undefined unless the whole is positive.
    pub fn share(&mut self, key: &str, label: &str, part: &Figure, whole: &Figure) -> Figure {
        let figure = Figure::percent(label, amount(part).percent_of(amount(whole)));
        self.add(key, figure, Basis::from(part).over(whole).method(as_percentage(self.lang)))
    }

    /// The same figure without its sign, for a sentence that says which way it goes.
    pub fn size_of(&mut self, key: &str, figure: &Figure) -> Figure {
        let size = Figure { value: figure.value.map(|value| value.abs()), ..figure.clone() };
        let is_negative = figure.value.is_some_and(|value| value < Decimal::ZERO);
        let basis = if is_negative { Basis::default().minus(figure) } else { Basis::from(figure) };
        self.add(key, size, basis)
    }
}

/// A short key for a name, the same on every run.
pub(crate) fn digest(name: &str) -> String {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    // Letters only, so that it cannot be mistaken for an account number.
    (0..12)
        .scan(hasher.finish(), |rest, _| {
            Some(char::from(b'a' + (std::mem::replace(rest, *rest / 26) % 26) as u8))
        })
        .collect()
}

/// Records one of these `lines` as a figure of its own.
pub(crate) fn single(report: &mut Report, key: &str, label: &str, row: &Row, lines: &Lines) -> Figure {
    let size: Money = row.amount.abs();
    // The bounds tell a split's lines apart. They are in the profile's currency.
    let bound = (row.currency == report.currency).then_some(size);
    let only = lines.narrowed(|all| Selection {
        transactions: vec![row.id.clone()],
        min_amount: bound,
        max_amount: bound,
        ..all.during(Period::day(row.date))
    });
    report.add(key, Figure::money(label, lines.sign.of(row.amount), row.currency), Basis::lines(only))
}
