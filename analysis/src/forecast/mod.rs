//! The balance of the liquid accounts over the coming days: will the money last, and is there room for more?

mod history;
mod outlook;

use lienzo_ledger::{Books, Result};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        calendar::{add_days, days_between},
        records::GoalTerms,
    },
};
pub use outlook::{Cause, Flow};

use crate::{DataRange, holdings::Holdings};

/// Data older than this makes today's balance a guess.
const STALE_DAYS: i64 = 7;

pub struct Forecast {
    /// What is expected to come in and go out, oldest first.
    pub flows: Vec<Flow>,
    /// From today to the last day.
    pub days: Vec<Day>,
    /// The first of the days with the lowest balance.
    pub lowest: Day,
    /// The context's goals, whose savings are taken to be in these accounts.
    pub goals: Vec<GoalTerms>,
    pub standing: Standing,
    pub caveats: Vec<Caveat>,
}

/// The end of one day.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Day {
    pub date: Date,
    pub balance: Money,
    /// What each cause has added since the forecast began. Money out is negative.
    pub so_far: Vec<(Cause, Money)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Lasts,
    /// It lasts only with what is set aside for goals.
    DipsIntoGoals,
    RunsOut,
}

/// What the books could not tell, and the forecast had to assume.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Caveat {
    /// Today's balance is taken to be that of an earlier day.
    Stale {
        last_transaction: Date,
    },
    /// The usual pace comes from less than a whole month.
    PartialMonths,
    NoDueDate {
        card: String,
    },
    /// A card has no balance, so it is taken to owe the charges of its unpaid months.
    OwedEstimated {
        card: String,
    },
}

impl Forecast {
    /// From today to `last_day`, after paying `purchase` today. `None` where the liquid money is unknown.
    pub async fn of(
        books: &Books,
        range: &DataRange,
        holdings: &Holdings,
        last_day: Date,
        purchase: Money,
    ) -> Result<Option<Self>> {
        let Some(start) = holdings.liquid() else { return Ok(None) };
        let stale = range.days.filter(|_| days_between(range.latest(), books.today) > STALE_DAYS);
        let mut caveats = Vec::from_iter(stale.map(|days| Caveat::Stale { last_transaction: days.to }));
        let ahead = Period::new(books.today, last_day);
        let flows = history::gather(books, range, holdings, ahead, &mut caveats).await?.flows();
        let days: Vec<_> = (0..ahead.days())
            .map(|day| Day::of(add_days(ahead.from, day), start - purchase, &flows))
            .collect();
        let Some(lowest) = days.iter().min_by_key(|day| day.balance).cloned() else { return Ok(None) };

        let goals = books.goals().await?.into_iter().map(|goal| goal.terms);
        let goals: Vec<_> = goals.filter(|goal| range.view.includes(goal.context)).collect();
        let set_aside: Money = goals.iter().map(|goal| goal.saved).sum();
        let standing = match lowest.balance {
            low if low.is_negative() => Standing::RunsOut,
            // A goal's money that is not in these accounts today cannot be dipped into.
            low if start >= set_aside && low < set_aside => Standing::DipsIntoGoals,
            _ => Standing::Lasts,
        };
        Ok(Some(Self { flows, days, lowest, goals, standing, caveats }))
    }

    /// The first day that ends below zero.
    pub fn short_on(&self) -> Option<Date> {
        self.days.iter().find(|day| day.balance.is_negative()).map(|day| day.date)
    }
}

impl Day {
    fn of(date: Date, start: Money, flows: &[Flow]) -> Self {
        let sum = |&cause: &Cause| {
            (
                cause,
                flows
                    .iter()
                    .filter(|flow| flow.cause == cause && flow.date <= date)
                    .map(|flow| flow.amount)
                    .sum(),
            )
        };
        let so_far: Vec<(Cause, Money)> = Cause::ALL.iter().map(sum).collect();
        Self { date, balance: start + so_far.iter().map(|&(_, sum)| sum).sum(), so_far }
    }
}
