//! Trading a code or a refresh token for tokens, and handing them back (RFC 7009).

use std::ops::RangeInclusive;

use axum::{
    Form, Json,
    extract::{State, rejection::FormRejection},
    http::HeaderMap,
};
use lienzo_ledger::identity::Redeeming;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Fault, GRANT_TYPES, READ, WRITE, check_resource, clients::Claim};
use crate::{Lienzo, web::request::peer::mcp_url};

const VERIFIER_BYTES: RangeInclusive<usize> = 43..=128;

#[derive(Deserialize)]
pub(crate) struct Trade {
    grant_type: String,
    code: Option<String>,
    code_verifier: Option<String>,
    redirect_uri: Option<String>,
    refresh_token: Option<String>,
    resource: Option<String>,
    #[serde(flatten)]
    claim: Claim,
}

#[derive(Deserialize)]
pub(crate) struct Revocation {
    token: String,
    #[serde(flatten)]
    claim: Claim,
}

impl From<FormRejection> for Fault {
    fn from(rejection: FormRejection) -> Self {
        Self::new("invalid_request", rejection.body_text())
    }
}

fn required<'a>(value: Option<&'a str>, what: &str) -> Result<&'a str, Fault> {
    value.ok_or_else(|| Fault::new("invalid_request", format!("{what} is required")))
}

pub(crate) async fn issue(
    State(lienzo): State<Lienzo>,
    headers: HeaderMap,
    trade: Result<Form<Trade>, FormRejection>,
) -> Result<Json<Value>, Fault> {
    let Form(trade) = trade?;
    let client = trade.claim.client(&lienzo, &headers).await?;
    let audience = mcp_url(&lienzo, &headers);
    check_resource(trade.resource.as_deref(), &audience)?;
    let verifier = trade.code_verifier.as_deref().filter(|verifier| VERIFIER_BYTES.contains(&verifier.len()));
    let what = match trade.grant_type.as_str() {
        "authorization_code" => Redeeming::Code {
            code: required(trade.code.as_deref(), "code")?,
            verifier: required(verifier, "a code_verifier of 43 to 128 characters")?,
            redirect_uri: trade.redirect_uri.as_deref(),
        },
        "refresh_token" => Redeeming::Refresh(required(trade.refresh_token.as_deref(), "refresh_token")?),
        _ => {
            return Err(Fault::new(
                "unsupported_grant_type",
                format!("use one of: {}", GRANT_TYPES.join(", ")),
            ));
        }
    };
    let tokens = lienzo.ledger.redeem(&client, what, &audience).await?.ok_or_else(|| {
        Fault::new(
            "invalid_grant",
            "the code or token is unknown, used, expired or revoked, or does not match this request",
        )
    })?;
    Ok(Json(json!({
        "access_token": tokens.access,
        "token_type": "Bearer",
        "expires_in": tokens.access_seconds,
        "refresh_token": tokens.refresh,
        "scope": if tokens.may_write { format!("{READ} {WRITE}") } else { READ.into() },
    })))
}

pub(crate) async fn revoke(
    State(lienzo): State<Lienzo>,
    headers: HeaderMap,
    revocation: Result<Form<Revocation>, FormRejection>,
) -> Result<(), Fault> {
    let Form(Revocation { token, claim }) = revocation?;
    Ok(lienzo.ledger.revoke_token(&claim.client(&lienzo, &headers).await?, &token).await?)
}
