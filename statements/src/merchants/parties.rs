//! Which of a transfer's words are the counterparty, and which the concept that the sender typed.

use std::ops::Range;

use super::{
    Party,
    fields::{Fields, Run},
    list::{self, Rank},
    markers::{Marker, marker, markers_in},
    people,
    text::Text,
};

pub(super) struct Parties {
    pub party: Party,
    /// Empty where nobody is named.
    pub name: Range<usize>,
    pub concept: Vec<Range<usize>>,
}

/// Whether a phrase that starts here says what money is for, or nothing at all, rather than who has it.
fn is_about(text: &Text, places: Range<usize>) -> Option<usize> {
    let at = places.start;
    let plain = marker(text, places.clone()).filter(|(found, _)| {
        matches!(
            found,
            Marker::Vague
                | Marker::Month
                | Marker::Opening
                | Marker::Transfer
                | Marker::Reference
                | Marker::Account
        )
    });
    let listed =
        list::starting(text, places).filter(|(entry, _)| !matches!(entry.rank, Rank::Trade | Rank::Merchant));
    let words = plain.map(|(_, words)| words).max(listed.map(|(_, words)| words));
    words
        .filter(|_| !people::is_name(text.key(at)) || plain.is_some())
        .or((text.words[at].digits > 0).then_some(1))
}

fn is_capitals(text: &Text, at: usize) -> bool {
    !text.written(at).contains(char::is_lowercase)
}

/// Where a name stands in a run that has no label, and how sure that is.
fn name_in(text: &Text, run: Range<usize>) -> Option<(u8, Range<usize>)> {
    let form =
        markers_in(text, run.clone()).find(|&(at, found)| found == Some(Marker::Company) && at > run.start);
    // A bank prints names in capitals, and the concept as it was typed.
    let capitals = run.clone().rev().take_while(|&at| is_capitals(text, at)).last().unwrap_or(run.end);
    let leading = run.clone().find(|&at| !is_capitals(text, at)).unwrap_or(run.end);
    let cased = if capitals > run.start && run.end - capitals > 1 {
        capitals..run.end
    } else if leading > run.start + 1 {
        run.start..leading
    } else {
        run.clone()
    };
    let mut start = cased.start;
    while let Some(words) = (start < cased.end).then(|| is_about(text, start..cased.end)).flatten() {
        start += words;
    }
    if let Some((form, _)) = form.filter(|&(form, _)| form > cased.start) {
        // A company's own name may start with such a word.
        let is_plain = |at: &usize| {
            text.words[*at].digits > 0 || marker(text, *at..form).is_some_and(|it| it.0 != Marker::Place)
        };
        let after_plain =
            (cased.start..start.min(form - 1)).rfind(|at| is_plain(at) && !is_link(text.key(*at)));
        return Some((4, after_plain.map_or(cased.start, |at| at + 1)..form));
    }
    let is_person = |&at: &usize| {
        let follows = at + 1 < cased.end
            && (people::is_name(text.key(at + 1)) || is_about(text, at + 1..cased.end).is_none());
        people::is_name(text.key(at))
            && follows
            && (people::is_given_name(text.key(at)) || people::is_name(text.key(at + 1)))
            && (at >= start || people::is_name(text.key(at + 1)) && marker(text, at..at + 1).is_none())
    };
    let is_shop = start < cased.end
        && list::starting(text, start..cased.end).is_some_and(|(entry, _)| entry.rank >= Rank::Trade);
    let person = cased
        .clone()
        .find(is_person)
        .filter(|&at| !is_shop || at < start || at + 2 < cased.end && people::is_given_name(text.key(at)));
    // A given name that is not on the list may stand before the surnames.
    let first = person.map(|at| {
        if !people::is_given_name(text.key(at)) && at > start {
            (at - 2.min(at - start)).max(start)
        } else {
            at
        }
    });
    let first = first.unwrap_or(start);
    let ends = |&at: &usize| !is_link(text.key(at)) && is_about(text, at..cased.end).is_some();
    let longest = if cased == run { full_name_end(text, first..cased.end) } else { cased.end };
    let end = if person.is_some() { (first + 2..longest).find(ends).unwrap_or(longest) } else { cased.end };
    let is_printed = (first..end).all(|at| text.written(at).starts_with(|c: char| !c.is_lowercase()));
    let sureness = match (person, end.saturating_sub(first)) {
        (_, 0) => return None,
        (Some(_), _) => 2 + u8::from(is_printed),
        _ if list::starting(text, first..end).is_some_and(|(entry, _)| entry.name.is_some()) => 2,
        (_, 1) if people::is_given_name(text.key(first)) => 1,
        (_, words)
            if is_printed
                && (words > 1 && (first == cased.start || cased != run || words > 2)
                    || first == run.start && !is_shop) =>
        {
            1
        }
        _ => return None,
    };
    Some((sureness, first..end))
}

/// A full name is one or two given names and two surnames, and whatever else on the list of names follows.
fn full_name_end(text: &Text, places: Range<usize>) -> usize {
    let parts: Vec<_> = places.clone().filter(|&at| !is_link(text.key(at))).take(6).collect();
    let given =
        parts.iter().skip(1).take(2).take_while(|&&at| people::is_given_name(text.key(at))).count() + 1;
    let more = parts
        .iter()
        .skip(given + 2)
        .take_while(|&&at| people::is_name(text.key(at)) || text.key(at).len() == 1)
        .count();
    parts.get(given + 1 + more).map_or(places.end, |last| last + 1)
}

fn is_link(word: &str) -> bool {
    ["de", "del", "la", "las", "los", "y", "e"].contains(&word)
}

impl Parties {
    pub fn of(text: &Text, fields: &Fields) -> Self {
        let runs = &fields.runs;
        let is_bank = |run: &&Run| {
            marker(text, run.places.clone()).is_some_and(|found| found == (Marker::Bank, run.places.len()))
        };
        let labelled =
            runs.iter().filter(|run| run.label == Some(Marker::Party)).min_by_key(is_bank).map(|run| {
                let Range { start, end } = run.places;
                let form =
                    markers_in(text, start + 1..end).find(|&(_, found)| found == Some(Marker::Company));
                let is_person = people::is_given_name(text.key(start)) && runs.len() == 1;
                let about = (start + 2..end)
                    .find(|&at| is_person && !is_link(text.key(at)) && is_about(text, at..end).is_some());
                start..form.map(|(at, _)| at).or(about).unwrap_or(end)
            });
        let unlabelled = || {
            runs.iter().filter(|run| run.label.is_none()).filter_map(|run| name_in(text, run.places.clone()))
        };
        // With the account's number at hand, only a sure name will do: the rest is what the sender typed.
        let least = if fields.account.is_some() && runs.len() < 2 { 3 } else { 1 };
        let best = || {
            unlabelled()
                .filter(|(sureness, _)| *sureness >= least)
                .rev()
                .max_by_key(|(sureness, _)| *sureness)
        };
        let name = labelled.or_else(|| Some(best()?.1)).unwrap_or(0..0);
        let around = |Run { places, .. }: &Run| {
            [
                places.start..name.start.clamp(places.start, places.end),
                name.end.clamp(places.start, places.end)..places.end,
            ]
        };
        let mut concept: Vec<_> = runs.iter().flat_map(around).filter(|places| !places.is_empty()).collect();
        for places in &mut concept {
            while let Some((Marker::Company, words)) = marker(text, places.clone()) {
                places.start += words;
            }
            // "SPIN BY OXXO" is where the money went, and no shop.
            let is_carrier = |&at: &usize| matches!(marker(text, at..places.end), Some((Marker::Bank | Marker::Processor, words @ 2..)) if at + words == places.end);
            places.end = places.clone().find(is_carrier).unwrap_or(places.end);
        }
        let is_repeat = |places: &Range<usize>| {
            !name.is_empty() && text.keys(places.clone()).starts_with(text.keys(name.clone()))
        };
        concept.retain(|places| !places.is_empty() && !is_repeat(places));
        let has_form =
            marker(text, name.end..text.words.len()).is_some_and(|(found, _)| found == Marker::Company);
        let named_parts = name.clone().filter(|&at| people::is_name(text.key(at))).count();
        let party = match marker(text, name.clone()).filter(|&(_, words)| words + 2 >= name.len()) {
            _ if name.is_empty() => fields.account.map_or(Party::Nobody, |_| Party::Account),
            Some((Marker::Bank | Marker::Remitter, _)) => Party::Carrier,
            _ if !has_form
                && (people::is_given_name(text.key(name.start)) || named_parts * 2 > name.len()) =>
            {
                Party::Person
            }
            _ => Party::Company,
        };
        Self { party, name, concept }
    }
}
