//! Signing in, joining and linking through the identity provider.

use axum::{
    extract::{Query, State},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Redirect, Response},
};
use lienzo_ledger::identity::Entry;

use super::{
    security, sign_in,
    sign_in::{Onward, go_on},
};
pub(crate) use crate::web::auth::provider_trip::CALLBACK;
use crate::{
    Lienzo,
    web::{
        auth::{
            provider_trip::{Answer, Errand, Trip},
            session,
        },
        refusal::Refused,
        request::reader::Reader,
    },
};

pub(crate) const PATH: &str = sign_in::OUTSIDE_PATH;

pub(crate) async fn sign_in(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    headers: HeaderMap,
    Query(onward): Query<Onward>,
) -> Result<Response, Refused> {
    Trip { lienzo: &lienzo, reader, headers: &headers }
        .set_out(Errand::SignIn { next: onward.path().into() })
        .await
}

pub(crate) async fn callback(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    headers: HeaderMap,
    Query(answer): Query<Answer>,
) -> Response {
    let trip = Trip { lienzo: &lienzo, reader, headers: &headers };
    let outcome = run_errand(&trip, answer).await;
    (trip.forget(), outcome).into_response()
}

async fn run_errand(trip: &Trip<'_>, answer: Answer) -> Result<Response, Refused> {
    let (&Trip { lienzo, reader, headers }, (identity, errand)) = (trip, trip.come_back(answer).await?);
    let (ledger, failed) = (&lienzo.ledger, |error| reader.failed(error));
    match errand {
        Errand::SignIn { next } => {
            let entry = ledger.sign_in_from_outside(&identity).await.map_err(failed)?;
            Ok(go_on(lienzo, reader, entry, &Onward { next: Some(next) }))
        }
        Errand::Join { code, name } => {
            let token = ledger.join_from_outside(&code, &name, &identity).await.map_err(failed)?;
            Ok(go_on(lienzo, reader, Entry::Whole(token), &Onward { next: None }))
        }
        Errand::Link { user_id } => {
            let token = session::token(lienzo, headers).unwrap_or_default();
            let is_recent = ledger.is_recent_sign_in(&token).await.map_err(failed)?;
            let user = ledger
                .signed_in(&token)
                .await
                .map_err(failed)?
                .filter(|user| is_recent && user.id == user_id);
            let user =
                user.ok_or_else(|| reader.refuse(StatusCode::FORBIDDEN, super::not_recent(reader.lang)))?;
            ledger.link_identity(&user, &identity).await.map_err(failed)?;
            Ok(Redirect::to(security::PATH).into_response())
        }
    }
}
