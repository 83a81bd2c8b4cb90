//! Privacy, theme and language.

use icondata_lu::{LuEye, LuEyeOff, LuMoon, LuSun};
use leptos::{prelude::*, task::spawn_local};
use lienzo_shared::{Lang, api::canvas::ScreenEdit, messages};

use crate::{
    api,
    appearance::{Appearance, is_dark, is_private, use_lang},
    backend::has_backend,
    browser,
    controls::Icon,
    cookies,
};

messages! {
    hide_amounts: "Ocultar montos", "Hide amounts";
    dark_theme: "Tema oscuro", "Dark theme";
    switch_to: "ES: cambiar a español", "EN: switch to English";
}

#[component]
pub fn Switches() -> impl IntoView {
    let (lang, is_served) = (use_lang(), has_backend());
    let other = if lang == Lang::Es { Lang::En } else { Lang::Es };
    let translate = move |_| {
        browser::set_cookie(cookies::LANG, other.key());
        spawn_local(async move {
            if is_served {
                // With no screen yet there is nothing to translate, and the page changes language all the same.
                _ = api::edit_screen(ScreenEdit::Translate(other)).await;
            }
            browser::reload();
        });
    };
    view! {
        <div class="switches">
            <Toggle
                label=hide_amounts(lang)
                icons=[LuEye, LuEyeOff]
                is_on=is_private
                flip=Appearance::toggle_privacy
            />
            <Toggle label=dark_theme(lang) icons=[LuMoon, LuSun] is_on=is_dark flip=Appearance::toggle_theme />
            <button
                type="button"
                class="icon-button language"
                lang=other.tag()
                aria-label=switch_to(other)
                title=switch_to(other)
                on:click=translate
            >
                {other.key()}
            </button>
        </div>
    }
}

#[component]
fn Toggle(
    label: &'static str,
    /// For off, then on.
    icons: [icondata_core::Icon; 2],
    is_on: fn() -> bool,
    flip: fn(Appearance),
) -> impl IntoView {
    let appearance = use_context::<Appearance>();
    view! {
        <button
            type="button"
            class="icon-button"
            aria-label=label
            title=label
            aria-pressed=move || is_on().to_string()
            on:click=move |_| appearance.into_iter().for_each(flip)
        >
            {move || view! { <Icon icon=icons[usize::from(is_on())] /> }}
        </button>
    }
}
