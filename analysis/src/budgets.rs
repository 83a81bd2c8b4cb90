//! Budgets as they stood in each month, what rolls over, and a budget proposed from the person's months.

use std::collections::BTreeMap;

use lienzo_ledger::{
    Books, Result,
    query::{Dimension, selection::Selection},
    records::budgets::BudgetSpan,
};
use lienzo_shared::{
    Date, Decimal, Money, Period,
    domain::{
        books::{CategoryId, Context, ContextView},
        calendar::add_months,
        categories::{OWNER_DRAW, UNCATEGORIZED},
        money::round_half_up,
    },
};

use crate::{DataRange, months::Months};

const PROPOSED_FROM_MONTHS: usize = 6;

/// One category's budget over a period.
pub struct Allowance {
    pub context: Context,
    pub category: CategoryId,
    /// Each monthly amount that it had, with the days for which it held and how many months those are.
    pub parts: Vec<(Period, Money, Decimal)>,
    /// It rolls over at the period's end.
    pub rollover: bool,
    /// Where the period starts with what earlier months left: those months, what they allowed and what they spent.
    pub carried: Option<(Selection, Money, Money)>,
}

/// A part of a month counts by its days.
fn months_in(period: Period) -> Decimal {
    let share =
        |month: Period| Some(Decimal::from(month.intersect(period)?.days()) / Decimal::from(month.days()));
    round_half_up(period.months().filter_map(share).sum(), 4).normalize()
}

impl Allowance {
    /// Those of the context's categories that had a budget in the period.
    pub async fn all(books: &Books, range: &DataRange, period: Period) -> Result<Vec<Self>> {
        let (history, mut all) = (books.budget_history().await?, Vec::new());
        for spans in history.chunk_by(|a, b| (a.context, &a.category) == (b.context, &b.category)) {
            let BudgetSpan { context, category, .. } = spans[0].clone();
            let parts = parts(spans, period);
            if parts.is_empty() || !range.view.includes(context) {
                continue;
            }
            let at = |day: Date| spans.iter().rfind(|span| span.from <= day);
            let mut allowance = Self {
                context,
                category,
                parts,
                rollover: at(period.to).is_some_and(|span| span.rollover),
                carried: None,
            };
            // Back through the months that handed on what they left, as far as there are statements.
            let hands_on = |month: &Period| {
                at(add_months(month.from, 1)).is_some_and(|next| next.rollover)
                    && at(month.from).is_some_and(|span| span.rollover && span.monthly.is_positive())
                    && range.span().is_some_and(|span| span.intersect(*month).is_some())
            };
            let earlier = std::iter::successors(Some(Period::month_of(period.from).previous()), |month| {
                Some(month.previous())
            });
            if let Some(months) =
                earlier.take_while(hands_on).reduce(Period::hull).filter(|_| period.from.day() == 1)
            {
                let spending = allowance.spending(months);
                let spent = -books.total(&spending).await?.amount;
                allowance.carried = Some((spending, total(&self::parts(spans, months)), spent));
            }
            all.push(allowance);
        }
        Ok(all)
    }

    fn spending(&self, days: Period) -> Selection {
        Selection::of(self.context.into(), days).spending().in_category(self.category.clone())
    }

    /// The spending that counts against it: that of the days on which it had an amount.
    pub fn counted(&self, period: Period) -> Selection {
        let is_budgeted =
            |month: &Period| self.parts.iter().any(|(days, ..)| days.intersect(*month).is_some());
        Selection {
            without_periods: period.months().filter(|month| !is_budgeted(month)).collect(),
            ..self.spending(period)
        }
    }

    /// Negative where the earlier months overspent.
    pub fn carried_in(&self) -> Money {
        self.carried.as_ref().map_or(Money::ZERO, |&(_, allowed, spent)| allowed - spent)
    }

    pub fn limit(&self) -> Money {
        total(&self.parts) + self.carried_in()
    }
}

fn total(parts: &[(Period, Money, Decimal)]) -> Money {
    parts.iter().map(|&(_, monthly, months)| monthly.times(months)).sum()
}

fn parts(spans: &[BudgetSpan], period: Period) -> Vec<(Period, Money, Decimal)> {
    let mut changes: Vec<_> = spans.iter().map(|span| (span.from, span.monthly)).collect();
    changes.dedup_by_key(|&mut (_, monthly)| monthly);
    let ends = changes
        .iter()
        .skip(1)
        .map(|&(from, _)| Period::month_of(from).previous().to)
        .chain([Period::ALL_TIME.to]);
    let part = |(&(from, monthly), to): (&(Date, Money), Date)| {
        let days = Period::new(from, to).intersect(period).filter(|_| monthly.is_positive())?;
        Some((days, monthly, months_in(days)))
    };
    changes.iter().zip(ends).filter_map(part).collect()
}

/// The budgets that roll over, each with what earlier months left for this one.
pub async fn rollovers(books: &Books) -> Result<Vec<(Context, CategoryId, Money)>> {
    let all =
        Allowance::all(books, &DataRange::of(books, ContextView::All).await?, Period::month_of(books.today))
            .await?;
    Ok(all
        .iter()
        .filter(|it| it.rollover)
        .map(|it| (it.context, it.category.clone(), it.carried_in()))
        .collect())
}

/// A monthly amount for each category that the context spends on in at least half of its latest months, largest first.
/// A month counts for no more than twice the middle one, so that one purchase does not set a budget.
pub async fn propose(books: &Books, context: Context) -> Result<Vec<(CategoryId, Money)>> {
    let view = ContextView::from(context);
    let range = DataRange::of(books, view).await?;
    let months = Months::within(books, &range, Period::months_ending(range.latest(), 12)).await?;
    let months = &months.list[months.list.len().saturating_sub(PROPOSED_FROM_MONTHS)..];
    let mut spent = BTreeMap::<String, Vec<Money>>::new();
    for &month in months {
        let spending = Selection::of(view, month).spending().without(OWNER_DRAW).without(UNCATEGORIZED);
        for group in books.groups(&spending, Dimension::Category).await? {
            spent
                .entry(group.key)
                .or_default()
                .extend(group.total.amount.is_negative().then_some(-group.total.amount));
        }
    }
    let proposal = |(category, mut amounts): (String, Vec<Money>)| {
        amounts.sort_unstable();
        let most = amounts
            .get(amounts.len().checked_sub(1)? / 2)
            .filter(|_| amounts.len() * 2 >= months.len())?
            .times(2);
        let mean = amounts.iter().map(|&amount| amount.min(most)).sum::<Money>().over(months.len())?;
        let step = Money::from_units(if mean < Money::from_units(1_000) { 10 } else { 100 });
        Some((CategoryId(category), step.times((mean.decimal() / step.decimal()).ceil())))
    };
    let mut proposed: Vec<_> = spent.into_iter().filter_map(proposal).collect();
    proposed.sort_by_key(|&(_, amount)| std::cmp::Reverse(amount));
    Ok(proposed)
}
