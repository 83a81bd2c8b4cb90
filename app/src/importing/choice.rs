//! A control for one of a file's choices.

use std::str::FromStr;

use leptos::prelude::*;
use lienzo_shared::api::importing::FileChoices;

use super::Queue;
use crate::controls::Field;

/// Sets one of a file's choices from a control's value.
pub fn setter<T: FromStr + 'static>(
    key: u32,
    part: fn(&mut FileChoices) -> &mut Option<T>,
) -> Callback<String> {
    let queue = Queue::of_page();
    Callback::new(move |value: String| queue.change(key, |choices| *part(choices) = value.parse().ok()))
}

/// A labelled list of values and their words.
#[component]
pub fn Choice(
    #[prop(into)] label: String,
    options: Vec<(&'static str, &'static str)>,
    value: Signal<String>,
    on_choose: Callback<String>,
) -> impl IntoView {
    let option = move |(key, words): (&'static str, &'static str)| {
        view! { <option value=key prop:selected=move || value.read().as_str() == key>{words}</option> }
    };
    view! {
        <Field label>
            <select on:change=move |event| on_choose.run(event_target_value(&event))>
                {options.into_iter().map(option).collect_view()}
            </select>
        </Field>
    }
}
