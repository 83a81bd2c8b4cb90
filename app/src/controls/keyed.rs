//! A list that draws each item once, for as long as its key is in it.

use leptos::prelude::*;

/// Takes no type parameters, so that the browser downloads one copy of Leptos's list diffing.
#[component]
pub fn Keyed(keys: Signal<Vec<String>>, item: Callback<String, AnyView>) -> impl IntoView {
    view! { <For each=move || keys.get() key=String::clone children=move |key| item.run(key) /> }
}
