//! Who shares one's books. An owner invites, changes roles and removes.

use axum::{
    Form,
    http::{HeaderMap, StatusCode},
    response::Response,
};
use leptos::prelude::*;
use lienzo_app::controls::{Badge, Field};
use lienzo_ledger::identity::{HouseholdRole, Invitation, User};
use lienzo_shared::{Lang, domain::untrusted::fold, messages};
use serde::Deserialize;

use super::{Member, Outcome, Sending, join, row_button, shown_once};
use crate::web::{auth::session, plain_page, refusal::Refused, request::peer, routes::downloads};

pub(crate) const PATH: &str = "/account/household";

messages! {
    people: "Personas", "People";
    about: "Comparten los mismos datos; cada quien tiene su conversación, su pantalla y su demo. Un lector \
        consulta, un editor también cambia, y un titular además decide quién entra.",
        "They share the same books; each has a conversation, a screen and a demo of their own. A viewer looks, an \
        editor also changes, and an owner also decides who is in.";
    you: "Tú", "You";
    role: "Rol", "Role";
    role_of(name): "Rol de {name}", "Role of {name}";
    save: "Guardar", "Save";
    save_role(name): "Guardar el rol de {name}", "Save the role of {name}";
    remove: "Quitar", "Remove";
    remove_warning(name): "Se borra el usuario {name}, con su conversación y sus conexiones. Lo que registró se queda.",
        "The user {name} is deleted, with their conversation and connections. What they entered stays.";
    invite_someone: "Invitar a alguien", "Invite someone";
    invite: "Crear invitación", "Create an invitation";
    send_link: "Envía este enlace a quien invitas. Sirve una sola vez y no volverá a mostrarse.",
        "Send this link to whoever you are inviting. It works once, and will not be shown again.";
    unused(days): "Invitación sin usar · vence en {days} d", "Unused invitation · expires in {days} d";
    cancel: "Cancelar", "Cancel";
    cancelled: "La invitación quedó cancelada.", "The invitation is cancelled.";
    saved: "El rol quedó guardado.", "The role is saved.";
    removed: "Esa persona ya no tiene acceso.", "That person no longer has access.";
    not_yourself: "Pide a otro titular que cambie tu rol o te quite.", "Ask another owner to change your role or remove you.";
    your_data: "Los datos del hogar", "The household's data";
    what_it_holds: "Un ZIP con los movimientos en CSV, los XML de las facturas y un respaldo de todo que otro Lienzo puede restaurar.",
        "A ZIP with the transactions as CSV, the invoices' XML, and a backup of it all that another Lienzo can restore.";
    download_all: "Descargar todo", "Download everything";
    erase: "Borrar el hogar", "Erase the household";
    erase_warning: "Se borran sus cuentas, movimientos, facturas e historial, y todos sus usuarios, incluido el tuyo. No se puede deshacer: descarga todo antes.",
        "Its accounts, transactions, invoices and history are erased, with all its users, yours included. It cannot be undone: download everything first.";
    type_your_name: "Escribe tu usuario para confirmar", "Type your user name to confirm";
    erase_for_good: "Borrar para siempre", "Erase for good";
    not_your_name: "Ese no es tu usuario, así que no se borró nada.", "That is not your user name, so nothing was erased.";
    erased: "El hogar se borró", "The household is erased";
    what_is_left: "Los respaldos del servidor aún lo contienen, hasta que caduquen o los borre quien administra este Lienzo.",
        "The server's backups still hold it, until they expire or whoever runs this Lienzo deletes them.";
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Action {
    Invite {
        role: HouseholdRole,
        #[serde(flatten)]
        sending: Sending,
    },
    Cancel {
        id: String,
    },
    SetRole {
        id: String,
        role: HouseholdRole,
    },
    Remove {
        id: String,
    },
    Erase {
        name: String,
    },
}

pub(crate) async fn show(member: Member) -> Result<Response, Refused> {
    page(&member, None).await
}

pub(crate) async fn submit(
    member: Member,
    headers: HeaderMap,
    Form(action): Form<Action>,
) -> Result<Response, Refused> {
    let is_erasing = matches!(action, Action::Erase { .. });
    let outcome = match act(&member, &headers, action).await {
        Ok(done) if is_erasing => {
            return Ok(session::end(
                &member.lienzo,
                plain_page::panel(member.reader, erased(member.reader.lang), done),
            ));
        }
        outcome => outcome,
    };
    page(&member, Some(outcome)).await
}

async fn act(member: &Member, headers: &HeaderMap, action: Action) -> Outcome {
    let Member { lienzo, user, reader, .. } = member;
    let (ledger, lang) = (&lienzo.ledger, reader.lang);
    let household = user
        .household_if_owner()
        .map_err(|error| reader.refuse(StatusCode::FORBIDDEN, error.for_person(lang)))?;
    let done = match action {
        Action::Invite { role, sending } => {
            member.once(&sending).await?;
            let code = member.stored(ledger.create_invitation(household, role)).await?;
            return Ok(shown_once(
                send_link(lang).into(),
                join::link(&peer::base_url(lienzo, headers), &code),
            ));
        }
        Action::SetRole { id, .. } | Action::Remove { id } if id == user.id => {
            return Err(reader.refuse(StatusCode::BAD_REQUEST, not_yourself(lang)));
        }
        Action::Erase { name } => {
            member.require_recent().await?;
            if fold(&name) != user.name {
                return Err(reader.refuse(StatusCode::BAD_REQUEST, not_your_name(lang)));
            }
            ledger.erase_household(user).await.map(|()| what_is_left(lang))
        }
        Action::Cancel { id } => ledger.cancel_invitation(household, &id).await.map(|()| cancelled(lang)),
        Action::SetRole { id, role } => ledger.change_role(household, &id, role).await.map(|()| saved(lang)),
        Action::Remove { id } => ledger.delete_user(household, &id).await.map(|()| removed(lang)),
    };
    done.map(IntoAny::into_any).map_err(|error| reader.failed(error))
}

async fn page(member: &Member, outcome: Option<Outcome>) -> Result<Response, Refused> {
    let (me, ledger, lang) = (&member.user, &member.lienzo.ledger, member.reader.lang);
    let members = member.stored(ledger.members(&me.household)).await?;
    let invitations = match me.household_if_owner() {
        Ok(household) => Some(member.stored(ledger.invitations(household)).await?),
        Err(_) => None,
    };
    let must_sign_in = member.require_recent().await.is_err();
    let leaving =
        invitations.is_some().then(|| leaving(must_sign_in.then(|| member.sign_in_again(PATH)), lang));
    let rows = members.into_iter().map(|user| person(user, me, lang)).collect_view();
    let content = view! {
        <section class="panel form">
            <h2>{people(lang)}</h2>
            <p>{about(lang)}</p>
            <ul class="records">{rows}</ul>
        </section>
        {invitations.map(|invitations| inviting(invitations, lang))}
        {leaving}
    };
    Ok(member.page(PATH, outcome, content))
}

fn person(user: User, me: &User, lang: Lang) -> AnyView {
    let User { id, name, role, .. } = user;
    let is_me = id == me.id;
    let controls = if is_me || me.role != HouseholdRole::Owner {
        view! { <Badge>{role.label(lang)}</Badge> }.into_any()
    } else {
        view! {
            <form class="role-form field" method="post">
                <input type="hidden" name="id" value=id.clone() />
                <select name="role" aria-label=role_of(lang, &name)>{options(HouseholdRole::ALL, role, lang)}</select>
                <button class="button" name="action" value="set_role" aria-label=save_role(lang, &name)>
                    {save(lang)}
                </button>
            </form>
            <details class="fold">
                <summary>{remove(lang)}</summary>
                <p>{remove_warning(lang, &name)}</p>
                {row_button("remove", id, remove(lang), &name)}
            </details>
        }
        .into_any()
    };
    view! {
        <li>
            <div class="what"><span>{name}</span>{is_me.then(|| view! { <small>{you(lang)}</small> })}</div>
            {controls}
        </li>
    }
    .into_any()
}

fn inviting(invitations: Vec<Invitation>, lang: Lang) -> AnyView {
    let row = |Invitation { id, role, days_left, .. }| {
        view! {
            <li>
                <div class="what"><span>{role.label(lang)}</span><small>{unused(lang, days_left)}</small></div>
                {row_button("cancel", id, cancel(lang), &unused(lang, days_left))}
            </li>
        }
    };
    let rows = (!invitations.is_empty())
        .then(|| view! { <ul class="records">{invitations.into_iter().map(row).collect_view()}</ul> });
    let roles = options(&[HouseholdRole::Editor, HouseholdRole::Viewer], HouseholdRole::Viewer, lang);
    view! {
        <section class="panel form">
            <h2>{invite_someone(lang)}</h2>
            <form class="field-row" method="post">
                {Sending::field()}
                <Field label=role(lang)><select name="role">{roles}</select></Field>
                <button class="button primary" name="action" value="invite">{invite(lang)}</button>
            </form>
            {rows}
        </section>
    }
    .into_any()
}

fn leaving(sign_in_again: Option<AnyView>, lang: Lang) -> AnyView {
    view! {
        <section class="panel form">
            <h2>{your_data(lang)}</h2>
            <p>{what_it_holds(lang)}</p>
            <a class="button" href=downloads::HOUSEHOLD>{download_all(lang)}</a>
            <details class="fold">
                <summary>{erase(lang)}</summary>
                <p>{erase_warning(lang)}</p>
                {sign_in_again}
                <form class="field-row" method="post">
                    <Field label=type_your_name(lang)><input name="name" required autocomplete="off" autocapitalize="none" /></Field>
                    <button class="button danger" name="action" value="erase">{erase_for_good(lang)}</button>
                </form>
            </details>
        </section>
    }
    .into_any()
}

fn options(roles: &[HouseholdRole], chosen: HouseholdRole, lang: Lang) -> AnyView {
    let option = |&role: &HouseholdRole| {
        view! { <option value=role.key() selected={role == chosen}>{role.label(lang)}</option> }
    };
    roles.iter().map(option).collect_view().into_any()
}
