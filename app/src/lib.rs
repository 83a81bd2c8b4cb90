//! Lienzo's interface: the shell, the canvas, the cards and the gallery.
//!
//! It knows no storage and no tool. All that it needs from the server goes through [`Backend`].

// Views are deeply nested types.
#![recursion_limit = "256"]

pub mod api;
pub mod appearance;
mod backend;
mod bookkeeping;
pub mod books;
mod browser;
mod canvas;
pub mod cards;
mod charts;
pub mod controls;
#[cfg(feature = "ssr")]
mod document;
mod frame;
mod gallery;
mod history;
mod importing;
mod screen;
mod settings;
mod streamed;
mod watch;
#[cfg(feature = "ssr")]
pub mod widget;

pub use backend::{Backend, Reply};
pub use bookkeeping::Bookkeeper;
#[cfg(feature = "ssr")]
pub use document::shell;
pub use frame::{ACCOUNT_PAGES, App, SignOut};
pub use settings::{AssetUrls, PageSettings, Theme, cookies};
pub use watch::Stamp;

/// Brings to life the page that the server rendered.
#[cfg(feature = "browser")]
#[cfg_attr(feature = "hydrate", wasm_bindgen::prelude::wasm_bindgen)]
pub fn hydrate() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(App);
}

/// The same for the canvas. A program that calls only this links no other page.
#[cfg(feature = "browser")]
pub fn hydrate_canvas() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(|| frame::frame(frame::pages::canvas_only, importing::to_whole_app));
}

/// Starts the gallery as a static site.
#[cfg(feature = "csr")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
pub fn start_gallery() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(gallery::StaticSite);
}
