//! Evaluates a query: the ledger adds up each side, and this makes cells of the sums.

mod days;
mod group;
mod ratio;
mod side;

use std::collections::BTreeMap;

pub use group::Group;
use lienzo_ledger::{Books, Result, query::tally::Tally};
use lienzo_shared::{
    Decimal,
    query::{Combine, Grouping},
};
use ratio::Ratio;
use side::Tallied;
pub use side::{Part, Side};

/// A query whose periods and names are resolved.
#[derive(Debug, Clone)]
pub struct Evaluation {
    pub this: Side,
    pub other: Option<Side>,
    pub combine: Combine,
    /// The other side's months stand beside those of this many years later.
    pub years_apart: i64,
}

/// One group, one pair of groups, or the whole selection.
#[derive(Debug, Clone, PartialEq)]
pub struct Cell {
    pub this: Part,
    pub other: Option<Part>,
    /// Money to the cent, a percentage to one decimal, or a count. `None` where it is undefined.
    pub value: Option<Decimal>,
}

impl Cell {
    pub fn groups(&self) -> &[Group] {
        &self.this.groups
    }
}

impl Evaluation {
    /// Reads the books once for each side.
    pub async fn read(&self, books: &Books, by: &[Grouping]) -> Result<Outcome> {
        let other = match &self.other {
            Some(side) => Some(side.read(books, by).await?),
            None => None,
        };
        let this = self.this.read(books, by).await?;
        Ok(Outcome { this, other, combine: self.combine, years_apart: self.years_apart })
    }
}

pub struct Outcome {
    this: Tallied,
    other: Option<Tallied>,
    combine: Combine,
    years_apart: i64,
}

impl Outcome {
    pub fn whole(&mut self) -> Cell {
        self.cells(&[]).pop().unwrap_or_else(|| self.empty(&[], Vec::new()))
    }

    /// Those in which either side has transactions, in the order of their groups. `by` holds some of the groupings
    /// that were read.
    pub fn cells(&mut self, by: &[Grouping]) -> Vec<Cell> {
        let mut pairs = BTreeMap::<_, (Option<Part>, Option<Part>)>::new();
        for part in self.this.parts(by) {
            pairs.insert(part.groups.clone(), (Some(part), None));
        }
        for part in self.other.as_mut().map(|other| other.parts(by)).unwrap_or_default() {
            let groups = moved(&part.groups, by, self.years_apart);
            pairs.entry(groups).or_default().1 = Some(part);
        }
        pairs.into_iter().map(|(groups, parts)| self.cell(by, groups, parts)).collect()
    }

    /// The cell of groups that have no transactions.
    pub fn empty(&mut self, by: &[Grouping], groups: Vec<Group>) -> Cell {
        self.cell(by, groups, (None, None))
    }

    fn cell(
        &mut self,
        by: &[Grouping],
        groups: Vec<Group>,
        (this, other): (Option<Part>, Option<Part>),
    ) -> Cell {
        let earlier = moved(&groups, by, -self.years_apart);
        let other =
            self.other.as_mut().map(|side| other.unwrap_or_else(|| side.part(earlier, Tally::default())));
        let this = this.unwrap_or_else(|| self.this.part(groups, Tally::default()));
        let value = match &other {
            None => this.value,
            Some(other) => {
                let [mine, theirs] = [&this, other].map(|part| part.exact.unwrap_or(Ratio::whole(0)));
                let places = if self.combine == Combine::Difference { 2 } else { 1 };
                mine.combined(self.combine, theirs).and_then(|value| value.rounded(places))
            }
        };
        Cell { this, other, value }
    }
}

fn moved(groups: &[Group], by: &[Grouping], years: i64) -> Vec<Group> {
    groups.iter().zip(by).map(|(group, &by)| group.years_away(by, years)).collect()
}
