//! A tag is a word of a transaction's note that starts with `#` and a letter, so it goes wherever the note does.

use std::collections::BTreeSet;

use super::untrusted::fold;

fn as_tag(word: &str) -> Option<&str> {
    word.strip_prefix('#').filter(|tag| tag.starts_with(char::is_alphabetic))
}

/// Folded, and without their `#`.
pub fn tags_in(note: &str) -> BTreeSet<String> {
    note.split_whitespace().filter_map(as_tag).map(fold).collect()
}

/// A note's own words, and its tags as they were written.
pub fn parted(note: &str) -> (String, Vec<String>) {
    let words: Vec<_> = note.split_whitespace().filter(|word| as_tag(word).is_none()).collect();
    (words.join(" "), note.split_whitespace().filter_map(as_tag).map(str::to_owned).collect())
}

/// Tags as a person lists them, with or without `#`. Where commas part them, a space inside one becomes `_`. One
/// that starts with no letter gets an `n`, as in `n2026`.
pub fn typed(list: &str) -> Vec<String> {
    let has_commas = list.contains(',');
    let tags = list.split(|c: char| c == ',' || c == '#' || c.is_whitespace() && !has_commas);
    let tags =
        tags.map(|tag| tag.split_whitespace().collect::<Vec<_>>().join("_")).filter(|tag| !tag.is_empty());
    tags.map(|tag| if tag.starts_with(char::is_alphabetic) { tag } else { format!("n{tag}") }).collect()
}

/// The note with these tags too, and without those.
pub fn retagged(note: &str, added: &[String], removed: &[String]) -> String {
    let is_removed = |tag: &str| removed.iter().any(|gone| fold(gone) == fold(tag));
    let kept: Vec<_> = note.split_whitespace().filter(|word| !as_tag(word).is_some_and(is_removed)).collect();
    let mut note = kept.join(" ");
    for tag in added {
        if !tags_in(&note).contains(&fold(tag)) {
            note = format!("{note} #{tag}").trim_start().to_owned();
        }
    }
    note
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_come_and_go_without_touching_the_rest_of_a_note() {
        let note = retagged("cena #Viaje con Ana", &typed("viaje, #boda"), &[]);
        assert_eq!(note, "cena #Viaje con Ana #boda");
        assert_eq!(parted(&note), ("cena con Ana".into(), vec!["Viaje".into(), "boda".into()]));
        assert_eq!(retagged(&note, &[], &typed("VIAJE")), "cena con Ana #boda");
        assert_eq!(parted("pedido #123 depto #4B"), ("pedido #123 depto #4B".into(), vec![]));
        assert_eq!(typed("Viaje Cancún, 2026"), ["Viaje_Cancún", "n2026"]);
    }
}
