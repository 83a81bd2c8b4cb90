//! The switch between the person's life and their business.

use icondata_lu::{LuLayers, LuStore, LuUser};
use leptos::prelude::*;
use lienzo_shared::{
    books::ContextView,
    canvas::ScreenEdit,
    cards::{ContextOption, Contexts},
};

use super::Action;
use crate::controls::Icon;

pub fn context_icon(context: ContextView) -> icondata_core::Icon {
    match context {
        ContextView::Personal => LuUser,
        ContextView::Business => LuStore,
        ContextView::All => LuLayers,
    }
}

pub fn switcher(contexts: Contexts, title: String) -> AnyView {
    let option = |ContextOption { context, label, detail }| {
        let action = Action::Edit(ScreenEdit::SwitchContext(context)).declare();
        view! {
            <button type="button" aria-pressed=(context == contexts.active).to_string() data-action=action>
                <Icon icon=context_icon(context) />
                <span>{label}</span>
                {(!detail.is_empty()).then(|| view! { <small>{detail}</small> })}
            </button>
        }
    };
    let options = contexts.options.into_iter().map(option).collect_view();
    view! { <div class="segmented contexts" role="group" aria-label=title>{options}</div> }.into_any()
}
