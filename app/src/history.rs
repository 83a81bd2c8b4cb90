//! Every change to the books. Nothing is applied from here: reviewing or undoing one puts it on the canvas.

use icondata_lu::{LuBot, LuHistory, LuPlug, LuUserRound};
use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::{use_navigate, use_query_map};
use lienzo_shared::{
    api::{
        canvas::ScreenEdit,
        history::{Decision, History, HistoryEntry, Waiting},
    },
    domain::{
        calendar::day_label,
        changes::{Actor, ChangeId},
    },
    messages,
};

use crate::{
    api,
    appearance::use_lang,
    controls::{EmptyState, Icon, LoadFailure, Page, Words, use_toasts},
    loading::load,
    shown_books::use_books,
};

messages! {
    title: "Historial", "History";
    intro: "Todo lo que ha cambiado en tus cuentas, y quién lo pidió. Este registro no se puede alterar.",
        "All that has changed in your books, and who asked. This record cannot be altered.";
    waiting: "Esperan tu confirmación", "Waiting for you to confirm";
    made: "Cambios hechos", "Changes made";
    review: "Revisar", "Review";
    undo: "Deshacer", "Undo";
    older: "Más antiguos", "Older";
    nothing: "Aún no ha cambiado nada.", "Nothing has changed yet.";
    on_the_server: "Desde el equipo de Lienzo", "From Lienzo's own machine";
}

/// In context: the name of whoever is signed in.
#[derive(Clone, Default)]
pub struct SignedIn(pub Option<String>);

#[component]
pub fn HistoryPage() -> impl IntoView {
    let (lang, books, query) = (use_lang(), use_books(), use_query_map());
    let before = move || query.read().get_str("before").and_then(|number| number.parse().ok());
    let history = load(move || (books.version(), before()), |(_, before)| api::load_history(before));
    let loaded = move || {
        history.get().map(|history| match history {
            Ok(history) => lists(history),
            Err(failure) => view! { <LoadFailure failure /> }.into_any(),
        })
    };
    view! { <Page title=title(lang) intro=intro(lang)><Transition>{loaded}</Transition></Page> }
}

fn lists(History { pending, changes, next_before }: History) -> AnyView {
    let lang = use_lang();
    if pending.is_empty() && changes.is_empty() {
        return view! { <EmptyState icon=LuHistory message=nothing(lang) /> }.into_any();
    }
    let SignedIn(me) = use_context().unwrap_or_default();
    let preview = |Waiting { change_id, asked_by, summary }| {
        line(
            asked_by,
            summary,
            // Its summary names the user.
            Vec::from_iter((asked_by != Actor::Person || me.is_none()).then(|| asked_by.label(lang).into())),
            Some(button(change_id, Decision::Review, review(lang))),
        )
    };
    let entry = |entry: HistoryEntry| {
        let who = match (entry.user, entry.asked_by) {
            (None, Actor::Person) if me.is_some() => on_the_server(lang).into(),
            (None, actor) => actor.label(lang).to_owned(),
            (Some(user), Actor::Person) => user,
            (Some(user), actor) => format!("{} · {user}", actor.label(lang)),
        };
        let who = format!("{} · {who}", day_label(entry.date, lang));
        let action = entry.change_id.map(|id| button(id, Decision::PreviewUndo, undo(lang)));
        let summary = [entry.action].into_iter().chain(entry.subject).collect::<Vec<_>>().join(" · ");
        line(entry.asked_by, summary, [who].into_iter().chain(entry.details).collect(), action)
    };
    let panel = |heading: &'static str, lines: Vec<AnyView>| {
        (!lines.is_empty()).then(|| view! { <section class="panel history" aria-label=heading><h2>{heading}</h2><ul>{lines}</ul></section> })
    };
    view! {
        {panel(waiting(lang), pending.into_iter().map(preview).collect())}
        {panel(made(lang), changes.into_iter().map(entry).collect())}
        {next_before.map(|number| view! { <p><a class="button" href=format!("/history?before={number}")>{older(lang)}</a></p> })}
    }
    .into_any()
}

fn line(asked_by: Actor, summary: String, details: Vec<String>, action: Option<AnyView>) -> AnyView {
    let icon = match asked_by {
        Actor::Person => LuUserRound,
        Actor::Agent => LuBot,
        Actor::OutsideClient => LuPlug,
    };
    let details = details.into_iter().map(|text| view! { <small><Words text /></small> }).collect_view();
    view! {
        <li>
            <span class="emblem"><Icon icon /></span>
            <div><p><Words text=summary /></p>{details}</div>
            {action}
        </li>
    }
    .into_any()
}

fn button(change: ChangeId, decision: Decision, label: &'static str) -> AnyView {
    let (lang, toasts, navigate) = (use_lang(), use_toasts(), use_navigate());
    let is_barred = decision != Decision::Review && use_books().is_read_only();
    let show = move |_| {
        let (change, navigate) = (change.clone(), navigate.clone());
        spawn_local(async move {
            match api::edit_screen(ScreenEdit::Decide { change, decision }).await {
                Ok(_) => navigate("/", Default::default()),
                Err(failure) => toasts.fail(failure.message(lang)),
            }
        });
    };
    view! { <button type="button" class="button" hidden=is_barred on:click=show>{label}</button> }.into_any()
}
