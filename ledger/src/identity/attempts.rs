//! The throttle on guessing passwords. An attempt counts as wrong from before its password is checked, so
//! that many at once gain nothing, and is taken back if it was right.

use lienzo_shared::{Lang, domain::untrusted::fold, messages};

use super::MINUTE;
use crate::{
    Result,
    db::{Db, sql},
    secrets,
};

const WINDOW_SECONDS: i64 = 15 * MINUTE;
const ANY: &str = "";
/// The tightest limit is on one name from one address, so that a stranger cannot lock its owner out.
const MOST_FOR_PAIR: i64 = 5;
const MOST_FOR_NAME: i64 = 50;
const MOST_FOR_ADDRESS: i64 = 100;

messages! {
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

fn name_digest(name: &str) -> String {
    secrets::digest(fold(name))
}

/// Counts the attempt, unless there have been too many: then it gives the seconds to wait.
pub(super) async fn count(db: &Db, attempt: Attempt<'_>, now: i64) -> Result<Option<i64>> {
    db.run(sql!("DELETE FROM attempts WHERE expires_at <= ?", now)).await?;
    let (name, address) = (name_digest(attempt.name), attempt.address);
    let name = name.as_str();
    let limits =
        [(name, address, MOST_FOR_PAIR), (name, ANY, MOST_FOR_NAME), (ANY, address, MOST_FOR_ADDRESS)];
    let mut until = None;
    for (name, address, most) in limits {
        let full = sql!(
            "SELECT expires_at FROM attempts WHERE name_digest = ? AND address = ? AND failures >= ?",
            name,
            address,
            most
        );
        until = until.max(db.value::<i64>(full).await?);
    }
    if let Some(until) = until {
        return Ok(Some(until - now));
    }
    for (name, address, _) in limits {
        db.run(sql!(
            "INSERT INTO attempts (name_digest, address, failures, expires_at) VALUES (?, ?, 1, ?)
             ON CONFLICT (name_digest, address) DO UPDATE SET failures = attempts.failures + 1",
            name,
            address,
            now + WINDOW_SECONDS,
        ))
        .await?;
    }
    Ok(None)
}

pub(super) async fn take_back(db: &Db, attempt: Attempt<'_>) -> Result<()> {
    let (name, address) = (name_digest(attempt.name), attempt.address);
    db.run(sql!("DELETE FROM attempts WHERE name_digest = ? AND address = ?", name, address)).await?;
    let wider = sql!(
        "UPDATE attempts SET failures = failures - 1
         WHERE failures > 0 AND (name_digest = ? AND address = '' OR name_digest = '' AND address = ?)",
        name,
        address,
    );
    db.run(wider).await.map(drop)
}

pub(super) async fn forget(db: &Db, name: &str) -> Result<()> {
    db.run(sql!("DELETE FROM attempts WHERE name_digest = ?", name_digest(name))).await.map(drop)
}
