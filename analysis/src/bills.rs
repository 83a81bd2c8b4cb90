//! What is due before the next payday, and what is safe to spend until then.

use std::collections::{HashMap, HashSet};

use lienzo_ledger::{Books, Result};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        bills::{BillKind, BillTerms, Cadence},
        books::{AccountType, Context},
        calendar::add_days,
    },
    limits,
};

use crate::{
    DataRange,
    forecast::{Cause, Flow, Origin, Outlook},
    history::History,
    holdings::Holdings,
};

/// A payday further off than this is no use as a horizon.
const PAYDAY_DAYS: i64 = 37;

/// One turn of a bill.
#[derive(Debug, Clone)]
pub struct Bill {
    pub date: Date,
    /// As a positive amount.
    pub amount: Money,
    pub origin: std::sync::Arc<Origin>,
    /// The name of the card that it is charged to. That card's bill pays it.
    pub card: Option<String>,
}

pub struct Bills {
    pub outlook: Outlook,
    /// From today on, soonest first.
    pub all: Vec<Bill>,
    /// The next day after today on which the person's main income comes.
    pub payday: Option<Date>,
    /// From today to the eve of that day, or else to the month's end.
    pub until_payday: Period,
}

impl Bills {
    /// Up to `last_day`, or to the next payday if that is later.
    pub async fn read(history: &History<'_>, last_day: Date) -> Result<Self> {
        let today = history.books.today;
        Ok(Self::of(history, Outlook::read(history, last_day.max(add_days(today, PAYDAY_DAYS))).await?))
    }

    pub(crate) fn of(history: &History<'_>, outlook: Outlook) -> Self {
        let today = history.books.today;
        let bill = |flow: &Flow| {
            let origin = flow.origin.clone().filter(|origin| origin.is_bill && flow.date >= today)?;
            let card = history.cards().find(|card| Some(&card.account.id) == origin.account.as_ref());
            Some(Bill {
                date: flow.date,
                amount: -flow.amount,
                card: card.map(|card| card.account.name.clone()),
                origin,
            })
        };
        let payday = payday(&outlook, today);
        let last = payday.map_or(add_days(today, 1).last_of_month(), |day| add_days(day, -1));
        Self {
            all: outlook.dated.iter().filter_map(bill).collect(),
            payday,
            until_payday: Period::new(today, last),
            outlook,
        }
    }

    pub fn during(&self, days: Period) -> impl Iterator<Item = &Bill> {
        self.all.iter().filter(move |bill| days.contains(bill.date))
    }

    /// The part of [`Self::since_known`] that is pay, which no statement shows yet.
    pub fn unseen_pay(&self, today: Date) -> Money {
        let is_it = |flow: &&Flow| flow.date <= today && flow.cause == Cause::RecurringIncome;
        self.outlook.flows.iter().filter(is_it).map(|flow| flow.amount).sum()
    }

    /// What is taken to have come and gone between the end of the statements and today, and pay that is due today.
    pub fn since_known(&self, today: Date) -> Money {
        let has_passed =
            |flow: &&Flow| flow.date < today || flow.date == today && flow.cause == Cause::RecurringIncome;
        self.outlook.flows.iter().filter(has_passed).map(|flow| flow.amount).sum()
    }
}

/// Pay is income that repeats at least monthly, and that brings a quarter or more of all that is expected.
fn payday(outlook: &Outlook, today: Date) -> Option<Date> {
    let month = Period::new(add_days(today, 1), add_days(today, PAYDAY_DAYS));
    let incomes = |flows: &'_ [Flow]| -> Vec<Flow> {
        flows.iter().filter(|flow| flow.amount.is_positive() && month.contains(flow.date)).cloned().collect()
    };
    let (dated, spread) = (incomes(&outlook.dated), incomes(&outlook.flows));
    let all: Money =
        dated.iter().chain(spread.iter().filter(|flow| flow.origin.is_none())).map(|flow| flow.amount).sum();
    let mut by_payer = HashMap::<_, Money>::new();
    for flow in &dated {
        *by_payer.entry(flow.origin.as_ref().map(|origin| &origin.key)).or_default() += flow.amount;
    }
    let is_pay = |flow: &&Flow| {
        flow.origin.as_ref().is_some_and(|origin| {
            origin.kind == BillKind::Recurring
                && origin.cadence <= Some(Cadence::Monthly)
                && by_payer[&Some(&origin.key)].times(4) >= all
        })
    };
    dated.iter().find(is_pay).map(|flow| flow.date)
}

/// The accounts that day-to-day spending comes from: checking and cash, or savings where there is nothing else.
pub fn spending_accounts(history: &History<'_>) -> fn(AccountType) -> bool {
    let everyday: fn(AccountType) -> bool = |it| matches!(it, AccountType::Checking | AccountType::Cash);
    if history.accounts(everyday).is_empty() { AccountType::is_liquid } else { everyday }
}

/// What is saved for goals and must be in those accounts, because no other holds it. Savings that they could not hold
/// either are somewhere outside the books.
pub async fn set_aside(history: &History<'_>) -> Result<Money> {
    let goals = history
        .books
        .goals()
        .await?
        .into_iter()
        .filter(|goal| history.range.view.includes(goal.terms.context));
    let total = |of_type| history.holdings.total(of_type).unwrap_or_default();
    let (all, everyday) = (total(|it| !it.is_debt()), total(spending_accounts(history)));
    let saved: Money = goals.map(|goal| goal.terms.saved).sum();
    Ok(if saved <= all { (saved - (all - everyday)).max(Money::ZERO) } else { Money::ZERO })
}

/// Each bill of the year ahead once, at its next due date, with whether the person has entered it. After them come
/// those that the person entered and that are not due: the dismissed, and those that are over.
pub async fn each_once(books: &Books) -> Result<Vec<(BillTerms, BillKind, bool)>> {
    let (accounts, mut entered, mut all) = (books.accounts().await?, books.bill_terms().await?, Vec::new());
    for &context in Context::ALL {
        let (range, holdings) = (
            DataRange::of(books, context.into()).await?,
            Holdings::of(books, &accounts, context.into()).await?,
        );
        let found =
            Bills::read(&History::read(books, &range, &holdings).await?, add_days(books.today, 366)).await?;
        let mut seen = HashSet::new();
        let firsts = found
            .all
            .into_iter()
            .filter(|bill| bill.origin.kind != BillKind::Instalment && seen.insert(bill.origin.key.clone()));
        for Bill { date: due, amount, origin, .. } in firsts.take(limits::BILLS) {
            entered.retain(|bill| bill.key != origin.key);
            let (key, name, cadence) = (origin.key.clone(), origin.name.clone(), origin.cadence);
            all.push((
                BillTerms { key, name, context, amount, due, cadence, dismissed: false },
                origin.kind,
                origin.is_entered,
            ));
        }
    }
    all.extend(entered.into_iter().map(|bill| (bill.clone(), bill.kind(), true)));
    Ok(all)
}
