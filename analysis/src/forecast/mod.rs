//! The balance of the liquid accounts over the coming days: will the money last, and is there room for more?
//!
//! Payments that repeat fall on their due dates, and all else is spread evenly at its usual pace.

pub(crate) mod business;
mod cards;
mod dated;
mod flow;
mod noise;
mod outlook;
mod pace;
mod range;

use std::collections::HashMap;

pub use flow::{Cause, Flow, Origin};
use lienzo_ledger::Result;
use lienzo_shared::{
    Date, Money,
    domain::{
        books::AccountId,
        calendar::{add_months, months_between},
        records::GoalTerms,
    },
};
pub use outlook::Outlook;

use crate::history::History;

pub struct Forecast {
    pub outlook: Outlook,
    pub start: Money,
    /// From today to the last day.
    pub days: Vec<Day>,
    /// The first of the days with the lowest balance.
    pub lowest: Day,
    /// The first of the days on which the range reaches lowest.
    pub worst: Day,
    /// The context's goals, whose savings are taken to be in these accounts.
    pub goals: Vec<GoalTerms>,
    pub standing: Standing,
}

/// What the person is thinking of paying.
#[derive(Debug, Clone, Copy, Default)]
pub struct Trial {
    pub today: Money,
    /// Today, and on this day of each month.
    pub monthly: Money,
}

/// The end of one day.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Day {
    pub date: Date,
    pub balance: Money,
    pub low: Money,
    pub high: Money,
    /// What each cause has added since the balance was known. Money out is negative.
    pub so_far: Vec<(Cause, Money)>,
    /// How many times a trial's monthly amount has been paid.
    pub turns: u32,
}

impl Day {
    pub(crate) fn without(&self, cause: Cause) -> Self {
        let (gone, so_far): (Vec<_>, _) = self.so_far.iter().partition(|(its, _)| *its == cause);
        let less: Money = gone.iter().map(|&(_, sum)| sum).sum();
        Self { balance: self.balance - less, so_far, ..self.clone() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Lasts,
    /// It lasts only with what is set aside for goals.
    DipsIntoGoals,
    /// It is expected to last, but the range reaches below zero.
    AtRisk,
    RunsOut,
}

/// What the books could not tell, and the forecast had to assume.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Caveat {
    /// Today's balance is taken to be that of an earlier day.
    Stale {
        last_transaction: Date,
    },
    /// The days since then are forecast too.
    CarriedForward {
        known_until: Date,
    },
    /// The usual pace comes from less than a whole month.
    PartialMonths,
    /// There are too few months to tell what repeats, so the range is wide.
    ShortHistory,
    /// Less than its average is counted on.
    IrregularIncome,
    /// It is not counted on until it comes again.
    IncomeMissed {
        payer: String,
        due: Date,
    },
    NoDueDate {
        card: String,
    },
    /// A card has no balance, so it is taken to owe the charges of its unpaid months.
    OwedEstimated {
        card: String,
    },
}

/// The days that are forecast, which for each account begin where its balance is known.
struct Window {
    today: Date,
    last_day: Date,
    known: HashMap<AccountId, Date>,
    /// That of the liquid accounts together.
    liquid_known: Date,
}

impl Window {
    fn known_until(&self, account: Option<&AccountId>) -> Date {
        account.and_then(|account| self.known.get(account)).copied().unwrap_or(self.liquid_known)
    }
}

impl Forecast {
    /// From today to `last_day`. `None` where the liquid money is unknown.
    pub async fn of(history: &History<'_>, last_day: Date) -> Result<Option<Self>> {
        let (Some(start), today) = (history.holdings.liquid(), history.books.today) else { return Ok(None) };
        let outlook = Outlook::read(history, last_day).await?;
        let mut so_far: Vec<_> = Cause::ALL.iter().map(|&cause| (cause, Money::ZERO)).collect();
        let (mut flows, mut days) = (outlook.flows.iter().peekable(), Vec::new());
        for &(date, below, above) in &outlook.reach {
            while let Some(flow) = flows.next_if(|flow| flow.date <= date) {
                so_far
                    .iter_mut()
                    .filter(|(cause, _)| *cause == flow.cause)
                    .for_each(|(_, sum)| *sum += flow.amount);
            }
            let months = months_between(today, date);
            let turns = u32::try_from(months + i64::from(add_months(today, months) <= date)).unwrap_or(0);
            let balance = start + so_far.iter().map(|&(_, sum)| sum).sum();
            days.push(Day {
                date,
                balance,
                low: balance - below,
                high: balance + above,
                so_far: so_far.clone(),
                turns,
            });
        }
        let Some(first) = days.first().cloned() else { return Ok(None) };
        let goals = history.books.goals().await?.into_iter().map(|goal| goal.terms);
        let goals = goals.filter(|goal| history.range.view.includes(goal.context)).collect();
        let untried = Self {
            outlook,
            start,
            days,
            lowest: first.clone(),
            worst: first,
            goals,
            standing: Standing::Lasts,
        };
        Ok(Some(untried.trying(Trial::default())))
    }

    pub fn trying(mut self, trial: Trial) -> Self {
        for day in &mut self.days {
            let paid = trial.today + trial.monthly.times(day.turns);
            (day.balance, day.low, day.high) = (day.balance - paid, day.low - paid, day.high - paid);
        }
        let least = |of: fn(&Day) -> Money| self.days.iter().min_by_key(|day| of(day)).cloned();
        (self.lowest, self.worst) =
            least(|day| day.balance).zip(least(|day| day.low)).unwrap_or((self.lowest, self.worst));
        let set_aside: Money = self.goals.iter().map(|goal| goal.saved).sum();
        self.standing = match self.lowest.balance {
            low if low.is_negative() => Standing::RunsOut,
            _ if self.worst.low.is_negative() => Standing::AtRisk,
            // A goal's money that is not in these accounts today cannot be dipped into.
            low if self.start >= set_aside && low < set_aside => Standing::DipsIntoGoals,
            _ => Standing::Lasts,
        };
        self
    }

    /// The first day that ends below zero.
    pub fn short_on(&self) -> Option<Date> {
        self.days.iter().find(|day| day.balance.is_negative()).map(|day| day.date)
    }

    /// The most that could be paid each month, beyond the trial, with the whole range above zero.
    pub fn monthly_room(&self) -> Money {
        let room = |day: &Day| Money::from_minor(day.low.minor() / i64::from(day.turns.max(1)));
        self.days.iter().map(room).min().unwrap_or_default().max(Money::ZERO)
    }
}
