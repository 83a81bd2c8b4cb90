//! The filter that every tool over transactions shares, and how it is resolved in one profile's books.

mod missing_data;
mod narrowing;
mod slice;

use lienzo_analysis::DataRange;
use lienzo_ledger::query::selection::Selection;
pub(crate) use lienzo_shared::query::Filter;
use lienzo_shared::{Date, Period, domain::period::latest_months};
pub(crate) use missing_data::{introduce, no_data};
pub(crate) use narrowing::category_named;
pub(crate) use slice::{Slice, note_currencies, note_unseen_cards};

use crate::{
    failure::{Failure, Result},
    source::Reader,
};

/// So few days of a month hold its rent and not yet its pay.
const EARLY_DAYS: i8 = 7;

impl Reader<'_> {
    /// With no period, it takes the last `default_months` that end with the latest data.
    pub async fn resolve(&self, filter: &Filter, default_months: u32) -> Result<Slice> {
        let today = self.books.today;
        let range = DataRange::of(&self.books, self.view(filter.context)).await?;
        // A statement can cover days of a month that has no transaction yet.
        let latest = range.days.map_or(today, |days| days.to.min(today));
        let asked = asked_period(filter, &range, today)?;
        let settled = filter.period.as_deref().and_then(latest_months);
        let asked = asked.filter(|_| settled.is_none());
        let month_before = Period::month_of(today).previous();
        let is_early = settled.is_some()
            && latest > month_before.to
            && latest.day() <= EARLY_DAYS
            && range.has_data(&self.books, month_before).await?;
        let latest = if is_early { month_before.to } else { latest };
        let period = asked.unwrap_or_else(|| {
            let months = Period::months_ending(latest, settled.or(filter.months).unwrap_or(default_months));
            let first = range.days.map_or(months.from, |days| days.from.min(latest).first_of_month());
            Period::new(months.from.max(first), months.to)
        });
        let (selection, parts) = narrowing::narrow(self, filter, Selection::of(range.view, period)).await?;
        let is_stale = asked.is_none() && !is_early && latest < today.first_of_month();
        Ok(Slice {
            has_data: range.has_data(&self.books, period).await?,
            range,
            period,
            selection,
            is_stale,
            is_early,
            parts,
        })
    }
}

fn asked_period(filter: &Filter, range: &DataRange, today: Date) -> Result<Option<Period>> {
    let ways =
        [filter.period.is_some(), filter.months.is_some(), filter.from.is_some() || filter.to.is_some()];
    if ways.into_iter().filter(|&given| given).count() > 1 {
        return Err(Failure::at("period", "give only one of: period, months, or from and to"));
    }
    let everything = range.days.unwrap_or(Period::month_of(today));
    Ok(match (&filter.period, filter.from, filter.to) {
        (Some(name), ..) => Some(Period::named(name, today).map_err(|why| Failure::at("period", why))?)
            .map(|period| if period == Period::ALL_TIME { everything } else { period }),
        (None, Some(from), Some(to)) if from > to => return Err(Failure::at("from", "is later than to")),
        (None, Some(from), to) => Some(Period::new(from, to.unwrap_or(today.max(from)))),
        (None, None, Some(to)) => Some(Period::new(everything.from.min(to), to)),
        (None, None, None) => None,
    })
}

/// A running period is compared with as many days of the other.
pub(crate) fn like_for_like(current: Period, other: Period, today: Date) -> (Period, Period) {
    if !current.contains(today) || current.to == today {
        return (current, other);
    }
    let so_far = Period::new(current.from, today);
    (so_far, other.first_days(so_far.days()))
}
