//! A plan's own words, and the placeholders in them.

use lienzo_shared::{
    screen::plan::Plan,
    text::{Piece, Text, pieces},
};

use crate::report::Report;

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

fn split(name: &str) -> (&str, &str) {
    name.split_once('.').unwrap_or((name, ""))
}

/// What the agent wrote itself, with a neutral word in place of each placeholder.
pub(super) fn own_words(text: &str) -> String {
    let words = |piece| if let Piece::Words(words) = piece { words } else { " x " };
    pieces(text).into_iter().map(words).collect()
}

/// A plan that is all placeholders can be shown in either language.
pub(crate) fn has_own_words(plan: &Plan) -> bool {
    let all = texts(plan).into_iter().flat_map(|(_, text)| pieces(text));
    all.into_iter().any(|piece| matches!(piece, Piece::Words(words) if words.contains(char::is_alphabetic)))
}

/// Fills the placeholders. A sentence about a source with no data would read as a zero, so it gives way to
/// that source's own account of why there is none.
pub(super) fn fill<'a>(template: &str, report: impl Fn(&str) -> Option<&'a Report>) -> Text {
    let mut sentences: Vec<Text> = Vec::new();
    for sentence in template.replace("} {", "}\n{").replace(". ", ".\n").lines() {
        let mut sources = placeholders(sentence).filter_map(|(source, _)| report(source));
        let filled = match sources.find(|report| report.has_no_figures()) {
            Some(empty) => empty.field("summary").unwrap_or_default(),
            None => Text::fill(sentence, |name| report(split(name).0)?.field(split(name).1)),
        };
        if !filled.is_empty() && !sentences.contains(&filled) {
            sentences.push(filled);
        }
    }
    let joined = sentences.into_iter().reduce(|mut all, next| {
        all.push(" ");
        all.push(next);
        all
    });
    joined.unwrap_or_default().capitalized()
}
