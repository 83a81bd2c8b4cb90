//! The switch between the person's life and their business.

use icondata_lu::{LuLayers, LuStore, LuUser};
use leptos::prelude::*;
use lienzo_shared::{
    api::canvas::ScreenEdit,
    domain::books::ContextView,
    screen::cards::{ContextOption, Contexts},
};

use crate::{action::Action, controls::Icon};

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

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{domain::books::ContextView, messages, screen::cards::*};

    use crate::cards::sample::{Example, Sample};

    messages! {
        context: "Contexto", "Context";
    }

    pub const CONTEXT_SWITCHER: Example = Example {
        title: self::context,
        tool: "get_user_profile",
        period: None,
        body: contexts_body,
        empty: EmptyReason::NoData,
    };

    fn contexts_body(s: Sample) -> Body {
        let option = |context: ContextView, detail| ContextOption {
            context,
            label: context.label(s.lang).into(),
            detail: s.name(detail),
        };
        let options =
            vec![option(ContextView::Personal, "Valentina"), option(ContextView::Business, "Café Nómada")];
        Body::Contexts(Contexts { active: ContextView::Personal, options })
    }
}
