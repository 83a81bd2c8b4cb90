//! The length of time that a rate divides by.

use std::collections::HashMap;

use lienzo_ledger::query::selection::Selection;
use lienzo_shared::{
    Date, Period,
    domain::calendar::add_days,
    query::{Aggregate, Weekday},
};

use super::{Group, ratio::Ratio};

/// Every month's and every quincena's number of days divides this.
const PARTS_OF_A_UNIT: i64 = 19_634_160;

/// The days of a selection that count: none still to come, before the books begin, or left out by name.
pub(super) struct CountedDays {
    days: Vec<Date>,
    open: Period,
    weekdays: Vec<Weekday>,
    known: HashMap<Vec<Group>, Option<Ratio>>,
}

impl CountedDays {
    /// `open` runs from the day that the books begin to today.
    pub fn of(selection: &Selection, open: Period) -> Self {
        let period = selection.period.intersect(open);
        let all = period.into_iter().flat_map(|it| (0..it.days()).map(move |step| add_days(it.from, step)));
        let days =
            all.filter(|day| !selection.without_periods.iter().any(|out| out.contains(*day))).collect();
        let weekdays = Weekday::ALL.iter().copied().filter(|day| selection.weekdays.contains(&day.civil()));
        Self { days, open, weekdays: weekdays.collect(), known: HashMap::new() }
    }

    /// How many of the aggregate's units fall in these groups.
    pub fn units(&mut self, aggregate: Aggregate, groups: &[Group]) -> Option<Ratio> {
        let of_time = |group: &&Group| matches!(group, Group::Days(_) | Group::Weekday(_));
        let groups: Vec<_> = groups.iter().filter(of_time).cloned().collect();
        if let Some(known) = self.known.get(&groups) {
            return *known;
        }
        let units = self.count(aggregate, &groups);
        self.known.insert(groups, units);
        units
    }

    fn count(&self, aggregate: Aggregate, groups: &[Group]) -> Option<Ratio> {
        let (mut days, mut weekdays) = (&self.days[..], &self.weekdays[..]);
        for group in groups {
            match group {
                Group::Days(it) => {
                    days = &days[days.partition_point(|day| *day < it.from)
                        ..days.partition_point(|day| *day <= it.to)];
                }
                Group::Weekday(day) => weekdays = std::slice::from_ref(day),
                _ => {}
            }
        }
        // A month that the books' first day or today cuts short is a whole one. Any other part is a fraction.
        let fractions = |unit: fn(Date) -> Period| {
            let parts = |run: &[Date]| {
                let whole = unit(run[0]);
                let is_cut = whole.intersect(self.open).map(Period::days) == Some(run.len() as i64);
                if is_cut { PARTS_OF_A_UNIT } else { PARTS_OF_A_UNIT / whole.days() * run.len() as i64 }
            };
            let sum: i64 = days.chunk_by(|one, next| unit(*one) == unit(*next)).map(parts).sum();
            // In lowest terms, so that a percentage of two of them does not overflow.
            let common = divisor(sum, PARTS_OF_A_UNIT);
            Ratio::whole(sum / common).over(Ratio::whole(PARTS_OF_A_UNIT / common))
        };
        match aggregate {
            Aggregate::PerWeekday if !weekdays.is_empty() => {
                Some(Ratio::whole(days.iter().filter(|day| weekdays.contains(&Weekday::of(**day))).count()))
            }
            Aggregate::PerWeek => Ratio::whole(days.len()).over(Ratio::whole(7)),
            Aggregate::PerQuincena => fractions(Period::quincena_of),
            Aggregate::PerMonth => fractions(Period::month_of),
            _ => Some(Ratio::whole(days.len())),
        }
    }
}

/// The greatest that both have.
fn divisor(one: i64, other: i64) -> i64 {
    if other == 0 { one } else { divisor(other, one % other) }
}
