//! What a closed menu or fold holds, which is most of a card and is seldom opened.

use std::sync::Mutex;

use leptos::prelude::*;

/// Puts the view in the page once it is wanted. The server's markup has it from the start, to work with no script.
pub(crate) fn deferred(is_wanted: RwSignal<bool>, view: AnyView) -> AnyView {
    if cfg!(feature = "ssr") || Owner::current_shared_context().is_some_and(|page| page.during_hydration()) {
        return view;
    }
    let (is_wanted, view) = (Memo::new(move |_| is_wanted.get()), Mutex::new(Some(view)));
    (move || is_wanted.get().then(|| view.lock().ok()?.take())).into_any()
}
