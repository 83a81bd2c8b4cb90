//! The settings of bank connections.

use leptos::{html, prelude::*, task::spawn_local};
use lienzo_shared::{
    api::feeds::{BankAccount, BankConnection, FeedAction, Feeds},
    domain::calendar::day_label,
    messages,
    text::Tone,
};

use super::api;
use crate::{
    appearance::use_lang,
    backend::is_viewer,
    controls::{Callout, Field, LoadFailure, Page, Words, use_toasts},
    loading::load,
    shown_books::use_books,
};

messages! {
    title: "Bancos", "Banks";
    intro: "Movimientos que llegan solos a tus propios datos, nunca a la demo.", "Transactions that arrive by themselves, in your own data and never the demo.";
    connect_title: "Conectar con SimpleFIN", "Connect through SimpleFIN";
    about: "SimpleFIN es un servicio de paga que lee tus cuentas, y atiende sobre todo a bancos de Estados Unidos y Canadá. Lienzo se ha probado con su protocolo, pero nunca con el servicio real.",
        "SimpleFIN is a paid service that reads your accounts, and serves mostly US and Canadian banks. Lienzo has been tested against its protocol, but has never met the hosted service.";
    token_label: "Token de configuración", "Setup token";
    token_why: "Créalo en el sitio de SimpleFIN. Sirve una sola vez.", "Make it on SimpleFIN's site. It works once.";
    connect: "Conectar", "Connect";
    only_owner: "Solo el titular del hogar puede conectar o quitar un banco.", "Only the household's owner can connect or remove a bank.";
    fetched_on(day): "Última consulta: {day}. Se consulta cada seis horas.", "Last fetched on {day}. It is fetched every six hours.";
    never: "Aún no se ha consultado.", "It has not been fetched yet.";
    fetch: "Consultar ahora", "Fetch now";
    disconnect: "Desconectar", "Disconnect";
    really: "Sí, desconectar", "Yes, disconnect";
    goes_to(account): "Va a la cuenta {account}", "Goes to the account {account}";
    turned: "Su saldo viene con el signo al revés", "Its balance comes with the wrong sign";
    paused: "No importarla", "Do not import it";
    working: "Hablando con SimpleFIN…", "Talking to SimpleFIN…";
    inbox_title: "Carpeta de entrada", "Inbox folder";
    has_inbox: "Está activa. Un archivo que dejes en ella se importa solo si su cuenta es segura; si no, espera en Importar.",
        "It is on. A file that you leave in it is imported if its account is certain, and otherwise waits under Import.";
    no_inbox: "Para bancos de México, descarga los estados de cuenta a una carpeta que Lienzo vigile. Quien administra Lienzo la indica con LIENZO_INBOX_DIR.",
        "For Mexican banks, download the statements into a folder that Lienzo watches. Whoever runs Lienzo names it with LIENZO_INBOX_DIR.";
}

#[component]
pub fn BanksPage() -> impl IntoView {
    let (lang, books, toasts, is_busy) = (use_lang(), use_books(), use_toasts(), RwSignal::new(false));
    let feeds = load(move || books.version(), |_| api::load_feeds());
    let act = Callback::new(move |action| {
        if is_busy.try_update(|is_busy| std::mem::replace(is_busy, true)) != Some(false) {
            return;
        }
        spawn_local(async move {
            match api::act(action).await {
                Ok(words) => toasts.say(words),
                Err(failure) => toasts.fail(failure.message_of_change(lang)),
            }
            is_busy.try_set(false);
            books.changed();
        });
    });
    let loaded = move || {
        feeds.get().map(|feeds| match feeds {
            Ok(feeds) => panels(feeds, act),
            Err(failure) => view! { <LoadFailure failure /> }.into_any(),
        })
    };
    view! {
        <Page title=title(lang) intro=intro(lang)>
            <p class="page-loading" data-shown=move || is_busy.get()><span class="spinner"></span>{working(lang)}</p>
            <Transition>{loaded}</Transition>
        </Page>
    }
}

fn panels(
    Feeds { connections, has_inbox: is_on, may_connect, .. }: Feeds,
    act: Callback<FeedAction>,
) -> AnyView {
    let (lang, token) = (use_lang(), NodeRef::<html::Input>::new());
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        act.run(FeedAction::Connect {
            token: token.get_untracked().map(|field| field.value()).unwrap_or_default(),
        });
    };
    let form = view! {
        <form class="form" on:submit=submit>
            <Field label=token_label(lang) hint=token_why(lang)>
                <input type="password" node_ref=token required autocomplete="off" />
            </Field>
            <div class="dialog-actions"><button class="button primary">{connect(lang)}</button></div>
        </form>
    };
    view! {
        {connections.into_iter().map(|one| connection(one, may_connect, act)).collect_view()}
        <div class="panels">
            <section class="panel titled">
                <h2>{connect_title(lang)}</h2>
                <p>{about(lang)}</p>
                {if may_connect { form.into_any() } else { view! { <Callout>{only_owner(lang)}</Callout> }.into_any() }}
            </section>
            <section class="panel titled"><h2>{inbox_title(lang)}</h2><p>{if is_on { has_inbox(lang) } else { no_inbox(lang) }}</p></section>
        </div>
    }
    .into_any()
}

fn connection(
    BankConnection { id, host, fetched_on: day, notices, accounts }: BankConnection,
    may_end: bool,
    act: Callback<FeedAction>,
) -> AnyView {
    let (lang, id, is_asking) = (use_lang(), StoredValue::new(id), RwSignal::new(false));
    let account = move |BankAccount { remote_id, name, account, turns_balance, is_paused }| {
        let switch = |words: &'static str, is_on: bool, turns_balance, is_paused| {
            let remote_id = remote_id.clone();
            let change = move |_| {
                act.run(FeedAction::SetAccount { remote_id: remote_id.clone(), turns_balance, is_paused })
            };
            view! { <label class="tick"><input type="checkbox" prop:checked=is_on checked=is_on disabled=is_viewer() on:change=change />{words}</label> }
        };
        view! {
            <li>
                <div class="what"><span><Words text=name /></span><small><Words text=goes_to(lang, account) /></small></div>
                {switch(turned(lang), turns_balance, !turns_balance, is_paused)}
                {switch(paused(lang), is_paused, turns_balance, !is_paused)}
            </li>
        }
    };
    let end = move |_| {
        if is_asking.get_untracked() {
            act.run(FeedAction::Disconnect(id.get_value()))
        } else {
            is_asking.set(true)
        }
    };
    view! {
        <section class="panel titled feed" aria-label=host.clone()>
            <div class="panel-head">
                <div><h2>{host.clone()}</h2><small>{day.map_or(never(lang).into(), |day| fetched_on(lang, day_label(day, lang)))}</small></div>
                <div class="import-answers">
                    <button type="button" class="button quiet" hidden=!may_end on:click=end>
                        {move || if is_asking.get() { really(lang) } else { disconnect(lang) }}
                    </button>
                    <button type="button" class="button" hidden=is_viewer() on:click=move |_| act.run(FeedAction::Fetch(id.get_value()))>{fetch(lang)}</button>
                </div>
            </div>
            {notices.into_iter().map(|text| view! { <Callout tone=Tone::Caution><Words text /></Callout> }).collect_view()}
            <ul class="records">{accounts.into_iter().map(account).collect_view()}</ul>
        </section>
    }
    .into_any()
}
