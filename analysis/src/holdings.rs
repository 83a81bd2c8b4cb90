//! What accounts hold and owe today.

use lienzo_ledger::{
    Books, Result,
    query::{balances::Balance, instalments::InstalmentPlan},
};
use lienzo_shared::{
    Date, Money,
    domain::{
        books::{AccountType, ContextView},
        records::{Account, Rate},
    },
};

pub struct Holding {
    pub account: Account,
    /// In the account's currency. `None` until somebody states one.
    pub balance: Option<Balance>,
    /// Meses sin intereses still to be billed, as a positive amount in the account's currency.
    pub instalments: Money,
    pub plans: Vec<InstalmentPlan>,
    pub conversion: Conversion,
}

/// How an account's amounts become the profile's currency.
#[derive(Clone, Copy)]
pub enum Conversion {
    SameCurrency,
    At(Rate),
    NoRate,
}

/// Only a card or a loan has instalments.
pub(crate) async fn plans_of(books: &Books, account: &Account, day: Date) -> Result<Vec<InstalmentPlan>> {
    if account.account_type.is_debt() {
        books.instalment_plans(&account.id, day).await
    } else {
        Ok(Vec::new())
    }
}

impl Holding {
    pub async fn of(books: &Books, account: &Account) -> Result<Self> {
        let conversion = if account.currency == books.profile.currency {
            Conversion::SameCurrency
        } else {
            books.rates().await?.on(account.currency, books.today).map_or(Conversion::NoRate, Conversion::At)
        };
        let plans = plans_of(books, account, books.today).await?;
        let instalments = plans.iter().map(|plan| plan.terms.remaining).sum();
        Ok(Self {
            account: account.clone(),
            balance: books.balance_of(account).await?,
            instalments,
            plans,
            conversion,
        })
    }

    /// An amount of this account's, in the profile's currency.
    pub fn convert(&self, amount: Money) -> Option<Money> {
        match self.conversion {
            Conversion::SameCurrency => Some(amount),
            Conversion::At(rate) => Some(amount.times(rate.rate)),
            Conversion::NoRate => None,
        }
    }

    /// `None` where the balance is unknown or has no exchange rate.
    pub(crate) fn converted_balance(&self) -> Option<Money> {
        self.convert(self.balance.as_ref()?.amount())
    }

    fn converted_instalments(&self) -> Option<Money> {
        self.convert(-self.instalments).filter(|_| self.instalments.is_positive())
    }
}

pub struct Holdings(pub Vec<Holding>);

impl Holdings {
    /// Those of these accounts that are open and in the context.
    pub async fn of(books: &Books, accounts: &[Account], view: ContextView) -> Result<Self> {
        let mut holdings = Vec::new();
        for account in accounts.iter().filter(|account| view.includes(account.context) && !account.closed) {
            holdings.push(Holding::of(books, account).await?);
        }
        Ok(Self(holdings))
    }

    /// The balances of the accounts of these types, less their instalments. `None` where there are such accounts
    /// and none could be counted.
    pub fn total(&self, of_type: fn(AccountType) -> bool) -> Option<Money> {
        let chosen = || self.0.iter().filter(|held| of_type(held.account.account_type));
        let parts =
            chosen().flat_map(|held| [held.converted_balance(), held.converted_instalments()]).flatten();
        parts.reduce(|sum, part| sum + part).or(chosen().next().is_none().then_some(Money::ZERO))
    }

    /// Money that can be spent today. `None` where there is no such account, too.
    pub fn liquid(&self) -> Option<Money> {
        let has_any = self.0.iter().any(|held| held.account.account_type.is_liquid());
        self.total(AccountType::is_liquid).filter(|_| has_any)
    }
}
