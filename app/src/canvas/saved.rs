//! Screens kept under a name, to open again on today's data.

use icondata_lu::{LuBookmark, LuTable2, LuTrash2};
use leptos::{html, prelude::*, task::spawn_local};
use lienzo_shared::{
    api::{
        amendments::Amendment,
        canvas::{SavedView, ScreenEdit},
    },
    domain::books::read_only,
    limits, messages,
};

use super::{CanvasState, undo};
use crate::{
    amending::Amender,
    api::{self, Failure},
    appearance::use_lang,
    controls::{Field, Icon, IconButton, Menu, discreet_own, use_toasts},
    shown_books::use_books,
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
    was_replaced(name): "Reemplazaste «{name}».", "You replaced “{name}”.";
    delete(name): "Eliminar {name}", "Delete {name}";
    was_deleted(name): "Eliminaste «{name}».", "You deleted “{name}”.";
}

#[component]
pub fn NewReport(state: CanvasState) -> impl IntoView {
    view! {
        <button type="button" class="button quiet" on:click=move |_| state.amend(Amendment::NewReport)>
            <Icon icon=LuTable2 />
            <span>{new_report(use_lang())}</span>
        </button>
    }
}

#[component]
pub fn SavedViews(state: CanvasState) -> impl IntoView {
    let (lang, toasts) = (use_lang(), use_toasts());
    let name = NodeRef::<html::Input>::new();
    let (amender, is_read_only) = (Amender::new(), use_books().is_read_only());
    let settle = move |outcome: Result<Vec<SavedView>, Failure>, done: String, has_discarded| match outcome {
        Ok(views) => {
            state.saved_views.try_set(views);
            match has_discarded {
                true => toasts.offer(done, undo(lang), move || amender.run(Amendment::RestoreView)),
                false => toasts.say(done),
            }
        }
        Err(failure) => toasts.fail(failure.message_of_change(lang)),
    };
    let keep = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(input) = name.get_untracked() else { return };
        let name = input.value().trim().to_owned();
        let is_taken = state.saved_views.read_untracked().iter().any(|view| view.name == name);
        let shown = untrack(discreet_own(name.clone()));
        let done = if is_taken { was_replaced(lang, shown) } else { was_saved(lang, shown) };
        input.form().iter().for_each(web_sys::HtmlFormElement::reset);
        spawn_local(
            async move { settle(api::insisting(|| api::save_view(name.clone())).await, done, is_taken) },
        );
    };
    let entry = move |SavedView { name }| {
        let (label, open) = (name.clone(), ScreenEdit::OpenView { name: name.clone() });
        let delete_label = delete(lang, &name);
        let forget = move |_| {
            let name = name.clone();
            let done = was_deleted(lang, untrack(discreet_own(name.clone())));
            spawn_local(async move {
                settle(api::insisting(|| api::delete_view(name.clone())).await, done, true)
            });
        };
        view! {
            <li>
                <button type="button" class="menu-item" on:click=move |_| state.edit(open.clone())>
                    {discreet_own(label)}
                </button>
                {(!is_read_only).then(|| view! { <IconButton icon=LuTrash2 label=delete_label on:click=forget /> })}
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
            <form class="save-view" on:submit=keep hidden=move || is_read_only || !state.has_screen()>
                <Field label=save_as(lang)>
                    <input type="text" node_ref=name required maxlength=limits::NAME_CHARS.to_string() />
                </Field>
                <button class="button primary">{save(lang)}</button>
                <small>{none_yet(lang)}</small>
            </form>
            <p class="save-view label" hidden=!is_read_only>{read_only(lang)}</p>
        </Menu>
    }
}
