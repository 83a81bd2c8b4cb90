//! Which account of the books each of a bank's accounts is, and which way up the bank writes it.

use std::collections::HashSet;

use lienzo_shared::{
    Currency, Date, Money,
    domain::{
        books::{AccountId, AccountType, Context, Kind},
        categories::{BuiltIn, CARD_PAYMENT},
        records::{Account, NewAccount},
    },
    limits,
};
use lienzo_statements::{Row, account_type_named, merchants, words};

use super::simplefin::RemoteAccount;
use crate::{
    Books, BooksWriter, Result,
    db::{from_row, sql},
};

/// An account is the bank's if it has so many of its transactions, and more than half of those of the days they share.
const SHARED_ROWS: usize = 3;

from_row! {
    pub(super) struct Link {
        pub remote_id: String,
        pub connection: String = "connection_id",
        pub name: String,
        pub account: AccountId = "account_id",
        pub fetched_to: Option<Date>,
        pub turns_balance: Option<bool>,
        pub turns_amounts: Option<bool>,
        pub is_paused: bool,
    }
}

from_row! {
    struct Known {
        date: Date,
        amount_minor: Money,
    }
}

impl RemoteAccount {
    pub(super) fn full_name(&self) -> String {
        let is_said = words(&self.name).contains(&words(&self.institution));
        let name = if is_said { self.name.clone() } else { format!("{} {}", self.institution, self.name) };
        name.chars().take(limits::NAME_CHARS - 4).collect()
    }

    /// The protocol gives accounts no type.
    fn likely_type(&self) -> AccountType {
        let thanks = |row: &Row| {
            words(&row.description).contains("thank you")
                && merchants::recognise(&row.description, true, true).category == Some(CARD_PAYMENT)
        };
        let is_card = words(&self.name).split(' ').any(|word| word == "card") || self.rows.iter().any(thanks);
        let owes = self.balance.is_some_and(|balance| balance.amount.is_negative());
        account_type_named(&self.name).unwrap_or(if is_card || owes {
            AccountType::CreditCard
        } else {
            AccountType::Checking
        })
    }

    /// Whether its purchases come as money in. `None` until there are enough to tell.
    fn charges_are_positive(&self) -> Option<bool> {
        let is_purchase = |row: &&Row| {
            let category =
                merchants::recognise(&row.description, false, true).category.and_then(BuiltIn::find);
            category.is_some_and(|category| category.kind == Kind::Expense)
        };
        let (positive, negative): (Vec<_>, Vec<_>) =
            self.rows.iter().filter(is_purchase).partition(|row| row.amount.is_positive());
        (!negative.is_empty() || positive.len() >= SHARED_ROWS)
            .then_some(positive.len() > negative.len() * 2 && positive.len() >= SHARED_ROWS)
    }
}

impl Books {
    pub(super) async fn links(&self) -> Result<Vec<Link>> {
        let query = sql!(
            "SELECT remote_id, connection_id, name, account_id, fetched_to, turns_balance, turns_amounts, is_paused
             FROM bank_accounts WHERE profile_id = ?",
            self.profile.id
        );
        self.db.all(query).await
    }

    /// Whether an account has the transactions that the bank lists for the days that it has any of.
    async fn has_same_rows(&self, account: &AccountId, remote: &RemoteAccount) -> Result<bool> {
        let Some(first) = remote.rows.iter().map(|row| row.date).min() else { return Ok(false) };
        let known = sql!("SELECT date, amount_minor FROM transactions l WHERE").then(self.visible());
        let known: Vec<Known> = self
            .db
            .all(known.then(sql!("AND account_id = ? AND date >= ? ORDER BY date", account, first)))
            .await?;
        let days = known.first().zip(known.last()).map(|(first, last)| first.date..=last.date);
        let known: HashSet<_> = known.iter().map(|it| (it.date, it.amount_minor.abs())).collect();
        let listed: Vec<_> = remote
            .rows
            .iter()
            .filter(|row| days.as_ref().is_some_and(|days| days.contains(&row.date)))
            .collect();
        let shared = listed.iter().filter(|row| known.contains(&(row.date, row.amount.abs()))).count();
        Ok(shared >= SHARED_ROWS && shared * 2 > listed.len())
    }
}

impl BooksWriter {
    /// Signing in to a bank again gives its accounts new ids. So an unknown one is first looked for among the accounts
    /// that nothing in `listed` feeds: by the name that the bank gave them, and then by their transactions.
    pub(super) async fn link_account(
        &self,
        connection: &str,
        remote: &RemoteAccount,
        currency: Currency,
        listed: &[RemoteAccount],
    ) -> Result<Link> {
        let (mut links, name) = (self.links().await?, remote.full_name());
        if let Some(place) = links.iter().position(|link| link.remote_id == remote.id) {
            return Ok(Link { connection: connection.into(), name, ..links.swap_remove(place) });
        }
        let fed: Vec<_> =
            links.extract_if(.., |link| listed.iter().any(|other| other.id == link.remote_id)).collect();
        let mut free = self.accounts().await?;
        free.retain(|account| {
            account.currency == currency && fed.iter().all(|link| link.account != account.id)
        });
        // Another connection that still works may have an account of the same name, which is someone else's.
        let working: Vec<_> = self
            .stored_connections()
            .await?
            .into_iter()
            .filter(|it| it.id != connection && it.notices.is_empty())
            .map(|it| it.id)
            .collect();
        let by_name = |account: &&Account| {
            links.iter().any(|link| {
                link.account == account.id && link.name == name && !working.contains(&link.connection)
            })
        };
        let mut same = None;
        for account in &free {
            if same.is_none() && self.has_same_rows(&account.id, remote).await? {
                same = Some(account);
            }
        }
        let account = match same.or(free.iter().find(by_name)) {
            Some(account) => account.id.clone(),
            None => self.open_for(remote, currency).await?.id,
        };
        let former = links.into_iter().find(|link| link.account == account);
        self.db
            .run(sql!(
                "DELETE FROM bank_accounts WHERE profile_id = ? AND account_id = ?",
                self.profile.id,
                account
            ))
            .await?;
        let (turns_balance, turns_amounts, is_paused) =
            former.map_or((None, None, false), |it| (it.turns_balance, it.turns_amounts, it.is_paused));
        let (remote_id, connection) = (remote.id.clone(), connection.into());
        Ok(Link {
            remote_id,
            connection,
            name,
            account,
            fetched_to: None,
            turns_balance,
            turns_amounts,
            is_paused,
        })
    }

    async fn open_for(&self, remote: &RemoteAccount, currency: Currency) -> Result<Account> {
        let (mut name, mut number) = (remote.full_name(), 1);
        while self.account_named(&name).await?.is_some() {
            number += 1;
            name = format!("{} {number}", remote.full_name());
        }
        self.create_account(&NewAccount {
            name,
            account_type: remote.likely_type(),
            context: Context::Personal,
            currency,
        })
        .await
    }

    pub(super) async fn store_link(&self, link: &Link) -> Result<()> {
        let profile = &self.profile.id;
        self.db
            .run(sql!(
                "DELETE FROM bank_accounts WHERE profile_id = ? AND remote_id = ?",
                profile,
                link.remote_id
            ))
            .await?;
        let insert = sql!(
            "INSERT INTO bank_accounts (profile_id, remote_id, connection_id, name, account_id, fetched_to, turns_balance,
                                        turns_amounts, is_paused) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            profile, link.remote_id, link.connection, link.name, link.account, link.fetched_to, link.turns_balance,
            link.turns_amounts, link.is_paused,
        );
        self.db.run(insert).await.map(drop)
    }
}

impl Link {
    /// Some banks write what is owed as a positive figure. The first one seen decides, so that a card that is later
    /// overpaid is not taken to be in debt.
    pub(super) fn learn_signs(&mut self, account: &Account, remote: &RemoteAccount) {
        if account.account_type.is_debt() {
            let balance =
                remote.balance.map(|balance| balance.amount).filter(|&amount| amount != Money::ZERO);
            self.turns_balance = self.turns_balance.or(balance.map(Money::is_positive));
            // Rows that are already in the books came the usual way up.
            let is_first = self.fetched_to.is_none();
            self.turns_amounts =
                self.turns_amounts.or_else(|| remote.charges_are_positive().map(|turns| turns && is_first));
        }
    }
}
