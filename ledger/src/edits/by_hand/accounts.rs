//! Changing an account, stating its balance, and deleting it.

use lienzo_shared::{
    Money, Period,
    domain::{
        books::{AccountId, AccountType, Context, TransactionId},
        calendar::add_days,
        categories::OWNER_DRAW,
        records::{Account, NewAccount, StatedBalance},
    },
};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{Sql, sql},
    error::require,
};

/// Every table, but `lines` and `accounts` itself, with rows that belong to one account.
const ACCOUNT_TABLES: &[&str] = &[
    "rules",
    "typed_card_terms",
    "statement_rates",
    "transactions",
    "balances",
    "card_statements",
    "instalment_plans",
    "deferred_purchases",
    "layouts",
    "typed_matches",
    "withdrawn_ids",
    "replaced_lines",
    "imports",
];

impl Books {
    /// It has no transactions, and none on their way in.
    pub(in crate::edits) async fn is_empty(&self, account: &AccountId) -> Result<bool> {
        let any = sql!(
            "SELECT id FROM transactions WHERE profile_id = ? AND account_id = ? AND deleted = 0
             UNION ALL SELECT id FROM imports WHERE profile_id = ? AND account_id = ? AND published = 0 LIMIT 1",
            self.profile.id, account, self.profile.id, account,
        );
        Ok(self.db.value::<String>(any).await?.is_none())
    }
}

impl BooksWriter {
    pub(super) async fn update_account(&self, wanted: Account) -> Result<()> {
        let before = self.account(&wanted.id).await?;
        Error::unless_current(wanted.revision, before.revision)?;
        let name = self.free_account_name(&wanted.name, Some(&wanted.id)).await?;
        let after = Account { name, revision: before.revision + 1, ..wanted };
        let update = sql!(
            "UPDATE accounts SET name = ?, type = ?, context = ?, currency = ?, closed = ?, revision = ?
             WHERE profile_id = ? AND id = ?",
            after.name,
            after.account_type,
            after.context,
            after.currency,
            after.closed,
            after.revision,
            self.profile.id,
            after.id,
        );
        self.db.run(update).await?;
        if (before.context, before.currency) != (after.context, after.currency) {
            self.carry_lines(&before, &after).await?;
        }
        self.audit("update_account", &before, &after).await
    }

    /// Lines follow their account's currency, and its context unless they were given the other one.
    async fn carry_lines(&self, before: &Account, after: &Account) -> Result<()> {
        let its_rows = || sql!("WHERE profile_id = ? AND account_id = ?", self.profile.id, after.id);
        // A draw goes from the business to the person in one currency, which may no longer be so.
        let draws = sql!("SELECT transaction_id FROM lines").then(its_rows());
        let draws = draws.then(sql!("AND category_id = ?", OWNER_DRAW));
        for draw in self.db.column::<TransactionId>(draws).await? {
            self.free_other_side(&draw).await?;
            self.put_back(&draw).await?;
        }
        let carry = sql!(
            "UPDATE lines SET currency = ?, context = CASE WHEN context = ? THEN ? ELSE context END",
            after.currency,
            before.context,
            after.context,
        );
        self.db.run(carry.then(its_rows())).await?;
        self.db.run(sql!("UPDATE transactions SET revision = revision + 1").then(its_rows())).await?;
        self.revalue().await?;
        self.pair_transfers(Period::ALL_TIME).await.map(drop)
    }

    /// Replaces what the person said about that day or later ones.
    pub(super) async fn state_balance(&self, id: &AccountId, stated: StatedBalance) -> Result<()> {
        self.check_past(stated.date)?;
        let account = self.account(id).await?;
        let before =
            self.balance_on(&account, stated.date).await?.map(|amount| StatedBalance { amount, ..stated });
        let (typed, stated) = (stated, self.open_to_more(&account, stated).await?);
        let later = sql!(
            "DELETE FROM balances WHERE profile_id = ? AND account_id = ? AND import_id IS NULL AND date >= ?",
            self.profile.id,
            id,
            stated.date,
        );
        self.db.run(later).await?;
        if let Some(bank) = self.balance_of(&account).await? {
            let day = bank.stated.date;
            require(day <= stated.date, Violation::BankBalanceIsLater { day })?;
        }
        self.insert_balance(id, stated, None).await?;
        self.audit("state_balance", &(id, before), &(id, typed)).await
    }

    /// A balance closes its day. Today's, in an account that is kept by hand, is stored as yesterday's, so that what
    /// is noted later today still counts.
    async fn open_to_more(&self, account: &Account, stated: StatedBalance) -> Result<StatedBalance> {
        let any = async |query: Sql| {
            let of_it = sql!("AND profile_id = ? AND account_id = ? LIMIT 1", self.profile.id, account.id);
            self.db.value::<String>(query.then(of_it)).await.map(|id| id.is_some())
        };
        let is_by_hand = match account.account_type {
            AccountType::Cash => {
                !any(sql!("SELECT id FROM imports WHERE covers_to >= ?", self.today)).await?
            }
            _ => {
                !any(sql!("SELECT id FROM imports WHERE published = 1")).await?
                    && any(sql!("SELECT id FROM transactions WHERE deleted = 0")).await?
            }
        };
        if stated.date != self.today || !is_by_hand {
            return Ok(stated);
        }
        let date = add_days(self.today, -1);
        let moved_today = self.carried(account, StatedBalance { date, amount: Money::ZERO }).await?.amount();
        Ok(StatedBalance { date, amount: stated.amount - moved_today })
    }

    pub(super) async fn delete_account(&self, id: &AccountId) -> Result<()> {
        let before = self.account(id).await?;
        require(self.is_empty(id).await?, Violation::AccountNotEmpty { name: before.name.clone() })?;
        let its_rows = || sql!("WHERE profile_id = ? AND account_id = ?", self.profile.id, id);
        let overlaps = sql!(
            "DELETE FROM overlaps_seen WHERE profile_id = ? AND import_id IN (SELECT id FROM imports",
            self.profile.id
        );
        self.db.run(overlaps.then(its_rows()).then(sql!(")"))).await?;
        self.db.run(sql!("UPDATE loans SET account_id = NULL").then(its_rows())).await?;
        for &table in ACCOUNT_TABLES {
            self.db.run(sql!("DELETE FROM").then(sql!(table)).then(its_rows())).await?;
        }
        self.db
            .run(sql!("DELETE FROM accounts WHERE profile_id = ? AND id = ?", self.profile.id, id))
            .await?;
        self.audit("delete_account", &before, &()).await
    }

    /// The first open cash account in the profile's currency, opened now if there is none.
    pub(super) async fn cash_account(&self) -> Result<Account> {
        let (account_type, currency) = (AccountType::Cash, self.profile.currency);
        let accounts = self.accounts().await?;
        let open = accounts.into_iter().find(|account| {
            (account.account_type, account.currency) == (account_type, currency) && !account.closed
        });
        if let Some(account) = open {
            return Ok(account);
        }
        let word = account_type.label(self.lang);
        let (mut name, mut number) = (word.to_owned(), 1);
        while self.account_named(&name).await?.is_some() {
            number += 1;
            name = format!("{word} {number}");
        }
        self.create_account(&NewAccount { name, account_type, context: Context::Personal, currency }).await
    }
}
