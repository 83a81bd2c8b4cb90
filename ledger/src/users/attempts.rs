//! The throttle on guessing passwords. An attempt counts as wrong from before its password is checked, so
//! that many at once gain nothing, and is taken back if it was right.

use lienzo_shared::untrusted::fold;

use super::{Attempt, MINUTE};
use crate::{
    Result, secrets,
    sql::{Db, sql},
};

const WINDOW_SECONDS: i64 = 15 * MINUTE;
const ANY: &str = "";
/// The tightest limit is on one name from one address, so that a stranger cannot lock its owner out.
const MOST_FOR_PAIR: i64 = 5;
const MOST_FOR_NAME: i64 = 50;
const MOST_FOR_ADDRESS: i64 = 100;

fn name_digest(name: &str) -> String {
    secrets::digest(&fold(name))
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
