//! A browser's sign-in: a token in its cookie, and that token's digest here.

use super::{Attempt, DAY, Denied, Entry, HOUR, MINUTE, User};
use crate::{
    Ledger, Result,
    db::{Db, from_row, sql},
    secrets,
};

/// The longest that a sign-in lasts, however much it is used.
pub const SIGN_IN_SECONDS: i64 = 30 * DAY;
const IDLE_SECONDS: i64 = 7 * DAY;
const RECENT_SECONDS: i64 = 10 * MINUTE;
/// Use puts off a sign-in's end no more often than this, so that a request costs a read and no write.
const RENEWAL_SECONDS: i64 = HOUR;

from_row! {
    struct SignIn {
        user: User = ..,
        created_at: i64,
        expires_at: i64,
    }
}

impl Ledger {
    /// Gives the token of a new sign-in. A user with a second factor is denied: see [`Self::begin_sign_in`].
    pub async fn sign_in(&self, attempt: Attempt<'_>) -> Result<Result<String, Denied>> {
        Ok(self.begin_sign_in(attempt).await?.and_then(|entry| match entry {
            Entry::Whole(token) => Ok(token),
            Entry::OwesCode(_) => Err(Denied::Wrong),
        }))
    }

    /// Whether it was made lately enough to change how its user gets in, or to erase their household.
    pub async fn is_recent_sign_in(&self, token: &str) -> Result<bool> {
        let since = self.clock.now() - RECENT_SECONDS;
        let query = sql!(
            "SELECT user_id FROM sign_ins WHERE digest = ? AND created_at > ?",
            secrets::digest(token),
            since
        );
        Ok(self.begin_read().await?.value::<String>(query).await?.is_some())
    }

    /// Whose sign-in this is, while it lasts.
    pub async fn signed_in(&self, token: &str) -> Result<Option<User>> {
        let (digest, now) = (secrets::digest(token), self.clock.now());
        let query = User::select().then(sql!(
            ", s.created_at, s.expires_at FROM sign_ins s JOIN users u ON u.id = s.user_id
             WHERE s.digest = ? AND s.expires_at > ?",
            digest,
            now
        ));
        let found = self.begin_read().await?.first(query).await?;
        let Some(SignIn { user, created_at, expires_at }) = found else { return Ok(None) };
        let renewed = (now + IDLE_SECONDS).min(created_at + SIGN_IN_SECONDS);
        if renewed - expires_at >= RENEWAL_SECONDS {
            self.change_users(sql!("UPDATE sign_ins SET expires_at = ? WHERE digest = ?", renewed, digest))
                .await?;
        }
        Ok(Some(user))
    }

    pub async fn sign_out(&self, token: &str) -> Result<()> {
        self.change_users(sql!("DELETE FROM sign_ins WHERE digest = ?", secrets::digest(token)))
            .await
            .map(drop)
    }

    pub async fn sign_out_everywhere(&self, user: &User) -> Result<()> {
        let db = self.lock_users().await?;
        end_all(&db, &user.id).await?;
        db.commit().await
    }
}

pub(super) async fn start(db: &Db, user_id: &str, now: i64) -> Result<String> {
    db.run(sql!("DELETE FROM sign_ins WHERE user_id = ? AND expires_at <= ?", user_id, now)).await?;
    let token = secrets::token("lzs")?;
    db.run(sql!(
        "INSERT INTO sign_ins (digest, user_id, created_at, expires_at) VALUES (?, ?, ?, ?)",
        secrets::digest(&token),
        user_id,
        now,
        now + IDLE_SECONDS,
    ))
    .await?;
    Ok(token)
}

pub(super) async fn end_all(db: &Db, user_id: &str) -> Result<()> {
    db.run(sql!("DELETE FROM half_sign_ins WHERE user_id = ?", user_id)).await?;
    db.run(sql!("DELETE FROM sign_ins WHERE user_id = ?", user_id)).await.map(drop)
}
