//! Whether two descriptions can be of one transaction.

use std::collections::{HashMap, HashSet};

use lienzo_statements::{merchants, words};

/// Pairs each of `parts` with one of `wholes` that has all its words. Both are [`words`]. Formats cut descriptions
/// at different lengths, so a part's last word may be only the start of one.
///
/// A part is only tried against the wholes that have its rarest word, so a crowded day takes no longer for each row.
pub(super) fn within(parts: &[&str], wholes: &[&str]) -> Vec<(usize, usize)> {
    let mut index = HashMap::<&str, Vec<usize>>::new();
    for (at, whole) in wholes.iter().enumerate().rev() {
        let starts: HashSet<_> = whole.split(' ').flat_map(starts_of).chain([""]).collect();
        starts.into_iter().for_each(|start| index.entry(start).or_default().push(at));
    }
    let (mut is_taken, mut unmatched, mut pairs) = (vec![false; wholes.len()], HashSet::new(), Vec::new());
    for (at, &part) in parts.iter().enumerate() {
        let rarest = part.split(' ').min_by_key(|word| index.get(word).map_or(0, Vec::len));
        let Some(alike) = rarest.and_then(|word| index.get_mut(word)).filter(|_| !unmatched.contains(part))
        else {
            continue;
        };
        while alike.pop_if(|last| is_taken[*last]).is_some() {}
        match alike.iter().rev().find(|&&whole| !is_taken[whole] && holds(wholes[whole], part)) {
            Some(&whole) => {
                is_taken[whole] = true;
                pairs.push((at, whole));
            }
            None => drop(unmatched.insert(part)),
        }
    }
    pairs
}

/// A word, and all that it may be cut to. A number that is cut is another number.
fn starts_of(word: &str) -> impl Iterator<Item = &str> {
    let may_be_cut = !word.starts_with(|c: char| c.is_ascii_digit());
    word.char_indices().skip(1).filter(move |_| may_be_cut).map(|(end, _)| &word[..end]).chain([word])
}

fn holds(whole: &str, part: &str) -> bool {
    let mut part = part.rsplit(' ');
    let last = part.next().unwrap_or_default();
    (last.is_empty()
        || whole.split(' ').any(|word| word.starts_with(last) && starts_of(word).any(|start| start == last)))
        && part.all(|word| whole.split(' ').any(|known| known == word))
}

/// What is the same in two readings of the same bytes: `PAÑALES` and `PA„ALES`. Encodings agree on ASCII.
pub(super) fn ascii(text: &str) -> Option<String> {
    Some(text.chars().filter(char::is_ascii_graphic).collect::<String>()).filter(|ascii| !ascii.is_empty())
}

/// A misreading gives no letter from Cyrillic onwards, so two names in such a script are never taken for each other.
pub(super) fn may_be_misread(text: &str) -> bool {
    !text.chars().any(|c| c >= 'Ѐ' && c.is_alphabetic())
}

/// Who a description names.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Party {
    pub first_word: String,
    /// What the built-in list takes it for.
    category: Option<&'static str>,
}

impl Party {
    pub fn of(description: &str) -> Self {
        let found = merchants::read(description, merchants::Setting::new(false));
        let first_word = words(&found.payee).split(' ').next().unwrap_or_default().to_owned();
        Self { first_word, category: found.category.filter(|_| found.is_sure) }
    }

    /// Netflix is not Uber, but nothing says that "Cena" is not "REST LA NORIA".
    pub fn may_be(&self, other: &Self) -> bool {
        self.first_word == other.first_word
            || self.category.zip(other.category).is_none_or(|(one, other)| one == other)
    }

    pub fn category(&self) -> Option<&'static str> {
        self.category
    }
}

pub(super) fn share_a_word(one: &str, other: &str) -> bool {
    let other = words(other);
    words(one).split(' ').any(|word| word.len() > 3 && other.split(' ').any(|known| known == word))
}
