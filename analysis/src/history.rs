//! What the forecast, the bills and the briefing all start from: a context's accounts, and what repeats in them.

use std::collections::HashMap;

use lienzo_ledger::{
    Books, Result,
    query::{merchants::MerchantDay, selection::Selection},
};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        bank_days::BankDays,
        books::{AccountId, AccountType, Kind},
        calendar::add_days,
        categories::{BONUS, CARD_PAYMENT},
    },
};

use crate::{
    DataRange,
    holdings::{Holding, Holdings},
    recurrence::{self, HISTORY_MONTHS, Recurrence},
};

pub struct History<'a> {
    pub(crate) books: &'a Books,
    pub(crate) range: &'a DataRange,
    pub(crate) holdings: &'a Holdings,
    pub(crate) bank: BankDays,
    /// Income and payments, also those that have stopped.
    pub(crate) recurring: Vec<Recurrence>,
    /// The charges of meses sin intereses, which end, and so are not among those that repeat.
    pub(crate) instalments: Vec<MerchantDay>,
    known: HashMap<AccountId, Date>,
}

impl<'a> History<'a> {
    pub async fn read(books: &'a Books, range: &'a DataRange, holdings: &'a Holdings) -> Result<Self> {
        let bank = BankDays::of(&books.profile.region);
        let known = |held: &Holding| {
            let stated = held.balance.as_ref().map(|balance| balance.stated.date);
            let last = range
                .coverage
                .last_day_of(&held.account.id)
                .map_or(books.today, |last| last.max(stated.unwrap_or(last)));
            (held.account.id.clone(), last.min(books.today))
        };
        let known = holdings.0.iter().map(known).collect();
        let mut history =
            Self { books, range, holdings, bank, recurring: Vec::new(), instalments: Vec::new(), known };
        let accounts = history.accounts(|it| it.is_liquid() || it == AccountType::CreditCard);
        if accounts.is_empty() {
            return Ok(history);
        }
        let mut selections = vec![history.lines(accounts, &[Kind::Income, Kind::Expense])];
        if history.cards().next().is_none() {
            // With no card in the books, paying one is all that is known of what is spent on it.
            let payments = history.lines(history.accounts(AccountType::is_liquid), &[Kind::Transfer]);
            selections.push(payments.in_category(CARD_PAYMENT.into()));
        }
        let plans: Vec<_> = history.instalment_charges().collect();
        let search = async {
            let mut days = Vec::new();
            for selection in &selections {
                days.extend(books.merchant_days(selection).await?);
            }
            let instalments =
                days.extract_if(.., |day| plans.contains(&(&day.account, day.amount))).collect();
            Ok((instalments, recurrence::detect(days, bank)))
        };
        (history.instalments, history.recurring) =
            books.kept(&selections, &(&plans, &books.profile.region), search).await?;
        Ok(history)
    }

    pub(crate) fn accounts(&self, of_type: fn(AccountType) -> bool) -> Vec<AccountId> {
        let chosen = self.holdings.0.iter().filter(|held| of_type(held.account.account_type));
        chosen.map(|held| held.account.id.clone()).collect()
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = &'a Holding> + use<'a> {
        self.holdings.0.iter().filter(|held| held.account.account_type == AccountType::CreditCard)
    }

    /// What each plan charges to its card.
    fn instalment_charges(&self) -> impl Iterator<Item = (&'a AccountId, Money)> + use<'a> {
        self.cards().flat_map(|card| {
            card.plans.iter().filter_map(|plan| Some((&card.account.id, -card.convert(plan.terms.monthly)?)))
        })
    }

    pub(crate) fn is_instalment(&self, account: &AccountId, amount: Money) -> bool {
        self.instalment_charges().any(|charge| charge == (account, amount))
    }

    /// Money leaves an account whatever context its line is in. A bonus will not come again.
    pub(crate) fn lines(&self, accounts: Vec<AccountId>, kinds: &[Kind]) -> Selection {
        let all = Selection::of(self.range.view, Period::months_ending(self.range.latest(), HISTORY_MONTHS));
        Selection { context: None, accounts, kinds: kinds.into(), ..all.without(BONUS) }
    }

    /// The last day of which an account's balance is known. One that is kept by hand is taken to be up to date.
    pub(crate) fn known_until(&self, account: &AccountId) -> Date {
        self.known.get(account).copied().unwrap_or(self.books.today)
    }

    /// The last day of which its transactions are known.
    pub(crate) fn seen_until(&self, account: &AccountId) -> Date {
        self.range.coverage.last_day_of(account).unwrap_or(self.range.latest()).min(self.books.today)
    }

    /// The due date that an income has missed since it last came, if that is late by more than it has ever been.
    pub(crate) fn overdue(&self, income: &Recurrence) -> Option<Date> {
        let due = income.due_dates().next()?;
        let grace = add_days(self.bank.on_or_after(add_days(due, 1)), 1 + 2 * income.slack_days());
        (grace <= self.seen_until(&income.last.account)).then_some(due)
    }
}
