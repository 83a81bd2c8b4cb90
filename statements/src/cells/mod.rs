//! Reading one cell: a date, an amount or a piece of text.

pub mod amounts;
pub mod dates;

use lienzo_shared::{
    domain::untrusted::{fold, printable},
    limits,
};
use unicode_normalization::UnicodeNormalization;

/// Only the letters and digits, folded, with one space between words: the form in which headings, labels
/// and merchants are looked up.
pub fn words(text: &str) -> String {
    let folded;
    let text = if text.is_ascii() {
        text
    } else {
        folded = fold(text);
        &folded
    };
    let mut words = String::with_capacity(text.len());
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if !words.is_empty() {
            words.push(' ');
        }
        words.push_str(word);
    }
    words.make_ascii_lowercase();
    words
}

/// Whether `phrase` is among these [`words`], as whole words.
pub fn has_phrase(words: &str, phrase: &str) -> bool {
    let bytes = words.as_bytes();
    // Telling whether it is there at all is several times quicker than finding where.
    words.contains(phrase)
        && words.match_indices(phrase).any(|(at, _)| {
            (at == 0 || bytes[at - 1] == b' ')
                && bytes.get(at + phrase.len()).is_none_or(|&next| next == b' ')
        })
}

pub fn has_any(words: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| has_phrase(words, phrase))
}

/// The first `count` characters.
pub fn head(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

/// Text as it is stored: one printable line of bounded length, its accents composed.
pub fn tidy(text: &str) -> String {
    let text = head(text.trim(), limits::DESCRIPTION_CHARS).trim_end();
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) && !text.contains("  ") {
        return text.to_owned();
    }
    printable(text).nfc().collect()
}

/// Joins the pieces of a description, leaving out those that only repeat another.
pub fn describe<'a>(pieces: impl IntoIterator<Item = &'a str>) -> String {
    let mut whole = String::new();
    for piece in pieces.into_iter().map(|piece| head(piece.trim(), limits::DESCRIPTION_CHARS)) {
        if whole.is_empty() {
            whole.push_str(piece);
        } else if !piece.is_empty() && whole.len() < limits::DESCRIPTION_CHARS {
            let (known, new) = (words(&whole), words(piece));
            if new.starts_with(&known) && new.len() > known.len() {
                whole = piece.to_owned();
            } else if !new.is_empty() && !has_phrase(&known, &new) {
                whole.push(' ');
                whole.push_str(piece);
            }
        }
    }
    whole
}

/// The last four digits of an account's number.
pub fn last_digits(number: &str) -> Option<String> {
    let digits: String = number.chars().filter(char::is_ascii_digit).collect();
    (!digits.is_empty()).then(|| digits[digits.len().saturating_sub(4)..].to_owned())
}

/// The bank's id for a row, unless it is one of the words that stand where there is none.
pub fn bank_id(text: &str) -> Option<Box<str>> {
    let id = tidy(text);
    let is_none = ["NONREF", "NOTPROVIDED", "NOT PROVIDED", "NOTAVAILABLE", "NONE", "NULL", "N/A", "NA"];
    let is_blank = id.chars().all(|c| matches!(c, '0' | '-' | '.' | ' '));
    (!is_blank && !is_none.iter().any(|word| id.eq_ignore_ascii_case(word))).then(|| id.into())
}
