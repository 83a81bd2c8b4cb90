//! Each card type's example, in every state that it must look right in.
//!
//! The gallery reads them from `public/gallery`, which keeps them out of the wasm that everyone downloads. The test here
//! keeps those files equal to the examples; `UPDATE_GALLERY=1` writes them again.

use lienzo_shared::{
    Lang, Period,
    domain::books::ContextView,
    screen::{
        cards::{Body, CardType, Empty, EmptyReason, Props},
        dashboard::{Card, Provenance, Scope},
        plan::{PlannedCard, Source},
    },
};
use serde_json::json;

use super::State;
use crate::cards::{
    self,
    sample::{Example, Sample, TODAY, words},
};

/// The part of a plan that makes a card of this type.
fn planned(card_type: CardType) -> PlannedCard {
    let Example { tool, period, .. } = cards::example(card_type);
    let args = period.map_or(json!({}), |period| json!({ "period": period }));
    PlannedCard::new(card_type.key(), card_type).tool(tool, args)
}

/// `None` while it is loading.
fn card(card_type: CardType, state: State, lang: Lang) -> Option<Card> {
    let example = cards::example(card_type);
    let sample = Sample { lang, extreme: state == State::Extreme };
    let empty = |reason| Body::Empty(Empty { reason, message: words::why_empty(reason, lang).into() });
    let body = match state {
        State::Normal | State::Extreme => (example.body)(sample),
        State::Empty => empty(example.empty),
        State::Error => empty(EmptyReason::Failed),
        State::Loading => return None,
    };
    let context = if card_type == CardType::BusinessRevenueCard {
        ContextView::Business
    } else {
        ContextView::Personal
    };
    let period = example.period.and_then(|name| Period::named(name, TODAY).ok());
    let mut labels = vec![context.label(lang).to_owned()];
    labels.extend(period.map(|period| period.label(lang)));
    labels.extend(sample.extreme.then(|| words::long_name(lang).to_owned()));
    let simulated = matches!(body, Body::Products(_) | Body::Series(_));
    let plan = planned(card_type);
    Some(Card {
        card_type,
        priority: 1,
        props: Props { title: sample.name((example.title)(lang)), body },
        source: Some(Source { id: plan.id.clone(), tool: example.tool.into(), args: plan.args }),
        id: plan.id,
        size: card_type.size(),
        pinned: sample.extreme,
        scope: Scope { context: Some(context), period, labels },
        notices: sample.extreme.then(|| words::gap(lang).into()).into_iter().collect(),
        assumptions: sample.extreme.then(|| sample.money(words::monthly, 3_000)).into_iter().collect(),
        provenance: vec![if simulated { Provenance::Simulated } else { Provenance::Inferred }],
        takes_period: period.is_some(),
    })
}

/// The card at each of its steps, if it has any, with a name for each.
fn steps(card_type: CardType, lang: Lang) -> Vec<(String, Card)> {
    let at_step = |(number, (name, body))| {
        let mut card = card(card_type, State::Normal, lang)?;
        (card.id, card.props.body) = (format!("{card_type}{number}"), body);
        Some((format!("{card_type} · {name}"), card))
    };
    (1..).zip(cards::steps(card_type, Sample { lang, extreme: false })).filter_map(at_step).collect()
}

#[test]
fn the_gallery_holds_every_example() {
    for lang in [Lang::Es, Lang::En] {
        let specimen = |name: String, card_type, card: Option<Card>| json!({ "name": name, "cardType": card_type, "plan": { "components": [planned(card_type)] }, "card": card });
        let in_state = |&state: &State| {
            let all = CardType::ALL.iter().map(|&it| specimen(it.key().into(), it, card(it, state, lang)));
            (state.key(), all.collect())
        };
        let stepped = CardType::ALL.iter().flat_map(|&card_type| steps(card_type, lang));
        let stepped = stepped.map(|(name, card)| specimen(name, card.card_type, Some(card))).collect();
        let sets: serde_json::Value = State::ALL
            .iter()
            .map(in_state)
            .chain([("steps", stepped)])
            .collect::<Vec<(_, Vec<_>)>>()
            .into_iter()
            .collect();
        let (file, made) = (
            format!("{}/../public/gallery/cards.{lang}.json", env!("CARGO_MANIFEST_DIR")),
            format!("{sets}\n"),
        );
        if std::env::var_os("UPDATE_GALLERY").is_some() {
            std::fs::write(&file, &made).unwrap();
        }
        assert!(
            std::fs::read_to_string(file).unwrap() == made,
            "an example has changed; run this test with UPDATE_GALLERY=1"
        );
    }
}
