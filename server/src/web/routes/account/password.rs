//! Changing one's password, and ending one's sign-ins.

use axum::{
    Form,
    http::{StatusCode, request::Parts},
    response::{Redirect, Response},
};
use leptos::prelude::*;
use lienzo_app::controls::Field;
use lienzo_ledger::identity::{Attempt, Denied, PASSWORD_CHARS};
use lienzo_shared::{Lang, messages};
use serde::Deserialize;

use super::{Member, Outcome, Sending, sign_in};
use crate::web::{
    auth::session,
    refusal::Refused,
    request::{peer, reader::Reader},
};

pub(crate) const PATH: &str = "/account/password";

messages! {
    change: "Cambiar la contraseña", "Change the password";
    current: "Contraseña actual", "Current password";
    new: "Contraseña nueva", "New password";
    again: "Repítela", "Repeat it";
    hint(fewest): "Al menos {fewest} caracteres. Una frase de varias palabras sirve.",
        "At least {fewest} characters. A phrase of a few words will do.";
    pub(crate) differ: "Las dos contraseñas no coinciden.", "The two passwords differ.";
    not_current: "La contraseña actual no es correcta.", "The current password is wrong.";
    changed: "Cambiaste tu contraseña y se cerraron tus otras sesiones. Tus conexiones siguen activas.",
        "Your password is changed, and your other sign-ins have ended. Your connections still work.";
    sign_ins: "Sesiones", "Sign-ins";
    about_sign_ins: "Si perdiste un dispositivo o dejaste tu sesión abierta en otro, ciérralas todas.",
        "If you have lost a device, or stayed signed in on someone else's, end them all.";
    everywhere: "Cerrar sesión en todas partes", "Sign out everywhere";
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Action {
    Change {
        current: String,
        password: String,
        again: String,
        #[serde(flatten)]
        sending: Sending,
    },
    SignOutEverywhere,
}

pub(crate) async fn show(member: Member) -> Response {
    page(&member, None)
}

pub(crate) async fn submit(
    member: Member,
    request: Parts,
    Form(action): Form<Action>,
) -> Result<Response, Refused> {
    let Member { lienzo, user, reader, .. } = &member;
    let Action::Change { current, password, again, sending } = action else {
        member.stored(lienzo.ledger.sign_out_everywhere(user)).await?;
        return Ok(session::end(lienzo, Redirect::to(sign_in::PATH)));
    };
    let attempt = Attempt { name: &user.name, password: &current, address: &peer::address(lienzo, &request) };
    let change = async {
        member.once(&sending).await?;
        typed_twice(*reader, &password, &again)?;
        member.stored(lienzo.ledger.change_own_password(attempt, &password)).await?.map_err(|why| match why {
            Denied::Wrong => reader.refuse(StatusCode::FORBIDDEN, not_current(reader.lang)),
            why => sign_in::denied(*reader, why),
        })
    };
    Ok(match change.await {
        Ok(token) => session::start(lienzo, &token, page(&member, Some(Ok(changed(reader.lang).into_any())))),
        Err(refused) => page(&member, Some(Err(refused))),
    })
}

pub(super) fn typed_twice(reader: Reader, password: &str, again: &str) -> Result<(), Refused> {
    if password == again { Ok(()) } else { Err(reader.refuse(StatusCode::BAD_REQUEST, differ(reader.lang))) }
}

pub(super) fn new_fields(lang: Lang) -> impl IntoView {
    let fewest = *PASSWORD_CHARS.start();
    view! {
        <Field label=new(lang) hint=hint(lang, fewest)>
            <input type="password" name="password" required minlength=fewest autocomplete="new-password" />
        </Field>
        <Field label=again(lang)>
            <input type="password" name="again" required autocomplete="new-password" />
        </Field>
    }
}

fn page(member: &Member, outcome: Option<Outcome>) -> Response {
    let lang = member.reader.lang;
    let content = view! {
        <form class="panel form" method="post">
            <h2>{change(lang)}</h2>
            // Tells a password manager whose password this is.
            <input hidden autocomplete="username" value=member.user.name.clone() />
            <Field label=current(lang)>
                <input type="password" name="current" required autocomplete="current-password" />
            </Field>
            {new_fields(lang)}
            {Sending::field()}
            <button class="button primary" name="action" value="change">{change(lang)}</button>
        </form>
        <form class="panel form" method="post">
            <h2>{sign_ins(lang)}</h2>
            <p>{about_sign_ins(lang)}</p>
            <button class="button" name="action" value="sign_out_everywhere">{everywhere(lang)}</button>
        </form>
    };
    member.page(PATH, outcome, content)
}
