//! The small program for the browser, which a first visit downloads.

#[wasm_bindgen::prelude::wasm_bindgen(js_name = hydrate)]
pub fn start() {
    lienzo_app::hydrate_first_page();
}

fn main() {}
