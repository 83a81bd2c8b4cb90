//! What stands where there is nothing to show.

use icondata_lu::LuCircleAlert;
use leptos::prelude::*;
use lienzo_shared::messages;

use super::{Icon, Words};
use crate::{api::Failure, appearance::use_lang, shown_books::use_books};

messages! {
    try_again: "Reintentar", "Try again";
}

/// Says why there is nothing, and offers one action as its child.
#[component]
pub fn EmptyState(
    icon: icondata_core::Icon,
    #[prop(into)] message: String,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="empty-state">
            <span class="emblem">
                <Icon icon />
            </span>
            <p>
                <Words text=message />
            </p>
            {children.map(|action| action())}
        </div>
    }
}

/// Stands in for a page whose data did not arrive. Trying again reloads all that tracks the books.
#[component]
pub fn LoadFailure(failure: Failure) -> impl IntoView {
    let (lang, books) = (use_lang(), use_books());
    view! {
        <EmptyState icon=LuCircleAlert message=failure.message(lang)>
            <button type="button" class="button" on:click=move |_| books.changed()>
                {try_again(lang)}
            </button>
        </EmptyState>
    }
}
