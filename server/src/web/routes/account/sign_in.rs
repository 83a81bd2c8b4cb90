//! Signing in and out.

use axum::{
    Form,
    extract::{Query, State},
    http::{HeaderMap, StatusCode, header, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use leptos::prelude::*;
use lienzo_app::{controls::Field, cookies};
use lienzo_ledger::identity::{Attempt, Denied};
use lienzo_shared::{Lang, messages, text::Tone};
use serde::Deserialize;

use crate::{
    Lienzo,
    web::{
        auth::{admission, session},
        plain_page,
        plain_page::notice,
        refusal::Refused,
        request::{peer, reader::Reader},
    },
};

pub(crate) const PATH: &str = admission::SIGN_IN;

messages! {
    title: "Iniciar sesión", "Sign in";
    user_name: "Usuario", "User name";
    password: "Contraseña", "Password";
    enter: "Entrar", "Sign in";
    forgotten: "¿Olvidaste tu contraseña? Quien administra este Lienzo puede restablecerla.",
        "Forgot your password? Whoever runs this Lienzo can reset it.";
}

#[derive(Deserialize)]
pub(crate) struct Onward {
    next: Option<String>,
}

impl Onward {
    /// Only ever a page of ours. Browsers read `//host` and `/\host` as other sites, and skip tabs.
    fn path(&self) -> &str {
        let is_ours = |next: &&str| {
            next.starts_with('/')
                && !next.starts_with("//")
                && next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\')
        };
        self.next.as_deref().filter(is_ours).unwrap_or("/")
    }
}

#[derive(Deserialize)]
pub(crate) struct Credentials {
    name: String,
    password: String,
}

pub(crate) async fn show(reader: Reader) -> Response {
    let mark = format!("{}=; Path=/; SameSite=Lax", cookies::LATEST_PAGE);
    ([(header::SET_COOKIE, mark)], form(reader, String::new(), None)).into_response()
}

pub(crate) async fn submit(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    request: Parts,
    Query(onward): Query<Onward>,
    Form(Credentials { name, password }): Form<Credentials>,
) -> Response {
    let attempt = Attempt { name: &name, password: &password, address: &peer::address(&lienzo, &request) };
    let refused = match lienzo.ledger.sign_in(attempt).await {
        Ok(Ok(token)) => return session::start(&lienzo, &token, Redirect::to(onward.path())),
        Ok(Err(why)) => {
            // Not the name, which may be a password in the wrong box.
            tracing::warn!(address = attempt.address, ?why, "a sign-in was refused");
            denied(reader, why)
        }
        Err(error) => reader.failed(error),
    };
    refused.on(form(reader, name, Some(refused.reason().to_owned())))
}

pub(crate) async fn sign_out(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    headers: HeaderMap,
) -> Result<Response, Refused> {
    if let Some(token) = session::token(&lienzo, &headers) {
        lienzo.ledger.sign_out(&token).await.map_err(|error| reader.failed(error))?;
    }
    Ok(session::end(&lienzo, Redirect::to(PATH)))
}

pub(super) fn denied(reader: Reader, why: Denied) -> Refused {
    let reason = why.message(reader.lang);
    match why {
        Denied::Wrong => reader.refuse(StatusCode::UNAUTHORIZED, reason),
        Denied::TooMany { wait_seconds } => {
            reader.refuse(StatusCode::TOO_MANY_REQUESTS, reason).retry_after(wait_seconds.unsigned_abs())
        }
    }
}

pub(super) fn name_field(lang: Lang, name: String) -> impl IntoView {
    let is_empty = name.is_empty();
    view! {
        <Field label=user_name(lang)>
            <input
                name="name"
                value=name
                required
                autofocus=is_empty
                autocomplete="username"
                autocapitalize="none"
                spellcheck="false"
            />
        </Field>
    }
}

/// With no `action`, the form is sent to this same address, which holds where to go next.
fn form(reader: Reader, name: String, trouble: Option<String>) -> Response {
    let (lang, has_name) = (reader.lang, !name.is_empty());
    let content = view! {
        {trouble.map(|reason| notice(Tone::Trouble, reason))}
        <form class="form" method="post">
            {name_field(lang, name)}
            <Field label=password(lang)>
                <input type="password" name="password" required autofocus=has_name autocomplete="current-password" />
            </Field>
            <button class="button primary">{enter(lang)}</button>
        </form>
        <small>{forgotten(lang)}</small>
    };
    plain_page::panel(reader, title(lang), content)
}
