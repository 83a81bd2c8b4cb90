//! Accounts, and the dated figures that their balances rest on.

pub use lienzo_shared::records::{Account, NewAccount, StatedBalance};
use lienzo_shared::{
    Date, Money, Period,
    books::{AccountId, AccountType, ImportId},
    calendar::add_days,
    categories::TO_CASH,
    messages,
    untrusted::fold,
};

use crate::{
    Books, Change, Error, Result,
    ids::new_id,
    selection::{Selection, Valuation},
    sql::sql,
};

/// The latest stated figure, and what has moved since. Older statements cannot change it.
#[derive(Debug, Clone)]
pub struct Balance {
    pub stated: StatedBalance,
    pub since: Selection,
    pub moved: Money,
    /// For a cash account: what has been withdrawn into it from other accounts since, as a positive amount.
    pub withdrawn: Option<(Selection, Money)>,
}

impl Balance {
    pub fn amount(&self) -> Money {
        self.stated.amount + self.moved + self.withdrawn.as_ref().map_or(Money::ZERO, |(_, amount)| *amount)
    }
}

/// A credit card's latest statement.
#[derive(Debug, Clone, PartialEq)]
pub struct CardBill {
    pub cut_off: Date,
    pub due_date: Option<Date>,
    /// What must be paid by the due date to owe no interest.
    pub payment: Option<Money>,
    pub instalments: Vec<Instalments>,
}

/// A purchase in meses sin intereses: debt that bears no interest, billed month by month.
#[derive(Debug, Clone, PartialEq)]
pub struct Instalments {
    pub description: String,
    pub monthly: Money,
    /// Still to be billed.
    pub remaining: Money,
}

messages! {
    name_taken(name): "Ya tienes una cuenta llamada «{name}».", "You already have an account called “{name}”.";
}

impl Books {
    pub async fn accounts(&self) -> Result<Vec<Account>> {
        let query = sql!(
            "SELECT id, name, type, context, currency, closed, revision FROM accounts WHERE profile_id = ?",
            self.profile.id
        );
        let mut accounts = self
            .db
            .all(query, |row| {
                Ok(Account {
                    id: row.take()?,
                    name: row.take()?,
                    account_type: row.take()?,
                    context: row.take()?,
                    currency: row.take()?,
                    closed: row.take()?,
                    revision: row.take()?,
                })
            })
            .await?;
        accounts.sort_by_cached_key(|account| (account.context, account.account_type, fold(&account.name)));
        Ok(accounts)
    }

    pub async fn account(&self, id: &AccountId) -> Result<Account> {
        let accounts = self.accounts().await?;
        accounts.into_iter().find(|account| account.id == *id).ok_or_else(|| Error::not_found("account", id))
    }

    /// Whatever the case and accents of the name.
    pub async fn account_named(&self, name: &str) -> Result<Option<Account>> {
        let name = fold(name);
        Ok(self.accounts().await?.into_iter().find(|account| fold(&account.name) == name))
    }

    /// `None` while nobody has stated one.
    pub async fn balance(&self, account: &Account) -> Result<Option<Balance>> {
        let latest = sql!("SELECT date, amount_minor FROM balances l WHERE")
            .then(self.visible())
            .then(sql!("AND account_id = ? ORDER BY date DESC, stated_at DESC LIMIT 1", account.id));
        let Some(stated) =
            self.db.first(latest, |row| Ok(StatedBalance { date: row.take()?, amount: row.take()? })).await?
        else {
            return Ok(None);
        };
        self.carried(account, stated).await.map(Some)
    }

    /// A figure, brought up to today.
    pub(crate) async fn carried(&self, account: &Account, stated: StatedBalance) -> Result<Balance> {
        let days = Period::new(add_days(stated.date, 1), self.today);
        let since = Selection {
            accounts: vec![account.id.clone()],
            valuation: Valuation::Own,
            ..Selection::everything(days)
        };
        let withdrawn = match self.withdrawals_into(account, &since).await? {
            Some(lines) => Some((lines.clone(), -self.total(&lines).await?.amount)),
            None => None,
        };
        Ok(Balance { stated, moved: self.total(&since).await?.amount, since, withdrawn })
    }

    /// A withdrawal goes to the first open cash account of its currency and context, or else of the other context.
    async fn withdrawals_into(&self, account: &Account, since: &Selection) -> Result<Option<Selection>> {
        if account.account_type != AccountType::Cash {
            return Ok(None);
        }
        let alike = self.accounts().await?.into_iter().filter(|other| other.currency == account.currency);
        let (mut wallets, others): (Vec<_>, Vec<_>) =
            alike.partition(|other| other.account_type == AccountType::Cash);
        wallets.retain(|wallet| !wallet.closed);
        let is_first = wallets
            .iter()
            .find(|wallet| wallet.context == account.context)
            .is_some_and(|first| first.id == account.id);
        Ok((is_first && !others.is_empty()).then(|| Selection {
            accounts: others.into_iter().map(|other| other.id).collect(),
            context: wallets
                .iter()
                .any(|wallet| wallet.context != account.context)
                .then_some(account.context),
            ..since.in_category(TO_CASH.into())
        }))
    }

    pub async fn card_bill(&self, account: &AccountId) -> Result<Option<CardBill>> {
        let latest = sql!("SELECT cut_off, due_date, payment_minor, import_id FROM card_statements l WHERE")
            .then(self.visible())
            .then(sql!("AND account_id = ? ORDER BY cut_off DESC LIMIT 1", account));
        let found = self.db.first(latest, |row| {
            let (cut_off, due_date, payment) = (row.take()?, row.take()?, row.take()?);
            Ok((CardBill { cut_off, due_date, payment, instalments: Vec::new() }, row.take::<ImportId>()?))
        });
        let Some((bill, import)) = found.await? else { return Ok(None) };
        let plans = sql!(
            "SELECT description, monthly_minor, remaining_minor FROM instalment_plans
             WHERE profile_id = ? AND account_id = ? AND import_id = ?",
            self.profile.id,
            account,
            import,
        );
        let instalments = self
            .db
            .all(plans, |row| {
                Ok(Instalments { description: row.take()?, monthly: row.take()?, remaining: row.take()? })
            })
            .await?;
        Ok(Some(CardBill { instalments, ..bill }))
    }
}

impl Change {
    pub async fn create_account(&self, new: &NewAccount) -> Result<Account> {
        self.create_account_as(AccountId(new_id("acc")), new).await
    }

    pub(crate) async fn create_account_as(&self, id: AccountId, new: &NewAccount) -> Result<Account> {
        let account = Account {
            id,
            name: self.name(&new.name)?,
            account_type: new.account_type,
            context: new.context,
            currency: new.currency,
            closed: false,
            revision: 1,
        };
        self.insert_account(&account).await?;
        Ok(account)
    }

    pub(crate) async fn insert_account(&self, account: &Account) -> Result<()> {
        self.free_account_name(&account.name, None).await?;
        let insert = sql!(
            "INSERT INTO accounts (profile_id, id, name, type, context, currency) VALUES (?, ?, ?, ?, ?, ?)",
            self.profile.id,
            account.id,
            account.name,
            account.account_type,
            account.context,
            account.currency,
        );
        self.db.run(insert).await?;
        self.audit("create_account", &(), account).await
    }

    pub(crate) async fn free_account_name(&self, name: &str, owner: Option<&AccountId>) -> Result<String> {
        let name = self.name(name)?;
        match self.account_named(&name).await? {
            Some(other) if Some(&other.id) != owner => Err(Error::Refused(name_taken(self.lang, other.name))),
            _ => Ok(name),
        }
    }

    /// `import` is the one that the figure came with, if the bank stated it.
    pub(crate) async fn insert_balance(
        &self,
        account: &AccountId,
        stated: StatedBalance,
        import: Option<&ImportId>,
    ) -> Result<()> {
        let insert = sql!(
            "INSERT INTO balances (profile_id, account_id, import_id, date, amount_minor, stated_at)
             VALUES (?, ?, ?, ?, ?, ?)",
            self.profile.id,
            account,
            import,
            stated.date,
            stated.amount,
            self.now,
        );
        self.db.run(insert).await.map(drop)
    }
}
