//! Who is let in. Once there is a user, everyone signs in; until then, only this machine is answered.

use axum::{
    extract::{Request, State},
    http::{StatusCode, request::Parts},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use lienzo_ledger::identity::User;
use lienzo_shared::messages;

use super::session;
use crate::{
    Lienzo,
    web::{
        refusal::Refused,
        request::{peer, reader::Reader},
    },
};

pub(crate) const SIGN_IN: &str = "/signin";

messages! {
    signed_out: "Tu sesión terminó o no has entrado. Recarga la página para iniciar sesión.",
        "You are not signed in, or no longer. Reload the page to sign in.";
    local_only: "Lienzo aún no tiene usuarios, así que solo responde en su propia máquina. Crea el primero con: lienzo user add NOMBRE",
        "Lienzo has no users yet, so it answers only on its own machine. Make the first with: lienzo user add NAME";
    pub(crate) no_users: "Lienzo no tiene usuarios, así que no hace falta iniciar sesión. Crea el primero con: lienzo user add NOMBRE",
        "Lienzo has no users, so there is no sign-in. Make the first with: lienzo user add NAME";
    too_fast(seconds): "Demasiadas solicitudes. Espera {seconds} s e inténtalo de nuevo.",
        "Too many requests. Wait {seconds} s and try again.";
}

/// Left in a request by [`people`]. It holds no user only where Lienzo has none.
#[derive(Clone)]
pub(crate) struct Admitted(pub Option<User>);

/// Stands before all that a browser does with the books.
pub(crate) async fn people(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    request: Request,
    next: Next,
) -> Result<Response, Refused> {
    let (mut head, body) = request.into_parts();
    let user = match session::token(&lienzo, &head.headers) {
        Some(token) => lienzo.ledger.signed_in(&token).await.map_err(|error| reader.failed(error))?,
        None => None,
    };
    if !admits(&lienzo, &head, user.as_ref()).await? {
        return match head.uri.path_and_query().filter(|_| reader.wants_page()) {
            Some(here) => Ok(Redirect::to(&then_to(here.as_str())).into_response()),
            None => Err(reader.refuse(StatusCode::UNAUTHORIZED, signed_out(reader.lang))),
        };
    }
    head.extensions.insert(Admitted(user));
    Ok(next.run(Request::from_parts(head, body)).await)
}

/// Stands before the ways of getting in, which anyone may try.
pub(crate) async fn strangers(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    request: Request,
    next: Next,
) -> Result<Response, Refused> {
    let (head, body) = request.into_parts();
    if admits(&lienzo, &head, None).await? {
        return Err(reader.refuse(StatusCode::NOT_FOUND, no_users(reader.lang)));
    }
    Ok(next.run(Request::from_parts(head, body)).await)
}

/// Whether a request from this user, or from nobody known, may reach any books. It counts towards their rate.
pub(crate) async fn admits(lienzo: &Lienzo, request: &Parts, user: Option<&User>) -> Result<bool, Refused> {
    let reader = Reader::of(lienzo, request);
    // Asked each time, since another process may add the first user, or restore a backup that has none.
    if user.is_none() && !lienzo.ledger.has_users().await.map_err(|error| reader.failed(error))? {
        return match peer::is_local(lienzo, request) {
            true => Ok(true),
            false => Err(reader.refuse(StatusCode::FORBIDDEN, local_only(reader.lang))),
        };
    }
    let who = user.map_or_else(|| peer::address(lienzo, request), |user| user.id.clone());
    lienzo.rate.count(&who).map_err(|seconds| {
        reader.refuse(StatusCode::TOO_MANY_REQUESTS, too_fast(reader.lang, seconds)).retry_after(seconds)
    })?;
    Ok(user.is_some())
}

/// The address of the sign-in page that leads on to `next`.
fn then_to(next: &str) -> String {
    match next {
        "/" => SIGN_IN.into(),
        _ => format!(
            "{SIGN_IN}?next={}",
            url::form_urlencoded::byte_serialize(next.as_bytes()).collect::<String>()
        ),
    }
}
