//! A question cut into words.

use std::ops::Range;

use lienzo_shared::{Decimal, Lang, domain::untrusted::fold};

#[derive(Debug, Clone, Default)]
pub struct Word {
    /// As it was typed.
    pub typed: String,
    /// In lower case, without accents, its spelling mended.
    pub text: String,
    /// Of the message, which settles a word that both languages have: "he", "once".
    pub lang: Option<Lang>,
    pub number: Option<Decimal>,
    /// The number came with a currency or a scale, so it is no year or day.
    pub money: bool,
    /// Punctuation stood before it, and whether that ended a sentence.
    pub after_pause: bool,
    pub after_stop: bool,
    pub before_question_mark: bool,
    /// It came with a `#`.
    pub is_tag: bool,
    /// It stands for a sign such as `>`, which is of no language.
    pub is_symbol: bool,
    pub after_dash: bool,
    /// It is already part of a period.
    pub taken: bool,
}

const TAG_LEADS: [&[&str]; 5] = [
    &["con", "la", "etiqueta"],
    &["con", "etiqueta"],
    &["with", "the", "tag"],
    &["tagged", "as"],
    &["tagged"],
];

/// Signs that stand for words. One that starts with another comes first.
const SYMBOLS: [(&str, &str); 20] = [
    ("->", "to"),
    ("→", "to"),
    ("/month", "per month"),
    ("/mes", "per month"),
    ("/week", "per week"),
    ("/semana", "per week"),
    ("/day", "per day"),
    ("/día", "per day"),
    ("w/o", "without"),
    ("w/", "with"),
    ("/month", "per month"),
    ("/mo", "per month"),
    ("/mes", "al mes"),
    (">=", "at least"),
    ("≥", "at least"),
    ("<=", "at most"),
    ("≤", "at most"),
    (">", "over"),
    ("<", "under"),
    ("+", "plus"),
];

/// The stop after one of these, or after a shorter word such as "vs.", may end no sentence.
const ABBREVIATIONS: [&str; 7] = ["sept", "aprox", "approx", "excl", "incl", "trim", "prom"];

/// Splits at anything that is no letter or digit, but keeps "1,500.50", "2.5k" and "15/08/2026" whole.
pub fn split(text: &str) -> Vec<Word> {
    let plain = |letter| if matches!(letter, '’' | '´' | '`') { '\'' } else { letter };
    let letters: Vec<char> = text.chars().map(plain).chain([' ']).collect();
    let at = |index: Option<usize>| letters.get(index.unwrap_or(usize::MAX)).copied().unwrap_or(' ');
    let (mut words, mut word, mut index) = (Vec::<Word>::new(), Word::default(), 0);
    while let Some(&letter) = letters.get(index) {
        let (before, after) = (at(index.checked_sub(1)), at(Some(index + 1)));
        let is_here = |(sign, _): &&(&str, &str)| {
            letters[index..].iter().copied().take(sign.chars().count()).eq(sign.chars())
                && (!sign.starts_with('/') || before.is_ascii_digit())
        };
        let may_be_a_sign = word.typed.is_empty() || !letter.is_alphabetic();
        let symbol = may_be_a_sign
            .then(|| SYMBOLS.iter().filter(|(sign, _)| sign.starts_with(letter)).find(is_here))
            .flatten();
        index += symbol.map_or(1, |(sign, _)| sign.chars().count());
        let in_number = ".,/-".contains(letter) && before.is_ascii_digit() && after.is_ascii_digit();
        let in_word = letter == '\'' && before.is_alphabetic() || ('\u{300}'..='\u{36f}').contains(&letter);
        if symbol.is_none() && (letter.is_alphanumeric() || in_number || in_word || letter == '%') {
            word.typed.push(letter);
            continue;
        }
        if !word.typed.is_empty() {
            let folded = fold(&word.typed);
            word.text =
                folded.strip_suffix("'s").or(folded.strip_suffix("'d")).unwrap_or(&folded).replace('\'', "");
            words.push(std::mem::take(&mut word));
        }
        for (place, text) in symbol.iter().flat_map(|(_, meaning)| meaning.split(' ')).enumerate() {
            let typed = symbol.filter(|_| place == 0).map(|(sign, _)| (*sign).to_owned()).unwrap_or_default();
            words.push(Word { typed, text: text.into(), is_symbol: true, ..std::mem::take(&mut word) });
        }
        let is_abbreviated = words
            .last()
            .is_some_and(|last| ABBREVIATIONS.contains(&last.text.as_str()) || last.text.len() < 4);
        let is_stop = "?!¿¡".contains(letter)
            || letter == '.'
                && !(is_abbreviated
                    && (at(Some(index + 1)).is_lowercase() || at(Some(index + 1)).is_ascii_digit()));
        word.money |= matches!(letter, '$' | '€');
        word.is_tag = letter == '#' && after.is_alphabetic();
        word.after_stop |= is_stop;
        word.after_pause |=
            is_stop || ",;:()—…".contains(letter) || "-–".contains(letter) && before == ' ' && after == ' ';
        word.after_dash |= matches!(letter, '-' | '–');
        words.last_mut().into_iter().for_each(|last| last.before_question_mark |= letter == '?');
    }
    spell_tags(&mut words);
    words
}

/// "con la etiqueta boda" is "#boda".
fn spell_tags(words: &mut Vec<Word>) {
    for lead in TAG_LEADS {
        let is_lead = |found: &[Word]| found.iter().zip(lead).all(|(word, wanted)| word.text == *wanted);
        if let Some(at) = words.windows(lead.len() + 1).position(is_lead) {
            words.drain(at..at + lead.len());
            words[at].is_tag = true;
        }
    }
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
        assert_eq!(texts, ["gaste", "1,500.50", "en", "mcdonald", "el", "15/08/2026"]);
        assert!(words[1].money && words[4].after_pause);
    }
}
