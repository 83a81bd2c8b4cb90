//! The programs that a user has let in, and their personal tokens.

use axum::{Form, http::HeaderMap, response::Response};
use leptos::prelude::*;
use lienzo_app::controls::Field;
use lienzo_ledger::identity::Grant;
use lienzo_shared::{Lang, limits, messages};
use serde::Deserialize;

use super::{Member, Outcome, Sending, row_button, shown_once, terms, terms::Chosen};
use crate::web::{refusal::Refused, request::peer};

pub(crate) const PATH: &str = "/account/connections";
const DAYS: [u32; 4] = [7, 30, USUAL_DAYS, 365];
pub(crate) const USUAL_DAYS: u32 = 90;

messages! {
    connected: "Con acceso a tus datos", "With access to your books";
    how_to_connect: "Para conectar un asistente, agrega esta dirección como conector. Te pedirá permiso aquí.",
        "To connect an assistant, add this address as a connector. It will ask your permission here.";
    nothing: "Nada tiene acceso.", "Nothing has access.";
    application: "Aplicación", "App";
    personal: "Token personal", "Personal token";
    used_on(day): "último uso: {day}", "last used {day}";
    never_used: "sin usar", "never used";
    expires(days): "vence en {days} d", "expires in {days} d";
    revoke: "Revocar", "Revoke";
    revoked: "El acceso quedó revocado.", "The access is revoked.";
    new_token: "Crear un token personal", "Create a personal token";
    about_tokens: "Para tus propios scripts, que lo envían como «Authorization: Bearer».",
        "For your own scripts, which send it as “Authorization: Bearer”.";
    name: "Nombre", "Name";
    lasts: "Duración", "Lasts";
    in_days(days): "{days} días", "{days} days";
    create: "Crear token", "Create the token";
    copy_token: "Copia este token ahora: no volverá a mostrarse.", "Copy this token now: it will not be shown again.";
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Action {
    AddToken {
        name: String,
        days: String,
        #[serde(flatten)]
        chosen: Chosen,
        #[serde(flatten)]
        sending: Sending,
    },
    Revoke {
        id: String,
    },
}

pub(crate) async fn show(member: Member, headers: HeaderMap) -> Result<Response, Refused> {
    page(&member, &headers, None).await
}

pub(crate) async fn submit(
    member: Member,
    headers: HeaderMap,
    Form(action): Form<Action>,
) -> Result<Response, Refused> {
    let (ledger, user, lang) = (&member.lienzo.ledger, &member.user, member.reader.lang);
    let outcome = match action {
        Action::AddToken { name, days, chosen, sending } => {
            let add = async {
                member.once(&sending).await?;
                let (terms, days) = (chosen.terms(&member), days.parse().unwrap_or(0));
                member.stored(ledger.create_personal_token(user, &name, terms, days)).await
            };
            add.await.map(|token| shown_once(copy_token(lang).into(), token))
        }
        Action::Revoke { id } => {
            member.stored(ledger.revoke(user, &id)).await.map(|()| revoked(lang).into_any())
        }
    };
    page(&member, &headers, Some(outcome)).await
}

/// All that is known of a grant but its name.
pub(crate) fn describe(grant: &Grant, lang: Lang) -> String {
    let kind = if grant.is_personal { personal(lang) } else { application(lang) };
    let used = grant.used_on.map_or(never_used(lang).into(), |day| used_on(lang, day));
    [kind.into(), terms::summary(grant.terms, lang), used, expires(lang, grant.days_left)].join(" · ")
}

async fn page(member: &Member, headers: &HeaderMap, outcome: Option<Outcome>) -> Result<Response, Refused> {
    let lang = member.reader.lang;
    let grants = member.stored(member.lienzo.ledger.grants(&member.user)).await?;
    let row = |grant: &Grant| {
        view! {
            <li>
                <div class="what"><span>{grant.name.clone()}</span><small>{describe(grant, lang)}</small></div>
                {row_button("revoke", grant.id.clone(), revoke(lang), &grant.name)}
            </li>
        }
    };
    let list = match grants.is_empty() {
        true => view! { <p class="label">{nothing(lang)}</p> }.into_any(),
        false => view! { <ul class="records">{grants.iter().map(row).collect_view()}</ul> }.into_any(),
    };
    let days = DAYS.map(
        |days| view! { <option value=days selected={days == USUAL_DAYS}>{in_days(lang, days)}</option> },
    );
    let content = view! {
        <section class="panel form">
            <h2>{connected(lang)}</h2>
            {list}
            <p>{how_to_connect(lang)}</p>
            <code class="address">{peer::mcp_url(&member.lienzo, headers)}</code>
        </section>
        <form class="panel form" method="post">
            <h2>{new_token(lang)}</h2>
            <p>{about_tokens(lang)}</p>
            <div class="field-row">
                <Field label=name(lang)><input name="name" required maxlength=limits::NAME_CHARS /></Field>
                <Field label=lasts(lang)><select name="days">{days}</select></Field>
            </div>
            {terms::fields(member, true, false)}
            {Sending::field()}
            <button class="button primary" name="action" value="add_token">{create(lang)}</button>
        </form>
    };
    Ok(member.page(PATH, outcome, content))
}
