//! Where questions are typed, and stopped.

use icondata_lu::{LuArrowUp, LuSquare};
use leptos::{ev, html, prelude::*, task::spawn_local};
use lienzo_shared::{limits, messages};

use super::CanvasState;
use crate::{
    api,
    appearance::use_lang,
    browser,
    controls::{Icon, use_toasts},
};

messages! {
    your_question: "Tu pregunta", "Your question";
    prompt: "Pregunta sobre tu dinero…", "Ask about your money…";
    send: "Preguntar", "Ask";
    stop: "Detener", "Stop";
}

#[component]
pub fn QuestionBox(state: CanvasState) -> impl IntoView {
    let (lang, toasts) = (use_lang(), use_toasts());
    let input = NodeRef::<html::Input>::new();
    let waiting = Memo::new(move |_| state.pending.read().is_some());
    // Until the wasm arrives the form cannot be sent, and what is typed meanwhile is kept.
    let ready = RwSignal::new(false);
    Effect::new(move || {
        let Some(input) = input.get() else { return };
        let draft = state.draft.get();
        if ready.get_untracked() {
            input.set_value(&draft);
        }
        ready.set(true);
    });
    Effect::new(move || {
        let shortcut = window_event_listener(ev::keydown, move |event| {
            let typing = browser::closest(&event, "input, textarea, select, dialog").is_some();
            if event.key() == "/"
                && !typing
                && let Some(input) = input.get_untracked()
            {
                event.prevent_default();
                browser::focus(&input);
            }
        });
        on_cleanup(move || shortcut.remove());
    });

    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if let Some(input) = input.get_untracked().filter(|_| !waiting.get_untracked()) {
            state.ask(&input.value());
            state.draft.set(String::new());
        }
    };
    let halt = move |_| {
        spawn_local(async move {
            if let Err(failure) = api::stop_turn().await {
                toasts.fail(failure.message(lang));
            }
        });
    };
    view! {
        <form class="question-box" on:submit=submit>
            <input
                type="text"
                node_ref=input
                aria-label=your_question(lang)
                aria-keyshortcuts="/"
                placeholder=prompt(lang)
                maxlength=limits::QUESTION_CHARS.to_string()
                autocomplete="off"
                enterkeyhint="send"
                on:input=move |event| *state.draft.write_untracked() = event_target_value(&event)
            />
            <button
                class="button primary square"
                aria-label=send(lang)
                hidden=move || waiting.get()
                disabled=move || !ready.get()
            >
                <Icon icon=LuArrowUp />
            </button>
            <button
                type="button"
                class="button square"
                aria-label=stop(lang)
                title=stop(lang)
                hidden=move || !waiting.get()
                on:click=halt
            >
                <Icon icon=LuSquare />
            </button>
        </form>
    }
}
