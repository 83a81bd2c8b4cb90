//! Screens kept under a name, to open again on today's data.

use icondata_lu::{LuBookmark, LuTable2, LuTrash2};
use leptos::{html, prelude::*, task::spawn_local};
use lienzo_shared::{
    api::canvas::{SavedView, ScreenEdit},
    limits, messages,
};

use super::CanvasState;
use crate::{
    api::{self, Failure},
    appearance::use_lang,
    controls::{Field, Icon, IconButton, Menu, use_toasts},
};

messages! {
    saved_screens: "Pantallas guardadas", "Saved screens";
    new_report: "Nuevo reporte", "New report";
    saved_short: "Guardadas", "Saved";
    save_as: "Guardar esta pantalla como", "Save this screen as";
    save: "Guardar", "Save";
    none_yet: "Una pantalla guardada se abre siempre con los datos del día.",
        "A saved screen always opens on that day's data.";
    was_saved(name): "Guardaste «{name}».", "You saved “{name}”.";
    delete(name): "Eliminar {name}", "Delete {name}";
    was_deleted(name): "Eliminaste «{name}».", "You deleted “{name}”.";
}

#[component]
pub fn NewReport(state: CanvasState) -> impl IntoView {
    view! {
        <button type="button" class="button quiet" on:click=move |_| state.edit(ScreenEdit::NewReport)>
            <Icon icon=LuTable2 />
            <span>{new_report(use_lang())}</span>
        </button>
    }
}

#[component]
pub fn SavedViews(state: CanvasState) -> impl IntoView {
    let (lang, toasts) = (use_lang(), use_toasts());
    let name = NodeRef::<html::Input>::new();
    let settle = move |outcome: Result<Vec<SavedView>, Failure>, done: String| match outcome {
        Ok(views) => {
            state.saved_views.try_set(views);
            toasts.say(done);
        }
        Err(failure) => toasts.fail(failure.message(lang)),
    };
    let keep = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(input) = name.get_untracked() else { return };
        let name = input.value().trim().to_owned();
        input.set_value("");
        spawn_local(async move { settle(api::save_view(name.clone()).await, was_saved(lang, name)) });
    };
    let entry = move |SavedView { name }| {
        let (label, open) = (name.clone(), ScreenEdit::OpenView { name: name.clone() });
        let delete_label = delete(lang, &name);
        let forget = move |_| {
            let name = name.clone();
            spawn_local(async move { settle(api::delete_view(name.clone()).await, was_deleted(lang, name)) });
        };
        view! {
            <li>
                <button type="button" class="menu-item" on:click=move |_| state.edit(open.clone())>
                    {label}
                </button>
                <IconButton icon=LuTrash2 label=delete_label on:click=forget />
            </li>
        }
    };
    view! {
        <Menu
            id="saved-screens"
            icon=LuBookmark
            label=saved_screens(lang)
            class="button quiet icon-first"
            text=move || view! { <span>{saved_short(lang)}</span> }
        >
            <ul class="saved-views">{move || state.saved_views.get().into_iter().map(entry).collect_view()}</ul>
            <form class="save-view" on:submit=keep hidden=move || !state.has_screen()>
                <Field label=save_as(lang)>
                    <input type="text" node_ref=name required maxlength=limits::NAME_CHARS.to_string() />
                </Field>
                <button class="button primary">{save(lang)}</button>
                <small>{none_yet(lang)}</small>
            </form>
        </Menu>
    }
}
