//! Lienzo's interface: the shell, the canvas, the cards and the gallery.
//!
//! It knows no storage and no tool. All that it needs from the server goes through [`Backend`].

pub mod api;
mod backend;
#[cfg(feature = "ssr")]
mod document;
mod frame;
mod settings;

pub use backend::{Backend, Reply};
#[cfg(feature = "ssr")]
pub use document::shell;
pub use frame::App;
pub use settings::{AssetUrls, PageSettings, Theme, cookies};

/// Brings to life the page that the server rendered.
#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(App);
}
