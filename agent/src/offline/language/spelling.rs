//! Mends typos, cautiously: a word that is merely unknown must stay unknown, so that it is reported.

use std::collections::{HashMap, HashSet};

use lienzo_shared::Lang;

use super::{
    lexicon::LEXICON,
    synonyms::SYNONYMS,
    words::{Word, stem},
};

const DIMINUTIVES: &str = "ito ita itos itas ote ota otes otas azo azos";
const CONJUGATIONS: &str = "ar er ir ando iendo ado ido aron ieron amos imos aba abamos aria ariamos io aste iste arme arlo ame ale alo";
const KEYBOARD_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

/// Writes out shorthand, and replaces each misspelt word with a known one. `names` are the words of the
/// books' own names.
pub fn mend(words: Vec<Word>, names: &HashSet<&str>) -> Vec<Word> {
    let mut mended: Vec<Word> = Vec::with_capacity(words.len());
    for mut word in words {
        let after_number =
            mended.last().is_some_and(|last| last.text.starts_with(|c: char| c.is_ascii_digit()));
        if let Some(full) = LEXICON.shorthand.get(&word.text).filter(|_| !(after_number && word.text == "k"))
        {
            for text in full.split(' ') {
                mended.push(Word { text: text.to_owned(), ..std::mem::take(&mut word) });
            }
            continue;
        }
        if !is_known(&word.text, names) {
            let capitalised =
                word.typed.starts_with(char::is_uppercase) && word.typed.contains(char::is_lowercase);
            let after_preposition =
                mended.last().is_some_and(|last| ["en", "on", "at"].contains(&last.text.as_str()));
            let is_name = mended.last().is_some_and(|last| {
                capitalised
                    || ["en", "on", "at", "un", "una"].contains(&last.text.as_str()) && word.text.len() < 7
            });
            let known =
                nearest(&word.text, names, is_name).or_else(|| uninflected(&word.text, after_preposition));
            word.text = known.map_or(word.text, str::to_owned);
        }
        mended.push(word);
    }
    mended
}

fn is_known(word: &str, names: &HashSet<&str>) -> bool {
    word.len() < 3
        || !word.bytes().all(|letter| letter.is_ascii_lowercase())
        || LEXICON.languages.contains_key(word)
        || SYNONYMS.stems.contains(stem(word))
        || ["", "s", "e", "es"]
            .iter()
            .any(|ending| names.contains(format!("{}{ending}", stem(word)).as_str()))
}

/// Where a name is expected, only a name or a month may replace the word.
fn nearest<'a>(word: &str, names: &HashSet<&'a str>, is_name: bool) -> Option<&'a str> {
    let sound = sound_of(word);
    let common = LEXICON.languages.keys().filter(|known| !is_name || LEXICON.time.get(known).is_some());
    let known = common.chain(SYNONYMS.languages.keys()).map(String::as_str).chain(names.iter().copied());
    known
        .filter(|known| {
            known.len().abs_diff(word.len()) <= 2 && known.is_ascii() && may_start_alike(word, known)
        })
        .filter_map(|known| Some((cost(word, &sound, known)?, is_filler(known), known)))
        .min()
        .map(|(.., known)| known)
}

/// A known word with the same root: "cervecitas" is "cerveza", and "recortaría" is "recortar".
fn uninflected(word: &str, is_name: bool) -> Option<&'static str> {
    let sound = |word: &str, endings: &str| {
        let roots = endings.split(' ').filter_map(|ending| word.strip_suffix(ending));
        roots
            .filter(|root| root.len() > 3)
            .min_by_key(|root| root.len())
            .map(|root| sound_of(&format!("{root}e")))
    };
    let among = |known: &'static HashMap<String, Option<Lang>>, root: String, endings| {
        let alike = known.keys().filter(|known| known.get(..3) == word.get(..3));
        alike
            .filter(|known| sound(known, endings).as_ref() == Some(&root))
            .min_by_key(|known| (known.len(), *known))
    };
    let diminished = sound(word, DIMINUTIVES).and_then(|root| {
        among(&SYNONYMS.languages, root.clone(), "a o e").or_else(|| among(&LEXICON.languages, root, "a o e"))
    });
    let conjugated =
        || among(&LEXICON.languages, sound(word, CONJUGATIONS).filter(|_| !is_name)?, CONJUGATIONS);
    diminished.or_else(conjugated).map(String::as_str)
}

fn is_filler(word: &str) -> bool {
    LEXICON.meanings.get(word) == Some(&super::lexicon::Meaning::Filler)
}

/// A quick test that spares measuring most of the vocabulary.
fn may_start_alike(word: &str, known: &str) -> bool {
    let (word, known) = (word.as_bytes(), known.as_bytes());
    let alike =
        |letters: &[u8]| [word, known].iter().all(|text| text.first().is_some_and(|c| letters.contains(c)));
    word.first() == known.first()
        || word.get(1..3) == known.get(1..3)
        || word.get(..2) == known.get(1..3)
        || word.get(1..3) == known.get(..2)
        || word.first() == known.get(1) && word.get(1) == known.first()
        || alike(b"ckqsz")
}

/// How unlikely the slip from `known` to `word` is; `None` if it is no slip.
fn cost(word: &str, sound: &str, known: &str) -> Option<u8> {
    let distance = strsim::osa_distance(word, known);
    if distance <= 3 && sound_of(known) == sound {
        return Some(0);
    }
    let differing: Vec<_> = word.bytes().zip(known.bytes()).filter(|(typed, meant)| typed != meant).collect();
    match (distance, word.len().cmp(&known.len()), &differing[..]) {
        _ if word.len() < 4 => None,
        (1, std::cmp::Ordering::Equal, [_, _]) => Some(1),
        (1, std::cmp::Ordering::Less, _) => Some(2),
        (1, std::cmp::Ordering::Equal, &[(typed, meant)]) if word.len() > 4 && neighbours(typed, meant) => {
            Some(3)
        }
        (1, std::cmp::Ordering::Greater, _) if word.len() > 5 => Some(4),
        (1, ..) if word.len() > 6 => Some(5),
        (2, ..) if word.len() > 8 => Some(6),
        _ => None,
    }
}

fn neighbours(one: u8, other: u8) -> bool {
    KEYBOARD_ROWS
        .iter()
        .any(|row| row.as_bytes().windows(2).any(|keys| keys == [one, other] || keys == [other, one]))
}

/// The same for words that sound the same in Mexican Spanish, or differ by a doubled letter.
fn sound_of(word: &str) -> String {
    let spellings = [
        ("ch", "1"),
        ("h", ""),
        ("qu", "k"),
        ("q", "k"),
        ("ce", "se"),
        ("ci", "si"),
        ("c", "k"),
        ("z", "s"),
        ("v", "b"),
        ("ge", "je"),
        ("gi", "ji"),
    ];
    let mut sound =
        spellings.iter().fold(word.to_owned(), |word, (from, to)| word.replace(from, to)).into_bytes();
    sound.dedup();
    String::from_utf8(sound).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::{super::words::split, *};

    fn mended(question: &str) -> String {
        let words = mend(split(question), &HashSet::from(["starbucks"]));
        words.into_iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn mends_slips_of_the_finger_and_of_the_ear() {
        assert_eq!(mended("kuanto gatse en trasporte en agsoto"), "cuanto gaste en transporte en agosto");
        assert_eq!(mended("q e aorrado en starbuks"), "que e ahorrado en starbucks");
        assert_eq!(mended("recortaria en cervecitas"), "recortar en cerveza");
    }

    #[test]
    fn leaves_alone_what_is_only_unknown() {
        assert_eq!(mended("gaste en barcos y en yates"), "gaste en barcos y en yates");
    }
}
