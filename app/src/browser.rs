//! The few things that we ask of the browser itself. Call these only from effects and event handlers, which
//! never run on the server.

use std::time::Duration;

use leptos::prelude::{document, set_timeout, window};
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
    #[wasm_bindgen(method, js_name = scrollIntoView)]
    fn scroll_into_view(this: &Drawn, options: &JsValue);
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

pub async fn pause(time: Duration) {
    let (ring, alarm) = futures::channel::oneshot::channel();
    set_timeout(move || _ = ring.send(()), time);
    _ = alarm.await;
}

pub fn cookie(name: &str) -> Option<String> {
    let jar = property(&document(), "cookie").as_string()?;
    jar.split("; ").find_map(|cookie| Some(cookie.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
}

fn address() -> Option<web_sys::Url> {
    web_sys::Url::new(&window().location().href().ok()?).ok()
}

/// A parameter of the page's address, where there may be no router to ask.
pub fn parameter(name: &str) -> Option<String> {
    address()?.search_params().get(name)
}

pub fn set_parameter(name: &str, value: &str) {
    if let Some((address, history)) = address().zip(window().history().ok()) {
        address.search_params().set(name, value);
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address.href()));
    }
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

/// Scrolls as little as that takes.
pub fn bring_into_view(element: &Element) {
    element.unchecked_ref::<Drawn>().scroll_into_view(&to_js(&serde_json::json!({ "block": "nearest" })));
}

/// An empty value removes the property.
pub fn set_style(element: &Element, property: &str, value: &str) {
    _ = element.unchecked_ref::<HtmlElement>().style().set_property(property, value);
}
