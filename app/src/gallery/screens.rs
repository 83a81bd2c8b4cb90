//! The demo's screens, as the composer made them.

use std::collections::BTreeMap;

use gloo_net::http::Request;
use icondata_lu::LuCircleAlert;
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use lienzo_shared::{Lang, messages, screen::dashboard::Dashboard};
use serde::Deserialize;

use crate::{
    action::Action,
    appearance::use_lang,
    controls::{EmptyState, Toasts, use_toasts},
    screen::{ActionArea, ContextLabel, Screen, apply_locally, glide},
};

/// Relative, so that the static site works from any folder.
const SCREENS_URL: &str = "gallery/demo-screens.json";

messages! {
    questions: "Preguntas de la demo", "The demo's questions";
    unreadable(url): "No se pudo leer {url}.", "{url} could not be read.";
    declared(action): "En el lienzo, esto enviaría {action}", "On the canvas, this would send {action}";
}

#[derive(Clone, Deserialize)]
struct DemoScreen {
    question: String,
    dashboard: Dashboard,
}

#[component]
pub fn DemoScreens() -> impl IntoView {
    let lang = use_lang();
    let screens = RwSignal::new(None);
    Effect::new(move || {
        spawn_local_scoped_with_cancellation(async move { screens.set(Some(fetch(lang).await)) })
    });
    move || {
        screens.get().map(|screens| match screens {
            Some(screens) => script(screens),
            None => {
                view! { <EmptyState icon=LuCircleAlert message=unreadable(lang, SCREENS_URL) /> }.into_any()
            }
        })
    }
}

async fn fetch(lang: Lang) -> Option<Vec<DemoScreen>> {
    let response = Request::get(SCREENS_URL).send().await.ok()?;
    response.json::<BTreeMap<String, Vec<DemoScreen>>>().await.ok()?.remove(lang.key())
}

fn script(screens: Vec<DemoScreen>) -> AnyView {
    let dashboard = RwSignal::new(screens.first().map(|screen| screen.dashboard.clone()).unwrap_or_default());
    let chosen = RwSignal::new(0);
    let step = move |(index, screen): (usize, DemoScreen)| {
        let show = move |_| {
            glide();
            chosen.set(index);
            dashboard.set(screen.dashboard.clone());
        };
        let pressed = move || (chosen.get() == index).to_string();
        view! {
            <button type="button" class="chip" aria-pressed=pressed on:click=show>{screen.question}</button>
        }
    };
    view! {
        <div class="script" role="group" aria-label=questions(use_lang())>
            {screens.into_iter().enumerate().map(step).collect_view()}
        </div>
        <Preview dashboard />
    }
    .into_any()
}

/// A screen with no server behind it: edits that need no new figures work, and other actions are reported.
#[component]
pub fn Preview(dashboard: RwSignal<Dashboard>) -> impl IntoView {
    let (lang, toasts) = (use_lang(), use_toasts());
    let on_action = Callback::new(move |action: Action| {
        let mut edited = dashboard.get_untracked();
        if let Action::Edit(edit) = &action {
            apply_locally(&mut edited, edit);
        }
        if edited == *dashboard.read_untracked() {
            return report(&action, toasts, lang);
        }
        glide();
        dashboard.set(edited);
    });
    view! {
        <ActionArea on_action>
            <div class="preview">
                <ContextLabel dashboard=dashboard.into() />
                <Screen dashboard=dashboard.into() />
            </div>
        </ActionArea>
    }
}

/// Shows a designer the action that a control declared.
pub fn report(action: &Action, toasts: Toasts, lang: Lang) {
    toasts.say(declared(lang, action.declare()));
}
