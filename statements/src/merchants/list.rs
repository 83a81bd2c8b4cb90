//! The built-in lists of merchants, trades and concepts, and the entry that some words match best.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use super::{
    markers, people,
    phrases::{self, Phrases},
    text::{Gap, Text},
};

const FILES: [&str; 2] = [include_str!("../../data/merchants.txt"), include_str!("../../data/trades.txt")];
/// Glued words are looked up by this many of their first letters.
const STEM_BYTES: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Hint,
    Concept,
    /// A trade that was glued to other words, or cut short.
    Guessed,
    Trade,
    Merchant,
    Operation,
    Card,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub rank: Rank,
    pub name: Option<&'static str>,
    /// The category of money out of a personal account and of a business's, and of money in.
    pub out: Option<&'static str>,
    pub business: Option<&'static str>,
    pub received: Option<&'static str>,
    /// No trade after it changes what the money was for.
    is_purpose: bool,
    /// The fewest of its letters that still stand for it.
    least_bytes: usize,
}

struct Lists {
    phrases: Phrases<Entry>,
    /// Trades and merchants without their spaces, the longest first.
    glued: HashMap<String, Vec<(String, Entry)>>,
    /// Single words by their [`sound`].
    sounds: HashMap<String, Entry>,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let (all, mut glued, mut sounds) = (entries(), HashMap::<_, Vec<_>>::new(), HashMap::new());
    for (phrase, entry) in all.iter().filter(|(phrase, _)| phrase.is_ascii()) {
        let whole = phrase.replace(' ', "");
        let is_distinct = entry.rank == Rank::Trade
            || entry.rank == Rank::Merchant && (whole.len() > 5 || whole.contains("xx"));
        if let Some(stem) = whole.get(..STEM_BYTES).filter(|_| is_distinct) {
            let least_bytes =
                phrase.find(' ').map_or(0, |first| first + 1).max(if entry.name.is_some() { 8 } else { 0 });
            glued.entry(stem.to_owned()).or_default().push((whole.clone(), Entry { least_bytes, ..*entry }));
        }
        if phrase.len() > 5 && whole == *phrase && entry.name.is_none() {
            sounds.entry(sound(phrase)).or_insert(*entry);
        }
    }
    glued.values_mut().for_each(|alike| alike.sort_by_key(|(whole, _)| std::cmp::Reverse(whole.len())));
    Lists { phrases: Phrases::new(all), glued, sounds }
});

fn section(heading: &'static str) -> Entry {
    let mut parts = heading.split(' ');
    let rank = match parts.next() {
        Some("card") => Rank::Card,
        Some("operations") => Rank::Operation,
        Some("merchants") => Rank::Merchant,
        Some("trades") => Rank::Trade,
        Some("concepts" | "purposes") => Rank::Concept,
        _ => Rank::Hint,
    };
    let spent = parts.next().unwrap_or("-");
    let (out, business) = spent.split_once('/').unwrap_or((spent, spent));
    let [out, business, received] =
        [out, business, parts.next().unwrap_or("-")].map(|key| Some(key).filter(|&key| key != "-"));
    Entry {
        rank,
        name: None,
        out,
        business,
        received,
        is_purpose: heading.starts_with("purposes"),
        least_bytes: 0,
    }
}

fn entries() -> Vec<(String, Entry)> {
    let mut entries = Vec::new();
    for (heading, line) in FILES.into_iter().flat_map(phrases::lines) {
        let section = section(heading);
        if section.rank != Rank::Merchant {
            entries.extend(line.split(',').map(|phrase| (phrases::folded(phrase), section)));
            continue;
        }
        for merchant in line.split(';') {
            let (name, spellings) = merchant.split_once([':', '=']).unwrap_or((merchant, ""));
            let own = Some(name).filter(|_| !merchant.contains('='));
            let entry = Entry { name: Some(name.trim()), ..section };
            // Banks write an ampersand out, and an apostrophe as a space.
            let written = own
                .into_iter()
                .flat_map(|own| [own.into(), own.replace('&', " and "), own.replace('\'', " ")]);
            let mut all: Vec<_> = written
                .chain(spellings.split(',').map(String::from))
                .map(|it| phrases::folded(&it))
                .collect();
            all.sort();
            all.dedup();
            entries.extend(all.into_iter().map(|phrase| (phrase, entry)));
        }
    }
    entries.retain(|(phrase, _)| !phrase.is_empty());
    entries
}

/// What is the same in the spellings that people give one Spanish word.
fn sound(word: &str) -> String {
    let alike =
        [("ll", "y"), ("ce", "se"), ("ci", "si"), ("z", "s"), ("v", "b"), ("qu", "k"), ("c", "k"), ("h", "")];
    alike.iter().fold(word.to_owned(), |word, (one, other)| word.replace(one, other))
}

/// The one phrase that starts at these words, and how many of them it takes.
pub(super) fn starting(text: &Text, places: Range<usize>) -> Option<(Entry, usize)> {
    let (lists, word) = (&*LISTS, text.key(places.start));
    let singular = || {
        let stems = [word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten();
        stems
            .filter(|stem| stem.len() > 3)
            .find_map(|stem| lists.phrases.word(stem))
            .filter(|entry| entry.rank < Rank::Merchant)
    };
    let whole = lists.phrases.starting(text, places.clone());
    let cut = lists.phrases.cut_to(text, places.clone()).map(|entry| (entry, places.len()));
    cut.or(whole)
        .or_else(|| Some((singular().filter(|_| !people::is_name(word))?, 1)))
        .map(|(entry, words)| (*entry, words))
}

/// The entry that these words match best. A phrase inside a longer one does not count, so the "Comisión Federal de
/// Electricidad" is no bank fee. Of two trades the first wins, as a Spanish name starts with what the shop is.
pub(super) fn best_match(text: &Text, places: Range<usize>, is_typed: bool) -> Option<Entry> {
    let (mut best, mut matched_until) = (None::<(Entry, usize)>, 0);
    for at in places.clone() {
        let field_end = || {
            (at + 1..places.end).find(|&next| text.words[next].digits > 2 || text.words[next].gap > Gap::Star)
        };
        let found = starting(text, at..field_end().unwrap_or(places.end))
            .into_iter()
            .chain(starting(text, at..places.end));
        let guessed = || {
            let word = Some(text.key(at))
                .filter(|word| at >= matched_until && word.len() > STEM_BYTES && !people::is_name(word))?;
            if markers::marker(text, at..at + 1).is_some() {
                return None;
            }
            let misspelt = || LISTS.sounds.get(&sound(word)).copied();
            Some((
                is_typed.then(misspelt).flatten().or_else(|| {
                    guess(
                        word,
                        field_end() == Some(at + 1)
                            || at + 1 == places.end
                            || markers::marker(text, at + 1..places.end).is_some()
                            || text.starts_rfc(at + 1),
                    )
                })?,
                1,
            ))
        };
        let longest = found.max_by_key(|&(_, words)| words).or_else(guessed);
        let Some((entry, words)) = longest.filter(|&(entry, words)| {
            at + words > matched_until
                && (entry.name.is_some() && best.is_none() && at < 2 || !text.starts_rfc(at))
        }) else {
            continue;
        };
        matched_until = at + words;
        let wins = |(known, length): (Entry, usize)| match (known.rank, entry.rank) {
            // "ESTACIONAMIENTO LIVERPOOL" only says where.
            (Rank::Trade, Rank::Merchant) => {
                known.out == entry.out || known.business == entry.business || words > 1
            }
            (Rank::Guessed, Rank::Trade) => false,
            (_, other)
                if known.is_purpose && other < if is_typed { Rank::Operation } else { Rank::Merchant } =>
            {
                false
            }
            (one, other) if one == other => one >= Rank::Merchant && words > length,
            (one, other) => other > one,
        };
        if best.is_none_or(wins) {
            best = Some((entry, words));
        }
    }
    best.map(|(entry, _)| entry)
}

/// A trade or a merchant inside one word, whole or cut off by its end: PANADERIALAESPIGA, LAESTRELLAPANADE, FERRET.
fn guess(word: &str, ends_field: bool) -> Option<Entry> {
    // Inside a name, only a word that no Spanish one ends like has been cut.
    let may_be_cut =
        ends_field || word.len() > 11 || !word.ends_with(['a', 'e', 'i', 'o', 'u', 'n', 's', 'r', 'l']);
    let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
    if !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    let inside = |at: usize| {
        let rest = &word[at..];
        let alike = LISTS.glued.get(rest.get(..STEM_BYTES)?)?;
        // The further in and the shorter it is, the likelier an accident.
        let least = match (at, word.len()) {
            (0, 7..) => 4,
            (0, _) | (2.., 10..) => 5,
            _ => 7,
        };
        // One more letter after a short name makes another word.
        let is_inside = |(whole, entry): &&(String, Entry)| {
            whole.len() >= least
                && rest.starts_with(whole)
                && (entry.name.is_none() || whole.len() > 7 || rest.len() != whole.len() + 1)
        };
        let whole = alike.iter().find(is_inside);
        let cut = || {
            let mut longer = alike.iter().filter(|(whole, entry)| {
                may_be_cut && whole.starts_with(rest) && rest.len() >= entry.least_bytes
            });
            let first = longer.next().filter(|_| rest.len() >= if at == 0 { 5 } else { 6 })?;
            let is_most = first.0.len() <= rest.len() * 2 + 1
                || longer.clone().any(|other| other.0.len() <= rest.len() * 2 + 1);
            (is_most && longer.all(|other| other.1.out == first.1.out)).then_some(first)
        };
        let (_, entry) = whole.or_else(cut)?;
        let name = entry.name.filter(|_| at == 0);
        Some(Entry { rank: if name.is_some() { Rank::Merchant } else { Rank::Guessed }, name, ..*entry })
    };
    (0..word.len()).find_map(inside)
}

#[cfg(test)]
mod tests {
    use lienzo_shared::domain::categories::BuiltIn;

    use super::*;

    #[test]
    fn every_phrase_is_listed_once_under_real_categories() {
        let (mut seen, mut twice) = (std::collections::HashSet::new(), Vec::new());
        for (phrase, entry) in entries() {
            twice.extend((!seen.insert(phrase.clone())).then(|| phrase.clone()));
            for key in [entry.out, entry.business, entry.received].into_iter().flatten() {
                assert!(BuiltIn::find(key).is_some(), "{phrase}: no category {key}");
            }
        }
        assert_eq!(twice, Vec::<String>::new());
    }
}
