//! A button that opens a panel of choices.

use leptos::{html, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

use super::{Icon, deferred, discreet};
use crate::browser;

/// A native popover, so it opens with no script. Choosing a `menu-item` or sending a form closes it.
#[component]
pub fn Menu(
    /// Unique on the page.
    #[prop(into)]
    id: String,
    icon: icondata_core::Icon,
    /// The button's name where it shows no text, and the panel's.
    #[prop(into)]
    label: String,
    /// Shown before the icon.
    #[prop(optional, into)]
    text: Option<ViewFnOnce>,
    /// The button's classes.
    #[prop(default = "icon-button")]
    class: &'static str,
    children: Children,
) -> impl IntoView {
    let label = discreet(label);
    let name = text.is_none().then(|| label.clone());
    let close_on = |event: &Event, choice| {
        if browser::closest(event, choice).is_some()
            && let Some(panel) = browser::closest(event, ".menu")
        {
            _ = panel.unchecked_ref::<HtmlElement>().hide_popover();
        }
    };
    let (panel, was_opened) = (NodeRef::<html::Div>::new(), RwSignal::new(false));
    // A card that is drawn again keeps its elements, and so any menu that is open.
    Effect::new(move || {
        if panel.get().is_some_and(|panel| panel.matches(":popover-open") == Ok(true)) {
            was_opened.set(true);
        }
    });
    view! {
        <button type="button" class=class popovertarget=id.clone() aria-label=name title=label.clone()>
            {text.map(ViewFnOnce::run)}
            <Icon icon />
        </button>
        <div
            class="menu"
            id=id
            popover="auto"
            role="group"
            aria-label=label
            node_ref=panel
            on:beforetoggle=move |_: Event| was_opened.set(true)
            on:click=move |event| close_on(&event, ".menu-item")
            on:submit=move |event| close_on(&event, "form")
        >
            {deferred(was_opened, children())}
        </div>
    }
}
