//! What a user has let a program do over MCP, and the bearer tokens that prove it.

use lienzo_shared::{Date, api::conversation::AccessLevel};

use super::{DAY, User, days_until};
use crate::{
    Error, Ledger, Result, Violation,
    db::{Db, FromRow, Row, from_row, sql},
    ids::new_id,
    names::checked_name,
    secrets,
};

const MOST_GRANTS: i64 = 100;
const MOST_DAYS: u32 = 366;
/// The `kind` of the tokens that /mcp takes.
pub(super) const ACCESS: &str = "access";

/// What a grant allows, at most: its user's role still applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Terms {
    pub may_write: bool,
    pub access: AccessLevel,
    /// It is to the user's demo, not to their household's books.
    pub demo: bool,
    /// It may call the tools meant for widgets, which give whole screens whatever the level of `access`.
    pub widgets: bool,
}

#[derive(Debug, Clone)]
pub struct Grant {
    pub id: String,
    /// Chosen by the client, or by the user for a personal token.
    pub name: String,
    pub is_personal: bool,
    pub terms: Terms,
    pub used_on: Option<Date>,
    pub days_left: i64,
}

from_row!(Terms { may_write, access, demo, widgets });

impl Grant {
    /// What [`Self::read`] reads, where `grants` is aliased `g`. A user's columns may stand beside them.
    const COLUMNS: &str =
        "g.id AS grant_id, g.name AS grant_name, g.client_id, g.may_write, g.access, g.demo,
        g.widgets, g.used_on, g.expires_at";

    fn read(row: &Row, now: i64) -> Result<Self> {
        Ok(Self {
            id: row.get("grant_id")?,
            name: row.get("grant_name")?,
            is_personal: row.get::<Option<String>>("client_id")?.is_none(),
            terms: Terms::from_row(row)?,
            used_on: row.get("used_on")?,
            days_left: days_until(row.get("expires_at")?, now),
        })
    }
}

pub(super) struct NewGrant<'a> {
    pub user: &'a User,
    pub name: &'a str,
    /// For OAuth: the client's id, and the resource that its tokens are for.
    pub client: Option<(&'a str, &'a str)>,
    pub terms: Terms,
    pub seconds: i64,
}

impl NewGrant<'_> {
    /// Gives the grant's id.
    pub async fn insert(self, db: &Db, now: i64) -> Result<String> {
        let Self { user, name, client, terms, seconds } = self;
        db.run(sql!("DELETE FROM grants WHERE expires_at <= ?", now)).await?;
        if db.value(sql!("SELECT COUNT(*) FROM grants WHERE user_id = ?", user.id)).await?
            >= Some(MOST_GRANTS)
        {
            return Err(Violation::TooManyConnections { most: MOST_GRANTS }.into());
        }
        let (id, (client_id, audience)) = (new_id("grant"), client.unzip());
        db.run(sql!(
            "INSERT INTO grants (id, user_id, name, client_id, audience, may_write, access, demo, widgets, expires_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            id, user.id, name, client_id, audience, terms.may_write, terms.access, terms.demo, terms.widgets,
            now + seconds,
        ))
        .await?;
        Ok(id)
    }
}

/// Gives a new token of the grant, and keeps its digest.
pub(super) async fn issue(db: &Db, grant_id: &str, kind: &str, expires_at: i64) -> Result<String> {
    let token = secrets::token(&format!("lienzo_{kind}"))?;
    db.run(sql!(
        "INSERT INTO tokens (digest, grant_id, kind, expires_at) VALUES (?, ?, ?, ?)",
        secrets::digest(&token),
        grant_id,
        kind,
        expires_at,
    ))
    .await?;
    Ok(token)
}

impl Ledger {
    /// Gives a token for the user's own scripts, which cannot be read again.
    pub async fn create_personal_token(
        &self,
        user: &User,
        name: &str,
        terms: Terms,
        days: u32,
    ) -> Result<String> {
        if !(1..=MOST_DAYS).contains(&days) {
            return Err(Violation::TokenDays { most: MOST_DAYS }.into());
        }
        let (name, seconds) = (checked_name(name)?, i64::from(days) * DAY);
        let (db, now) = (self.lock_users().await?, self.clock.now());
        let id = NewGrant { user, name: &name, client: None, terms, seconds }.insert(&db, now).await?;
        let token = issue(&db, &id, ACCESS, now + seconds).await?;
        db.commit().await.map(|()| token)
    }

    /// Whose access token this is, and under which grant, if it is good for the resource `audience`.
    pub async fn bearer(&self, token: &str, audience: &str) -> Result<Option<(User, Grant)>> {
        let (now, today) = (self.clock.now(), self.today());
        let query = User::select().then(sql!(",")).then(sql!(Grant::COLUMNS)).then(sql!(
            "FROM tokens t JOIN grants g ON g.id = t.grant_id JOIN users u ON u.id = g.user_id
             WHERE t.digest = ? AND t.kind = ? AND t.expires_at > ? AND (g.client_id IS NULL OR g.audience = ?)",
            secrets::digest(token), ACCESS, now, audience,
        ));
        let Some(row) = self.begin_read().await?.rows(query).await?.pop() else { return Ok(None) };
        let (user, grant) = (User::from_row(&row)?, Grant::read(&row, now)?);
        if grant.used_on != Some(today) {
            self.change_users(sql!("UPDATE grants SET used_on = ? WHERE id = ?", today, grant.id)).await?;
        }
        Ok(Some((user, grant)))
    }

    pub async fn grants(&self, user: &User) -> Result<Vec<Grant>> {
        let now = self.clock.now();
        let query = sql!("SELECT").then(sql!(Grant::COLUMNS)).then(sql!(
            "FROM grants g WHERE user_id = ? AND expires_at > ? ORDER BY name, id",
            user.id,
            now
        ));
        self.begin_read().await?.rows(query).await?.iter().map(|row| Grant::read(row, now)).collect()
    }

    /// Ends one of the user's grants, with all its tokens.
    pub async fn revoke(&self, user: &User, id: &str) -> Result<()> {
        match self.change_users(sql!("DELETE FROM grants WHERE user_id = ? AND id = ?", user.id, id)).await? {
            0 => Err(Error::not_found("connection", id)),
            _ => Ok(()),
        }
    }
}
