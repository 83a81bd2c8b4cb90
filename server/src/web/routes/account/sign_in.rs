//! Signing in and out.

use axum::{
    Form,
    extract::{Query, State},
    http::{HeaderMap, StatusCode, header, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use leptos::prelude::*;
use lienzo_app::{controls::Field, cookies};
use lienzo_ledger::identity::{Attempt, Denied, Entry};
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
pub(crate) const CODE_PATH: &str = "/signin/code";
pub(super) const OUTSIDE_PATH: &str = "/signin/oidc";

messages! {
    title: "Iniciar sesión", "Sign in";
    user_name: "Usuario", "User name";
    password: "Contraseña", "Password";
    enter: "Entrar", "Sign in";
    enter_with(host): "Entrar con {host}", "Sign in through {host}";
    second_factor: "Escribe tu código", "Enter your code";
    code: "Código", "Code";
    or_recovery: "El de tu app de autenticación, o uno de recuperación.", "The one in your authenticator app, or a recovery code.";
    wrong_code: "Ese código no es correcto, o ya se usó.", "That code is wrong, or has been used.";
    forgotten: "¿Olvidaste tu contraseña? Quien administra este Lienzo puede restablecerla.",
        "Forgot your password? Whoever runs this Lienzo can reset it.";
}

#[derive(Deserialize)]
pub(crate) struct Onward {
    pub(super) next: Option<String>,
}

impl Onward {
    /// Only ever a page of ours. Browsers read `//host` and `/\host` as other sites, and skip tabs.
    pub(super) fn path(&self) -> &str {
        let is_ours = |next: &&str| {
            next.starts_with('/')
                && !next.starts_with("//")
                && next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\')
        };
        self.next.as_deref().filter(is_ours).unwrap_or("/")
    }

    /// The address of a further step, which leads on to the same place.
    fn through(&self, step: &str) -> String {
        format!(
            "{step}?next={}",
            url::form_urlencoded::byte_serialize(self.path().as_bytes()).collect::<String>()
        )
    }
}

#[derive(Deserialize)]
pub(crate) struct Credentials {
    name: String,
    password: String,
}

pub(crate) async fn show(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    Query(onward): Query<Onward>,
) -> Response {
    let mark = format!("{}=; Path=/; SameSite=Lax", cookies::LATEST_PAGE);
    ([(header::SET_COOKIE, mark)], form(&lienzo, reader, &onward, String::new(), None)).into_response()
}

pub(crate) async fn submit(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    request: Parts,
    Query(onward): Query<Onward>,
    Form(Credentials { name, password }): Form<Credentials>,
) -> Response {
    let attempt = Attempt { name: &name, password: &password, address: &peer::address(&lienzo, &request) };
    let refused = match lienzo.ledger.begin_sign_in(attempt).await {
        Ok(Ok(entry)) => return go_on(&lienzo, reader, entry, &onward),
        Ok(Err(why)) => {
            // Not the name, which may be a password in the wrong box.
            tracing::warn!(address = attempt.address, ?why, "a sign-in was refused");
            denied(reader, why)
        }
        Err(error) => reader.failed(error),
    };
    refused.on(form(&lienzo, reader, &onward, name, Some(refused.reason().to_owned())))
}

#[derive(Deserialize)]
pub(crate) struct Code {
    half: String,
    code: String,
}

pub(crate) async fn submit_code(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    Query(onward): Query<Onward>,
    Form(Code { half, code }): Form<Code>,
) -> Result<Response, Refused> {
    let why = match lienzo
        .ledger
        .finish_sign_in(&half, &code, &lienzo.key)
        .await
        .map_err(|error| reader.failed(error))?
    {
        Ok(token) => return Ok(go_on(&lienzo, reader, Entry::Whole(token), &onward)),
        Err(why) => why,
    };
    tracing::warn!(?why, "a second factor was refused");
    let refused = if why == Denied::Wrong {
        reader.refuse(StatusCode::UNAUTHORIZED, wrong_code(reader.lang))
    } else {
        denied(reader, why)
    };
    Ok(refused.on(code_form(reader, &onward, half, Some(refused.reason().to_owned()))))
}

/// Lets the person in, or asks for their code.
pub(super) fn go_on(lienzo: &Lienzo, reader: Reader, entry: Entry, onward: &Onward) -> Response {
    match entry {
        Entry::Whole(token) => session::start(lienzo, &token, Redirect::to(onward.path())),
        Entry::OwesCode(half) => code_form(reader, onward, half, None),
    }
}

fn code_form(reader: Reader, onward: &Onward, half: String, trouble: Option<String>) -> Response {
    let lang = reader.lang;
    let content = view! {
        {trouble.map(|reason| notice(Tone::Trouble, reason))}
        <form class="form" method="post" action=onward.through(CODE_PATH)>
            <input type="hidden" name="half" value=half />
            <Field label=code(lang) hint=or_recovery(lang)>
                <input name="code" required autofocus autocomplete="one-time-code" autocapitalize="none" spellcheck="false" />
            </Field>
            <button class="button primary">{enter(lang)}</button>
        </form>
    };
    plain_page::panel(reader, second_factor(lang), content)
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
fn form(lienzo: &Lienzo, reader: Reader, onward: &Onward, name: String, trouble: Option<String>) -> Response {
    let (lang, has_name) = (reader.lang, !name.is_empty());
    let outside = lienzo.provider.as_ref().map(|provider| {
        let words = enter_with(lang, &provider.host);
        view! { <form class="form" method="post" action=onward.through(OUTSIDE_PATH)><button class="button">{words}</button></form> }
    });
    let content = view! {
        {trouble.map(|reason| notice(Tone::Trouble, reason))}
        <form class="form" method="post">
            {name_field(lang, name)}
            <Field label=password(lang)>
                <input type="password" name="password" required autofocus=has_name autocomplete="current-password" />
            </Field>
            <button class="button primary">{enter(lang)}</button>
        </form>
        {outside}
        <small>{forgotten(lang)}</small>
    };
    plain_page::panel(reader, title(lang), content)
}
