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
