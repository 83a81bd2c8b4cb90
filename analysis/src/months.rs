//! Monthly averages. They use the months that statements cover whole; where there is none, they use the parts of
//! months that have data, and are marked partial.

use lienzo_ledger::{
    Books, Result,
    query::{Dimension, Total, selection::Selection},
};
use lienzo_shared::{
    Money, Period,
    domain::{books::ContextView, categories::BONUS},
};

use crate::{DataRange, data_range::any_currency};

/// The usual month is the average of this many.
const USUAL_MONTHS: usize = 3;

/// A whole month older than this says less about today than a recent partial one.
const RECENT_MONTHS: u32 = 12;

/// The months that an average is taken over, oldest first.
pub struct Months {
    pub list: Vec<Period>,
    pub is_partial: bool,
}

impl Months {
    /// The whole months inside the period; failing any, the parts of months that have data.
    pub async fn within(books: &Books, range: &DataRange, period: Period) -> Result<Self> {
        let active = books.groups(&any_currency(range.view, period), Dimension::Month).await?;
        let has_lines = |month: &Period| active.iter().any(|group| is_month(&group.key, month));
        let with_data: Vec<_> =
            period.months().filter(|month| has_lines(month) || range.coverage.touches(*month)).collect();
        let is_whole =
            |month: &Period| period.intersect(*month) == Some(*month) && range.coverage.is_whole(*month);
        let whole: Vec<_> = with_data.iter().copied().filter(is_whole).collect();
        if whole.is_empty() {
            let list = with_data.into_iter().filter_map(|month| month.intersect(period)).collect();
            return Ok(Self { list, is_partial: true });
        }
        Ok(Self { list: whole, is_partial: false })
    }

    /// The latest few, which make the [`UsualMonth`].
    pub async fn usual(books: &Books, range: &DataRange) -> Result<Self> {
        let mut months =
            Self::within(books, range, Period::months_ending(range.latest(), RECENT_MONTHS)).await?;
        months.list.drain(..months.list.len().saturating_sub(USUAL_MONTHS));
        Ok(months)
    }

    pub fn span(&self) -> Option<Period> {
        self.list.iter().copied().reduce(Period::hull)
    }

    /// Of these transactions, whatever period the selection has.
    pub async fn average(&self, books: &Books, selection: &Selection) -> Result<Average> {
        let groups = match self.span() {
            Some(span) => books.groups(&selection.during(span), Dimension::Month).await?,
            None => Vec::new(),
        };
        let total = |month: &Period| {
            let group = groups.iter().find(|group| is_month(&group.key, month));
            (*month, group.map(|group| group.total).unwrap_or_default())
        };
        Ok(Average { selection: selection.clone(), totals: self.list.iter().map(total).collect() })
    }
}

/// `key` is YYYY-MM.
fn is_month(key: &str, month: &Period) -> bool {
    month.from.to_string().starts_with(key)
}

/// What some transactions come to in each of some months.
pub struct Average {
    pub selection: Selection,
    pub totals: Vec<(Period, Total)>,
}

impl Average {
    /// Money out is negative. `None` with no months.
    pub fn amount(&self) -> Option<Money> {
        self.totals.iter().map(|(_, total)| total.amount).sum::<Money>().over(self.totals.len())
    }
}

/// The average of the latest whole months. One-off income is left out.
pub struct UsualMonth {
    pub view: ContextView,
    pub months: Months,
    /// From the first of the months to the last.
    pub span: Period,
    pub earned: Average,
    pub spent: Average,
}

impl UsualMonth {
    /// `None` for a context with no transactions.
    pub async fn of(books: &Books, range: &DataRange) -> Result<Option<Self>> {
        let months = Months::usual(books, range).await?;
        let Some(span) = months.span() else { return Ok(None) };
        let all = Selection::of(range.view, span);
        let earned = months.average(books, &all.without(BONUS).income()).await?;
        let spent = months.average(books, &all.spending()).await?;
        Ok(Some(Self { view: range.view, months, span, earned, spent }))
    }

    pub fn income(&self) -> Money {
        self.earned.amount().unwrap_or_default()
    }

    /// As a positive amount.
    pub fn expenses(&self) -> Money {
        -self.spent.amount().unwrap_or_default()
    }

    pub fn saving(&self) -> Money {
        self.income() - self.expenses()
    }
}
