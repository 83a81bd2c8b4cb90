//! The period of a query: the one that was said, or else one that suits the question.

use lienzo_shared::{
    Date, Period,
    domain::{calendar::add_days, period::LATEST_MONTH},
    query::{Aggregate, Filter, Grouping, Query},
};

use super::filters::append;
use crate::offline::{doubt::Doubt, language::When};

/// Months that a habit is judged over.
pub const HABIT_MONTHS: u32 = 6;

/// What the books know of time.
#[derive(Clone, Copy)]
pub struct Calendar {
    pub today: Date,
    /// The last day with a transaction, but not after today.
    pub latest: Date,
}

impl Calendar {
    /// The days that a filter covers.
    pub fn days(self, filter: &Filter) -> Period {
        let named = filter.period.as_deref().and_then(|name| {
            Period::named(name, if name.starts_with("latest") { self.latest } else { self.today }).ok()
        });
        match (named, filter.from, filter.to) {
            (Some(period), ..) => period,
            (None, None, None) => Period::months_ending(self.latest, filter.months.unwrap_or(1)),
            (None, from, to) => Period::new(from.unwrap_or(Period::ALL_TIME.from), to.unwrap_or(self.today)),
        }
    }

    /// The filter in these periods. What lies between them is left out.
    pub fn during(self, filter: &Filter, periods: &[When]) -> Result<Filter, Doubt> {
        if let Some(when) = periods.iter().find(|when| when.period.from > self.today) {
            return Err(Doubt::InTheFuture(when.said.clone()));
        }
        // "En 2026, de marzo a mayo" is the narrower of the two.
        let holds = |outer: &When, inner: &When| {
            outer.period != inner.period && outer.period.hull(inner.period) == outer.period
        };
        let mut periods: Vec<_> =
            periods.iter().filter(|outer| !periods.iter().any(|inner| holds(outer, inner))).collect();
        periods.sort_by_key(|when| when.period);
        periods.dedup_by_key(|when| when.period);
        let whole = match periods[..] {
            [] => return Ok(filter.clone()),
            [only] => only.clone(),
            _ => When::of(periods.iter().map(|when| when.period).fold(periods[0].period, Period::hull)),
        };
        let mut filter = match whole.name() {
            Some(name) => filter.in_period(&name),
            None => filter.during(whole.period),
        };
        filter.from.take_if(|from| *from == Period::ALL_TIME.from);
        for pair in periods.windows(2) {
            let gap = Period::new(add_days(pair[0].period.to, 1), add_days(pair[1].period.from, -1));
            if gap.from <= gap.to {
                leave_out(&mut filter, gap);
            }
        }
        Ok(filter)
    }

    /// For a question that names none. `is_ever` is for one about all that a subject has ever come to.
    pub fn usual(self, query: &Query, is_ever: bool) -> Filter {
        let (filter, months) =
            (&query.filter, |months| Filter { months: Some(months), ..query.filter.clone() });
        match query.group_by.iter().find(|by| by.is_time()) {
            _ if query.list.is_some_and(|_| query.sort.is_none()) || is_ever => filter.in_period("all_time"),
            Some(Grouping::Year) => filter.in_period("all_time"),
            Some(Grouping::Month | Grouping::Quarter) if !query.aggregate.is_rate() => months(12),
            Some(Grouping::Day) => filter.clone(),
            Some(Grouping::Week | Grouping::Quincena) => months(3),
            // A month that is not over would lower an average.
            _ if query.aggregate.is_rate() => {
                let last = if self.latest == self.latest.last_of_month() {
                    self.latest
                } else {
                    add_days(self.latest.first_of_month(), -1)
                };
                filter.during(Period::months_ending(last, HABIT_MONTHS))
            }
            Some(_) => months(HABIT_MONTHS),
            None if matches!(query.aggregate, Aggregate::Average | Aggregate::Median) => months(HABIT_MONTHS),
            None if query.aggregate == Aggregate::Count && !query.group_by.is_empty() => months(HABIT_MONTHS),
            None if query.group_by == [Grouping::Category] => filter.in_period(LATEST_MONTH),
            None => filter.clone(),
        }
    }

    /// A rate counts no months after statements that ended before this one.
    pub fn with_data(self, filter: &Filter) -> Filter {
        let (days, end) = (self.days(filter), self.latest.last_of_month());
        let is_stale = end < self.today && days.contains(end) && days.to > end && days != Period::ALL_TIME;
        if is_stale { filter.during(Period::new(days.from, end)) } else { filter.clone() }
    }
}

pub fn leave_out(filter: &mut Filter, days: Period) {
    let name = When::of(days).name().unwrap_or(format!("{}..{}", days.from, days.to));
    append(&mut filter.except_period, &name);
}
