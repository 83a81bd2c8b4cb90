//! The frame of a page other than the canvas.

use leptos::prelude::*;

#[component]
pub fn Page(
    title: &'static str,
    /// One sentence on what the page is for.
    #[prop(optional)]
    intro: Option<&'static str>,
    /// Buttons beside the title.
    #[prop(optional, into)]
    actions: Option<ViewFnOnce>,
    children: Children,
) -> impl IntoView {
    Effect::new(move || document().set_title(&format!("{title} · Lienzo")));
    view! {
        <div class="page">
            <div class="page-head">
                <div>
                    <h1>{title}</h1>
                    {intro.map(|intro| view! { <p>{intro}</p> })}
                </div>
                {actions.map(|actions| view! { <div class="page-actions">{actions.run()}</div> })}
            </div>
            {children()}
        </div>
    }
}
