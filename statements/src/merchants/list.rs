//! The built-in list of merchants and bank terms, indexed by each phrase's first word.

use std::{collections::HashMap, sync::LazyLock};

use crate::cells;

const LIST: &str = include_str!("../../data/merchants.txt");

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Term,
    Merchant,
    Operation,
    Card,
}

#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub rank: Rank,
    pub name: Option<&'static str>,
    /// The category of money out, and of money in.
    pub out: Option<&'static str>,
    pub received: Option<&'static str>,
}

static INDEX: LazyLock<HashMap<String, Vec<(String, Entry)>>> = LazyLock::new(|| {
    let mut index = HashMap::<_, Vec<_>>::new();
    for (phrase, entry) in entries() {
        let first = phrase.split(' ').next().unwrap_or_default().to_owned();
        index.entry(first).or_default().push((phrase, entry));
    }
    index
});

fn entries() -> Vec<(String, Entry)> {
    let mut entries = Vec::new();
    let mut section = Entry { rank: Rank::Term, name: None, out: None, received: None };
    for line in LIST.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            let mut parts = heading.split(' ');
            section.rank = match parts.next() {
                Some("card") => Rank::Card,
                Some("operations") => Rank::Operation,
                Some("merchants") => Rank::Merchant,
                _ => Rank::Term,
            };
            [section.out, section.received] =
                [parts.next(), parts.next()].map(|key| key.filter(|&key| key != "-"));
        } else if section.rank == Rank::Merchant {
            let (name, spellings) = line.split_once([':', '=']).unwrap_or((line, ""));
            let own = Some(name).filter(|_| !line.contains('='));
            let entry = Entry { name: Some(name.trim()), ..section };
            entries.extend(spellings.split(',').chain(own).map(|phrase| (cells::words(phrase), entry)));
        } else {
            entries.extend(line.split(',').map(|phrase| (cells::words(phrase), section)));
        }
    }
    entries.retain(|(phrase, _)| !phrase.is_empty());
    entries
}

/// The entry that these words match best. A phrase inside a longer one does not count, so the
/// "Comisión Federal de Electricidad" is no bank fee.
pub fn best_match(words: &str) -> Option<&'static Entry> {
    let mut best: Option<(&Entry, usize)> = None;
    let (mut at, mut matched_until) = (0, 0);
    for word in words.split(' ') {
        let rest = &words[at..];
        // A branch's number is often run into the name: OXXO123.
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let phrases = INDEX.get(word).or_else(|| INDEX.get(stem).filter(|_| stem.len() > 3 && stem != word));
        let fits = |phrase: &str| {
            rest.strip_prefix(phrase).is_some_and(|after| !after.starts_with(char::is_alphabetic))
        };
        let longest = phrases
            .into_iter()
            .flatten()
            .filter(|(phrase, _)| fits(phrase))
            .max_by_key(|(phrase, _)| phrase.len());
        if let Some((phrase, entry)) = longest.filter(|(phrase, _)| at + phrase.len() > matched_until) {
            matched_until = at + phrase.len();
            if best.is_none_or(|(known, length)| (entry.rank, phrase.len()) > (known.rank, length)) {
                best = Some((entry, phrase.len()));
            }
        }
        at += word.len() + 1;
    }
    best.map(|(entry, _)| entry)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use lienzo_shared::domain::categories::BuiltIn;

    use super::*;

    #[test]
    fn every_phrase_is_listed_once_under_real_categories() {
        let mut seen = HashSet::new();
        for (phrase, entry) in entries() {
            assert!(seen.insert(phrase.clone()), "{phrase} is listed twice");
            assert!(entry.out.or(entry.received).is_some(), "{phrase} has no category");
            for key in entry.out.into_iter().chain(entry.received) {
                assert!(BuiltIn::find(key).is_some(), "{phrase}: no category {key}");
            }
        }
    }
}
