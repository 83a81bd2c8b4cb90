//! Every card, with its props and the plan that makes it.

use std::collections::BTreeMap;

use leptos::prelude::*;
use lienzo_shared::{
    messages,
    screen::{cards::CardType, dashboard::Card},
};
use serde::Deserialize;
use serde_json::Value;

use super::{fetched::fetched, screens::report};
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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Specimen {
    name: String,
    card_type: CardType,
    /// `None` while it is loading.
    card: Option<Card>,
}

/// `set` is a state, or `steps` for the cards that go through steps, at each of them.
pub fn catalog(set: Signal<&'static str>) -> AnyView {
    let (lang, toasts) = (use_lang(), use_toasts());
    let on_action = Callback::new(move |action| report(&action, toasts, lang));
    let draw = move |file: &[u8]| {
        let specimens =
            serde_json::from_slice::<BTreeMap<String, Vec<Specimen>>>(file).ok()?.remove(set.get())?;
        let written: Value = serde_json::from_slice(file).ok()?;
        Some(
            specimens.into_iter().zip(written[set.get()].as_array()?).map(specimen).collect_view().into_any(),
        )
    };
    view! { <ActionArea on_action><div class="specimens">{fetched(&format!("cards.{lang}"), draw)}</div></ActionArea> }.into_any()
}

fn specimen((Specimen { name, card_type, card }, written): (Specimen, &Value)) -> AnyView {
    let lang = use_lang();
    let listings = (
        listing(plan(lang), &written["plan"]),
        written["card"].get("props").map(|it| listing(props(lang), it)),
    );
    let drawn = match card {
        Some(card) => view! { <CardView card last=true /> }.into_any(),
        None => view! { <Skeleton card_type /> }.into_any(),
    };
    view! {
        <div class="specimen" data-size=card_type.size().key()>
            <div class="specimen-about"><code>{name}</code>{listings}</div>
            <div class="specimen-card">{drawn}</div>
        </div>
    }
    .into_any()
}

fn listing(name: &'static str, value: &Value) -> AnyView {
    let json = format!("{value:#}");
    view! { <details class="fold"><summary>{name}</summary><pre tabindex="0">{json}</pre></details> }
        .into_any()
}
