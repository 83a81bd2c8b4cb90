//! What is expected to enter and leave the liquid accounts, day by day. It is pure: history in, flows out.
//!
//! Payments that repeat fall on their due dates. All else is spread evenly, at the pace of the usual months.
//! What is charged to a card leaves the liquid accounts on the card's due date.

use std::collections::BTreeMap;

use lienzo_ledger::query::{balances::CardBill, merchants::MerchantDay};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::AccountId,
        calendar::{add_days, add_months, with_day},
        records::Account,
    },
    keyed_enum, labels, limits,
};

use crate::recurrence::{self, Recurrence};

/// Where no statement says, a card is taken to close with the month and to be due on this day of the next.
const ASSUMED_DUE_DAY: i8 = 20;

keyed_enum! {
    pub enum Cause {
        RecurringIncome = "recurring_income",
        UsualIncome = "usual_income",
        RecurringPayment = "recurring_payment",
        UsualSpending = "usual_spending",
        CardPayment = "card_payment",
    }
}

labels!(pub Cause::label {
    RecurringIncome: "Ingresos recurrentes", "Recurring income";
    UsualIncome: "Otros ingresos habituales", "Other usual income";
    RecurringPayment: "Pagos recurrentes", "Recurring payments";
    UsualSpending: "Gasto habitual", "Usual spending";
    CardPayment: "Pagos de tarjeta", "Card payments";
});

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flow {
    pub date: Date,
    pub cause: Cause,
    /// The merchant or the card; empty for what is spread evenly.
    pub name: String,
    /// Money out is negative.
    pub amount: Money,
}

/// A credit card, with every amount in the profile's currency.
pub(super) struct Card {
    pub account: Account,
    /// All that it owes today, as a positive amount.
    pub owed: Money,
    pub bill: Option<CardBill>,
    pub paid_since_bill: Money,
    pub plans: Vec<Plan>,
}

/// A purchase in instalments, as it stood when one was last billed.
pub(super) struct Plan {
    pub monthly: Money,
    pub remaining: Money,
    pub billed_on: Date,
}

pub(super) struct Outlook {
    pub today: Date,
    pub last_day: Date,
    /// The last day with data.
    pub latest: Date,
    /// The days whose pace is taken as usual.
    pub usual: Vec<Period>,
    /// What came into each of the liquid accounts and the cards on those days, and what went out.
    pub usual_totals: Vec<(AccountId, Money)>,
    /// Their latest income and spending, where payments that repeat are looked for.
    pub history: Vec<MerchantDay>,
    /// What the liquid accounts sent elsewhere on the usual days, beyond what they got back.
    pub sent_away: Money,
    pub cards: Vec<Card>,
}

impl Outlook {
    /// Oldest first.
    pub fn flows(mut self) -> Vec<Flow> {
        // A plan says how many instalments remain; their history would go on for ever.
        let instalments: Vec<_> = (self.cards.iter())
            .flat_map(|card| card.plans.iter().map(|plan| (card.account.id.clone(), -plan.monthly)))
            .collect();
        let is_instalment = |day: &MerchantDay| {
            instalments.iter().any(|(card, amount)| *amount == day.amount && *card == day.account)
        };
        let (billed, history): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.history).into_iter().partition(is_instalment);
        let (money_in, money_out) = history.into_iter().partition(|day| day.amount.is_positive());
        let recurring =
            [recurrence::detect(money_in, self.latest), recurrence::detect(money_out, self.latest)].concat();

        let dated = recurring.iter().flat_map(|payment| &payment.charges).chain(&billed);
        let mut flows: Vec<_> =
            recurring.iter().flat_map(|payment| self.due(payment)).chain(self.spread(dated)).collect();
        let mut liquid = Vec::new();
        for card in &self.cards {
            let charges = flows.extract_if(.., |(account, _)| account.as_ref() == Some(&card.account.id));
            liquid.extend(self.payments(card, charges.map(|(_, flow)| flow)));
        }
        liquid.extend(flows.into_iter().map(|(_, flow)| flow));
        liquid.retain(|flow| flow.date <= self.last_day && flow.amount != Money::ZERO);
        liquid.sort_by_key(|flow| (flow.date, flow.cause));
        liquid
    }

    fn due(&self, payment: &Recurrence) -> Vec<(Option<AccountId>, Flow)> {
        let amount = payment.usual_amount();
        let cause = if amount.is_positive() { Cause::RecurringIncome } else { Cause::RecurringPayment };
        let dates = payment
            .due_dates()
            .skip_while(|&date| date < self.today)
            .take_while(|&date| date <= self.last_day);
        dates
            .map(|date| {
                (
                    Some(payment.last.account.clone()),
                    Flow { date, cause, name: payment.last.merchant.clone(), amount },
                )
            })
            .collect()
    }

    /// From tomorrow on, each day's share of the usual totals, less the payments that have dates of their own.
    fn spread<'a>(&'a self, dated: impl Iterator<Item = &'a MerchantDay>) -> Vec<(Option<AccountId>, Flow)> {
        let part = |account: &AccountId, amount: Money| {
            let card = self.cards.iter().map(|card| &card.account.id).find(|id| *id == account).cloned();
            (card, if amount.is_positive() { Cause::UsualIncome } else { Cause::UsualSpending })
        };
        let mut totals = BTreeMap::from([((None, Cause::UsualSpending), -self.sent_away)]);
        for (account, amount) in &self.usual_totals {
            *totals.entry(part(account, *amount)).or_default() += *amount;
        }
        for day in dated.filter(|day| self.usual.iter().any(|usual| usual.contains(day.date))) {
            *totals.entry(part(&day.account, day.amount)).or_default() -= day.amount;
        }
        let usual_days: i64 = self.usual.iter().map(|usual| usual.days()).sum();
        let days = (1..).map(|ahead| add_days(self.today, ahead)).take_while(|&date| date <= self.last_day);
        let daily = |date| {
            totals.iter().map(move |((card, cause), total)| {
                (
                    card.clone(),
                    Flow {
                        date,
                        cause: *cause,
                        name: String::new(),
                        amount: total.over(usual_days).unwrap_or_default(),
                    },
                )
            })
        };
        days.flat_map(daily).collect()
    }

    /// One payment on each due date: what is owed already, the instalments, and the charges of that cycle.
    fn payments(&self, card: &Card, charges: impl Iterator<Item = Flow>) -> Vec<Flow> {
        let cut_off =
            card.bill.as_ref().map_or(Period::month_of(self.today).previous().to, |bill| bill.cut_off);
        let due = card
            .bill
            .as_ref()
            .and_then(|bill| bill.due_date)
            .unwrap_or(add_days(cut_off, ASSUMED_DUE_DAY.into()));
        let closes_on = if cut_off == cut_off.last_of_month() { 31 } else { cut_off.day() };
        let cycles = || {
            (0..i64::from(limits::HORIZON_MONTHS))
                .map(|step| (with_day(add_months(cut_off, step), closes_on), add_months(due, step)))
        };
        let due_for = |date: Date| cycles().find(|&(closes, _)| closes >= date).map(|(_, due)| due);
        let mut owed: BTreeMap<Option<Date>, Money> = BTreeMap::new();

        let billed = match card.bill.as_ref().and_then(|bill| bill.payment) {
            Some(payment) if due >= self.today => (payment - card.paid_since_bill).max(Money::ZERO),
            Some(_) => Money::ZERO,
            None => card.owed,
        };
        *owed.entry(cycles().map(|(_, due)| due).find(|&due| due >= self.today)).or_default() += billed;
        let next_due = cycles().skip(1).map(|(_, due)| due).find(|&due| due >= self.today);
        *owed.entry(next_due).or_default() += (card.owed - billed).max(Money::ZERO);
        for plan in &card.plans {
            let mut remaining = plan.remaining;
            for day in
                (1..).map(|month| add_months(plan.billed_on, month)).take_while(|&day| day <= self.last_day)
            {
                let instalment = plan.monthly.min(remaining);
                remaining -= instalment;
                *owed.entry(due_for(day)).or_default() += instalment;
            }
        }
        for charge in charges {
            *owed.entry(due_for(charge.date)).or_default() -= charge.amount;
        }
        let payment = |(date, owed): (Option<Date>, Money)| {
            let date = date.filter(|&date| date >= self.today && owed.is_positive())?;
            Some(Flow { date, cause: Cause::CardPayment, name: card.account.name.clone(), amount: -owed })
        };
        owed.into_iter().filter_map(payment).collect()
    }
}

#[cfg(test)]
mod tests {

    use lienzo_shared::{
        Currency,
        domain::books::{AccountType, Context},
    };

    use super::*;

    fn day(date: &str) -> Date {
        date.parse().unwrap()
    }

    fn paid(account: &str, merchant: &str, date: &str, pesos: i64) -> MerchantDay {
        recurrence::tests::charge(account, merchant, day(date), Money::from_units(pesos))
    }

    fn outlook(history: Vec<MerchantDay>, cards: Vec<Card>) -> Vec<Flow> {
        let (today, usual) = (day("2026-12-15"), vec![Period::month_of(day("2026-11-01"))]);
        let in_usual = history.iter().filter(|day| usual[0].contains(day.date));
        Outlook {
            usual_totals: in_usual.map(|day| (day.account.clone(), day.amount)).collect(),
            today,
            last_day: day("2027-03-15"),
            latest: today,
            usual,
            history,
            sent_away: Money::ZERO,
            cards,
        }
        .flows()
    }

    fn of(flows: &[Flow], cause: Cause) -> Vec<String> {
        flows
            .iter()
            .filter(|flow| flow.cause == cause)
            .map(|flow| format!("{} {}", flow.date, flow.amount))
            .collect()
    }

    #[test]
    fn what_repeats_falls_on_its_date_and_the_rest_is_spread() {
        let mut history: Vec<_> =
            ["2026-10-03", "2026-11-03", "2026-12-03"].map(|date| paid("debit", "rent", date, -5_000)).into();
        history.insert(2, paid("debit", "shoes", "2026-11-20", -900));
        let flows = outlook(history, Vec::new());
        assert_eq!(
            of(&flows, Cause::RecurringPayment),
            ["2027-01-03 -5000.00", "2027-02-03 -5000.00", "2027-03-03 -5000.00"]
        );
        let spread = of(&flows, Cause::UsualSpending);
        assert_eq!((spread.len(), spread[0].as_str()), (90, "2026-12-16 -30.00"));
    }

    #[test]
    fn a_card_is_paid_on_its_due_dates_and_instalments_end() {
        let account = Account {
            id: "card".into(),
            name: "Card".into(),
            account_type: AccountType::CreditCard,
            context: Context::Personal,
            currency: Currency::MXN,
            closed: false,
            revision: 1,
        };
        let laptop = Plan {
            monthly: Money::from_units(900),
            remaining: Money::from_units(900),
            billed_on: day("2026-12-04"),
        };
        let (cut_off, due_date, payment) =
            (day("2026-12-04"), Some(day("2026-12-24")), Some(Money::from_units(3_000)));
        let bill = Some(CardBill { cut_off, due_date, payment, instalments: Vec::new() });
        let card = Card {
            account,
            owed: Money::from_units(2_400),
            bill,
            paid_since_bill: Money::from_units(1_000),
            plans: vec![laptop],
        };
        let history = ["2026-10", "2026-11", "2026-12"].into_iter().flat_map(|month| {
            [
                paid("card", "laptop", &format!("{month}-04"), -900),
                paid("card", "music", &format!("{month}-10"), -100),
            ]
        });
        let flows = outlook(history.collect(), vec![card]);
        // The rest of the bill; then the newer charges and the last instalment; then only January's music.
        assert_eq!(
            of(&flows, Cause::CardPayment),
            ["2026-12-24 -2000.00", "2027-01-24 -1300.00", "2027-02-24 -100.00"]
        );
        assert_eq!(flows.len(), 3);
    }
}
