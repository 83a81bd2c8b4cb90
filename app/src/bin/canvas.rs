//! The canvas alone, for the browser: what a first visit downloads.

#[wasm_bindgen::prelude::wasm_bindgen(js_name = hydrate)]
pub fn start() {
    lienzo_app::hydrate_canvas();
}

fn main() {}
