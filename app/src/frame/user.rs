//! The signed-in user's menu. Its pages are plain ones from the server, outside the wasm.

use icondata_lu::LuCircleUser;
use leptos::prelude::*;
use lienzo_shared::{Lang, messages};

use crate::{appearance::use_lang, controls::Menu};

messages! {
    signed_in_as(name): "Sesión de {name}", "Signed in as {name}";
    household: "Hogar", "Household";
    connections: "Conexiones", "Connections";
    password: "Contraseña", "Password";
    security: "Seguridad", "Security";
    sign_out: "Cerrar sesión", "Sign out";
}

pub struct AccountPage {
    pub path: &'static str,
    pub name: fn(Lang) -> &'static str,
}

pub static ACCOUNT_PAGES: [AccountPage; 3] = [
    AccountPage { path: "/account/household", name: household },
    AccountPage { path: "/account/connections", name: connections },
    AccountPage { path: "/account/password", name: password },
];

/// Those of [`ACCOUNT_PAGES`], whose length is part of its released type, and the rest.
pub fn account_pages() -> impl Iterator<Item = &'static AccountPage> {
    ACCOUNT_PAGES.iter().chain([&AccountPage { path: "/account/security", name: security }])
}

#[component]
pub fn UserMenu(name: String) -> impl IntoView {
    let lang = use_lang();
    let link = move |page: &'static AccountPage| {
        view! { <a class="menu-item" href=page.path rel="external">{(page.name)(lang)}</a> }
    };
    let label = signed_in_as(lang, &name);
    view! {
        <Menu id="user" icon=LuCircleUser label class="icon-button user-button">
            <p class="user-name">{name}</p>
            {account_pages().map(link).collect_view()}
            <SignOut lang class="menu-item" />
        </Menu>
    }
}

#[component]
pub fn SignOut(lang: Lang, class: &'static str) -> impl IntoView {
    view! { <form method="post" action="/signout"><button class=class>{sign_out(lang)}</button></form> }
}
