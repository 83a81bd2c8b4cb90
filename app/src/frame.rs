//! The app's routes.

use leptos::prelude::*;
use leptos_router::{
    SsrMode,
    components::{Route, Router, Routes},
    path,
};

#[component]
pub fn App() -> impl IntoView {
    view! {
        <Router>
            <Routes fallback=|| ()>
                <Route path=path!("/") view=Narrative ssr=SsrMode::Async />
            </Routes>
        </Router>
    }
}

#[component]
fn Narrative() -> impl IntoView {
    let canvas = Resource::new(|| (), |()| crate::api::load_canvas());
    view! { <Suspense>{move || Some(canvas.get()?.ok()?.dashboard?.narrative)}</Suspense> }
}
