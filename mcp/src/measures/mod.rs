//! Calculations that several tools share. Each records its figures, with their bases, in the caller's report.

pub(crate) mod balances;
pub(crate) mod emergency;
pub(crate) mod goals;
pub(crate) mod monthly;
pub(crate) mod outlook;
pub(crate) mod recurrence;
pub(crate) mod timeline;

use lienzo_ledger::sums::Total;
use lienzo_shared::{Decimal, Money, figure::Figure, messages};

use crate::{
    failure::Result,
    reader::Reader,
    report::{Basis, Lines, Report},
};

messages! {
    pub(crate) income: "Ingresos", "Income";
    pub(crate) expenses: "Gastos", "Expenses";
    pub(crate) savings_rate: "Tasa de ahorro", "Savings rate";
    pub(crate) transactions: "Movimientos", "Transactions";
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
