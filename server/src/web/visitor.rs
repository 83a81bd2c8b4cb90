//! Who a request is from, and what they have chosen.

use std::str::FromStr;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, StatusCode, header, request::Parts},
};
use lienzo_app::cookies;
use lienzo_shared::{Lang, books::ProfileId};

use crate::{Lienzo, Visit};

/// Every browser shares one conversation in each profile.
const CONVERSATION: &str = "web";

pub(super) fn cookie<T: FromStr>(headers: &HeaderMap, name: &str) -> Option<T> {
    let pairs = headers
        .get_all(header::COOKIE)
        .into_iter()
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    pairs
        .filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
        .find(|(key, _)| *key == name)?
        .1
        .parse()
        .ok()
}

impl FromRequestParts<Lienzo> for Visit {
    type Rejection = (StatusCode, String);

    async fn from_request_parts(request: &mut Parts, lienzo: &Lienzo) -> Result<Self, Self::Rejection> {
        let headers = &request.headers;
        let profile = cookie(headers, cookies::PROFILE)
            .map(ProfileId)
            .map(|chosen| if chosen.is_demo() { chosen } else { lienzo.settings.own_profile() });
        let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let (lang, browser_lang) =
            (cookie(headers, cookies::LANG), accepted.and_then(Lang::from_accept_language));
        let visit = lienzo.visit(CONVERSATION, profile, lang, browser_lang).await;
        visit.map_err(|error| {
            (StatusCode::SERVICE_UNAVAILABLE, error.for_person(lang.or(browser_lang).unwrap_or_default()))
        })
    }
}
