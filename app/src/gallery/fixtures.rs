//! Each card type's example, in every state that it must look right in.

use lienzo_shared::{
    Lang, Period,
    domain::books::ContextView,
    keyed_enum, labels,
    screen::{
        cards::{Body, CardType, Empty, EmptyReason, Props},
        dashboard::{Card, Provenance, Scope},
        plan::{PlannedCard, Source},
    },
};
use serde_json::json;

use crate::cards::{
    self,
    sample::{Example, Sample, TODAY, words},
};

keyed_enum! {
    /// The states that every card must look right in.
    pub enum State {
        Normal = "normal",
        Empty = "empty",
        Loading = "loading",
        Error = "error",
        /// Long names, and huge and negative amounts.
        Extreme = "extreme",
    }
}

labels!(pub State::label {
    Normal: "Normal", "Normal";
    Empty: "Vacío", "Empty";
    Loading: "Cargando", "Loading";
    Error: "Error", "Error";
    Extreme: "Extremo", "Extreme";
});

/// The part of a plan that makes a card of this type.
pub fn planned(card_type: CardType) -> PlannedCard {
    let Example { tool, period, .. } = cards::example(card_type);
    let args = period.map_or(json!({}), |period| json!({ "period": period }));
    PlannedCard::new(card_type.key(), card_type).tool(tool, args)
}

/// `None` while it is loading.
pub fn card(card_type: CardType, state: State, lang: Lang) -> Option<Card> {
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
