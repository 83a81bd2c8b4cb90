//! The cookie that holds a sign-in.

use axum::{
    http::HeaderMap,
    response::{IntoResponse, Response},
};
use axum_extra::extract::{
    CookieJar,
    cookie::{Cookie, SameSite},
};
use lienzo_app::cookies;
use lienzo_ledger::identity::SIGN_IN_SECONDS;
use time::Duration;

use crate::{Lienzo, web::request::headers::cookie};

/// Over HTTPS, the prefix keeps a sibling domain from setting it.
fn name(lienzo: &Lienzo) -> &'static str {
    if lienzo.settings.is_https() { "__Host-lienzo_session" } else { "lienzo_session" }
}

pub(crate) fn token(lienzo: &Lienzo, headers: &HeaderMap) -> Option<String> {
    cookie(headers, name(lienzo))
}

pub(crate) fn start(lienzo: &Lienzo, token: &str, response: impl IntoResponse) -> Response {
    (holding(lienzo, token, Duration::seconds(SIGN_IN_SECONDS)), response).into_response()
}

/// The choice of books goes too, so that whoever signs in next starts on their own.
pub(crate) fn end(lienzo: &Lienzo, response: impl IntoResponse) -> Response {
    let profile = Cookie::build(cookies::PROFILE).path("/").max_age(Duration::ZERO);
    (holding(lienzo, "", Duration::ZERO).add(profile), response).into_response()
}

/// `Lax`, since a connector sends the person here by a link from another site.
fn holding(lienzo: &Lienzo, token: &str, lasts: Duration) -> CookieJar {
    let cookie = Cookie::build((name(lienzo), token.to_owned())).path("/").max_age(lasts);
    CookieJar::new().add(cookie.http_only(true).same_site(SameSite::Lax).secure(lienzo.settings.is_https()))
}
