//! The switch between the demo and one's own books.

use icondata_lu::LuRotateCcw;
use leptos::{prelude::*, task::spawn_local};
use lienzo_shared::{domain::books::ProfileId, messages};

use crate::{
    api,
    appearance::use_lang,
    controls::{Dialog, IconButton, use_toasts},
    shown_books::{ShownBooks, use_books},
};

messages! {
    which_books: "Datos en pantalla", "Books on screen";
    demo: "Demo", "Demo";
    mine: "Mis datos", "My data";
    reset_demo: "Restablecer la demo", "Reset the demo";
    reset_warning: "La demo vuelve a su estado original y se pierde lo que cambiaste en ella. Tus propios \
        datos no se tocan.",
        "The demo goes back to how it began, and what you changed in it is lost. Your own data is not touched.";
    cancel: "Cancelar", "Cancel";
    reset: "Restablecer", "Reset";
    was_reset: "La demo volvió a su estado original.", "The demo is back to how it began.";
}

#[component]
pub fn ProfileSwitch() -> impl IntoView {
    let (lang, books) = (use_lang(), use_books());
    let confirming = RwSignal::new(false);
    let choice = |profile: ProfileId, label: &'static str| {
        let chosen = (profile.is_demo() == books.is_demo()).to_string();
        view! {
            <button type="button" aria-pressed=chosen on:click=move |_| ShownBooks::open(&profile, "/")>
                {label}
            </button>
        }
    };
    let reset_button = || {
        view! {
            <IconButton icon=LuRotateCcw label=reset_demo(lang) on:click=move |_| confirming.set(true) />
        }
    };
    view! {
        <div class="profile-switch">
            <div class="segmented" role="group" aria-label=which_books(lang)>
                {choice(ProfileId::demo(), demo(lang))}
                {choice(ProfileId::me(), mine(lang))}
            </div>
            {books.is_demo().then(reset_button)}
        </div>
        {move || confirming.get().then(|| view! { <ResetDialog open=confirming /> })}
    }
}

#[component]
fn ResetDialog(open: RwSignal<bool>) -> impl IntoView {
    let (lang, books, toasts) = (use_lang(), use_books(), use_toasts());
    let confirm = move |_| {
        open.set(false);
        spawn_local(async move {
            match api::insisting(api::reset_demo).await {
                Ok(()) => {
                    books.changed();
                    toasts.say(was_reset(lang));
                }
                Err(failure) => toasts.fail(failure.message_of_change(lang)),
            }
        });
    };
    view! {
        <Dialog title=reset_demo(lang) on_close=move || open.set(false)>
            <p>{reset_warning(lang)}</p>
            <div class="dialog-actions">
                <button type="button" class="button" on:click=move |_| open.set(false)>{cancel(lang)}</button>
                <button type="button" class="button primary" on:click=confirm>{reset(lang)}</button>
            </div>
        </Dialog>
    }
}
