//! The demo's screens, as the composer made them.

use std::collections::BTreeMap;

use leptos::prelude::*;
use lienzo_shared::{Lang, messages, screen::dashboard::Dashboard};
use serde::Deserialize;

use super::fetched::fetched;
use crate::{
    action::Action,
    appearance::use_lang,
    controls::{Toasts, use_toasts},
    screen::{ActionArea, ContextLabel, Screen, apply_locally, glide},
};

messages! {
    questions: "Preguntas de la demo", "The demo's questions";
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
    fetched("demo-screens", move |file| {
        serde_json::from_slice::<BTreeMap<String, Vec<DemoScreen>>>(file).ok()?.remove(lang.key()).map(script)
    })
}

fn script(screens: Vec<DemoScreen>) -> AnyView {
    let (dashboard, chosen) = (RwSignal::new(Dashboard::default()), super::remembered("screen", 0));
    let all: Vec<_> = screens.iter().map(|screen| screen.dashboard.clone()).collect();
    Effect::new(move || {
        glide();
        dashboard.set(all.get(chosen.get()).or(all.first()).cloned().unwrap_or_default());
    });
    let step = move |(index, screen): (usize, DemoScreen)| {
        let show = move |_| chosen.set(index);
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
