//! A modal dialog.

use icondata_lu::LuX;
use leptos::{html, prelude::*};
use lienzo_shared::messages;

use super::IconButton;
use crate::{appearance::use_lang, browser};

messages! {
    pub close: "Cerrar", "Close";
}

/// Open for as long as it is in the view. It holds the focus, and gives it back afterwards. Put its
/// buttons in a `dialog-actions` element.
#[component]
pub fn Dialog(
    #[prop(into)] title: Signal<String>,
    /// The person pressed Escape or ×, or clicked outside: take the dialog out of the view.
    #[prop(into)]
    on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let element = NodeRef::<html::Dialog>::new();
    Effect::new(move || {
        let Some(dialog) = element.get() else { return };
        let opener = StoredValue::new_local(document().active_element());
        _ = dialog.show_modal();
        if let Ok(Some(field)) = dialog.query_selector("input, select, textarea") {
            browser::focus(&field);
        }
        on_cleanup(move || {
            if let Some(Some(opener)) = opener.try_get_value() {
                request_animation_frame(move || browser::focus(&opener));
            }
        });
    });
    // The content covers the dialog, so only the backdrop is the dialog itself.
    let on_backdrop = move |event: web_sys::MouseEvent| {
        if event.target() == event.current_target() {
            on_close.run(());
        }
    };
    view! {
        <dialog
            class="dialog"
            node_ref=element
            aria-label=move || title.get()
            on:close=move |_: web_sys::Event| on_close.run(())
            on:click=on_backdrop
        >
            <div class="dialog-head">
                <h2>{move || title.get()}</h2>
                <IconButton icon=LuX label=close(use_lang()) on:click=move |_| on_close.run(()) />
            </div>
            <div class="dialog-body">{children()}</div>
        </dialog>
    }
}
