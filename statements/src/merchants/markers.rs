//! The words that banks put around a counterparty.

use std::{ops::Range, sync::LazyLock};

use super::{
    phrases::{self, Phrases},
    text::Text,
};

const FILE: &str = include_str!("../../data/lines.txt");

/// What a phrase of `lines.txt` is. The file says what each means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    Transfer,
    Sender,
    Party,
    Concept,
    Account,
    Reference,
    Boilerplate,
    Opening,
    Processor,
    Bank,
    Remitter,
    Company,
    Month,
    Place,
    Vague,
}

static MARKERS: LazyLock<Phrases<Marker>> = LazyLock::new(|| Phrases::new(markers()));

fn markers() -> impl Iterator<Item = (String, Marker)> {
    phrases::lines(FILE).flat_map(|(heading, line)| {
        let marker = match heading {
            "transfer" => Marker::Transfer,
            "sender" => Marker::Sender,
            "party" => Marker::Party,
            "concept" => Marker::Concept,
            "account" => Marker::Account,
            "reference" => Marker::Reference,
            "boilerplate" => Marker::Boilerplate,
            "opening" => Marker::Opening,
            "processor" => Marker::Processor,
            "bank" => Marker::Bank,
            "remitter" => Marker::Remitter,
            "company" => Marker::Company,
            "month" => Marker::Month,
            "place" => Marker::Place,
            _ => Marker::Vague,
        };
        line.split(',').map(move |phrase| (phrases::folded(phrase), marker))
    })
}

/// The marker that these words start with, and how many of them it takes.
pub(super) fn marker(text: &Text, places: Range<usize>) -> Option<(Marker, usize)> {
    let found = MARKERS.starting(text, places.clone()).filter(|_| !places.is_empty());
    found.map(|(&marker, words)| (marker, words))
}

/// Each marker among these words, or `None` for a word that is none.
pub(super) fn markers_in<'a>(
    text: &'a Text,
    mut places: Range<usize>,
) -> impl Iterator<Item = (usize, Option<Marker>)> + 'a {
    std::iter::from_fn(move || {
        let (at, found) = (Some(places.start).filter(|_| !places.is_empty())?, marker(text, places.clone()));
        places.start += found.map_or(1, |(_, words)| words);
        Some((at, found.map(|(marker, _)| marker)))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_marker_is_listed_once() {
        let mut seen = std::collections::HashSet::new();
        let twice: Vec<_> = super::markers()
            .map(|(phrase, _)| phrase)
            .filter(|phrase| !seen.insert(phrase.clone()))
            .collect();
        assert_eq!(twice, Vec::<String>::new());
    }
}
