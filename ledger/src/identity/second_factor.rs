//! The second factor: an authenticator app's codes (RFC 6238), and recovery codes for when the phone is lost.

use totp_rs::{Builder, Secret};

use super::{Attempt, Denied, Entry, MINUTE, User, attempts, sign_ins};
use crate::{
    Error, Ledger, Result, Violation,
    db::{Db, from_row, sql},
    feeds::SealingKey,
    secrets,
};

const SECRET_BYTES: usize = 20;
const RECOVERY_CODES: usize = 10;
/// Too many to guess, so a digest is enough to keep.
const RECOVERY_BYTES: usize = 10;
const HALF_SIGN_IN_SECONDS: i64 = 5 * MINUTE;

from_row! {
    struct Factor {
        sealed_secret: String,
        last_step: Option<i64>,
    }
}

fn random_base32(bytes: usize) -> Result<String> {
    let mut random = vec![0; bytes];
    getrandom::fill(&mut random).map_err(|error| Error::Secret(error.to_string()))?;
    Ok(Secret::new(random.into()).to_base32())
}

/// Without the spaces and dashes that it is shown with.
fn plain(code: &str) -> String {
    code.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_uppercase()
}

async fn factor(db: &Db, user_id: &str) -> Result<Option<Factor>> {
    db.first(sql!("SELECT sealed_secret, last_step FROM second_factors WHERE user_id = ?", user_id)).await
}

async fn is_on(db: &Db, user_id: &str) -> Result<bool> {
    Ok(factor(db, user_id).await?.is_some_and(|factor| factor.last_step.is_some()))
}

/// Takes the app's code of this half minute or of either next to it, unless that or a later one has been taken.
async fn spend_app_code(db: &Db, user_id: &str, code: &str, key: &SealingKey, now: i64) -> Result<bool> {
    let Some(Factor { sealed_secret, last_step }) = factor(db, user_id).await? else { return Ok(false) };
    let secret = key.open(&sealed_secret).and_then(|secret| Secret::try_from_base32(secret).ok());
    let app = secret.and_then(|secret| Builder::new().with_secret(secret).with_skew(1).build().ok());
    let step = app.and_then(|app| app.check(&plain(code), now.unsigned_abs())).map(u64::cast_signed);
    let Some(step) = step.filter(|&step| Some(step) > last_step) else { return Ok(false) };
    db.run(sql!("UPDATE second_factors SET last_step = ? WHERE user_id = ?", step, user_id))
        .await
        .map(|_| true)
}

async fn replace_recovery_codes(db: &Db, user_id: &str) -> Result<Vec<String>> {
    db.run(sql!("DELETE FROM recovery_codes WHERE user_id = ?", user_id)).await?;
    let mut codes = Vec::new();
    for _ in 0..RECOVERY_CODES {
        let code = random_base32(RECOVERY_BYTES)?;
        db.run(sql!(
            "INSERT INTO recovery_codes (digest, user_id) VALUES (?, ?)",
            secrets::digest(&code),
            user_id
        ))
        .await?;
        codes.push([&code[..4], &code[4..8], &code[8..12], &code[12..]].join("-"));
    }
    Ok(codes)
}

/// For a user who has given their first factor.
pub(super) async fn enter(db: Db, user_id: &str, now: i64) -> Result<Entry> {
    if !is_on(&db, user_id).await? {
        let token = sign_ins::start(&db, user_id, now).await?;
        return db.commit().await.map(|()| Entry::Whole(token));
    }
    let (token, expires_at) = (secrets::token("lzh")?, now + HALF_SIGN_IN_SECONDS);
    db.run(sql!("DELETE FROM half_sign_ins WHERE expires_at <= ?", now)).await?;
    db.run(sql!(
        "INSERT INTO half_sign_ins (digest, user_id, expires_at) VALUES (?, ?, ?)",
        secrets::digest(&token),
        user_id,
        expires_at
    ))
    .await?;
    db.commit().await.map(|()| Entry::OwesCode(token))
}

impl Ledger {
    pub async fn begin_sign_in(&self, attempt: Attempt<'_>) -> Result<Result<Entry, Denied>> {
        match self.prove(attempt).await? {
            Ok((id, db)) => enter(db, &id, self.clock.now()).await.map(Ok),
            Err(denied) => Ok(Err(denied)),
        }
    }

    /// Takes an app's code or a recovery code, and gives the token of the sign-in.
    pub async fn finish_sign_in(
        &self,
        half: &str,
        code: &str,
        key: &SealingKey,
    ) -> Result<Result<String, Denied>> {
        let (db, now, half) = (self.lock_users().await?, self.clock.now(), secrets::digest(half));
        let whose = sql!("SELECT user_id FROM half_sign_ins WHERE digest = ? AND expires_at > ?", half, now);
        let id: String = db.value(whose).await?.ok_or(Violation::SignInLapsed)?;
        // One count for the user, from wherever: neither another address nor the right password starts it again.
        let attempt = Attempt { name: &format!("code of {id}"), password: "", address: &id };
        if let Some(wait_seconds) = attempts::count(&db, attempt, now).await? {
            return Ok(Err(Denied::TooMany { wait_seconds }));
        }
        let recovery = sql!(
            "DELETE FROM recovery_codes WHERE user_id = ? AND digest = ?",
            id,
            secrets::digest(plain(code))
        );
        if !spend_app_code(&db, &id, code, key, now).await? && db.run(recovery).await? == 0 {
            return db.commit().await.map(|()| Err(Denied::Wrong));
        }
        attempts::take_back(&db, attempt).await?;
        db.run(sql!("DELETE FROM half_sign_ins WHERE digest = ?", half)).await?;
        let token = sign_ins::start(&db, &id, now).await?;
        db.commit().await.map(|()| Ok(token))
    }

    /// `None` where the user has no second factor.
    pub async fn recovery_codes_left(&self, user: &User) -> Result<Option<u32>> {
        let db = self.begin_read().await?;
        let left = db.value(sql!("SELECT COUNT(*) FROM recovery_codes WHERE user_id = ?", user.id)).await?;
        Ok(if is_on(&db, &user.id).await? { left } else { None })
    }

    /// Gives the secret for the user's app, in base 32. It counts for nothing until [`Self::turn_on_second_factor`], and
    /// stays the same until then.
    pub async fn offer_second_factor(&self, user: &User, key: &SealingKey) -> Result<String> {
        key.ensure()?;
        let db = self.lock_users().await?;
        let offered = match factor(&db, &user.id).await? {
            Some(Factor { last_step: Some(_), .. }) => return Err(Violation::HasSecondFactor.into()),
            found => found.and_then(|factor| key.open(&factor.sealed_secret)),
        };
        let secret = offered.map_or_else(|| random_base32(SECRET_BYTES), Ok)?;
        db.run(sql!(
            "INSERT INTO second_factors (user_id, sealed_secret) VALUES (?, ?)
             ON CONFLICT (user_id) DO UPDATE SET sealed_secret = excluded.sealed_secret",
            user.id,
            key.seal(&secret)?
        ))
        .await?;
        db.commit().await.map(|()| secret)
    }

    /// Gives the recovery codes, and ends every sign-in of the user but `kept`.
    pub async fn turn_on_second_factor(
        &self,
        user: &User,
        code: &str,
        key: &SealingKey,
        kept: &str,
    ) -> Result<Vec<String>> {
        let db = self.lock_users().await?;
        if is_on(&db, &user.id).await? {
            return Err(Violation::HasSecondFactor.into());
        }
        if !spend_app_code(&db, &user.id, code, key, self.clock.now()).await? {
            return Err(Violation::WrongCode.into());
        }
        db.run(sql!(
            "DELETE FROM sign_ins WHERE user_id = ? AND digest <> ?",
            user.id,
            secrets::digest(kept)
        ))
        .await?;
        let codes = replace_recovery_codes(&db, &user.id).await?;
        db.commit().await.map(|()| codes)
    }

    /// The earlier ones stop working.
    pub async fn renew_recovery_codes(&self, user: &User) -> Result<Vec<String>> {
        let db = self.lock_users().await?;
        if !is_on(&db, &user.id).await? {
            return Err(Violation::NoSecondFactor.into());
        }
        let codes = replace_recovery_codes(&db, &user.id).await?;
        db.commit().await.map(|()| codes)
    }

    pub async fn remove_second_factor(&self, user: &User) -> Result<()> {
        self.change_users(sql!("DELETE FROM second_factors WHERE user_id = ?", user.id)).await.map(drop)
    }

    /// How many users' secrets this key does not open, which leaves them their recovery codes alone.
    pub async fn unreadable_second_factors(&self, key: &SealingKey) -> Result<usize> {
        let query = sql!("SELECT sealed_secret FROM second_factors WHERE last_step IS NOT NULL");
        let sealed: Vec<String> = self.begin_read().await?.column(query).await?;
        Ok(sealed.iter().filter(|sealed| key.open(sealed).is_none()).count())
    }
}
