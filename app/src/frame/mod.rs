//! What surrounds every page: the navigation, the top bar and the toasts.

mod pages;
mod profile;
mod switches;
mod user;

use icondata_lu::{LuMenu, LuSearchX};
use leptos::prelude::*;
use leptos_router::{components::Router, hooks::use_location};
use lienzo_shared::messages;
pub use switches::Switches;
pub use user::{ACCOUNT_PAGES, SignOut};

use self::{
    pages::{CurrentPage, PAGES},
    profile::ProfileSwitch,
    user::UserMenu,
};
use crate::{
    DataVersion, HasBusiness, PageSettings,
    appearance::{Appearance, use_lang},
    backend::has_business,
    controls::{EmptyState, Icon, Menu, Page, ToastArea, Toasts},
    importing::{DropAnywhere, Queue},
    shown_books::ShownBooks,
};

messages! {
    skip: "Saltar al contenido", "Skip to content";
    sections: "Secciones", "Sections";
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
    provide_context(SharedValue::new(|| use_context::<HasBusiness>().unwrap_or_default()).into_inner());
    provide_context(Toasts::default());
    provide_context(Queue::default());
    let (lang, user) = (settings.lang, settings.user);

    // Tells styles and tests that the page now answers to clicks.
    Effect::new(|| _ = document().body().map(|body| body.set_attribute("data-ready", "")));

    view! {
        <Router>
            <a class="skip-link button" href="#content" target="_self">{skip(lang)}</a>
            <nav class="rail" aria-label=sections(lang)>
                <Links class="rail-link" />
            </nav>
            <header class="top-bar">
                <Menu id="sections" icon=LuMenu label=sections(lang) class="icon-button sections-button">
                    <Links class="menu-item" />
                </Menu>
                <Brand href="/" />
                <ProfileSwitch />
                <Switches />
                {user.map(|name| view! { <UserMenu name /> })}
            </header>
            <main id="content" class="content" tabindex="-1">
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
fn Links(class: &'static str) -> impl IntoView {
    let (lang, here) = (use_lang(), use_location().pathname);
    let link = |page: &'static pages::Entry| {
        let current = move || (here.read().as_str() == page.path).then_some("page");
        view! {
            <a class=class href=page.path aria-current=current>
                <Icon icon=page.icon />
                <span>{(page.name)(lang)}</span>
            </a>
        }
    };
    PAGES.iter().filter(|page| page.path != "/invoices" || has_business()).map(link).collect_view()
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
