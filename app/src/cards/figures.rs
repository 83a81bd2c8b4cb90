//! The ways that cards set out figures.

use leptos::prelude::*;
use lienzo_shared::{screen::cards::Status, text::figure::Figure};

use crate::{
    appearance::use_lang,
    controls::{Amount, Badge},
};

/// A card's main figure. It is told its length, so that a huge one shrinks to fit instead of spilling.
#[component]
pub fn Headline(figure: Figure) -> impl IntoView {
    let length = format!("--length:{}", figure.display(use_lang()).chars().count());
    view! { <p class="headline" style=length><Amount figure /></p> }
}

/// A main figure under its label, with a judgement beside it.
#[component]
pub fn Lead(figure: Figure, #[prop(optional_no_strip)] status: Option<Status>) -> impl IntoView {
    let label = figure.label.clone();
    view! {
        <div class="lead">
            <div>
                <p class="label">{label}</p>
                <Headline figure />
            </div>
            {status.map(verdict)}
        </div>
    }
}

pub fn verdict(status: Status) -> impl IntoView {
    view! { <Badge tone=status.tone>{status.label}</Badge> }
}

/// Lesser figures with their labels: side by side where they fit, else one to a line.
#[component]
pub fn Facts(figures: Vec<Figure>) -> impl IntoView {
    let fact = |figure: Figure| {
        let label = figure.label.clone();
        view! { <div><dt>{label}</dt><dd><Amount figure /></dd></div> }
    };
    (!figures.is_empty())
        .then(|| view! { <dl class="facts">{figures.into_iter().map(fact).collect_view()}</dl> })
}
