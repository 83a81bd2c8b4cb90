//! Registering a client (RFC 7591), and knowing it again.

use axum::{
    Json,
    extract::{State, rejection::JsonRejection},
    http::{HeaderMap, StatusCode},
};
use base64::prelude::{BASE64_STANDARD, Engine};
use lienzo_ledger::identity::Client;
use lienzo_shared::{domain::untrusted::printable, limits};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Fault, GRANT_TYPES, redirects};
use crate::{Lienzo, web::request::headers::authorization};

const NO_SECRET: &str = "none";
const BASIC: &str = "client_secret_basic";
pub(super) const METHODS: [&str; 3] = [NO_SECRET, BASIC, "client_secret_post"];
const MOST_REDIRECTS: usize = 10;

/// What else a client says of itself, such as a logo, is never fetched or shown.
#[derive(Deserialize)]
pub(crate) struct Metadata {
    redirect_uris: Vec<String>,
    client_name: Option<String>,
    token_endpoint_auth_method: Option<String>,
}

pub(crate) async fn register(
    State(lienzo): State<Lienzo>,
    metadata: Result<Json<Metadata>, JsonRejection>,
) -> Result<(StatusCode, Json<Value>), Fault> {
    let Json(Metadata { redirect_uris, client_name, token_endpoint_auth_method }) =
        metadata.map_err(|rejection| Fault::new("invalid_client_metadata", rejection.body_text()))?;
    if !(1..=MOST_REDIRECTS).contains(&redirect_uris.len())
        || !redirect_uris.iter().all(|uri| redirects::is_sound(uri))
    {
        let rule = "each https, http on loopback or an app's own scheme, with no fragment and no user";
        return Err(Fault::new(
            "invalid_redirect_uri",
            format!("give 1 to {MOST_REDIRECTS} redirect_uris, {rule}"),
        ));
    }
    let method = token_endpoint_auth_method.as_deref().unwrap_or(BASIC);
    if !METHODS.contains(&method) {
        let rule = format!("token_endpoint_auth_method must be one of: {}", METHODS.join(", "));
        return Err(Fault::new("invalid_client_metadata", rule));
    }
    let name = client_name.map(|name| printable(&name)).filter(|name| !name.is_empty());
    let name = name.as_deref().unwrap_or("MCP").chars().take(limits::NAME_CHARS).collect();
    let (client, secret) = lienzo.ledger.register_client(name, redirect_uris, method != NO_SECRET).await?;
    let mut registered = json!({
        "client_id": client.id,
        "client_name": client.name,
        "redirect_uris": client.redirect_uris,
        "token_endpoint_auth_method": method,
        "grant_types": GRANT_TYPES,
        "response_types": ["code"],
    });
    if let Some(secret) = secret {
        registered["client_secret"] = secret.into();
        registered["client_secret_expires_at"] = 0.into();
    }
    Ok((StatusCode::CREATED, Json(registered)))
}

/// How a client names itself in a form, unless it does so in a header.
#[derive(Deserialize)]
pub(super) struct Claim {
    client_id: Option<String>,
    client_secret: Option<String>,
}

impl Claim {
    pub async fn client(self, lienzo: &Lienzo, headers: &HeaderMap) -> Result<Client, Fault> {
        // Our ids and secrets hold nothing that form encoding would change.
        let basic = authorization(headers, "basic").and_then(|encoded| {
            let pair = String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?;
            pair.split_once(':').map(|(id, secret)| (Some(id.to_owned()), Some(secret.to_owned())))
        });
        let (id, secret) = basic.unwrap_or((self.client_id, self.client_secret));
        let client = lienzo.ledger.client(&id.unwrap_or_default()).await?;
        client.filter(|client| client.is_proved_by(secret.as_deref())).ok_or_else(|| Fault {
            status: StatusCode::UNAUTHORIZED,
            ..Fault::new("invalid_client", "the client is unknown or its secret is wrong; register again")
        })
    }
}
