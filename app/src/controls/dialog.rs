//! A modal dialog.

use icondata_lu::LuX;
use leptos::{html, prelude::*};
use lienzo_shared::messages;

use super::{IconButton, discreet};
use crate::{appearance::use_lang, browser};

messages! {
    pub close: "Cerrar", "Close";
}

/// Open for as long as it is in the view. It holds the focus, and gives it back afterwards. Put its
/// buttons in a `dialog-actions` element.
#[component]
pub fn Dialog(
    #[prop(into)] title: Signal<String>,
    /// The person pressed Escape, Back or ×, or clicked outside: take the dialog out of the view.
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
    let title = move || discreet(title.get())();
    // The content covers the dialog, so only the backdrop is the dialog itself. A press that began elsewhere, such as
    // the tap that opened it or a selection dragged out of a field, does not close it. Nor does any, once something
    // has been typed.
    let (is_pressed, is_edited) = (StoredValue::new(false), StoredValue::new(false));
    let on_press =
        move |event: web_sys::PointerEvent| is_pressed.set_value(event.target() == event.current_target());
    let on_backdrop = move |event: web_sys::MouseEvent| {
        if event.target() == event.current_target() && is_pressed.get_value() && !is_edited.get_value() {
            on_close.run(());
        }
    };
    view! {
        <dialog
            class="dialog"
            node_ref=element
            aria-label=title
            on:close=move |_: web_sys::Event| on_close.run(())
            on:input=move |_| is_edited.set_value(true)
            on:pointerdown=on_press
            on:click=on_backdrop
        >
            <div class="dialog-head">
                <h2>{title}</h2>
                <IconButton icon=LuX label=close(use_lang()) on:click=move |_| on_close.run(()) />
            </div>
            <div class="dialog-body">{children()}</div>
        </dialog>
    }
}
