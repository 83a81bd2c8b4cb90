//! Accepting an invitation.

use axum::{
    Form,
    extract::{Query, State},
    http::HeaderMap,
    response::{Redirect, Response},
};
use leptos::prelude::*;
use lienzo_ledger::identity::HouseholdRole;
use lienzo_shared::{messages, text::Tone};
use serde::Deserialize;

use super::{password, sign_in::name_field};
use crate::{
    Lienzo,
    web::{
        auth::{
            provider_trip::{Errand, Trip},
            session,
        },
        plain_page,
        plain_page::notice,
        refusal::Refused,
        request::reader::Reader,
    },
};

pub(crate) const PATH: &str = "/join";

messages! {
    title: "Te invitaron a un hogar", "You are invited to a household";
    as_editor: "Podrás ver y cambiar sus finanzas. Elige tu usuario y tu contraseña.",
        "You will be able to see and change its books. Choose your user name and password.";
    as_viewer: "Podrás ver sus finanzas, sin cambiarlas. Elige tu usuario y tu contraseña.",
        "You will be able to see its books, but not change them. Choose your user name and password.";
    join: "Unirme", "Join";
    join_with(host): "Unirme con {host}, sin contraseña", "Join through {host}, with no password";
}

#[derive(Deserialize)]
pub(crate) struct Invited {
    #[serde(default)]
    code: String,
}

#[derive(Deserialize)]
pub(crate) struct Newcomer {
    name: String,
    password: String,
    again: String,
    /// They chose the identity provider in place of a password.
    outside: Option<String>,
}

/// Where to send whoever is invited.
pub(crate) fn link(base_url: &str, code: &str) -> String {
    format!("{base_url}{PATH}?code={code}")
}

pub(crate) async fn show(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    Query(Invited { code }): Query<Invited>,
) -> Result<Response, Refused> {
    let invitation = lienzo.ledger.find_invitation(&code).await.map_err(|error| reader.failed(error))?;
    Ok(form(&lienzo, reader, invitation.role, String::new(), None))
}

pub(crate) async fn submit(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    Query(Invited { code }): Query<Invited>,
    headers: HeaderMap,
    Form(Newcomer { name, password, again, outside }): Form<Newcomer>,
) -> Result<Response, Refused> {
    let failed = |error| reader.failed(error);
    let invitation = lienzo.ledger.find_invitation(&code).await.map_err(failed)?;
    if outside.is_some() {
        return Trip { lienzo: &lienzo, reader, headers: &headers }
            .set_out(Errand::Join { code, name })
            .await;
    }
    let joined = async {
        password::typed_twice(reader, &password, &again)?;
        lienzo.ledger.accept_invitation(&code, &name, &password).await.map_err(failed)
    };
    Ok(match joined.await {
        Ok(token) => session::start(&lienzo, &token, Redirect::to("/")),
        Err(refused) => {
            refused.on(form(&lienzo, reader, invitation.role, name, Some(refused.reason().to_owned())))
        }
    })
}

fn form(
    lienzo: &Lienzo,
    reader: Reader,
    role: HouseholdRole,
    name: String,
    trouble: Option<String>,
) -> Response {
    let lang = reader.lang;
    let intro = if role == HouseholdRole::Viewer { as_viewer(lang) } else { as_editor(lang) };
    let outside = lienzo.provider.as_ref().map(|provider| {
        view! { <button class="button" name="outside" value="1" formnovalidate>{join_with(lang, &provider.host)}</button> }
    });
    let content = view! {
        <p>{intro}</p>
        {trouble.map(|reason| notice(Tone::Trouble, reason))}
        <form class="form" method="post">
            {name_field(lang, name)}
            {password::new_fields(lang)}
            <button class="button primary">{join(lang)}</button>
            {outside}
        </form>
    };
    plain_page::panel(reader, title(lang), content)
}
