//! The two ways to hand over files: choosing them, and dropping them anywhere.

use icondata_lu::LuFileUp;
use leptos::{attr, ev, prelude::*};
use leptos_router::hooks::use_navigate;
use lienzo_shared::messages;
use wasm_bindgen::JsValue;

use super::Queue;
use crate::{
    appearance::use_lang,
    backend::{has_business, is_viewer},
    browser::{property, set_property},
    controls::{Icon, use_toasts},
};

messages! {
    choose: "Elige o suelta aquí tus estados de cuenta", "Choose your statements, or drop them here";
    add_more: "Agregar más archivos", "Add more files";
    formats: "PDF, Excel, CSV, OFX, QIF, CAMT, MT940 o Norma 43. Varios a la vez, de cualquier banco o de otra app.",
        "PDF, Excel, CSV, OFX, QIF, CAMT, MT940 or Norma 43. Several at once, from any bank or another app.";
    also_invoices: " También tus facturas: los XML, sus ZIP y los metadatos del SAT.", " Your invoices too: the XML files, their ZIPs and the SAT's metadata.";
    choose_folder: "Elegir una carpeta de facturas", "Choose a folder of invoices";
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
            <span class="file-picker-formats">{formats(lang)} {has_business().then(|| also_invoices(lang))}</span>
        </label>
        {has_business().then(|| view! {
            <label class="link folder-picker">
                <input type="file" class="visually-hidden" {..attr::custom::custom_attribute("webkitdirectory", "")} on:change=chosen />
                {choose_folder(lang)}
            </label>
        })}
    }
}

/// Takes files dropped on any page to the import page.
#[component]
pub fn DropAnywhere() -> impl IntoView {
    let (lang, queue, toasts, navigate) = (use_lang(), Queue::of_page(), use_toasts(), use_navigate());
    let (is_over, is_viewer) = (RwSignal::new(false), is_viewer());
    Effect::new(move || {
        let navigate = navigate.clone();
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
                    if !is_viewer {
                        queue.add(&property(&property(&event, "dataTransfer"), "files"), toasts, lang);
                    }
                    navigate("/import", Default::default());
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
