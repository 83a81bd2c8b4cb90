//! A plan's own words, and the placeholders in them.

use lienzo_shared::{
    screen::plan::Plan,
    text::{Piece, pieces},
};

/// Every free text of a plan, with its path.
pub(super) fn texts(plan: &Plan) -> Vec<(String, &str)> {
    let of_cards = plan.components.iter().enumerate().flat_map(|(index, card)| {
        [("title", &card.title), ("text", &card.text)]
            .into_iter()
            .filter_map(move |(name, text)| Some((format!("components[{index}].{name}"), text.as_deref()?)))
    });
    [("narrative".to_owned(), plan.narrative.as_str())].into_iter().chain(of_cards).collect()
}

/// The source and the field of each `{source.field}`. With no dot, the field is empty.
pub(super) fn placeholders(text: &str) -> impl Iterator<Item = (&str, &str)> {
    pieces(text).into_iter().filter_map(|piece| match piece {
        Piece::Placeholder(name) => Some(split(name)),
        Piece::Words(_) => None,
    })
}

pub(super) fn split(name: &str) -> (&str, &str) {
    name.split_once('.').unwrap_or((name, ""))
}

/// What the agent wrote itself, with a neutral word in place of each placeholder.
pub(super) fn own_words(text: &str) -> String {
    let words = |piece| if let Piece::Words(words) = piece { words } else { " word " };
    pieces(text).into_iter().map(words).collect()
}

/// A plan that is all placeholders can be shown in either language.
pub(crate) fn has_own_words(plan: &Plan) -> bool {
    texts(plan).into_iter().any(|(_, text)| is_worded(text))
}

pub(super) fn is_worded(text: &str) -> bool {
    pieces(text)
        .into_iter()
        .any(|piece| matches!(piece, Piece::Words(words) if words.contains(char::is_alphabetic)))
}
