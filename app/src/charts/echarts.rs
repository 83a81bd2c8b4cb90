//! Our bindings to ECharts.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use leptos::prelude::{request_animation_frame, window};
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::{Plot, Shape, labels::Voice, option, sketch};
use crate::browser::{self, ResizeObserver, property, set_property, to_js};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type Instance;
    #[wasm_bindgen(catch, js_namespace = echarts)]
    fn init(element: &Element, theme: &JsValue, settings: &JsValue) -> Result<Instance, JsValue>;
    #[wasm_bindgen(method, js_name = setOption)]
    fn set_option(this: &Instance, option: &JsValue);
    #[wasm_bindgen(method)]
    fn on(this: &Instance, event: &str, handler: &JsValue);
    #[wasm_bindgen(method)]
    fn off(this: &Instance, event: &str);
    #[wasm_bindgen(method, js_name = getWidth)]
    fn width(this: &Instance) -> i32;
    #[wasm_bindgen(method, js_name = getHeight)]
    fn height(this: &Instance) -> i32;
    #[wasm_bindgen(method, js_name = convertToPixel)]
    fn to_pixel(this: &Instance, within: &str, point: &JsValue) -> JsValue;
    #[wasm_bindgen(method)]
    fn resize(this: &Instance);
    #[wasm_bindgen(method, js_name = dispatchAction)]
    fn dispatch(this: &Instance, action: &JsValue);
    #[wasm_bindgen(method)]
    fn dispose(this: &Instance);
}

type Handler = Closure<dyn Fn(JsValue) -> JsValue>;

/// A chart on screen. It follows its element's size, and frees all that it holds when dropped.
pub struct Drawing {
    instance: Instance,
    element: Element,
    /// Asking the browser for a colour makes it work out the whole page's styles, so each is asked for once.
    colors: RefCell<BTreeMap<String, String>>,
    observer: ResizeObserver,
    _on_resize: Closure<dyn Fn()>,
    handlers: Option<[Handler; 3]>,
    shown: Option<Rc<Plot>>,
}

impl Drawing {
    /// Blank until [`Self::show`]. `None` where ECharts did not load: the card's table still has every figure.
    pub fn new(element: &Element, plot: &Plot) -> Option<Self> {
        let instance = init(element, &theme(element, plot), &to_js(&json!({ "renderer": "svg" }))).ok()?;
        let on_resize = Closure::new({
            let (instance, element) = (instance.clone(), element.clone());
            // The observer also reports the first size, and resizing would cut the opening animation.
            move || {
                if (instance.width(), instance.height()) != (element.client_width(), element.client_height())
                {
                    instance.resize();
                }
            }
        });
        let observer = ResizeObserver::new(&on_resize);
        observer.observe(element);
        let (element, colors) = (element.clone(), RefCell::default());
        Some(Self { instance, element, colors, observer, _on_resize: on_resize, handlers: None, shown: None })
    }

    /// Moves the curves without ECharts, which takes half a frame to lay a chart out. It does nothing, and gives
    /// `false`, unless the axes on show are this plot's too.
    pub fn sketch(&self, plot: &Plot) -> bool {
        let pixel = |place: usize, value: f64| {
            let pixel = self.instance.to_pixel("grid", &to_js(&json!([place, value])));
            pixel.is_array().then(|| property(&pixel, "0").as_f64().zip(property(&pixel, "1").as_f64()))?
        };
        let Some(paths) = self.shown.as_ref().and_then(|shown| sketch::paths(shown, plot, &pixel)) else {
            return false;
        };
        let drawn = self.element.get_elements_by_tag_name("path");
        let is_curve =
            |path: &Element| path.get_attribute("stroke-width") == Some(option::CURVE_PX.to_string());
        let curves: Vec<_> = (0..drawn.length()).filter_map(|at| drawn.item(at)).filter(is_curve).collect();
        curves.len() == paths.len()
            && curves.iter().zip(paths).all(|(curve, path)| curve.set_attribute("d", &path).is_ok())
    }

    /// Draws a plot, over any earlier one of the same lines.
    pub fn show(&mut self, plot: Plot, voice: Voice, open: impl Fn(String) + 'static) {
        let color = |token: &str| {
            self.colors
                .borrow_mut()
                .entry(token.into())
                .or_insert_with(|| color(&self.element, token))
                .clone()
        };
        let option = to_js(&option::describe(&plot, &color));
        // Figures with no reference are worked out in the page, and drawn again at each move of a slider.
        if plot.lines.iter().flat_map(|line| &line.points).all(|point| point.reference.is_none()) {
            set_property(&option, "animation", &JsValue::FALSE);
        }
        let has_axes = plot.shape != Shape::Ring;
        let instance = self.instance.clone();
        let open = move |reference| {
            let instance = instance.clone();
            // After the same tap has shown it.
            request_animation_frame(move || instance.dispatch(&to_js(&json!({ "type": "hideTip" }))));
            open(reference);
        };
        let [tick, tooltip, click] = handlers(self.shown.insert(Rc::new(plot)).clone(), voice, open);
        set_property(&property(&option, "tooltip"), "formatter", tooltip.as_ref());
        if has_axes {
            set_property(&property(&property(&option, "yAxis"), "axisLabel"), "formatter", tick.as_ref());
        }
        self.instance.set_option(&option);
        self.instance.off("click");
        self.instance.on("click", click.as_ref());
        self.handlers = Some([tick, tooltip, click]);
    }
}

impl Drop for Drawing {
    fn drop(&mut self) {
        self.observer.disconnect();
        self.instance.dispose();
    }
}

/// What ECharts calls for an axis label, for a tooltip, and on a click.
fn handlers(plot: Rc<Plot>, voice: Voice, open: impl Fn(String) + 'static) -> [Handler; 3] {
    let index = |event: &JsValue, name| property(event, name).as_f64().map(|index| index as usize);
    let sample = plot.at(0, 0).map(|(_, figure)| figure.clone());
    let tick = move |value: JsValue| {
        value.as_f64().zip(sample.as_ref()).map(|(value, sample)| voice.tick(value, sample)).into()
    };
    let tooltip = {
        let plot = plot.clone();
        move |under| index(&first(under), "dataIndex").and_then(|place| voice.tooltip(&plot, place)).into()
    };
    let click = move |event: JsValue| {
        let clicked = index(&event, "seriesIndex").zip(index(&event, "dataIndex"));
        if let Some(reference) =
            clicked.and_then(|(series, place)| plot.at(series, place)?.1.reference.clone())
        {
            open(reference);
        }
        JsValue::UNDEFINED
    };
    [Closure::new(tick), Closure::new(tooltip), Closure::new(click)]
}

fn theme(element: &Element, plot: &Plot) -> JsValue {
    let mut theme = option::defaults(plot);
    theme["animation"] = json!(!browser::prefers_reduced_motion());
    // A finger that scrolls past would otherwise leave a tooltip behind.
    if browser::match_media("(pointer: coarse)").matches() {
        theme["tooltip"]["triggerOn"] = json!("click");
    }
    theme["textStyle"] = json!({ "fontFamily": computed(element, "font-family") });
    to_js(&theme)
}

/// ECharts takes one thing or a list in many places.
fn first(value: JsValue) -> JsValue {
    if value.is_array() { property(&value, "0") } else { value }
}

/// The colour of a token as the browser resolves it, through `light-dark()` and any `theme.css`.
fn color(element: &Element, token: &str) -> String {
    browser::set_style(element, "color", &format!("var({token})"));
    let color = computed(element, "color");
    browser::set_style(element, "color", "");
    color
}

fn computed(element: &Element, property: &str) -> String {
    let style = window().get_computed_style(element).ok().flatten();
    style.and_then(|style| style.get_property_value(property).ok()).unwrap_or_default()
}
