//! Invitations to a household. Each is a code that makes one user.

use lienzo_shared::{Lang, books::ProfileId, messages};

use super::{DAY, HouseholdRole, Joining, Newcomer, User, days_until, sign_ins};
use crate::{
    Error, Ledger, Result,
    ids::new_id,
    secrets,
    sql::{Db, Sql, sql},
};

const INVITATION_SECONDS: i64 = 7 * DAY;
const MOST_WAITING: usize = 20;

messages! {
    not_as_owner: "Se invita como editor o como lector; después se puede nombrar titular.",
        "People are invited as editors or viewers; they can be made owners afterwards.";
    too_many(most): "Ya hay {most} invitaciones sin usar. Cancela alguna primero.",
        "There are {most} unused invitations already. Cancel one first.";
    void: "Esta invitación ya se usó, venció o fue cancelada. Pide una nueva.",
        "This invitation has been used, has expired or was cancelled. Ask for a new one.";
}

#[derive(Debug, Clone)]
pub struct Invitation {
    pub id: String,
    pub household: ProfileId,
    pub role: HouseholdRole,
    pub days_left: i64,
}

impl Ledger {
    /// Gives the code, which cannot be read again.
    pub async fn invite(&self, household: &ProfileId, role: HouseholdRole, lang: Lang) -> Result<String> {
        if role == HouseholdRole::Owner {
            return Err(Error::Refused(not_as_owner(lang).into()));
        }
        let (db, now) = (self.lock_users().await?, self.clock.now());
        db.run(sql!("DELETE FROM invitations WHERE expires_at <= ?", now)).await?;
        if waiting(&db, sql!("profile_id = ?", household), now).await?.len() >= MOST_WAITING {
            return Err(Error::Refused(too_many(lang, MOST_WAITING)));
        }
        let code = secrets::token("lzi")?;
        db.run(sql!(
            "INSERT INTO invitations (digest, id, profile_id, role, expires_at) VALUES (?, ?, ?, ?, ?)",
            secrets::digest(&code),
            new_id("invitation"),
            household,
            role,
            now + INVITATION_SECONDS,
        ))
        .await?;
        db.commit().await.map(|()| code)
    }

    pub async fn invitations(&self, household: &ProfileId) -> Result<Vec<Invitation>> {
        waiting(&self.begin_read().await?, sql!("profile_id = ?", household), self.clock.now()).await
    }

    pub async fn invitation(&self, code: &str, lang: Lang) -> Result<Invitation> {
        by_code(&self.begin_read().await?, code, self.clock.now(), lang).await
    }

    pub async fn cancel_invitation(&self, household: &ProfileId, id: &str) -> Result<()> {
        match self
            .change_users(sql!("DELETE FROM invitations WHERE profile_id = ? AND id = ?", household, id))
            .await?
        {
            0 => Err(Error::not_found("invitation", id)),
            _ => Ok(()),
        }
    }

    /// Spends the invitation on a new user, and gives the token of their first sign-in.
    pub async fn join(&self, code: &str, name: &str, password: &str, lang: Lang) -> Result<String> {
        // No hash is worked out for a stranger.
        self.invitation(code, lang).await?;
        let newcomer = Newcomer::new(name, password, lang).await?;
        let (db, now) = (self.lock_users().await?, self.clock.now());
        let Invitation { household, role, .. } = by_code(&db, code, now, lang).await?;
        db.run(sql!("DELETE FROM invitations WHERE digest = ?", secrets::digest(code))).await?;
        let user = newcomer.insert(&db, Joining::Household(household, role), lang).await?;
        let token = sign_ins::start(&db, &user.id, now).await?;
        db.commit().await.map(|()| token)
    }
}

/// For an owner who is no longer trusted as one, and may have kept a code with which to come back.
pub(super) async fn void_if_owner(db: &Db, user: &User) -> Result<()> {
    if user.role == HouseholdRole::Owner {
        db.run(sql!("DELETE FROM invitations WHERE profile_id = ?", user.household)).await?;
    }
    Ok(())
}

async fn by_code(db: &Db, code: &str, now: i64, lang: Lang) -> Result<Invitation> {
    let found = waiting(db, sql!("digest = ?", secrets::digest(code)), now).await?.pop();
    found.ok_or_else(|| Error::Refused(void(lang).into()))
}

async fn waiting(db: &Db, which: Sql, now: i64) -> Result<Vec<Invitation>> {
    let query =
        sql!("SELECT id, profile_id, role, expires_at FROM invitations WHERE expires_at > ? AND", now);
    db.all(query.then(which).then(sql!("ORDER BY expires_at, id")), |row| {
        Ok(Invitation {
            id: row.take()?,
            household: row.take()?,
            role: row.take()?,
            days_left: days_until(row.take()?, now),
        })
    })
    .await
}
