//! A readable name from some of a line's words.

use std::ops::Range;

use lienzo_shared::text::capitalize;

use super::{
    markers::{Marker, markers_in},
    text::Text,
};
use crate::cells;

const ACRONYMS: [&str; 14] =
    ["spei", "tpv", "iva", "isr", "tdc", "atm", "bbva", "hsbc", "sepa", "stp", "ptu", "sat", "imss", "gbm"];
const SMALL: [&str; 11] = ["de", "del", "la", "las", "el", "los", "y", "en", "a", "por", "para"];
const FORMS: [&str; 12] = ["sa", "s", "sab", "sapi", "sas", "sc", "ac", "srl", "sadecv", "llc", "inc", "ltd"];
const WORD_CHARS: usize = 28;

/// The first `most` of these words, without numbers, and without the company's form, the place or the month that
/// trails them.
pub(super) fn readable(text: &Text, places: Range<usize>, most: usize) -> String {
    let mut found: Vec<_> = markers_in(text, places.clone()).collect();
    let trails = |&mut (at, marker): &mut (usize, Option<Marker>)| {
        at > places.start
            && (matches!(marker, Some(Marker::Company | Marker::Place | Marker::Month))
                || text.words[at].digits > 0)
    };
    let mut end = places.end;
    while let Some((at, _)) = found.pop_if(trails) {
        end = at;
    }
    let mut kept: Vec<_> = (places.start..end).filter(|&at| text.words[at].digits == 0).take(most).collect();
    while kept.len() > 1 && kept.pop_if(|at| SMALL.contains(&text.key(*at))).is_some() {}
    let mut name = String::new();
    for (index, &at) in kept.iter().enumerate() {
        let lower = cells::head(text.written(at), WORD_CHARS).to_lowercase();
        let between = index
            .checked_sub(1)
            .map(|before| &text.raw[text.words[kept[before]].at.end..text.words[at].at.start]);
        name.push_str(
            between
                .map_or("", |between| if ["-", ".", "&", " & "].contains(&between) { between } else { " " }),
        );
        name.push_str(&match text.key(at) {
            key if ACRONYMS.contains(&key) => key.to_uppercase(),
            key if index > 0 && SMALL.contains(&key) || between == Some(".") && key.len() < 4 => lower,
            _ => capitalize(&lower),
        });
    }
    name
}

/// A registered name in ordinary letters, up to its company's form.
pub fn trade_name(registered: &str) -> String {
    let all: Vec<_> = registered.split_whitespace().collect();
    let bare = |word: &str| word.to_lowercase().replace(['.', ','], "");
    let is_a_form = |at: &usize| {
        FORMS.contains(&bare(all[*at]).as_str()) && all[*at..].iter().all(|word| bare(word).len() <= 6)
    };
    let name = &all[..(1..all.len()).find(is_a_form).unwrap_or(all.len())];
    let written = |(at, word): (usize, &&str)| match word.to_lowercase() {
        lower if at > 0 && SMALL.contains(&lower.as_str()) => lower,
        lower
            if ACRONYMS.contains(&lower.as_str())
                || lower.len() <= 3 && name.len() == 1
                || !lower.contains(['a', 'e', 'i', 'o', 'u', 'y', 'á', 'é', 'í', 'ó', 'ú']) =>
        {
            lower.to_uppercase()
        }
        lower => capitalize(&lower),
    };
    name.iter().enumerate().map(written).collect::<Vec<_>>().join(" ").trim_end_matches(',').into()
}
