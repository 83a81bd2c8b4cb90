//! Checking a password, and replacing it.

use std::ops::RangeInclusive;

use lienzo_shared::domain::untrusted::fold;

use super::{Attempt, Denied, User, attempts, sign_ins};
use crate::{
    Ledger, Result, Violation,
    db::{Db, sql},
    secrets,
};

pub const PASSWORD_CHARS: RangeInclusive<usize> = 12..=256;
const FEWEST_DIFFERENT_CHARS: usize = 5;

/// The hash of a password that someone has chosen, if it is good enough.
pub(super) async fn hash_new(name: &str, password: &str) -> Result<String> {
    if !PASSWORD_CHARS.contains(&password.chars().count()) {
        return Err(Violation::PasswordLength {
            fewest: *PASSWORD_CHARS.start(),
            most: *PASSWORD_CHARS.end(),
        }
        .into());
    }
    let different: std::collections::HashSet<_> = password.chars().collect();
    if different.len() < FEWEST_DIFFERENT_CHARS || fold(password) == name {
        return Err(Violation::PasswordTooPlain.into());
    }
    secrets::hash(password).await
}

impl Ledger {
    /// The id of the user whose password this is, and the lock under which it still is.
    pub(super) async fn prove(&self, attempt: Attempt<'_>) -> Result<Result<(String, Db), Denied>> {
        let db = self.lock_users().await?;
        if let Some(wait_seconds) = attempts::count(&db, attempt, self.clock.now()).await? {
            return Ok(Err(Denied::TooMany { wait_seconds }));
        }
        let stored = sql!("SELECT password_hash FROM users WHERE name = ?", fold(attempt.name));
        let stored = db.value::<String>(stored).await?;
        db.commit().await?;
        let Some(hash) = stored else {
            // As slow as a real check, so that the time taken does not tell which names exist.
            return secrets::hash(attempt.password).await.map(|_| Err(Denied::Wrong));
        };
        if !secrets::verify(attempt.password, &hash).await? {
            return Ok(Err(Denied::Wrong));
        }
        let db = self.lock_users().await?;
        // The password may have been replaced while it was being checked.
        let still =
            sql!("SELECT id FROM users WHERE name = ? AND password_hash = ?", fold(attempt.name), hash);
        let Some(id) = db.value(still).await? else { return Ok(Err(Denied::Wrong)) };
        attempts::take_back(&db, attempt).await?;
        Ok(Ok((id, db)))
    }

    /// Ends every sign-in of the user, and gives the token of a new one.
    pub async fn change_own_password(
        &self,
        attempt: Attempt<'_>,
        new: &str,
    ) -> Result<Result<String, Denied>> {
        let hash = hash_new(&fold(attempt.name), new).await?;
        let (id, db) = match self.prove(attempt).await? {
            Ok(proved) => proved,
            Err(denied) => return Ok(Err(denied)),
        };
        replace(&db, &id, &hash).await?;
        let token = sign_ins::start(&db, &id, self.clock.now()).await?;
        db.commit().await.map(|()| Ok(token))
    }

    /// For a password that is lost or stolen: it also ends the user's sign-ins and grants, and their throttle. Their
    /// second factor and outside identity go too, since a thief may have set either.
    pub async fn set_password(&self, user: &User, new: &str) -> Result<()> {
        let hash = hash_new(&user.name, new).await?;
        let db = self.lock_users().await?;
        replace(&db, &user.id, &hash).await?;
        for table in ["grants", "second_factors", "outside_identities"] {
            db.run(sql!("DELETE FROM").then(sql!(table)).then(sql!("WHERE user_id = ?", user.id))).await?;
        }
        super::invitations::void_if_owner(&db, user).await?;
        attempts::forget(&db, &user.name).await?;
        db.commit().await
    }
}

async fn replace(db: &Db, user_id: &str, hash: &str) -> Result<()> {
    db.run(sql!("UPDATE users SET password_hash = ? WHERE id = ?", hash, user_id)).await?;
    sign_ins::end_all(db, user_id).await
}
