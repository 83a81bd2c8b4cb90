//! OAuth 2.1, as MCP hosts expect it. Lienzo is its own authorisation server, and `/mcp` is its one resource.

pub(crate) mod clients;
pub(crate) mod consent;
mod redirects;
pub(crate) mod tokens;

use axum::{
    Json,
    extract::{Request, State},
    http::{HeaderMap, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use crate::{
    Lienzo,
    web::request::peer::{base_url, mcp_url},
};

pub(crate) const SERVER_METADATA: &str = "/.well-known/oauth-authorization-server";
pub(crate) const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource/mcp";
/// Where clients look next, or first if they are older.
pub(crate) const ROOT_RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource";
pub(crate) const AUTHORIZE: &str = "/oauth/authorize";
pub(crate) const REGISTER: &str = "/oauth/register";
pub(crate) const TOKEN: &str = "/oauth/token";
pub(crate) const REVOKE: &str = "/oauth/revoke";

const READ: &str = "read";
const WRITE: &str = "write";
const GRANT_TYPES: [&str; 2] = ["authorization_code", "refresh_token"];

/// A client need not name the resource, since there is only one; but it may name no other.
fn check_resource(named: Option<&str>, ours: &str) -> Result<(), Fault> {
    let normal = |url: &str| url::Url::parse(url.trim_end_matches('/')).ok();
    match named {
        Some(named) if normal(named) != normal(ours) => {
            Err(Fault::new("invalid_target", format!("the only resource here is {ours}")))
        }
        _ => Ok(()),
    }
}

/// The answer to a request for `/mcp` with no good token, which tells a client where to get one.
pub(crate) fn challenge(lienzo: &Lienzo, headers: &HeaderMap) -> Response {
    let (error, fault) = match headers.contains_key(header::AUTHORIZATION) {
        true => ("error=\"invalid_token\", ", "the token is unknown, expired, revoked or for another server"),
        false => ("", "send a bearer token: connect with OAuth, or make one with `lienzo token add`"),
    };
    let metadata = base_url(lienzo, headers) + RESOURCE_METADATA;
    let challenge = format!("Bearer {error}resource_metadata=\"{metadata}\", scope=\"{READ} {WRITE}\"");
    let fault = Fault { status: StatusCode::UNAUTHORIZED, ..Fault::new("invalid_token", fault) };
    ([(header::WWW_AUTHENTICATE, challenge)], fault).into_response()
}

/// RFC 9728.
pub(crate) async fn resource_metadata(State(lienzo): State<Lienzo>, headers: HeaderMap) -> Json<Value> {
    Json(json!({
        "resource": mcp_url(&lienzo, &headers),
        "resource_name": "Lienzo",
        "authorization_servers": [base_url(&lienzo, &headers)],
        "scopes_supported": [READ, WRITE],
        "bearer_methods_supported": ["header"],
    }))
}

/// RFC 8414.
pub(crate) async fn server_metadata(State(lienzo): State<Lienzo>, headers: HeaderMap) -> Json<Value> {
    let base = base_url(&lienzo, &headers);
    Json(json!({
        "issuer": base,
        "authorization_endpoint": format!("{base}{AUTHORIZE}"),
        "token_endpoint": format!("{base}{TOKEN}"),
        "registration_endpoint": format!("{base}{REGISTER}"),
        "revocation_endpoint": format!("{base}{REVOKE}"),
        "scopes_supported": [READ, WRITE],
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": clients::METHODS,
        "revocation_endpoint_auth_methods_supported": clients::METHODS,
        "authorization_response_iss_parameter_supported": true,
    }))
}

/// These read no cookie, so a page on any site gains nothing by calling them, and some clients are pages.
pub(crate) fn is_for_any_origin(path: &str) -> bool {
    [SERVER_METADATA, RESOURCE_METADATA, ROOT_RESOURCE_METADATA, REGISTER, TOKEN, REVOKE].contains(&path)
}

pub(crate) async fn allow_any_origin(request: Request, next: Next) -> Response {
    let response = match *request.method() {
        Method::OPTIONS => StatusCode::NO_CONTENT.into_response(),
        _ => next.run(request).await,
    };
    let allowed = [
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type, mcp-protocol-version"),
    ];
    (allowed, response).into_response()
}

/// An error as OAuth spells it. It is for a program's author, so it is in English.
pub(crate) struct Fault {
    status: StatusCode,
    code: &'static str,
    description: String,
}

impl Fault {
    fn new(code: &'static str, description: impl Into<String>) -> Self {
        Self { status: StatusCode::BAD_REQUEST, code, description: description.into() }
    }
}

impl From<lienzo_ledger::Error> for Fault {
    fn from(error: lienzo_ledger::Error) -> Self {
        let fault = Self::new("temporarily_unavailable", error.for_person(lienzo_shared::Lang::En));
        Self { status: StatusCode::SERVICE_UNAVAILABLE, ..fault }
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let scheme =
            (self.code == "invalid_client").then_some([(header::WWW_AUTHENTICATE, "Basic realm=\"Lienzo\"")]);
        (self.status, scheme, Json(json!({ "error": self.code, "error_description": self.description })))
            .into_response()
    }
}
