//! Mends typos, cautiously: a word that is merely unknown must stay unknown, so that it is reported.

use std::collections::{HashMap, HashSet};

use lienzo_shared::Lang;

use super::{
    lexicon::{LEXICON, Meaning},
    numbers::CURRENCIES,
    synonyms::SYNONYMS,
    words::{Word, quote, stem},
};

const DIMINUTIVES: &str = "ito ita itos itas ote ota otes otas azo azos";
const CONJUGATIONS: &str = "ar er ir ando iendo ado ido aron ieron amos imos aba abamos aria ariamos io aste iste arme arlo ame ale alo";
const KEYBOARD_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

/// Writes out shorthand, and replaces each misspelt word with a known one. `names` are the words of the
/// books' own names.
pub fn mend(words: Vec<Word>, names: &HashSet<&str>) -> Vec<Word> {
    let lang = language(&words);
    let mut mended: Vec<Word> = Vec::with_capacity(words.len());
    for mut word in rejoined(words, names) {
        let after_number =
            mended.last().is_some_and(|last| last.text.starts_with(|c: char| c.is_ascii_digit()));
        if let Some(full) = LEXICON.shorthand.get(&word.text).filter(|_| !(after_number && word.text == "k"))
        {
            for text in full.split(' ') {
                mended.push(Word { text: text.to_owned(), ..std::mem::take(&mut word) });
            }
            continue;
        }
        if let Some((verb, points)) = without_pronouns(&word.text).filter(|_| !is_known(&word.text, names)) {
            mended.push(Word { text: verb.into(), ..word });
            mended.extend(points.then(|| Word { text: "it".into(), is_symbol: true, ..Word::default() }));
            continue;
        }
        if !is_known(&word.text, names) && !word.is_tag {
            let capitalised =
                word.typed.starts_with(char::is_uppercase) && word.typed.contains(char::is_lowercase);
            let after_preposition =
                mended.last().is_some_and(|last| ["en", "on", "at"].contains(&last.text.as_str()));
            let is_name = mended.last().is_some_and(|last| {
                capitalised
                    || ["en", "on", "at", "un", "una"].contains(&last.text.as_str()) && word.text.len() < 7
            });
            let known = nearest(&word.text, names, is_name, lang)
                .or_else(|| uninflected(&word.text, after_preposition));
            word.text = known.map_or(word.text, str::to_owned);
        }
        mended.push(word);
    }
    let lang = language(&mended);
    mended.into_iter().map(|word| Word { lang, ..word }).collect()
}

/// That of most of the words that only one language has.
fn language(words: &[Word]) -> Option<Lang> {
    let votes =
        |lang| words.iter().filter(|word| LEXICON.languages.get(&word.text) == Some(&Some(lang))).count();
    Lang::ALL
        .iter()
        .copied()
        .find(|&lang| Lang::ALL.iter().all(|&other| other == lang || votes(other) < votes(lang)))
}

/// Dictation cuts names apart: "cine polis", "b b v a".
fn rejoined(mut words: Vec<Word>, names: &HashSet<&str>) -> Vec<Word> {
    let mut at = 0;
    while at < words.len() {
        let whole = (2..=4).rev().find_map(|length| {
            let run = words.get(at..at + length)?;
            let joined: String = run.iter().map(|word| word.text.as_str()).collect();
            let is_odd = run.iter().any(|word| !is_known(&word.text, names))
                || run.iter().all(|word| word.text.len() == 1);
            let is_it = |name: &&&str| {
                stem(name) == stem(&joined)
                    || joined.len() > 8
                        && run[0].text.len() > 2
                        && strsim::levenshtein(stem(name), stem(&joined)) < 2
            };
            Some((length, *names.iter().filter(|_| is_odd && joined.len() > 2).filter(is_it).min()?))
        });
        if let Some((length, name)) = whole {
            (words[at].typed, words[at].text) = (quote(&words, at..at + length), name.into());
            words.drain(at + 1..at + length);
        }
        at += 1;
    }
    words
}

/// "Desglósamelo" is "desglosa", and points at something.
fn without_pronouns(word: &str) -> Option<(&'static str, bool)> {
    let objects = ["los", "las", "lo", "la", "les", "le", ""]
        .into_iter()
        .filter_map(|object| Some((word.strip_suffix(object)?, object)));
    let verbs = objects.flat_map(|(rest, object)| {
        ["me", "nos", "se", "te", ""]
            .into_iter()
            .filter_map(move |whom| Some((rest.strip_suffix(whom)?, object)))
    });
    let is_verb = |verb: &str| {
        verb.len() > 3 && verb != word && (verb.ends_with(['a', 'e', 'r']) || verb.ends_with("ndo"))
    };
    verbs.filter(|(verb, _)| is_verb(verb)).find_map(|(verb, object)| {
        let (known, lang) = LEXICON.languages.get_key_value(verb)?;
        (*lang == Some(Lang::Es) && LEXICON.meanings.get(verb).is_some())
            .then_some((known.as_str(), object.starts_with("lo") || object.starts_with("la")))
    })
}

fn is_known(word: &str, names: &HashSet<&str>) -> bool {
    word.len() < 3
        || !word.bytes().all(|letter| letter.is_ascii_lowercase())
        || CURRENCIES.contains(&word)
        || LEXICON.languages.contains_key(word)
        || SYNONYMS.stems.contains(stem(word))
        || ["", "s", "e", "es"]
            .iter()
            .any(|ending| names.contains(format!("{}{ending}", stem(word)).as_str()))
}

/// Where a name is expected, only a name or a month may replace the word.
fn nearest<'a>(word: &str, names: &HashSet<&'a str>, is_name: bool, lang: Option<Lang>) -> Option<&'a str> {
    let speaks =
        |(_, its): &(&String, &Option<Lang>)| lang.zip(**its).is_none_or(|(one, other)| one == other);
    // Each with the unlikeliest slip that may lead to it. A word that could narrow the answer must not be taken for
    // one that cannot: "propina" is not "propia".
    let common =
        LEXICON.languages.iter().filter(speaks).filter_map(|(known, _)| match LEXICON.time.get(known) {
            Some(class) => Some((known.as_str(), if class.ends_with(char::is_numeric) { 6 } else { 4 })),
            None => (!is_name).then(|| (known.as_str(), if is_filler(known) { 2 } else { 5 })),
        });
    let things = SYNONYMS.languages.iter().filter(speaks).map(|(known, _)| (known.as_str(), 5));
    let sound = sound_of(word);
    let slip = |(known, most): (&'a str, u8)| {
        let plural = word.strip_suffix('s').filter(|one| {
            (names.contains(known) || SYNONYMS.languages.contains_key(known))
                && sound_of(one) == sound_of(known)
        });
        let cost = plural.map(|_| 1).or_else(|| cost(word, &sound, known))?;
        // Short words lie close together, and few slips are in a word's first letter.
        let is_likely = cost == 0 && (lang != Some(Lang::En) || word.get(..1) == known.get(..1))
            || most == 6
            || word.get(..1) == known.get(..1) && (word.len() > 4 || !known.starts_with(word) && !is_name);
        (cost <= most && is_likely).then_some((cost, is_filler(known), known))
    };
    let known = common.chain(things).chain(names.iter().map(|name| (*name, 6)));
    let near = known.filter(|(known, _)| {
        known.len().abs_diff(word.len()) <= 2 && known.is_ascii() && may_start_alike(word, known)
    });
    near.filter_map(slip).min().map(|(.., known)| known)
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
    matches!(LEXICON.meanings.get(word), Some(Meaning::Filler | Meaning::Talk) | None)
        && LEXICON.languages.contains_key(word)
        && LEXICON.time.get(word).is_none()
        && !SYNONYMS.languages.contains_key(word)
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
        || [&b"ckqsz"[..], b"bv", b"ly", b"gjw"].into_iter().any(alike)
        || known.starts_with(b"h") && word.first() == known.get(1)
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
        (2, ..) if word.len() > 8 && word.len().abs_diff(known.len()) < 2 => Some(6),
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
        ("sh", "1"),
        ("gua", "wa"),
        ("xx", "x"),
        ("x", "ks"),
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
        ("lla", "ia"),
        ("lle", "ie"),
        ("llo", "io"),
        ("y", "i"),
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
