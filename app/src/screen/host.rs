//! Listens for the actions that cards declare.

use std::time::Duration;

use leptos::prelude::*;
use lienzo_shared::screen::plan::Args;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlFormElement, HtmlInputElement};

use crate::{
    action::{Action, Host},
    browser,
    request::OnRequest,
};

/// Arrow keys change a slider step by step; it has settled once they pause for this long.
const SETTLES: Duration = Duration::from_millis(250);

#[component]
pub fn ActionArea(on_action: Callback<Action>, children: Children) -> impl IntoView {
    let host = Host(Some(on_action));
    let on_request = use_context::<OnRequest>();
    let on_click = move |event: web_sys::MouseEvent| {
        let button = browser::closest(&event, "[data-action]:not(form, input)");
        let Some(declared) = button.and_then(|button| button.get_attribute("data-action")) else { return };
        if let Some(action) = Action::read(&declared, Args::new()) {
            host.act(action);
        } else if let Some((request, OnRequest(carry_out))) =
            serde_json::from_str(&declared).ok().zip(on_request)
        {
            carry_out.try_run(request);
        }
    };
    let on_submit = move |event: web_sys::SubmitEvent| {
        if let Some(action) = declared(&event, "form[data-action]", controls_of) {
            event.prevent_default();
            // A secret is sent once: a double click must not be two tries at it.
            if let Some(form) = browser::closest(&event, "form:has([type=password])") {
                form.unchecked_ref::<HtmlFormElement>().reset();
            }
            host.act(action);
        }
    };
    let settling = StoredValue::new(None::<TimeoutHandle>);
    let keep_moving = move || settling.get_value().iter().for_each(TimeoutHandle::clear);
    let on_change = move |event: Event| {
        if let Some(action) =
            declared(&event, "input[data-action]:is([type=range], :valid)", |input| vec![input.clone()])
        {
            keep_moving();
            settling.set_value(set_timeout_with_handle(move || host.act(action), SETTLES).ok());
        }
    };
    let on_input = move |event: Event| {
        if browser::closest(&event, "input[data-action]").is_some() {
            keep_moving();
        }
    };
    view! {
        <div class="action-area" on:click=on_click on:submit=on_submit on:change=on_change on:input=on_input>
            <leptos::context::Provider value=host>{children()}</leptos::context::Provider>
        </div>
    }
}

/// The action of the element that an event came through, with the named values of its `controls`.
fn declared(event: &Event, selector: &str, controls: fn(&Element) -> Vec<Element>) -> Option<Action> {
    let element = browser::closest(event, selector)?;
    let value = |control: &Element| {
        let name = control
            .get_attribute("name")
            .filter(|_| control.matches("[type=radio]:not(:checked)") != Ok(true))?;
        Some((name, control.unchecked_ref::<HtmlInputElement>().value().into()))
    };
    let values: Args = controls(&element).iter().filter_map(value).collect();
    Action::read(&element.get_attribute("data-action")?, values)
}

fn controls_of(form: &Element) -> Vec<Element> {
    let controls = form.unchecked_ref::<HtmlFormElement>().elements();
    (0..controls.length()).filter_map(|index| controls.item(index)).collect()
}
