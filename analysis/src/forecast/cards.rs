//! What is charged to a card leaves the liquid accounts on the card's due date.

use std::{collections::BTreeMap, sync::Arc};

use lienzo_ledger::{Result, query::balances::CardBill};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        bills::{BillKind, Cadence},
        books::Kind,
        calendar::{add_days, add_months, with_day},
        categories::CARD_PAYMENT,
    },
    limits,
};

use super::{Cause, Caveat, Flow, Origin, Window};
use crate::{history::History, holdings::Holding};

/// Where no statement says, a card is taken to close with the month and to be due on this day of the next.
const ASSUMED_DUE_DAY: i64 = 20;

/// A credit card, with every amount in the profile's currency.
pub(super) struct Card<'a> {
    pub held: &'a Holding,
    /// All that it owed on the last day that is known of it, as a positive amount.
    owed: Money,
    bill: Option<CardBill>,
    paid_since_bill: Money,
    known_until: Date,
}

impl<'a> Card<'a> {
    /// It adds to `caveats` whatever it had to assume.
    pub async fn read(
        history: &History<'_>,
        held: &'a Holding,
        window: &Window,
        caveats: &mut Vec<Caveat>,
    ) -> Result<Self> {
        let (books, account) = (history.books, &held.account);
        let its = |kinds| history.lines(vec![account.id.clone()], kinds);
        let mut bill = books.card_bill(&account.id).await?;
        let mut paid_since_bill = Money::ZERO;
        if let Some(bill) = &mut bill {
            bill.payment = bill.payment.map(|payment| held.convert(payment).unwrap_or_default());
            let since = its(&[Kind::Transfer]).during(Period::new(add_days(bill.cut_off, 1), books.today));
            paid_since_bill = books.total(&since).await?.amount;
        }
        if bill.as_ref().is_none_or(|bill| bill.due_date.is_none()) {
            caveats.push(Caveat::NoDueDate { card: account.name.clone() });
        }
        let mut owed = -held.converted_balance().unwrap_or_default();
        if held.balance.is_none() && bill.is_none() {
            // Leaving it at nothing would leave the month's largest payment out of the forecast.
            let month = Period::month_of(history.range.latest());
            let is_paid = books.total(&its(&[Kind::Transfer]).during(month)).await?.amount.is_positive();
            let unpaid = if is_paid { month } else { month.hull(month.previous()) };
            owed = -books.total(&its(&[Kind::Expense, Kind::Refund]).during(unpaid)).await?.amount;
            caveats.push(Caveat::OwedEstimated { card: account.name.clone() });
        }
        // A card's statement usually ends before the account's that paid it.
        let known_until = window.known_until(Some(&account.id));
        if history.cards().count() == 1 && known_until < books.today {
            let paying = history
                .lines(history.accounts(|it| it.is_liquid()), &[Kind::Transfer])
                .in_category(CARD_PAYMENT.into());
            let paid = -books
                .total(&paying.during(Period::new(add_days(known_until, 1), books.today)))
                .await?
                .amount;
            (owed, paid_since_bill) = (owed - paid, paid_since_bill + paid);
        }
        Ok(Self { held, owed, bill, paid_since_bill, known_until })
    }

    pub fn key(&self) -> String {
        format!("card:{}", self.held.account.id)
    }

    /// Each cut-off with its due date, from the latest statement on.
    pub fn cycles(&self) -> impl Iterator<Item = (Date, Date)> + use<> {
        let cut_off =
            self.bill.as_ref().map_or(Period::month_of(self.known_until).previous().to, |bill| bill.cut_off);
        let due =
            self.bill.as_ref().and_then(|bill| bill.due_date).unwrap_or(add_days(cut_off, ASSUMED_DUE_DAY));
        let closes_on = if cut_off == cut_off.last_of_month() { 31 } else { cut_off.day() };
        (0..i64::from(limits::HORIZON_MONTHS))
            .map(move |step| (with_day(add_months(cut_off, step), closes_on), add_months(due, step)))
    }

    /// The instalments that are still to be billed.
    pub fn instalments(&self, window: &Window) -> Vec<Flow> {
        let mut flows = Vec::new();
        for plan in &self.held.plans {
            let [monthly, mut remaining] = [plan.terms.monthly, plan.terms.remaining]
                .map(|it| self.held.convert(it).unwrap_or_default());
            let origin = Origin::new(
                self.key(),
                &plan.terms.description,
                BillKind::Instalment,
                Some(Cadence::Monthly),
            );
            let origin = Some(Arc::new(Origin { account: Some(self.held.account.id.clone()), ..origin }));
            for date in
                (1..).map(|month| add_months(plan.billed_on, month)).take_while(|&day| day <= window.last_day)
            {
                let instalment = monthly.min(remaining);
                remaining -= instalment;
                flows.extend(instalment.is_positive().then(|| Flow {
                    date,
                    cause: Cause::RecurringPayment,
                    amount: -instalment,
                    origin: origin.clone(),
                }));
            }
        }
        flows
    }

    /// One payment on each due date: what is owed already, and then the charges of that cycle.
    pub fn payments<'f>(&self, window: &Window, charges: impl Iterator<Item = &'f Flow>) -> Vec<Flow> {
        let first = add_days(window.known_until(None), 1).min(window.today);
        let dues = || self.cycles().map(|(_, due)| due);
        let stated_due = dues().next();
        let asked = self.bill.as_ref().and_then(|bill| bill.payment);
        let billed = match asked {
            Some(payment) if stated_due >= Some(first) => (payment - self.paid_since_bill).max(Money::ZERO),
            Some(_) => Money::ZERO,
            // What was paid since the cut-off paid that statement, and the rest is of the next.
            None if self.paid_since_bill.is_positive() => Money::ZERO,
            None => self.owed,
        };
        let mut owed: BTreeMap<Option<Date>, Money> = BTreeMap::new();
        *owed.entry(dues().find(|&due| due >= first)).or_default() += billed;
        *owed.entry(dues().skip(1).find(|&due| due >= first)).or_default() +=
            (self.owed - billed).max(Money::ZERO);
        for charge in charges {
            *owed
                .entry(self.cycles().skip(1).find(|&(closes, _)| closes >= charge.date).map(|(_, due)| due))
                .or_default() -= charge.amount;
        }
        let origin = Origin::new(self.key(), &self.held.account.name, BillKind::Card, Some(Cadence::Monthly));
        let payment = |(due, owed): (Option<Date>, Money)| {
            let date = due.filter(|date| (first..=window.last_day).contains(date) && owed.is_positive())?;
            let origin = Origin { is_estimate: asked.is_none() || due != stated_due, ..origin.clone() };
            Some(Flow { date, cause: Cause::CardPayment, amount: -owed, origin: Some(origin.into()) })
        };
        owed.into_iter().filter_map(payment).collect()
    }
}
