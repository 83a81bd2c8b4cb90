//! All that is owned less all that is owed, on a day: accounts, instalments still to be billed, loans and assets.

use lienzo_ledger::{
    Books, Result,
    query::selection::{Selection, Valuation},
    records::rates::Rates,
};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{AccountId, AccountType, ContextView},
        calendar::days_between,
        records::{Account, Loan, StatedBalance},
        untrusted::mask_account_numbers,
        worth::{Asset, AssetKind},
    },
};

/// One thing that is owned or owed, in the profile's currency. What is owed is negative.
#[derive(Debug, Clone, PartialEq)]
pub struct Holding {
    pub name: String,
    pub what: What,
    /// `None` where the balance is unknown, or has no exchange rate.
    pub amount: Option<Money>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum What {
    Account(Account),
    Instalments(AccountId),
    Loan,
    Asset { kind: AssetKind, valued_on: Date },
}

/// A card is billed every month, so with no news for longer than this its debt is out of date.
const STALE_DAYS: i64 = 45;

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Gaps {
    /// Cards and loan accounts, each with the day of its latest data.
    pub stale: Vec<(String, Date)>,
    /// A loan came in, and no debt is recorded.
    pub has_unlisted_loan: bool,
    /// Money went to accounts of the person's own that the books do not have.
    pub has_unlisted_savings: bool,
}

/// What one context has, from which its worth on any day follows.
pub struct Estate {
    /// Each with its last day, if it has been closed.
    accounts: Vec<(Account, Option<Date>)>,
    /// Each with the balances that it has been given, oldest first.
    loans: Vec<(Loan, Vec<StatedBalance>)>,
    assets: Vec<Asset>,
    rates: Rates,
    /// The names of the loans that an account's balance already holds, and of those accounts.
    pub held_in_accounts: Vec<(String, String)>,
}

async fn last_row(books: &Books, account: &Account, period: Period) -> Result<Option<Date>> {
    let its_rows = Selection {
        accounts: vec![account.id.clone()],
        valuation: Valuation::Own,
        ..Selection::everything(period)
    };
    Ok(books.span(&its_rows).await?.map(|days| days.to))
}

impl Estate {
    pub async fn of(books: &Books, view: ContextView) -> Result<Self> {
        let (all, holders, stated) =
            (books.accounts().await?, books.loan_accounts().await?, books.loan_balances().await?);
        let mut accounts = Vec::new();
        for account in all.iter().filter(|account| view.includes(account.context)) {
            let last_day = match account.closed {
                true => {
                    Some(last_row(books, account, Period::ALL_TIME).await?.unwrap_or(Period::ALL_TIME.from))
                }
                false => None,
            };
            accounts.push((account.clone(), last_day));
        }
        let (mut loans, mut held_in_accounts) = (Vec::new(), Vec::new());
        for loan in books.loans().await?.into_iter().filter(|loan| view.includes(loan.context)) {
            let holder = holders
                .iter()
                .find(|(id, _)| *id == loan.id)
                .and_then(|(_, id)| all.iter().find(|it| it.id == *id && !it.closed));
            match holder {
                Some(account) if books.balance_of(account).await?.is_some() => held_in_accounts
                    .push((mask_account_numbers(&loan.terms.name), mask_account_numbers(&account.name))),
                _ => {
                    let balances =
                        stated.iter().filter(|(id, _)| *id == loan.id).map(|&(_, balance)| balance).collect();
                    loans.push((loan, balances));
                }
            }
        }
        let mut assets = books.assets().await?;
        assets.retain(|asset| view.includes(asset.context));
        Ok(Self { accounts, loans, assets, rates: books.rates().await?, held_in_accounts })
    }

    /// What the books suggest that the figure of this day lacks.
    pub async fn gaps(&self, books: &Books, view: ContextView, day: Date) -> Result<Gaps> {
        let until = Selection::everything(Period::new(Period::ALL_TIME.from, day));
        let mut gaps = Gaps::default();
        for (account, _) in
            self.accounts.iter().filter(|(account, _)| !account.closed && account.account_type.is_debt())
        {
            let stated = books.balance_of(account).await?.map(|balance| balance.stated.date);
            let latest = last_row(books, account, until.period).await?.max(stated);
            let stale = latest.filter(|&latest| days_between(latest, day) > STALE_DAYS);
            gaps.stale.extend(stale.map(|latest| (mask_account_numbers(&account.name), latest)));
        }
        let has_loan = !self.loans.is_empty()
            || self.accounts.iter().any(|(account, _)| account.account_type == AccountType::Loan);
        let liquid = self.accounts.iter().filter(|(account, _)| account.account_type.is_liquid());
        let borrowed = Selection {
            accounts: liquid.map(|(account, _)| account.id.clone()).collect(),
            ..until.in_category("financing".into())
        };
        gaps.has_unlisted_loan =
            !has_loan && !borrowed.accounts.is_empty() && books.total(&borrowed).await?.amount.is_positive();
        // Where both sides of each are in the books, they cancel out.
        let moved = until.in_category("transfer".into());
        let its_own = Selection { context: view.only(), ..moved.clone() };
        let has_savings = self
            .assets
            .iter()
            .any(|asset| matches!(asset.kind, AssetKind::Investment | AssetKind::Retirement));
        gaps.has_unlisted_savings = !has_savings
            && books.total(&moved).await?.amount.is_negative()
            && books.total(&its_own).await?.amount.is_negative();
        Ok(gaps)
    }

    pub fn first_valued(&self) -> Option<Date> {
        self.assets.iter().filter_map(|asset| Some(asset.values.first()?.date)).min()
    }

    /// Whether some loan is counted on this day at a balance that it was only given later.
    pub fn assumes_loans(&self, day: Date) -> bool {
        self.loans.iter().any(|(_, balances)| balances.first().is_none_or(|first| first.date > day))
    }

    /// At the end of the day.
    pub async fn on(&self, books: &Books, day: Date) -> Result<Vec<Holding>> {
        let mut all = Vec::new();
        for (account, _) in
            self.accounts.iter().filter(|(_, last_day)| last_day.is_none_or(|last| day < last))
        {
            let holding = |what, amount: Option<Money>| {
                let amount = amount.and_then(|amount| self.rates.convert(amount, account.currency, day));
                Holding { name: mask_account_numbers(&account.name), what, amount }
            };
            let balance = match day == books.today {
                true => books.balance_of(account).await?.map(|balance| balance.amount()),
                false => books.balance_on(account, day).await?,
            };
            all.push(holding(What::Account(account.clone()), balance));
            let plans = crate::holdings::plans_of(books, account, day).await?;
            let unbilled: Money = plans.iter().map(|plan| plan.terms.remaining).sum();
            all.extend(
                unbilled
                    .is_positive()
                    .then(|| holding(What::Instalments(account.id.clone()), Some(-unbilled))),
            );
        }
        for (loan, balances) in &self.loans {
            let then =
                balances.iter().rfind(|it| it.date <= day).or(balances.first()).filter(|_| day < books.today);
            let owed = then.map_or(loan.terms.balance, |it| it.amount);
            all.extend(owed.is_positive().then(|| Holding {
                name: mask_account_numbers(&loan.terms.name),
                what: What::Loan,
                amount: Some(-owed),
            }));
        }
        for asset in &self.assets {
            all.extend(asset.value_on(day).filter(|value| value.amount.is_positive()).map(|value| Holding {
                name: mask_account_numbers(&asset.name),
                what: What::Asset { kind: asset.kind, valued_on: value.date },
                amount: Some(value.amount),
            }));
        }
        Ok(all)
    }
}
