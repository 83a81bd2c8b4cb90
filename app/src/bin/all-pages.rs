//! The whole app, for the browser.

#[wasm_bindgen::prelude::wasm_bindgen(js_name = hydrate)]
pub fn start() {
    lienzo_app::hydrate();
}

fn main() {}
