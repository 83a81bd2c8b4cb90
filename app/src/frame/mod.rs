//! What surrounds every page: the navigation, the top bar and the toasts.

mod navigation;
mod pages;
mod profile;
mod switches;
mod user;

use icondata_lu::LuSearchX;
use leptos::prelude::*;
use leptos_router::components::Router;
use lienzo_shared::messages;
pub use switches::Switches;
pub use user::{ACCOUNT_PAGES, SignOut, account_pages};

use self::{
    navigation::{Rail, Tabs},
    pages::CurrentPage,
    profile::ProfileSwitch,
    user::UserMenu,
};
use crate::{
    DataVersion, PageFacts, PageSettings,
    appearance::{Appearance, use_lang},
    controls::{EmptyState, OtherBooks, Page, ToastArea, Toasts},
    history::SignedIn,
    importing::{DropAnywhere, Queue},
    shown_books::ShownBooks,
};

messages! {
    skip: "Saltar al contenido", "Skip to content";
    not_found: "No encontramos esa página", "We could not find that page";
    not_found_why: "La dirección no existe o cambió.", "That address does not exist, or has changed.";
    go_home: "Ir al inicio", "Go home";
}

#[component]
pub fn App() -> impl IntoView {
    let settings = SharedValue::new(|| use_context::<PageSettings>().unwrap_or_default()).into_inner();
    Appearance::provide(&settings);
    let data_version = SharedValue::new(use_context::<DataVersion>).into_inner();
    provide_context(ShownBooks::new(settings.profile.as_ref(), data_version).read_only(settings.read_only));
    provide_context(SharedValue::new(|| use_context::<PageFacts>().unwrap_or_default()).into_inner());
    provide_context(Toasts::default());
    provide_context(Queue::default());
    provide_context(SignedIn(settings.user.clone()));
    let (lang, user) = (settings.lang, settings.user);

    // Tells styles and tests that the page now answers to clicks.
    Effect::new(|| _ = document().body().map(|body| body.set_attribute("data-ready", "")));

    view! {
        <Router>
            <a class="skip-link button" href="#content" target="_self">{skip(lang)}</a>
            <Rail />
            <header class="top-bar">
                <Brand href="/" />
                <ProfileSwitch />
                <Switches />
                {user.map(|name| view! { <UserMenu name /> })}
            </header>
            <main id="content" class="content" tabindex="-1">
                <OtherBooks />
                <Tabs />
                <CurrentPage />
            </main>
            <ToastArea />
            <DropAnywhere />
        </Router>
    }
}

#[component]
pub fn Brand(href: &'static str) -> impl IntoView {
    view! {
        <a class="brand" href=href aria-label="Lienzo">
            <span class="brand-mark"></span>
            <span class="brand-name">"Lienzo"</span>
        </a>
    }
}

#[component]
fn NotFound() -> impl IntoView {
    let lang = use_lang();
    view! {
        <Page title=not_found(lang)>
            <EmptyState icon=LuSearchX message=not_found_why(lang)>
                <a class="button" href="/">{go_home(lang)}</a>
            </EmptyState>
        </Page>
    }
}
