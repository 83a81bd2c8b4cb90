//! One of the two queries of a comparison, or the only one: its transactions, and what they come to.

use std::collections::BTreeMap;

use lienzo_ledger::{
    Books, Result,
    query::{
        selection::Selection,
        tally::{Detail, Key, Tally},
    },
};
use lienzo_shared::{
    Decimal, Money, Period,
    domain::books::Kind,
    query::{Aggregate, Grouping, Measure},
};

use super::{
    Group,
    days::CountedDays,
    group::{groups_of, key_for},
    ratio::Ratio,
};
use crate::DataRange;

#[derive(Debug, Clone)]
pub struct Side {
    pub selection: Selection,
    pub measure: Measure,
    pub aggregate: Aggregate,
    /// From the day that the books begin to today.
    pub open: Period,
}

/// What one side has in one cell. Amounts are the measure's way up.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub groups: Vec<Group>,
    pub sum: Money,
    pub count: u32,
    /// The days, weeks or months that a rate divides by.
    pub units: Option<Decimal>,
    /// `None` where it is undefined: an average of nothing.
    pub value: Option<Decimal>,
    pub(super) exact: Option<Ratio>,
}

impl Side {
    pub fn new(
        all: &Selection,
        range: &DataRange,
        today: lienzo_shared::Date,
        what: (Measure, Aggregate),
    ) -> Self {
        let (measure, aggregate) = what;
        let kinds = match measure {
            // A refund is not a small purchase.
            Measure::Spending if matches!(aggregate, Aggregate::Min | Aggregate::Max) => vec![Kind::Expense],
            Measure::Spending => vec![Kind::Expense, Kind::Refund],
            Measure::Income => vec![Kind::Income],
            Measure::Net => vec![Kind::Income, Kind::Expense, Kind::Refund],
            Measure::Refunds => vec![Kind::Refund],
            Measure::Transfers => vec![Kind::Transfer],
            Measure::All => Vec::new(),
        };
        // Both legs of a transfer would add up to nothing.
        let selection = Selection { kinds, only_out: measure == Measure::Transfers, ..all.clone() };
        let open = match range.span() {
            // "All time" runs from the first transaction to the last.
            _ if range.days == Some(all.period) => Period::new(all.period.from, all.period.to.min(today)),
            span => Period::new(span.map_or(today, |span| span.from), today),
        };
        Self { selection, measure, aggregate, open }
    }

    pub fn narrowed(&self, groups: &[Group]) -> Selection {
        groups.iter().fold(self.selection.clone(), |all, group| group.narrow(all))
    }

    pub(super) async fn read(&self, books: &Books, by: &[Grouping]) -> Result<Tallied> {
        let mut keys: Vec<_> = by.iter().map(|&one| key_for(one, by)).collect();
        keys.dedup();
        let detail = match self.aggregate {
            Aggregate::Median => Detail::Amounts,
            Aggregate::Min | Aggregate::Max => Detail::Extremes,
            _ => Detail::Nothing,
        };
        let tallies = books.tally(&self.selection, &keys, detail).await?;
        let days = self.aggregate.is_rate().then(|| CountedDays::of(&self.selection, self.open));
        Ok(Tallied { side: self.clone(), keys, by: by.to_vec(), tallies, days })
    }
}

/// A side's lines under the finest keys that were asked for. Any coarser grouping is added up from these.
pub(super) struct Tallied {
    side: Side,
    by: Vec<Grouping>,
    keys: Vec<Key>,
    tallies: BTreeMap<[String; 2], Tally>,
    days: Option<CountedDays>,
}

impl Tallied {
    /// `by` holds some of the groupings that it was read with.
    pub fn parts(&mut self, by: &[Grouping]) -> Vec<Part> {
        let mut grouped = BTreeMap::<Vec<Group>, Tally>::new();
        for (keys, tally) in &self.tallies {
            let mut cells = vec![Vec::new()];
            for &grouping in by {
                let place = self.keys.iter().position(|key| *key == key_for(grouping, &self.by));
                let groups = groups_of(grouping, &keys[place.unwrap_or(0)]);
                let within = |cell: &Vec<Group>| {
                    groups
                        .iter()
                        .map(|group| [&cell[..], std::slice::from_ref(group)].concat())
                        .collect::<Vec<_>>()
                };
                cells = cells.iter().flat_map(within).collect();
            }
            cells.into_iter().for_each(|cell| grouped.entry(cell).or_default().add(tally));
        }
        grouped.into_iter().map(|(groups, tally)| self.part(groups, tally)).collect()
    }

    pub fn part(&mut self, groups: Vec<Group>, tally: Tally) -> Part {
        let total = tally.total;
        let Side { measure, aggregate, .. } = self.side;
        let upright = |amount: Money| if measure.is_outflow() { -amount } else { amount };
        let mut amounts: Vec<_> = tally.amounts().map(upright).collect();
        amounts.sort_unstable();
        let exactly = |amount: &Money| Ratio::whole(amount.decimal());
        let sum = upright(total.amount);
        let units = self.days.as_mut().and_then(|days| days.units(aggregate, &groups));
        let exact = match aggregate {
            Aggregate::Sum => Some(exactly(&sum)),
            Aggregate::Count => Some(Ratio::whole(total.count)),
            Aggregate::Average => exactly(&sum).over(Ratio::whole(total.count)),
            Aggregate::Min => amounts.first().map(exactly),
            Aggregate::Max => amounts.last().map(exactly),
            Aggregate::Median => amounts.get(amounts.len() / 2).and_then(|&upper| {
                exactly(&(upper + amounts[(amounts.len() - 1) / 2])).over(Ratio::whole(2))
            }),
            _ => units.and_then(|units| exactly(&sum).over(units)),
        };
        let (units, value) = (units.and_then(|it| it.rounded(4)), exact.and_then(|it| it.rounded(2)));
        Part { groups, sum, count: total.count, units: units.map(|it| it.normalize()), value, exact }
    }
}
