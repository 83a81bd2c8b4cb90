//! The few things that we ask of the browser itself. Call these only from effects and event handlers, which
//! never run on the server.

use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlElement};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type MediaQuery;
    #[wasm_bindgen(js_name = matchMedia)]
    pub fn match_media(query: &str) -> MediaQuery;
    #[wasm_bindgen(method, getter)]
    pub fn matches(this: &MediaQuery) -> bool;
    #[wasm_bindgen(method, setter)]
    pub fn set_onchange(this: &MediaQuery, listener: &JsValue);

    pub type ResizeObserver;
    #[wasm_bindgen(constructor)]
    pub fn new(on_resize: &Closure<dyn Fn()>) -> ResizeObserver;
    #[wasm_bindgen(method)]
    pub fn observe(this: &ResizeObserver, element: &Element);
    #[wasm_bindgen(method)]
    pub fn disconnect(this: &ResizeObserver);

    /// Where an element is in the window.
    pub type Bounds;
    #[wasm_bindgen(method, getter)]
    pub fn left(this: &Bounds) -> f64;
    #[wasm_bindgen(method, getter)]
    pub fn top(this: &Bounds) -> f64;
    #[wasm_bindgen(method, getter)]
    pub fn right(this: &Bounds) -> f64;
    #[wasm_bindgen(method, getter)]
    pub fn bottom(this: &Bounds) -> f64;

    type Drawn;
    #[wasm_bindgen(method, js_name = getBoundingClientRect)]
    fn bounds(this: &Drawn) -> Bounds;
    #[wasm_bindgen(method)]
    fn animate(this: &Drawn, keyframes: &JsValue, timing: &JsValue);
}

impl Bounds {
    pub fn of(element: &Element) -> Self {
        element.unchecked_ref::<Drawn>().bounds()
    }

    /// Whether a point is inside, or at most `margin` pixels outside.
    pub fn holds(&self, x: f64, y: f64, margin: f64) -> bool {
        (self.left() - margin..=self.right() + margin).contains(&x)
            && (self.top() - margin..=self.bottom() + margin).contains(&y)
    }
}

/// The same value as a JavaScript object.
pub fn to_js(value: &serde_json::Value) -> JsValue {
    js_sys::JSON::parse(&value.to_string()).unwrap_or_default()
}

/// A property of a JavaScript object; `undefined` where there is none.
pub fn property(object: &JsValue, name: &str) -> JsValue {
    js_sys::Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn set_property(object: &JsValue, name: &str, value: &JsValue) {
    _ = js_sys::Reflect::set(object, &name.into(), value);
}

pub fn animate(element: &Element, keyframes: &serde_json::Value, timing: &serde_json::Value) {
    element.unchecked_ref::<Drawn>().animate(&to_js(keyframes), &to_js(timing));
}

pub fn prefers_reduced_motion() -> bool {
    match_media("(prefers-reduced-motion: reduce)").matches()
}

/// Kept for a year.
pub fn set_cookie(name: &str, value: &str) {
    let cookie = format!("{name}={value}; Path=/; Max-Age=31536000; SameSite=Lax");
    set_property(&document(), "cookie", &cookie.into());
}

/// Loads the page afresh, for a change that touches all of it.
pub fn reload() {
    _ = window().location().reload();
}

/// The nearest element that matches, from the event's target up.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_ref::<Element>()?.closest(selector).ok()?
}

pub fn children(parent: &Element) -> impl Iterator<Item = Element> + use<> {
    let children = parent.children();
    (0..children.length()).filter_map(move |index| children.item(index))
}

pub fn focus(element: &Element) {
    _ = element.unchecked_ref::<HtmlElement>().focus();
}

/// An empty value removes the property.
pub fn set_style(element: &Element, property: &str, value: &str) {
    _ = element.unchecked_ref::<HtmlElement>().style().set_property(property, value);
}
