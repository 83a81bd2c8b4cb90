//! Invitations to a household. Each is a code that makes one user.

use lienzo_shared::domain::books::ProfileId;

use super::{DAY, HouseholdRole, Joining, Newcomer, User, days_until, sign_ins};
use crate::{
    Error, Ledger, Result, Violation,
    db::{Db, Sql, from_row, sql},
    ids::new_id,
    secrets,
};

const INVITATION_SECONDS: i64 = 7 * DAY;
const MOST_WAITING: usize = 20;

#[derive(Debug, Clone)]
pub struct Invitation {
    pub id: String,
    pub household: ProfileId,
    pub role: HouseholdRole,
    pub days_left: i64,
}

from_row! {
    struct InvitationRow {
        id: String,
        profile_id: ProfileId,
        role: HouseholdRole,
        expires_at: i64,
    }
}

impl Ledger {
    /// Gives the code, which cannot be read again.
    pub async fn create_invitation(&self, household: &ProfileId, role: HouseholdRole) -> Result<String> {
        if role == HouseholdRole::Owner {
            return Err(Violation::InvitedAsOwner.into());
        }
        let (db, now) = (self.lock_users().await?, self.clock.now());
        db.run(sql!("DELETE FROM invitations WHERE expires_at <= ?", now)).await?;
        if waiting(&db, sql!("profile_id = ?", household), now).await?.len() >= MOST_WAITING {
            return Err(Violation::TooManyInvitations { most: MOST_WAITING }.into());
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

    pub async fn find_invitation(&self, code: &str) -> Result<Invitation> {
        by_code(&self.begin_read().await?, code, self.clock.now()).await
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
    pub async fn accept_invitation(&self, code: &str, name: &str, password: &str) -> Result<String> {
        // No hash is worked out for a stranger.
        self.find_invitation(code).await?;
        let newcomer = Newcomer::new(name, password).await?;
        let (db, now) = (self.lock_users().await?, self.clock.now());
        let user = spend(&db, code, newcomer, now).await?;
        let token = sign_ins::start(&db, &user.id, now).await?;
        db.commit().await.map(|()| token)
    }
}

pub(super) async fn spend(db: &Db, code: &str, newcomer: Newcomer, now: i64) -> Result<User> {
    let Invitation { household, role, .. } = by_code(db, code, now).await?;
    db.run(sql!("DELETE FROM invitations WHERE digest = ?", secrets::digest(code))).await?;
    newcomer.insert(db, Joining::Household(household, role)).await
}

/// For an owner who is no longer trusted as one, and may have kept a code with which to come back.
pub(super) async fn void_if_owner(db: &Db, user: &User) -> Result<()> {
    if user.role == HouseholdRole::Owner {
        db.run(sql!("DELETE FROM invitations WHERE profile_id = ?", user.household)).await?;
    }
    Ok(())
}

async fn by_code(db: &Db, code: &str, now: i64) -> Result<Invitation> {
    let found = waiting(db, sql!("digest = ?", secrets::digest(code)), now).await?.pop();
    found.ok_or(Violation::InvitationVoid.into())
}

async fn waiting(db: &Db, which: Sql, now: i64) -> Result<Vec<Invitation>> {
    let query =
        sql!("SELECT id, profile_id, role, expires_at FROM invitations WHERE expires_at > ? AND", now);
    let rows = db.all::<InvitationRow>(query.then(which).then(sql!("ORDER BY expires_at, id"))).await?;
    let invitation = |InvitationRow { id, profile_id, role, expires_at }| Invitation {
        id,
        household: profile_id,
        role,
        days_left: days_until(expires_at, now),
    };
    Ok(rows.into_iter().map(invitation).collect())
}
