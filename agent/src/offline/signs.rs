//! Intents that are told by words which come together. `data/words/signs.toml` says when that is safe.

use std::{collections::HashMap, sync::LazyLock};

use lienzo_shared::Date;
use serde::Deserialize;

use super::{
    kinds::{Kind, Takes},
    language::{Bilingual, Sentence, Span, What, WordSet, built_in},
    reading::Reading,
    route::{Part, Route},
};

const ASKING: [&str; 8] = ["how_much", "how_many", "show", "most", "biggest", "average", "compare", "latest"];

static SIGNS: LazyLock<Signs> = LazyLock::new(|| {
    let File { signs, sets } = built_in(include_str!("../../data/words/signs.toml"));
    Signs { signs, sets: sets.iter().map(|(name, words)| (name.clone(), WordSet::of(words))).collect() }
});

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    signs: Vec<Sign>,
    sets: HashMap<String, Bilingual>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sign {
    kind: Kind,
    all: Vec<String>,
    none: Vec<String>,
    /// Where it is left out, there may be none.
    amounts: Option<Vec<usize>>,
}

struct Signs {
    signs: Vec<Sign>,
    sets: HashMap<String, WordSet>,
}

/// The message as the intent that its signs point to, where the grammar read something else or nothing.
pub fn read(sentences: &[Sentence], read: &[Part], today: Date) -> Option<Part> {
    let whole = Sentence::joined(sentences, |_| true, today);
    let runs = WordSet::runs(&whole.words);
    let holds = |set: &String| SIGNS.sets.get(set).is_some_and(|set| set.has_any(&runs));
    let fits = |sign: &&Sign| {
        sign.amounts.as_deref().unwrap_or(&[0]).contains(&whole.slots.amounts.len())
            && sign.all.iter().all(holds)
            && !sign.none.iter().any(holds)
    };
    let kind = SIGNS.signs.iter().find(fits)?.kind;
    let stands = |its: Kind| {
        its == kind
            || its == Kind::WhatIf && kind == Kind::Goal
            || !its.only_reads() && its.takes(Takes::Amount)
            || is_an_order(its)
    };
    if read.iter().all(|part| part.route.is_ok()) && (read.len() > 1 || read[0].kind().is_some_and(stands)) {
        return None;
    }
    // Beside a query that says what it wants, the signs are in its chatter.
    let is_a_query = matches!(read[0].route, Ok(Route::Query(_)));
    if is_a_query && kind != Kind::SafeToSpend && read[0].sentence.has_any(&ASKING) {
        return None;
    }
    // "Ok, ¿y los de más de 500?" has an amount that is no price.
    let is_bounded = whole
        .spans
        .iter()
        .any(|span| span.is(&["over", "under", "at_least", "at_most", "or_more", "or_less"]));
    if kind == Kind::Afford && (is_bounded || is_a_query) {
        return None;
    }
    if kind == Kind::Bills && sentences.iter().any(|it| it.unknown_thing().is_some()) {
        return None;
    }
    let is_lent = |span: &Span| {
        matches!(span.what, What::Number(_)) && kind.takes(Takes::Amount)
            || span.cue().starts_with("per_")
            || span.is(&["business", "most"])
    };
    let sentence =
        Sentence::joined(sentences, is_lent, today).keeping(|span, next| matters(kind, span, next), today);
    Some(Part { route: Reading::as_kind(kind, &sentence, today).map(Route::Intent), sentence })
}

fn is_an_order(kind: Kind) -> bool {
    matches!(kind, Kind::Recategorize | Kind::CategoryRule | Kind::SaveScreen)
}

/// Whether the span could change this intent's answer, and so must be used or refused.
fn matters(kind: Kind, span: &Span, next: Option<&Span>) -> bool {
    match &span.what {
        What::Talk => false,
        What::Tag(_) => true,
        What::Period(_) => kind != Kind::RollOver && kind != Kind::ProposeBudget,
        What::Number(_) => !matches!(kind, Kind::Briefing | Kind::Goal),
        What::Name(name) if kind == Kind::Goal => name.goal.is_some() || name.placed,
        What::Name(name) => name.known && matches!(kind, Kind::Bills | Kind::RollOver),
        // "Sin quedarme corto" leaves nothing out, unlike "sin Netflix".
        What::Cue(_) if span.is(&["except", "minus", "left_out"]) => next.is_some_and(Span::is_known_name),
        What::Cue(cue) => {
            !span.is_topic || kind.knows(cue) || ["business", "personal", "dollar", "euro"].contains(cue)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sign_names_sets_that_exist() {
        let named: Vec<_> = SIGNS.signs.iter().flat_map(|sign| sign.all.iter().chain(&sign.none)).collect();
        assert!(named.iter().all(|set| SIGNS.sets.contains_key(*set)));
        assert!(SIGNS.sets.keys().all(|set| named.contains(&set)));
    }
}
