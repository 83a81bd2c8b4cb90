//! A data file of phrases under headings, indexed by each phrase's first word.

use std::ops::Range;

use foldhash::HashMap;

use super::text::Text;

/// The fewest letters of a phrase, and of its last word, that still stand for it where a bank has cut it short.
const CUT_PHRASE_BYTES: usize = 10;
const CUT_WORD_BYTES: usize = 3;

pub(super) struct Phrases<T>(HashMap<String, Vec<Phrase<T>>>);

struct Phrase<T> {
    folded: String,
    words: usize,
    value: T,
}

/// Each line of a data file that is no comment, with the words of the heading that it stands under.
pub(super) fn lines(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut heading = "";
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).filter_map(move |line| {
        let next = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
        heading = next.unwrap_or(heading);
        next.is_none().then_some((heading, line))
    })
}

pub(super) fn folded(phrase: &str) -> String {
    Text::new(phrase, &[]).folded
}

impl<T> Phrases<T> {
    /// The phrases are [`folded`].
    pub fn new(phrases: impl IntoIterator<Item = (String, T)>) -> Self {
        let mut index = HashMap::<_, Vec<_>>::default();
        for (folded, value) in phrases {
            let (first, words) =
                (folded.split(' ').next().unwrap_or_default().to_owned(), folded.split(' ').count());
            index.entry(first).or_default().push(Phrase { folded, words, value });
        }
        index
            .values_mut()
            .for_each(|alike| alike.sort_by_key(|phrase| std::cmp::Reverse(phrase.folded.len())));
        Self(index)
    }

    pub fn word(&self, word: &str) -> Option<&T> {
        self.0.get(word)?.last().filter(|phrase| phrase.words == 1).map(|phrase| &phrase.value)
    }

    /// The longest phrase that these words start with, and how many words it has. A branch's number may be run into
    /// its last word, as in OXXO123.
    pub fn starting(&self, text: &Text, places: Range<usize>) -> Option<(&T, usize)> {
        let (word, rest) = (text.key(places.start), text.keys(places.clone()));
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let alike =
            self.0.get(word).or_else(|| (stem.len() > 3 && stem != word).then(|| self.0.get(stem))?)?;
        let is_whole = |phrase: &&Phrase<T>| {
            let after = rest.strip_prefix(&phrase.folded).and_then(|after| after.split(' ').next());
            after.is_some_and(|after| after.bytes().all(|byte| byte.is_ascii_digit()))
        };
        alike.iter().find(is_whole).map(|phrase| (&phrase.value, phrase.words))
    }

    /// The phrase of several words that all of these words are the start of, if there is just one.
    pub fn cut_to(&self, text: &Text, places: Range<usize>) -> Option<&T> {
        let rest = text.keys(places.clone());
        let is_long = places.len() > 1
            && rest.len() >= CUT_PHRASE_BYTES
            && text.key(places.end - 1).len() >= CUT_WORD_BYTES;
        let is_cut =
            |phrase: &&Phrase<T>| phrase.folded.strip_prefix(rest).is_some_and(|more| !more.starts_with(' '));
        let mut longer = self.0.get(text.key(places.start)).filter(|_| is_long)?.iter().filter(is_cut);
        longer.next().filter(|_| longer.next().is_none()).map(|phrase| &phrase.value)
    }
}
