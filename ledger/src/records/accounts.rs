//! Accounts, and the dated figures that their balances rest on.

use lienzo_shared::domain::{
    books::{AccountId, ImportId},
    records::{Account, NewAccount, StatedBalance},
    untrusted::fold,
};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{from_row, sql},
    ids::new_id,
    names::checked_name,
};

from_row!(Account { id, name, account_type = "type", context, currency, closed, revision });

impl Books {
    pub async fn accounts(&self) -> Result<Vec<Account>> {
        let query = sql!(
            "SELECT id, name, type, context, currency, closed, revision FROM accounts WHERE profile_id = ?",
            self.profile.id
        );
        let mut accounts: Vec<Account> = self.db.all(query).await?;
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
}

impl BooksWriter {
    pub async fn create_account(&self, new: &NewAccount) -> Result<Account> {
        self.create_account_as(AccountId(new_id("acc")), new).await
    }

    pub(crate) async fn create_account_as(&self, id: AccountId, new: &NewAccount) -> Result<Account> {
        let account = Account {
            id,
            name: checked_name(&new.name)?,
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
        let name = checked_name(name)?;
        match self.account_named(&name).await? {
            Some(other) if Some(&other.id) != owner => {
                Err(Violation::AccountNameTaken { name: other.name }.into())
            }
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
