//! Every card, with its props and the plan that makes it.

use leptos::prelude::*;
use lienzo_shared::{messages, screen::cards::CardType};
use serde_json::json;

use super::{
    fixtures::{self, State},
    screens::report,
};
use crate::{
    appearance::use_lang,
    cards::{CardView, Skeleton},
    controls::use_toasts,
    screen::ActionArea,
};

messages! {
    plan: "Plan", "Plan";
    props: "Props", "Props";
}

#[component]
pub fn Catalog(state: RwSignal<State>) -> impl IntoView {
    let (lang, toasts) = (use_lang(), use_toasts());
    let on_action = Callback::new(move |action| report(&action, toasts, lang));
    let specimens =
        move || CardType::ALL.iter().map(|&card_type| specimen(card_type, state.get())).collect_view();
    view! { <ActionArea on_action><div class="specimens">{specimens}</div></ActionArea> }
}

fn specimen(card_type: CardType, state: State) -> AnyView {
    let lang = use_lang();
    let card = fixtures::card(card_type, state, lang);
    let listings = (
        listing(plan(lang), json!({ "components": [fixtures::planned(card_type)] })),
        card.as_ref().map(|card| listing(props(lang), json!(card.props))),
    );
    let drawn = match card {
        Some(card) => view! { <CardView card last=true /> }.into_any(),
        None => view! { <Skeleton card_type /> }.into_any(),
    };
    view! {
        <div class="specimen" data-size=card_type.size().key()>
            <div class="specimen-about"><code>{card_type.key()}</code>{listings}</div>
            <div class="specimen-card">{drawn}</div>
        </div>
    }
    .into_any()
}

fn listing(name: &'static str, value: serde_json::Value) -> impl IntoView {
    view! {
        <details class="fold">
            <summary>{name}</summary>
            <pre tabindex="0">{format!("{value:#}")}</pre>
        </details>
    }
}
