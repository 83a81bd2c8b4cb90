//! The two ways to hand over files: choosing them, and dropping them anywhere.

use std::sync::Arc;

use icondata_lu::LuFileUp;
use leptos::{ev, prelude::*};
use leptos_router::hooks::use_navigate;
use lienzo_shared::messages;
use wasm_bindgen::JsValue;

use super::Queue;
use crate::{
    appearance::use_lang,
    browser::{property, set_property},
    controls::{Icon, use_toasts},
};

messages! {
    choose: "Elige o suelta aquí tus estados de cuenta", "Choose your statements, or drop them here";
    add_more: "Agregar más archivos", "Add more files";
    formats: "PDF, Excel, CSV, OFX, QIF, CAMT.053 o Norma 43. Varios a la vez, de cualquier banco.",
        "PDF, Excel, CSV, OFX, QIF, CAMT.053 or Norma 43. Several at once, from any bank.";
    let_go: "Suelta para importar", "Drop to import";
}

#[component]
pub fn FilePicker(compact: Signal<bool>) -> impl IntoView {
    let (lang, queue, toasts) = (use_lang(), Queue::of_page(), use_toasts());
    let chosen = move |event: web_sys::Event| {
        let input = JsValue::from(event.target());
        queue.add(&property(&input, "files"), toasts, lang);
        // So that choosing the same file again is a change too.
        set_property(&input, "value", &"".into());
    };
    view! {
        <label class="file-picker" class:compact=compact>
            <input type="file" multiple on:change=chosen />
            <span class="emblem"><Icon icon=LuFileUp /></span>
            <strong>{move || if compact.get() { add_more(lang) } else { choose(lang) }}</strong>
            <span class="file-picker-formats">{formats(lang)}</span>
        </label>
    }
}

/// What takes the browser's list of dropped files.
pub type Receiver = Arc<dyn Fn(&JsValue) + Send + Sync>;

pub fn to_import_page() -> Receiver {
    let (lang, queue, toasts, navigate) = (use_lang(), Queue::of_page(), use_toasts(), use_navigate());
    Arc::new(move |files| {
        queue.add(files, toasts, lang);
        navigate("/import", Default::default());
    })
}

/// For the program that has no import page: `app/scripts/hand-over.ts` takes the files to the one that does.
#[cfg(feature = "browser")]
pub fn to_whole_app() -> Receiver {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = handOver)]
        fn hand_over(files: &JsValue);
    }
    Arc::new(hand_over)
}

/// Takes files dropped on any page.
#[component]
pub fn DropAnywhere(receive: Receiver) -> impl IntoView {
    let lang = use_lang();
    let is_over = RwSignal::new(false);
    Effect::new(move || {
        let receive = receive.clone();
        let listeners = [
            window_event_listener(ev::dragover, move |event| {
                if carries_files(&event) {
                    event.prevent_default();
                    is_over.set(true);
                }
            }),
            // With nothing to go to, the pointer has left the window.
            window_event_listener(ev::dragleave, move |event| {
                is_over.set(is_over.get_untracked() && event.related_target().is_some())
            }),
            window_event_listener(ev::drop, move |event| {
                is_over.set(false);
                if carries_files(&event) {
                    event.prevent_default();
                    receive(&property(&property(&event, "dataTransfer"), "files"));
                }
            }),
        ];
        on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    });
    view! {
        <Show when=move || is_over.get()>
            <div class="drop-veil">
                <p><Icon icon=LuFileUp />{let_go(lang)}</p>
            </div>
        </Show>
    }
}

fn carries_files(event: &JsValue) -> bool {
    let types = property(&property(event, "dataTransfer"), "types");
    types.is_array() && js_sys::Array::from(&types).includes(&"Files".into(), 0)
}
