//! A passing message about what just happened.

use std::{sync::Arc, time::Duration};

use icondata_lu::{LuCircleAlert, LuX};
use leptos::prelude::*;
use lienzo_shared::messages;

use super::{Icon, IconButton, Words};
use crate::appearance::use_lang;

const STAYS: Duration = Duration::from_secs(8);

messages! {
    dismiss: "Cerrar aviso", "Dismiss";
}

#[derive(Clone)]
struct Toast {
    message: String,
    failed: bool,
    offer: Option<Offer>,
}

/// A button's label, and what it does.
type Offer = (&'static str, Arc<dyn Fn() + Send + Sync>);

/// Shows one toast at a time; a new one replaces the last.
#[derive(Clone, Copy, Default)]
pub struct Toasts(RwSignal<Option<Toast>>);

pub fn use_toasts() -> Toasts {
    use_context().unwrap_or_default()
}

impl Toasts {
    pub fn say(self, message: impl Into<String>) {
        self.0.set(Some(Toast { message: message.into(), failed: false, offer: None }));
    }

    /// With one button, such as Undo. The toast may outlive the page that offered it.
    pub fn offer(self, message: String, label: &'static str, action: impl Fn() + Send + Sync + 'static) {
        self.0.set(Some(Toast { message, failed: false, offer: Some((label, Arc::new(action))) }));
    }

    /// Stays until it is dismissed or replaced.
    pub fn fail(self, message: String) {
        self.0.set(Some(Toast { message, failed: true, offer: None }));
    }

    pub fn clear(self) {
        self.0.try_set(None);
    }
}

#[component]
pub fn ToastArea() -> impl IntoView {
    let (lang, toasts) = (use_lang(), use_toasts());
    Effect::new(move || {
        if toasts.0.read().as_ref().is_some_and(|toast| !toast.failed)
            && let Ok(timer) = set_timeout_with_handle(move || toasts.clear(), STAYS)
        {
            on_cleanup(move || timer.clear());
        }
    });
    let draw = move |toast: Toast| {
        let offer = toast.offer.map(|(label, action)| {
            let take = move |_| {
                toasts.clear();
                action();
            };
            view! { <button type="button" class="toast-offer" on:click=take>{label}</button> }
        });
        view! {
            <div class="toast" role=toast.failed.then_some("alert")>
                {toast.failed.then(|| view! { <Icon icon=LuCircleAlert /> })}
                <p>
                    <Words text=toast.message />
                </p>
                {offer}
                <IconButton icon=LuX label=dismiss(lang) on:click=move |_| toasts.clear() />
            </div>
        }
    };
    view! { <div class="toast-area" role="status">{move || toasts.0.get().map(draw)}</div> }
}
