//! Who a request is from, and what they have chosen.

use std::str::FromStr;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, StatusCode, header, request::Parts},
};
use lienzo_app::cookies;
use lienzo_shared::{Lang, books::ProfileId};

use super::{
    gate::Admitted,
    reader::{Reader, Refused},
};
use crate::{Lienzo, Visit};

/// All of one person's browsers share one conversation in each profile.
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

pub(super) fn browser_lang(headers: &HeaderMap) -> Option<Lang> {
    Lang::from_accept_language(headers.get(header::ACCEPT_LANGUAGE)?.to_str().ok()?)
}

/// The credentials in an `Authorization` header of this scheme.
pub(super) fn authorization<'a>(headers: &'a HeaderMap, scheme: &str) -> Option<&'a str> {
    let (given, credentials) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    given.eq_ignore_ascii_case(scheme).then(|| credentials.trim())
}

impl FromRequestParts<Lienzo> for Visit {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, lienzo: &Lienzo) -> Result<Self, Refused> {
        let (reader, headers) = (Reader::of(lienzo, request), &request.headers);
        let Some(Admitted(user)) = request.extensions.get().cloned() else {
            return Err(reader.refuse(StatusCode::UNAUTHORIZED, "this route is not behind the gate"));
        };
        let (profile, lang) =
            (cookie(headers, cookies::PROFILE).map(ProfileId), cookie(headers, cookies::LANG));
        let visit = lienzo.visit(user, CONVERSATION, profile, lang, browser_lang(headers)).await;
        visit.map_err(|error| reader.refuse(StatusCode::SERVICE_UNAVAILABLE, error.for_person(reader.lang)))
    }
}
