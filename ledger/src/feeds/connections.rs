//! Making, listing and ending bank connections.

use lienzo_shared::{
    Date, Lang,
    api::feeds::{BankAccount, BankConnection},
    domain::{books::ProfileId, untrusted::mask_account_numbers},
    limits,
};
use serde_json::json;

use super::{SealingKey, simplefin::SecretUrl};
use crate::{
    Actor, Books, BooksWriter, Error, Ledger, Result, Violation,
    db::{from_row, sql},
    error::require,
    ids::new_id,
    jobs::Job,
};

/// Which hosts a setup token may name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// For whoever runs Lienzo.
    Anywhere,
    /// For a user, who must not make the server call its own network.
    Internet,
}

from_row! {
    pub(super) struct Stored {
        pub id: String,
        pub host: String,
        pub sealed_url: String,
        pub fetched_on: Option<Date>,
        pub requests: serde_json::Value,
        pub notices: Vec<String>,
    }
}

from_row!(BankAccount { remote_id, name, account, turns_balance, is_paused });

impl Books {
    pub(super) async fn stored_connections(&self) -> Result<Vec<Stored>> {
        let query = sql!(
            "SELECT id, host, sealed_url, fetched_on, requests, notices FROM bank_connections WHERE profile_id = ? ORDER BY host, id",
            self.profile.id
        );
        self.db.all(query).await
    }

    pub(super) async fn stored_connection(&self, id: &str) -> Result<Stored> {
        self.stored_connections()
            .await?
            .into_iter()
            .find(|it| it.id == id)
            .ok_or_else(|| Error::not_found("connection", id))
    }

    pub async fn bank_connections(&self) -> Result<Vec<BankConnection>> {
        let mut connections = Vec::new();
        for Stored { id, host, fetched_on, notices, .. } in self.stored_connections().await? {
            let accounts = sql!(
                "SELECT b.remote_id, b.name, COALESCE(a.name, '') AS account, COALESCE(b.turns_balance, 0) AS turns_balance, b.is_paused
                 FROM bank_accounts b LEFT JOIN accounts a ON a.profile_id = b.profile_id AND a.id = b.account_id
                 WHERE b.profile_id = ? AND b.connection_id = ? ORDER BY b.name",
                self.profile.id, id,
            );
            let masked = |it: BankAccount| BankAccount { name: mask_account_numbers(&it.name), ..it };
            let accounts = self.db.all(accounts).await?.into_iter().map(masked).collect();
            connections.push(BankConnection { id, host, fetched_on, notices, accounts });
        }
        Ok(connections)
    }
}

impl Ledger {
    /// Claims a SimpleFIN setup token, and returns the new connection's id. Its first fetch is due at once.
    pub async fn connect_bank(
        &self,
        profile: &ProfileId,
        token: &str,
        key: &SealingKey,
        reach: Reach,
    ) -> Result<String> {
        require(!profile.is_demo(), Violation::ImportIntoDemo)?;
        let may_call =
            |url: &SecretUrl| require(reach == Reach::Anywhere || url.is_public(), Violation::FeedNotPublic);
        let claim = SecretUrl::from_token(token)?;
        may_call(&claim)?;
        let (known, most) =
            (self.read(profile).await?.stored_connections().await?.len(), limits::BANK_CONNECTIONS);
        require(known < most, Violation::TooManyBankConnections { most })?;
        // A token works once, so all that could fail afterwards is tried before.
        key.ensure()?;
        let access = claim.claim().await?;
        may_call(&access)?;
        let (writer, id) = (self.writer(profile, Actor::Person, Lang::default()).await?, new_id("bank"));
        let insert = sql!(
            "INSERT INTO bank_connections (profile_id, id, host, sealed_url, requests, notices) VALUES (?, ?, ?, ?, '[]', '[]')",
            profile,
            id,
            access.host(),
            key.seal(access.reveal())?,
        );
        writer.db.run(insert).await?;
        Job::FetchBank { profile: profile.clone(), connection: id.clone() }
            .add(&writer.db, writer.now)
            .await?;
        writer.audit("connect_bank", &(), &json!({ "name": access.host() })).await?;
        writer.commit().await.map(|()| id)
    }
}

impl BooksWriter {
    /// Its accounts and their transactions stay.
    pub async fn disconnect_bank(&self, id: &str) -> Result<()> {
        let (profile, connection) = (self.profile.id.clone(), self.stored_connection(id).await?);
        self.db
            .run(sql!("DELETE FROM bank_connections WHERE profile_id = ? AND id = ?", profile, id))
            .await?;
        Job::FetchBank { profile, connection: connection.id }.remove(&self.db).await?;
        self.audit("disconnect_bank", &json!({ "name": connection.host }), &()).await
    }

    /// Turning a balance round also turns those that the bank has already given.
    pub async fn set_bank_account(
        &self,
        remote_id: &str,
        turns_balance: bool,
        is_paused: bool,
    ) -> Result<()> {
        let link = self.links().await?.into_iter().find(|link| link.remote_id == remote_id);
        let (link, profile) =
            (link.ok_or_else(|| Error::not_found("bank account", remote_id))?, &self.profile.id);
        let was_turned = link.turns_balance == Some(true);
        if was_turned != turns_balance {
            let turn = sql!(
                "UPDATE balances SET amount_minor = -amount_minor WHERE profile_id = ? AND account_id = ? AND import_id IN
                     (SELECT id FROM imports WHERE profile_id = ? AND batch_id IS NULL)",
                profile, link.account, profile,
            );
            self.db.run(turn).await?;
        }
        let update = sql!(
            "UPDATE bank_accounts SET turns_balance = ?, is_paused = ? WHERE profile_id = ? AND remote_id = ?",
            if was_turned == turns_balance { link.turns_balance } else { Some(turns_balance) },
            is_paused,
            profile,
            remote_id,
        );
        self.db.run(update).await?;
        let terms = |turned: bool, paused: bool| json!({ "name": link.name, "turnsBalance": turned, "paused": paused });
        self.audit("set_bank_account", &terms(was_turned, link.is_paused), &terms(turns_balance, is_paused))
            .await
    }
}
