//! A question cut into words.

use std::ops::Range;

use lienzo_shared::{Decimal, domain::untrusted::fold};

#[derive(Debug, Clone, Default)]
pub struct Word {
    /// As it was typed.
    pub typed: String,
    /// In lower case, without accents, its spelling mended.
    pub text: String,
    pub number: Option<Decimal>,
    /// The number came with a currency or a scale, so it is no year or day.
    pub money: bool,
    /// A comma stood before it.
    pub after_comma: bool,
    pub after_dash: bool,
    /// It is already part of a period.
    pub taken: bool,
}

/// Splits at anything that is no letter or digit, but keeps "1,500.50", "2.5k" and "15/08/2026" whole.
pub fn split(text: &str) -> Vec<Word> {
    let letters: Vec<char> = text.chars().filter(|letter| !matches!(letter, '\'' | '’' | '´')).collect();
    let digit_at =
        |index: Option<usize>| letters.get(index.unwrap_or(usize::MAX)).is_some_and(char::is_ascii_digit);
    let mut words = Vec::new();
    let mut word = Word::default();
    for (index, &letter) in letters.iter().chain(&[' ']).enumerate() {
        let in_number =
            ".,/-".contains(letter) && digit_at(index.checked_sub(1)) && digit_at(Some(index + 1));
        if letter.is_alphanumeric() || in_number || letter == '%' || ('\u{300}'..='\u{36f}').contains(&letter)
        {
            word.typed.push(letter);
            continue;
        }
        if !word.typed.is_empty() {
            word.text = fold(&word.typed);
            words.push(std::mem::take(&mut word));
        }
        word.money |= matches!(letter, '$' | '€');
        word.after_comma |= letter == ',';
        word.after_dash |= matches!(letter, '-' | '–');
    }
    words
}

/// The words as they were typed, to quote back.
pub fn quote(words: &[Word], span: Range<usize>) -> String {
    let typed = words.get(span).unwrap_or_default().iter().map(|word| word.typed.as_str());
    typed.filter(|typed| !typed.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The form that a word shares with its plural: "viaje" and "viajes", "comision" and "comisiones".
pub fn stem(word: &str) -> &str {
    let trim = |word: &'_ str, ending| word.len() > 3 && word.ends_with(ending);
    let word = if trim(word, 's') { &word[..word.len() - 1] } else { word };
    if trim(word, 'e') { &word[..word.len() - 1] } else { word }
}

/// The items of a data file's list.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_numbers_and_dates_whole() {
        let words = split("¿Gasté $1,500.50 en McDonald's, el 15/08/2026?");
        let texts: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
        assert_eq!(texts, ["gaste", "1,500.50", "en", "mcdonalds", "el", "15/08/2026"]);
        assert!(words[1].money && words[4].after_comma);
    }
}
