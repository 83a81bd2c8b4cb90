//! The canvas before its first screen: how to begin.

use icondata_lu::{LuArrowRight, LuFileUp, LuPlay};
use leptos::prelude::*;
use lienzo_shared::{domain::books::ProfileId, messages};

use super::{
    CanvasState,
    answer::Notices,
    saved::{NewReport, SavedViews},
};
use crate::{
    appearance::use_lang,
    backend::is_viewer,
    controls::{Icon, Words},
    shown_books::{ShownBooks, use_books},
};

messages! {
    demo_title: "Pregunta por tu dinero. Recibe una pantalla hecha para la respuesta.",
        "Ask about your money. Get a screen made for the answer.";
    demo_intro: "Cada cifra se calcula con los movimientos, y puedes abrirla para ver de dónde sale.",
        "Every figure is computed from the transactions, and you can open it to see where it comes from.";
    greeting(name): "Hola, {name}. ¿Qué quieres saber hoy?",
        "Hello, {name}. What would you like to know today?";
    plain_greeting: "¿Qué quieres saber hoy?", "What would you like to know today?";
    empty_title: "Empieza con un estado de cuenta", "Start with a bank statement";
    empty_intro: "Aún no hay movimientos aquí. Con un archivo basta para empezar.",
        "There are no transactions here yet. One file is enough to begin.";
    download_it: "Descarga de tu banco un estado de cuenta, en PDF, Excel o CSV.", "Download a statement from your bank, as PDF, Excel or CSV.";
    import_it: "Impórtalo. Verás qué trae antes de guardar nada.", "Import it. You see what it holds before anything is stored.";
    read_it: "Lee tu primer resumen: cobros dobles, alzas y pagos por venir.", "Read your first briefing: double charges, price rises and bills to come.";
    explore: "Explorar la demo", "Explore the demo";
    explore_what: "Las finanzas de ejemplo de una estudiante que tiene una cafetería.",
        "The sample finances of a student who owns a coffee shop.";
    overview: "Muéstrame mi dashboard", "Show me my dashboard";
    use_mine: "Usar mis datos", "Use my own data";
    import: "Importar un estado de cuenta", "Import a statement";
    import_what: "Trae el archivo de tu banco. Se guarda aquí, aparte de la demo.",
        "Bring your bank's file. It is kept here, apart from the demo.";
    try_asking: "Prueba con una pregunta", "Try a question";
}

#[component]
pub fn Welcome(
    state: CanvasState,
    person: String,
    has_data: bool,
    suggestions: Vec<String>,
) -> impl IntoView {
    let (lang, demo) = (use_lang(), use_books().is_demo());
    let (title, intro) = match (demo, has_data, person.split_whitespace().next()) {
        (true, ..) => (demo_title(lang).into(), demo_intro(lang)),
        (_, false, _) => (empty_title(lang).into(), empty_intro(lang)),
        (_, _, Some(name)) => (greeting(lang, name), demo_intro(lang)),
        (_, _, None) => (plain_greeting(lang).into(), demo_intro(lang)),
    };
    let choices = if demo {
        Some(
            view! {
                <Choice
                    icon=LuPlay
                    name=explore(lang)
                    what=explore_what(lang)
                    on:click=move |_| state.ask(overview(lang))
                />
                <Choice
                    icon=LuFileUp
                    name=use_mine(lang)
                    what=import_what(lang)
                    on:click=|_| ShownBooks::open(&ProfileId::me(), "/")
                />
            }
            .into_any(),
        )
    } else {
        (!has_data).then(|| {
            view! {
                <a class="choice" href="/import" hidden=is_viewer()>{choice(LuFileUp, import(lang), import_what(lang))}</a>
                <Choice
                    icon=LuPlay
                    name=explore(lang)
                    what=explore_what(lang)
                    on:click=|_| ShownBooks::open(&ProfileId::demo(), "/")
                />
            }
            .into_any()
        })
    };
    let steps = (!demo && !has_data).then(|| {
        let steps = [download_it, import_it, read_it].map(|step| view! { <li>{step(lang)}</li> });
        view! { <ol class="first-steps">{Vec::from(steps)}</ol> }
    });
    let starter = move |question: String| {
        let text = question.clone();
        view! {
            <li>
                <button type="button" on:click=move |_| state.ask(&question)>
                    <Words text />
                    <Icon icon=LuArrowRight />
                </button>
            </li>
        }
    };
    let starters = (has_data && !suggestions.is_empty()).then(|| {
        view! {
            <div class="starters-head">
                <h2>{try_asking(lang)}</h2>
                <NewReport state />
                {(!state.saved_views.read_untracked().is_empty()).then(|| view! { <SavedViews state /> })}
            </div>
            <ul class="starters">{suggestions.into_iter().map(starter).collect_view()}</ul>
        }
    });
    view! {
        <Notices state screenless=true />
        <div class="welcome">
            <h1>{title}</h1>
            <p>{intro}</p>
            {steps}
            {choices.map(|choices| view! { <div class="choices">{choices}</div> })}
            {starters}
        </div>
    }
}

#[component]
fn Choice(icon: icondata_core::Icon, name: &'static str, what: &'static str) -> impl IntoView {
    view! { <button type="button" class="choice">{choice(icon, name, what)}</button> }
}

fn choice(icon: icondata_core::Icon, name: &'static str, what: &'static str) -> impl IntoView {
    view! { <span class="emblem"><Icon icon /></span><strong>{name}</strong><span>{what}</span> }
}
