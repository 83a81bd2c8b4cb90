//! What falls on dates of its own: recurring income and payments, loans, and the bills that the person entered.

use std::{collections::HashMap, sync::Arc};

use lienzo_ledger::{
    Result,
    query::{
        charges::Charge,
        selection::{Selection, Subject},
    },
};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        bills::{BillKind, BillTerms, Cadence},
        books::{AccountId, AccountType, Kind},
        calendar::{add_days, add_months, days_between},
        records::Loan,
    },
    finance::debts::Rates,
};

use super::{Cause, Caveat, Flow, Origin, Window, noise::variance};
use crate::{
    history::History,
    recurrence::{Recurrence, Timing, gap_days},
};

const LOAN_PAYMENT: &str = "loan_payment";
/// A payment that has not shown up is still expected for this long.
const LATE_DAYS: i64 = 7;
/// The most that a bill is paid ahead of its date.
const EARLY_DAYS: i64 = 10;
/// An income that stopped is mentioned for this long.
const MISSED_DAYS: i64 = 75;
const MATCHED_ROWS: u32 = 5_000;

pub(super) struct Dated {
    pub flows: Vec<Flow>,
    /// The charges behind them, which are no part of the usual pace.
    pub past: Vec<(AccountId, Date, Money)>,
}

struct Builder<'a> {
    history: &'a History<'a>,
    window: &'a Window,
    dated: Dated,
    /// The recurring payments that no loan or entered bill has claimed yet.
    free: Vec<&'a Recurrence>,
    /// The last year's expenses of about the amount of a loan or an entered bill.
    alike: Vec<Charge>,
}

/// Within a fiftieth.
fn is_about(paid: Money, amount: Money) -> bool {
    (paid + amount).abs().times(50) <= amount
}

/// `entered` are the context's bills as the person gave them.
pub(super) async fn gather(
    history: &History<'_>,
    window: &Window,
    entered: &[BillTerms],
    caveats: &mut Vec<Caveat>,
) -> Result<Dated> {
    let books = history.books;
    let (in_cards, cards) =
        (books.loan_accounts().await?, history.accounts(|it| it == AccountType::CreditCard));
    let mut loans = books.loans().await?;
    loans.retain(|loan| {
        let is_card = in_cards.iter().any(|(id, account)| *id == loan.id && cards.contains(account));
        history.range.view.includes(loan.context) && loan.terms.balance.is_positive() && !is_card
    });
    let amounts = entered.iter().map(|bill| bill.amount).chain(loans.iter().map(|loan| loan.terms.payment));
    let about = |amount: Money| {
        let margin = amount.over(50).unwrap_or_default();
        Subject::Amount(amount - margin, amount + margin)
    };
    let subjects: Vec<_> = amounts.map(about).collect();
    let mut alike = Vec::new();
    if !subjects.is_empty() {
        let all = history
            .lines(history.accounts(|_| true), &[Kind::Expense])
            .during(Period::months_ending(books.today, 13));
        alike = books.latest_charges(&Selection { subjects, ..all }, MATCHED_ROWS).await?;
    }
    // Income that has stopped is kept, so that it is not taken for part of the usual pace.
    let counts =
        |it: &&Recurrence| it.last.amount.is_positive() || it.is_alive(history.seen_until(&it.last.account));
    let free = history.recurring.iter().filter(counts).collect();
    let past = history.instalments.iter().map(|day| (day.account.clone(), day.date, day.amount)).collect();
    let mut builder = Builder { history, window, dated: Dated { flows: Vec::new(), past }, free, alike };

    let said: HashMap<_, _> = entered.iter().map(|bill| (bill.key.as_str(), bill)).collect();
    for loan in &loans {
        builder.loan(loan, said.get(loan_key(loan).as_str()).copied());
    }
    for bill in entered.iter().filter(|bill| matches!(bill.kind(), BillKind::Own | BillKind::Recurring)) {
        let found = builder.claim(|it| it.key == bill.key);
        builder.entered(bill, found, bill.kind());
    }
    for found in std::mem::take(&mut builder.free) {
        match history.overdue(found).filter(|_| found.last.amount.is_positive()) {
            Some(due) => {
                builder.remember(found);
                if days_between(due, history.seen_until(&found.last.account)) <= MISSED_DAYS {
                    caveats.push(Caveat::IncomeMissed { payer: found.last.merchant.clone(), due });
                }
            }
            None => builder.recurring(
                found,
                Origin::new(
                    found.key.clone(),
                    &found.last.merchant,
                    BillKind::Recurring,
                    Some(found.cadence),
                ),
                usize::MAX,
            ),
        }
    }
    Ok(builder.dated)
}

fn loan_key(loan: &Loan) -> String {
    format!("loan:{}", loan.id)
}

impl<'a> Builder<'a> {
    fn claim(&mut self, is_it: impl Fn(&Recurrence) -> bool) -> Option<&'a Recurrence> {
        self.free.iter().position(|it| is_it(it)).map(|at| self.free.remove(at))
    }

    fn remember(&mut self, found: &Recurrence) {
        self.dated.past.extend(found.charges.iter().map(|day| (day.account.clone(), day.date, day.amount)));
    }

    /// Of `dates`, those that the account's balance does not hold yet. With `is_seen`, a charge would have shown up, so
    /// one that is a little late is still to come.
    fn push(&mut self, origin: Origin, amount: Money, dates: impl Iterator<Item = Date>, is_seen: bool) {
        let Window { today, last_day, .. } = *self.window;
        let known = self.window.known_until(origin.account.as_ref());
        let is_watched =
            is_seen && origin.account.as_ref().is_some_and(|it| self.history.seen_until(it) >= known);
        let first = if is_watched { add_days(known, -LATE_DAYS) } else { add_days(known, 1).min(today) };
        let cause = if amount.is_positive() { Cause::RecurringIncome } else { Cause::RecurringPayment };
        let origin = Some(Arc::new(origin));
        let flow = |date: Date| Flow {
            date: date.max(add_days(known, 1).min(today)),
            cause,
            amount,
            origin: origin.clone(),
        };
        self.dated
            .flows
            .extend(dates.skip_while(|&date| date < first).take_while(|&date| date <= last_day).map(flow));
    }

    fn recurring(&mut self, found: &Recurrence, origin: Origin, turns: usize) {
        let amounts: Vec<_> = found.judged().iter().map(|day| i128::from(day.amount.minor())).collect();
        let origin = Origin {
            account: Some(found.last.account.clone()),
            is_bill: found.is_bill() || origin.kind == BillKind::Loan,
            is_estimate: !found.has_fixed_price(),
            charges: found.recent().into(),
            slack_days: found.slack_days(),
            variance: if found.has_fixed_price() { 0 } else { variance(&amounts) },
            ..origin
        };
        self.remember(found);
        let is_seen = origin.is_bill || found.last.amount.is_positive();
        self.push(origin, found.usual_amount(), found.due_dates().take(turns), is_seen);
    }

    /// A loan has no due day of its own, so it takes that of the charges that pay it.
    fn loan(&mut self, loan: &Loan, said: Option<&BillTerms>) {
        let payment = loan.terms.payment;
        let found = self.claim(|it| it.cadence == Cadence::Monthly && is_about(it.usual_amount(), payment));
        if let Some(bill) = said {
            return self.entered(bill, found, BillKind::Loan);
        }
        let turns = loan.terms.schedule(&Rates::default()).map_or(usize::MAX, |schedule| schedule.rows.len());
        let origin = Origin::new(loan_key(loan), &loan.terms.name, BillKind::Loan, Some(Cadence::Monthly));
        if let Some(found) = found {
            return self.recurring(found, origin, turns);
        }
        let paid = self.take_alike(|row| {
            is_about(row.amount, payment) && (row.amount == -payment || row.category.as_str() == LOAN_PAYMENT)
        });
        let last = paid.last().map_or(add_months(self.window.today, -1).last_of_month(), |row| row.date);
        let origin =
            Origin { account: paid.last().map(|row| row.account.clone()), is_estimate: true, ..origin };
        let dates = Timing::from(last, Cadence::Monthly, self.history.bank).after(last).take(turns);
        self.push(origin, -payment, dates, !paid.is_empty());
    }

    /// What is dismissed goes back to the usual pace, since money that was no bill may still be spent.
    fn entered(&mut self, bill: &BillTerms, found: Option<&Recurrence>, kind: BillKind) {
        if bill.dismissed {
            return;
        }
        let timing = bill.cadence.map(|cadence| Timing::from(bill.due, cadence, self.history.bank));
        let early = bill.cadence.map_or(EARLY_DAYS, |cadence| EARLY_DAYS.min(gap_days(cadence).start() / 2));
        // Any purchase may be of a round amount, so a charge must also fall near one of the bill's dates.
        let is_in_turn = |date: Date| match &timing {
            Some(timing) => {
                let turn = timing
                    .after(add_days(date, -gap_days(timing.cadence).end() * 2))
                    .find(|&turn| turn >= add_days(date, -LATE_DAYS));
                turn.is_some_and(|turn| days_between(date, turn) <= early)
            }
            None => (-LATE_DAYS..=early).contains(&days_between(date, bill.due)),
        };
        let is_same = |it: &Recurrence| {
            Some(it.cadence) == bill.cadence
                && is_about(it.usual_amount(), bill.amount)
                && is_in_turn(it.last.date)
        };
        let found = found.or_else(|| self.claim(is_same));
        let last = match found {
            Some(found) => {
                self.remember(found);
                Some((found.last.date, found.last.account.clone()))
            }
            None => self
                .take_alike(|row| row.amount == -bill.amount && is_in_turn(row.date))
                .pop()
                .map(|row| (row.date, row.account)),
        };
        let (paid_on, account) = last.unzip();
        let dates = [bill.due].into_iter().chain(timing.iter().flat_map(|timing| timing.after(bill.due)));
        let unpaid = dates.skip_while(|&due| paid_on.is_some_and(|paid| days_between(paid, due) <= early));
        let origin = Origin {
            account,
            is_entered: true,
            ..Origin::new(bill.key.clone(), &bill.name, kind, bill.cadence)
        };
        self.push(origin, -bill.amount, unpaid, found.is_some());
    }

    /// Those that are of no recurring payment, oldest first.
    fn take_alike(&mut self, is_it: impl Fn(&Charge) -> bool) -> Vec<Charge> {
        let recurs = |row: &Charge| {
            self.history
                .recurring
                .iter()
                .any(|it| it.last.merchant_key == row.merchant_key && it.is_alive(self.window.today))
        };
        let taken: Vec<_> = self.alike.extract_if(.., |row| is_it(row) && !recurs(row)).collect();
        self.dated.past.extend(taken.iter().map(|row| (row.account.clone(), row.date, row.amount)));
        taken
    }
}
