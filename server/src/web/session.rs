//! The cookie that holds a sign-in.

use axum::{
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use lienzo_app::cookies;
use lienzo_ledger::users::SIGN_IN_SECONDS;

use super::visitor::cookie;
use crate::Lienzo;

/// Its name and what it ends with. Over HTTPS, the prefix keeps a sibling domain from setting it.
fn form(lienzo: &Lienzo) -> (&'static str, &'static str) {
    match lienzo.settings.is_https() {
        true => ("__Host-lienzo_session", "; Secure"),
        false => ("lienzo_session", ""),
    }
}

pub(super) fn token(lienzo: &Lienzo, headers: &HeaderMap) -> Option<String> {
    cookie(headers, form(lienzo).0)
}

pub(super) fn start(lienzo: &Lienzo, token: &str, response: impl IntoResponse) -> Response {
    ([(header::SET_COOKIE, line(lienzo, token, SIGN_IN_SECONDS))], response).into_response()
}

/// The choice of books goes too, so that whoever signs in next starts on their own.
pub(super) fn end(lienzo: &Lienzo, response: impl IntoResponse) -> Response {
    let lines = [line(lienzo, "", 0), format!("{}=; Path=/; Max-Age=0", cookies::PROFILE)];
    (AppendHeaders(lines.map(|line| (header::SET_COOKIE, line))), response).into_response()
}

/// `Lax`, since a connector sends the person here by a link from another site.
fn line(lienzo: &Lienzo, token: &str, seconds: i64) -> String {
    let (name, secure) = form(lienzo);
    format!("{name}={token}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}")
}
