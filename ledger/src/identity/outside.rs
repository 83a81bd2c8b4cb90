//! Users as an OpenID Connect provider knows them. An identity is only ever joined to a user by an invitation or by that
//! user, never by a name or a mail address that happens to match.

use lienzo_shared::{domain::untrusted::printable, limits};

use super::{Entry, Newcomer, User, invitations, second_factor, sign_ins};
use crate::{
    Ledger, Result, Violation,
    db::{Db, sql},
    secrets,
};

/// Whoever makes one vouches that the provider has just said so.
pub struct OutsideIdentity {
    pub issuer: String,
    pub subject: String,
    /// What the provider calls them.
    pub label: String,
}

impl OutsideIdentity {
    async fn user_id(&self, db: &Db) -> Result<Option<String>> {
        db.value(sql!(
            "SELECT user_id FROM outside_identities WHERE issuer = ? AND subject = ?",
            self.issuer,
            self.subject
        ))
        .await
    }

    /// In place of any that the user had.
    async fn link(&self, db: &Db, user: &User, is_only_way: bool) -> Result<()> {
        if self.user_id(db).await?.is_some_and(|id| id != user.id) {
            return Err(Violation::IdentityTaken.into());
        }
        let label: String = printable(&self.label).chars().take(limits::NAME_CHARS).collect();
        let link = sql!(
            "INSERT INTO outside_identities (user_id, issuer, subject, label, is_only_way) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT (user_id) DO UPDATE SET issuer = excluded.issuer, subject = excluded.subject, label = excluded.label",
            user.id,
            self.issuer,
            self.subject,
            label,
            is_only_way
        );
        db.run(link).await.map(drop)
    }
}

impl Ledger {
    pub async fn sign_in_from_outside(&self, identity: &OutsideIdentity) -> Result<Entry> {
        let db = self.lock_users().await?;
        let id = identity.user_id(&db).await?.ok_or(Violation::IdentityUnknown)?;
        second_factor::enter(db, &id, self.clock.now()).await
    }

    /// Spends the invitation on a new user with no password, and gives the token of their first sign-in.
    pub async fn join_from_outside(
        &self,
        code: &str,
        name: &str,
        identity: &OutsideIdentity,
    ) -> Result<String> {
        self.find_invitation(code).await?;
        let newcomer = Newcomer::new(name, &secrets::token("unknown")?).await?;
        let (db, now) = (self.lock_users().await?, self.clock.now());
        let user = invitations::spend(&db, code, newcomer, now).await?;
        identity.link(&db, &user, true).await?;
        let token = sign_ins::start(&db, &user.id, now).await?;
        db.commit().await.map(|()| token)
    }

    pub async fn link_identity(&self, user: &User, identity: &OutsideIdentity) -> Result<()> {
        let db = self.lock_users().await?;
        identity.link(&db, user, false).await?;
        db.commit().await
    }

    /// The label of the user's identity, if they have one.
    pub async fn linked_identity(&self, user: &User) -> Result<Option<String>> {
        self.begin_read()
            .await?
            .value(sql!("SELECT label FROM outside_identities WHERE user_id = ?", user.id))
            .await
    }

    pub async fn unlink_identity(&self, user: &User) -> Result<()> {
        let db = self.lock_users().await?;
        match db
            .value(sql!("DELETE FROM outside_identities WHERE user_id = ? RETURNING is_only_way", user.id))
            .await?
        {
            Some(true) => Err(Violation::OnlyWayIn.into()),
            _ => db.commit().await,
        }
    }
}
