//! The financial health score, with its parts and their weights.

use leptos::prelude::*;
use lienzo_shared::{
    cards::{Health, HealthPart},
    messages,
};

use super::figures::{Headline, verdict};
use crate::{
    appearance::use_lang,
    controls::{Amount, Meter},
};

messages! {
    out_of_100: "de 100", "out of 100";
    weight(percent): "Pesa {percent}%", "Weight {percent}%";
}

pub fn health(health: Health) -> AnyView {
    view! {
        <div class="lead">
            <div class="score"><Headline figure=health.score /><span>{out_of_100(use_lang())}</span></div>
            {verdict(health.status)}
        </div>
        <ul class="health-parts">{health.parts.into_iter().map(part).collect_view()}</ul>
        <p class="footnote">{health.note}</p>
    }
    .into_any()
}

fn part(HealthPart { score, weight_pct, measure }: HealthPart) -> impl IntoView {
    let (name, percent) = (score.label.clone(), score.value);
    let measured = format!("{}: ", measure.label);
    view! {
        <li>
            <span>{name.clone()}</span>
            <strong><Amount figure=score /></strong>
            <Meter percent label=name />
            <small>{measured}<Amount figure=measure /></small>
            <small>{weight(use_lang(), weight_pct)}</small>
        </li>
    }
}
