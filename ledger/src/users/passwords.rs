//! Checking a password, and replacing it.

use std::ops::RangeInclusive;

use lienzo_shared::{Lang, messages, untrusted::fold};

use super::{MINUTE, User, attempts, sign_ins};
use crate::{
    Error, Ledger, Result, secrets,
    sql::{Db, sql},
};

pub const PASSWORD_CHARS: RangeInclusive<usize> = 12..=256;
const FEWEST_DIFFERENT_CHARS: usize = 5;

messages! {
    bad_length(fewest, most): "La contraseña debe tener entre {fewest} y {most} caracteres. Una frase de varias palabras sirve.",
        "The password must have {fewest} to {most} characters. A phrase of a few words will do.";
    too_plain: "Esa contraseña es muy fácil de adivinar. Elige otra.", "That password is too easy to guess. Choose another.";
    wrong: "El usuario o la contraseña no son correctos.", "The user name or the password is wrong.";
    too_many(minutes): "Demasiados intentos fallidos. Inténtalo de nuevo en {minutes} min.",
        "Too many failed attempts. Try again in {minutes} min.";
}

/// Someone's claim to be a user.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub name: &'a str,
    pub password: &'a str,
    /// Where it comes from, for the throttle. Not empty.
    pub address: &'a str,
}

/// Why an [`Attempt`] failed. A name that does not exist is told nothing different.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Denied {
    Wrong,
    TooMany { wait_seconds: i64 },
}

impl Denied {
    pub fn message(self, lang: Lang) -> String {
        match self {
            Self::Wrong => wrong(lang).into(),
            Self::TooMany { wait_seconds } => too_many(lang, (wait_seconds + MINUTE - 1) / MINUTE),
        }
    }
}

/// The hash of a password that someone has chosen, if it is good enough.
pub(super) async fn hash_new(name: &str, password: &str, lang: Lang) -> Result<String> {
    if !PASSWORD_CHARS.contains(&password.chars().count()) {
        return Err(Error::Refused(bad_length(lang, PASSWORD_CHARS.start(), PASSWORD_CHARS.end())));
    }
    let different: std::collections::HashSet<_> = password.chars().collect();
    if different.len() < FEWEST_DIFFERENT_CHARS || fold(password) == name {
        return Err(Error::Refused(too_plain(lang).into()));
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
    pub async fn change_password(
        &self,
        attempt: Attempt<'_>,
        new: &str,
        lang: Lang,
    ) -> Result<Result<String, Denied>> {
        let hash = hash_new(&fold(attempt.name), new, lang).await?;
        let (id, db) = match self.prove(attempt).await? {
            Ok(proved) => proved,
            Err(denied) => return Ok(Err(denied)),
        };
        replace(&db, &id, &hash).await?;
        let token = sign_ins::start(&db, &id, self.clock.now()).await?;
        db.commit().await.map(|()| Ok(token))
    }

    /// For a password that is lost or stolen: it also ends the user's sign-ins and grants, and their throttle.
    pub async fn reset_password(&self, user: &User, new: &str, lang: Lang) -> Result<()> {
        let hash = hash_new(&user.name, new, lang).await?;
        let db = self.lock_users().await?;
        replace(&db, &user.id, &hash).await?;
        db.run(sql!("DELETE FROM grants WHERE user_id = ?", user.id)).await?;
        super::invitations::void_if_owner(&db, user).await?;
        attempts::forget(&db, &user.name).await?;
        db.commit().await
    }
}

async fn replace(db: &Db, user_id: &str, hash: &str) -> Result<()> {
    db.run(sql!("UPDATE users SET password_hash = ? WHERE id = ?", hash, user_id)).await?;
    sign_ins::end_all(db, user_id).await
}
