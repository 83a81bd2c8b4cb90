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

const COOKIE: &str = "lienzo_session";

/// Over HTTPS, the prefix keeps a sibling domain from setting it.
pub(super) fn private_name(lienzo: &Lienzo, name: &str) -> String {
    format!("{}{name}", if lienzo.settings.is_https() { "__Host-" } else { "" })
}

pub(crate) fn token(lienzo: &Lienzo, headers: &HeaderMap) -> Option<String> {
    cookie(headers, &private_name(lienzo, COOKIE))
}

pub(crate) fn start(lienzo: &Lienzo, token: &str, response: impl IntoResponse) -> Response {
    (private_cookie(lienzo, COOKIE, token, Duration::seconds(SIGN_IN_SECONDS)), response).into_response()
}

/// The choice of books goes too, so that whoever signs in next starts on their own.
pub(crate) fn end(lienzo: &Lienzo, response: impl IntoResponse) -> Response {
    let profile = Cookie::build(cookies::PROFILE).path("/").max_age(Duration::ZERO);
    (private_cookie(lienzo, COOKIE, "", Duration::ZERO).add(profile), response).into_response()
}

/// `Lax`, since a connector sends the person here by a link from another site.
pub(super) fn private_cookie(lienzo: &Lienzo, name: &str, value: &str, lasts: Duration) -> CookieJar {
    let cookie = Cookie::build((private_name(lienzo, name), value.to_owned())).path("/").max_age(lasts);
    CookieJar::new().add(cookie.http_only(true).same_site(SameSite::Lax).secure(lienzo.settings.is_https()))
}
