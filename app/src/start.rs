//! Where the wasm program starts.

use std::sync::Arc;

use hydration_context::{HydrateSharedContext, SharedContext};
use leptos::prelude::*;

use crate::{App, static_gallery::StaticSite};

/// Brings to life the page that the server rendered.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    console_error_panic_hook::set_once();
    match document().body().filter(|body| body.has_attribute("data-redraw")) {
        None => leptos::mount::hydrate_body(App),
        Some(body) => redraw(&body),
    }
}

/// Draws the page again from the data that came with it, where its markup cannot be hydrated: see `shell`.
fn redraw(body: &web_sys::HtmlElement) {
    let loaded = Arc::new(HydrateSharedContext::new());
    let page = Owner::new_root(Some(loaded.clone()));
    body.set_inner_html("");
    page.with(|| mount_to_body(App));
    loaded.hydration_complete();
    // It lasts as long as the page.
    std::mem::forget(page);
}

/// Starts the gallery as a static site.
#[cfg_attr(feature = "csr", wasm_bindgen::prelude::wasm_bindgen(start))]
#[cfg_attr(not(feature = "csr"), wasm_bindgen::prelude::wasm_bindgen)]
pub fn start_gallery() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(StaticSite);
}
