//! Telling a person's name, and whether two spellings are of one name.

use std::{collections::HashMap, sync::LazyLock};

use super::phrases;

const FILE: &str = include_str!("../../data/people.txt");
/// They join the parts of a name, or give a company's form, and banks leave them out at will.
const LINKS: [&str; 18] = [
    "de", "del", "la", "las", "los", "y", "e", "sa", "cv", "sc", "sas", "sapi", "srl", "rl", "s", "llc",
    "inc", "sl",
];

/// Whether each is a given name, rather than only a surname.
static NAMES: LazyLock<HashMap<&str, bool>> = LazyLock::new(|| {
    let listed = phrases::lines(FILE)
        .flat_map(|(heading, line)| line.split(' ').map(move |name| (name, heading == "given")));
    listed.collect()
});

pub(super) fn is_given_name(word: &str) -> bool {
    NAMES.get(word) == Some(&true)
}

pub(super) fn is_name(word: &str) -> bool {
    NAMES.contains_key(word)
}

/// Whether a folded name starts as a person's does.
pub fn is_person(name: &str) -> bool {
    name.split(' ').take(2).filter(|word| is_name(word)).count() == 2
        || name.split(' ').next().is_some_and(is_given_name)
}

fn parts(name: &str) -> Vec<&str> {
    let mut parts: Vec<_> = name.split([' ', '.', '/', ',']).filter(|part| !part.is_empty()).collect();
    let last = parts.len().saturating_sub(1);
    // A last letter is an initial.
    let mut places = 0..;
    parts.retain(|part| places.next() == Some(last) && part.len() == 1 || !LINKS.contains(part));
    parts
}

/// Whether two folded names are one: with a part left out, cut short or down to its initial, or with the surnames
/// first. Relatives share surnames, so the first given name must be in both.
pub fn same_name(one: &str, other: &str) -> bool {
    let (mut short, mut long) = (parts(one), parts(other));
    if (short.len(), one.len()) > (long.len(), other.len()) {
        std::mem::swap(&mut short, &mut long);
    }
    let (last, mut left) = (short.len().saturating_sub(1), long.clone());
    let is_in_both = short.iter().enumerate().all(|(at, part)| {
        let is_cut = |cut: &str, whole: &str| whole.starts_with(cut) && (cut.len() == 1 || at == last);
        let same = left.iter().position(|other| other == part);
        let found = same.or_else(|| left.iter().position(|other| is_cut(part, other) || is_cut(other, part)));
        found.map(|at| left.remove(at)).is_some()
    });
    let whole_parts = short.iter().filter(|part| part.len() > 1).count();
    let first_given = long.iter().find(|part| is_given_name(part)).or(long.first());
    !short.is_empty()
        && (short == long
            || is_in_both && whole_parts > 1 && first_given.is_some_and(|first| !left.contains(first)))
}

/// Two names that are the [same](same_name) share one of these.
pub fn name_keys(name: &str) -> Vec<String> {
    parts(name).into_iter().filter(|part| part.len() > 1).take(4).map(str::to_owned).collect()
}
