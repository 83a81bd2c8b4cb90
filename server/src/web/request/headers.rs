//! Reading a request's headers.

use std::str::FromStr;

use axum::http::{HeaderMap, header};
use axum_extra::extract::CookieJar;
use lienzo_shared::Lang;

/// `None` for one that is missing or is not a `T`.
pub(crate) fn cookie<T: FromStr>(headers: &HeaderMap, name: &str) -> Option<T> {
    CookieJar::from_headers(headers).get(name)?.value().parse().ok()
}

pub(crate) fn browser_lang(headers: &HeaderMap) -> Option<Lang> {
    Lang::from_accept_language(headers.get(header::ACCEPT_LANGUAGE)?.to_str().ok()?)
}

/// The credentials in an `Authorization` header of this scheme.
pub(crate) fn authorization<'a>(headers: &'a HeaderMap, scheme: &str) -> Option<&'a str> {
    let (given, credentials) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    given.eq_ignore_ascii_case(scheme).then(|| credentials.trim())
}
