//! Lucide icons.

use leptos::prelude::*;

use super::discreet_own;

/// A decoration: the words beside it carry the meaning.
#[component]
pub fn Icon(icon: icondata_core::Icon) -> impl IntoView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true" inner_html=icon.data></svg> }
}

/// A button that shows only an icon. Give it `on:click`.
#[component]
pub fn IconButton(
    icon: icondata_core::Icon,
    /// Its name for screen readers, and its tooltip.
    #[prop(into)]
    label: String,
) -> impl IntoView {
    view! {
        <button type="button" class="icon-button" aria-label=discreet_own(label.clone()) title=discreet_own(label)>
            <Icon icon />
        </button>
    }
}
