//! Which days of a context the books have data for.

use lienzo_ledger::{
    Books, Result,
    query::{
        coverage::Coverage,
        selection::{Selection, Valuation},
    },
};
use lienzo_shared::{Date, Period, domain::books::ContextView};

/// The days that one context's statements cover, and those that it has transactions on.
pub struct DataRange {
    pub view: ContextView,
    pub coverage: Coverage,
    /// From the first transaction to the last; `None` with no transactions at all.
    pub days: Option<Period>,
    today: Date,
}

impl DataRange {
    pub async fn of(books: &Books, view: ContextView) -> Result<Self> {
        let days = books.span(&any_currency(view, Period::ALL_TIME)).await?;
        Ok(Self { view, days, coverage: books.coverage(view).await?, today: books.today })
    }

    /// From the first day with a statement or a transaction to the last.
    pub fn span(&self) -> Option<Period> {
        self.coverage.span().into_iter().chain(self.days).reduce(Period::hull)
    }

    /// The last day with data, but not after today.
    pub fn latest(&self) -> Date {
        self.span().map_or(self.today, |span| span.to.min(self.today))
    }

    /// Some statement or some transaction falls in the period.
    pub async fn has_data(&self, books: &Books, period: Period) -> Result<bool> {
        Ok(self.coverage.touches(period) || books.span(&any_currency(self.view, period)).await?.is_some())
    }
}

/// Every transaction, whether or not it has an exchange rate.
pub(crate) fn any_currency(view: ContextView, period: Period) -> Selection {
    Selection { valuation: Valuation::Own, ..Selection::of(view, period) }
}
