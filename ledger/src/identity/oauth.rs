//! What OAuth keeps: clients, and the codes and refresh tokens that each work once.

use super::{
    DAY, HOUR, MINUTE, Terms, User,
    grants::{ACCESS, NewGrant, issue},
};
use crate::{
    Ledger, Result,
    db::{from_row, sql},
    secrets,
};

const CODE: &str = "code";
const REFRESH: &str = "refresh";
const CODE_SECONDS: i64 = 5 * MINUTE;
const ACCESS_SECONDS: i64 = HOUR;
const REFRESH_SECONDS: i64 = 30 * DAY;
/// A client with two requests under way may refresh in each, and one whose reply was lost tries again.
const GRACE_SECONDS: i64 = 2 * MINUTE;
/// Anyone may register, so of the clients that nobody has let in only the newest are kept.
const MOST_UNAPPROVED: i64 = 1_000;

#[derive(Debug, Clone)]
pub struct Client {
    pub id: String,
    /// What it calls itself.
    pub name: String,
    pub redirect_uris: Vec<String>,
    secret_digest: Option<String>,
}

impl Client {
    /// Whether this is its secret. One that registered with none needs none.
    pub fn is_proved_by(&self, secret: Option<&str>) -> bool {
        self.secret_digest.is_none() || self.secret_digest == secret.map(secrets::digest)
    }
}

/// What a client asked for, and a user has agreed to.
pub struct CodeRequest<'a> {
    pub client: &'a Client,
    pub redirect_uri: &'a str,
    /// PKCE's `S256` challenge.
    pub challenge: &'a str,
    /// The resource that the tokens will be good for.
    pub audience: &'a str,
    pub terms: Terms,
}

/// What a client hands in for new tokens.
#[derive(Clone, Copy)]
pub enum Redeeming<'a> {
    Code { code: &'a str, verifier: &'a str, redirect_uri: Option<&'a str> },
    Refresh(&'a str),
}

pub struct Tokens {
    pub access: String,
    pub refresh: String,
    pub access_seconds: i64,
    pub may_write: bool,
}

/// A code or a refresh token, as it is stored.
struct Redeemable {
    grant_id: String,
    may_write: bool,
    /// When, in Unix seconds; 1 once it has no grace left; 0 if it is not.
    spent: i64,
    redirect_uri: Option<String>,
    challenge: Option<String>,
}

from_row!(Client { id, name, redirect_uris, secret_digest });
from_row!(Redeemable { grant_id = "id", may_write, spent, redirect_uri, challenge });

impl Ledger {
    /// Gives the client, and its secret if it wants one.
    pub async fn register_client(
        &self,
        name: String,
        redirect_uris: Vec<String>,
        with_secret: bool,
    ) -> Result<(Client, Option<String>)> {
        let secret = with_secret.then(|| secrets::token("lienzo_secret")).transpose()?;
        let secret_digest = secret.as_deref().map(secrets::digest);
        let client = Client { id: secrets::token("client")?, name, redirect_uris, secret_digest };
        let db = self.lock_users().await?;
        db.run(sql!(
            "DELETE FROM clients WHERE approved = 0
             AND id NOT IN (SELECT id FROM clients WHERE approved = 0 ORDER BY created_at DESC LIMIT ?)",
            MOST_UNAPPROVED - 1
        ))
        .await?;
        db.run(sql!(
            "INSERT INTO clients (id, name, redirect_uris, secret_digest, created_at) VALUES (?, ?, ?, ?, ?)",
            client.id,
            client.name,
            serde_json::to_string(&client.redirect_uris)?,
            client.secret_digest,
            self.clock.now(),
        ))
        .await?;
        db.commit().await.map(|()| (client, secret))
    }

    pub async fn client(&self, id: &str) -> Result<Option<Client>> {
        let query = sql!("SELECT id, name, redirect_uris, secret_digest FROM clients WHERE id = ?", id);
        self.begin_read().await?.first(query).await
    }

    /// Gives the authorisation code of a new grant, which lapses with it unless it is redeemed.
    pub async fn issue_code(&self, user: &User, request: CodeRequest<'_>) -> Result<String> {
        let CodeRequest { client, redirect_uri, challenge, audience, terms } = request;
        let (db, now) = (self.lock_users().await?, self.clock.now());
        let grant = NewGrant {
            user,
            name: &client.name,
            client: Some((&client.id, audience)),
            terms,
            seconds: CODE_SECONDS,
        };
        let id = grant.insert(&db, now).await?;
        let code = issue(&db, &id, CODE, now + CODE_SECONDS).await?;
        db.run(sql!(
            "UPDATE tokens SET redirect_uri = ?, challenge = ? WHERE grant_id = ?",
            redirect_uri,
            challenge,
            id
        ))
        .await?;
        db.run(sql!("UPDATE clients SET approved = 1 WHERE id = ?", client.id)).await?;
        db.commit().await.map(|()| code)
    }

    /// Spends a code or a refresh token on new tokens; `None` if it is no good. A second use means that two
    /// parties hold it, and nobody can tell which is the thief, so it ends the whole grant. Only the latest refresh token
    /// that was spent may be used again, for a moment.
    pub async fn redeem(
        &self,
        client: &Client,
        what: Redeeming<'_>,
        audience: &str,
    ) -> Result<Option<Tokens>> {
        let (kind, digest) = match what {
            Redeeming::Code { code, .. } => (CODE, secrets::digest(code)),
            Redeeming::Refresh(token) => (REFRESH, secrets::digest(token)),
        };
        let (db, now) = (self.lock_users().await?, self.clock.now());
        let query = sql!(
            "SELECT g.id, g.may_write, t.spent, t.redirect_uri, t.challenge
             FROM tokens t JOIN grants g ON g.id = t.grant_id
             WHERE t.digest = ? AND t.kind = ? AND t.expires_at > ? AND g.client_id = ? AND g.audience = ?",
            digest,
            kind,
            now,
            client.id,
            audience,
        );
        let found = db.first::<Redeemable>(query);
        let Some(Redeemable { grant_id, may_write, spent, .. }) =
            found.await?.filter(|found| found.fits(what))
        else {
            return Ok(None);
        };
        if spent > 0 && (kind == CODE || now - spent > GRACE_SECONDS) {
            tracing::warn!(grant = grant_id, kind, "a token was used twice, so its connection has ended");
            db.run(sql!("DELETE FROM grants WHERE id = ?", grant_id)).await?;
            return db.commit().await.map(|()| None);
        }
        if spent == 0 {
            db.run(sql!("UPDATE tokens SET spent = 1 WHERE grant_id = ? AND spent > 1", grant_id)).await?;
            db.run(sql!("UPDATE tokens SET spent = ? WHERE digest = ?", now, digest)).await?;
        }
        db.run(sql!("DELETE FROM tokens WHERE expires_at <= ?", now)).await?;
        db.run(sql!("UPDATE grants SET expires_at = ? WHERE id = ?", now + REFRESH_SECONDS, grant_id))
            .await?;
        let tokens = Tokens {
            access: issue(&db, &grant_id, ACCESS, now + ACCESS_SECONDS).await?,
            refresh: issue(&db, &grant_id, REFRESH, now + REFRESH_SECONDS).await?,
            access_seconds: ACCESS_SECONDS,
            may_write,
        };
        db.commit().await.map(|()| Some(tokens))
    }

    /// Ends the grant that a token belongs to, if it is this client's.
    pub async fn revoke_token(&self, client: &Client, token: &str) -> Result<()> {
        let delete = sql!(
            "DELETE FROM grants WHERE client_id = ? AND id IN (SELECT grant_id FROM tokens WHERE digest = ?)",
            client.id,
            secrets::digest(token),
        );
        self.change_users(delete).await.map(drop)
    }
}

impl Redeemable {
    fn fits(&self, what: Redeeming<'_>) -> bool {
        let Redeeming::Code { verifier, redirect_uri, .. } = what else { return true };
        // OAuth 2.1 lets a client leave the address out here, as PKCE does its work.
        self.challenge == Some(secrets::digest(verifier))
            && (redirect_uri.is_none() || redirect_uri == self.redirect_uri.as_deref())
    }
}
