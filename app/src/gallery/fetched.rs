//! The gallery's examples are files, so that the static site needs no server.

use gloo_net::http::Request;
use icondata_lu::LuCircleAlert;
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use lienzo_shared::messages;

use crate::{appearance::use_lang, controls::EmptyState};

messages! {
    unreadable(url): "No se pudo leer {url}.", "{url} could not be read.";
}

/// Draws a file of `public/gallery` once it has arrived. `draw` gives `None` for one that it cannot read.
pub fn fetched(name: &str, draw: impl Fn(&[u8]) -> Option<AnyView> + Send + Sync + 'static) -> AnyView {
    // Relative, so that the static site works from any folder.
    let (url, lang, bytes) =
        (StoredValue::new(format!("gallery/{name}.json")), use_lang(), RwSignal::new(None));
    Effect::new(move || {
        let fetch = async move { Request::get(&url.get_value()).send().await.ok()?.binary().await.ok() };
        spawn_local_scoped_with_cancellation(async move { bytes.set(Some(fetch.await.unwrap_or_default())) });
    });
    let failure = move || {
        view! { <EmptyState icon=LuCircleAlert message=unreadable(lang, url.get_value()) /> }.into_any()
    };
    (move || bytes.read().as_deref().map(|bytes| draw(bytes).unwrap_or_else(failure))).into_any()
}
