//! Makes a request into a [`Visit`]: its user, and the books and language that their browser has chosen.

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
};
use lienzo_app::cookies;
use lienzo_shared::domain::books::ProfileId;

use super::admission::Admitted;
use crate::{
    Lienzo, Visit,
    web::{
        refusal::Refused,
        request::{
            headers::{browser_lang, cookie},
            reader::Reader,
        },
    },
};

/// All of one person's browsers share one conversation in each profile.
const CONVERSATION: &str = "web";

impl FromRequestParts<Lienzo> for Visit {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, lienzo: &Lienzo) -> Result<Self, Refused> {
        let (reader, headers) = (Reader::of(lienzo, request), &request.headers);
        let Some(Admitted(user)) = request.extensions.get().cloned() else {
            return Err(reader.refuse(StatusCode::UNAUTHORIZED, "this route is not behind the sign-in"));
        };
        let (profile, lang) =
            (cookie(headers, cookies::PROFILE).map(ProfileId), cookie(headers, cookies::LANG));
        let visit = lienzo.visit(user, CONVERSATION, profile, lang, browser_lang(headers)).await;
        visit.map_err(|error| reader.refuse(StatusCode::SERVICE_UNAVAILABLE, error.for_person(reader.lang)))
    }
}
