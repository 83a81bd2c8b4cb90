//! The gallery on its own, with no server to read the visitor's settings for it.

use leptos::prelude::*;
use lienzo_shared::Lang;

use crate::{
    PageSettings, Theme,
    appearance::Appearance,
    backend::NoBackend,
    browser::{cookie, property},
    controls::{ToastArea, Toasts},
    cookies,
    frame::{Brand, Switches},
    gallery::Gallery,
};

#[component]
pub fn StaticSite() -> impl IntoView {
    let settings = settings();
    if let Some(root) = document().document_element() {
        _ = root.set_attribute("lang", settings.lang.tag());
        _ = settings.theme.map(Theme::key).map(|theme| root.set_attribute("data-theme", theme));
    }
    Appearance::provide(&settings);
    provide_context(Toasts::default());
    provide_context(NoBackend);
    view! {
        <header class="top-bar"><Brand href="./" /><Switches /></header>
        <main class="content"><Gallery /></main>
        <ToastArea />
    }
}

fn settings() -> PageSettings {
    let preferred = property(&property(&window(), "navigator"), "language").as_string().unwrap_or_default();
    PageSettings {
        lang: Lang::from_accept_language(&cookie(cookies::LANG).unwrap_or(preferred)).unwrap_or_default(),
        theme: cookie(cookies::THEME).and_then(|theme| theme.parse().ok()),
        privacy: cookie(cookies::PRIVACY).as_deref() == Some("1"),
        ..PageSettings::default()
    }
}
