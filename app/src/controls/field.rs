//! A form's control with its label.

use leptos::prelude::*;

/// Wraps one `input`, `select` or `textarea`. Several go in a `form` or a `field-row` class.
#[component]
pub fn Field(
    #[prop(into)] label: String,
    #[prop(optional, into)] hint: Option<String>,
    children: Children,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            {children()}
            {hint.map(|hint| view! { <small>{hint}</small> })}
        </label>
    }
}
