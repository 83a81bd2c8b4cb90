//! A description as words, each with what stands before it.

use std::ops::Range;

use lienzo_shared::domain::untrusted::fold;

/// Banks run the next field into these.
const RUN_ON: [&str; 2] = ["recibido", "enviado"];
/// A name that fills its field runs into the town.
const RUN_INTO: [(&str, &str); 3] = [("ciudad", ""), ("mexico", " df"), ("mexico", " city")];
/// A number this long is a reference, and letters after it are another word.
const REFERENCE_DIGITS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    /// A card processor's `*`.
    Star,
    /// Another field starts.
    Break,
}

#[derive(Debug, Clone)]
pub(super) struct Word {
    /// In the description, and in [`Text::folded`].
    pub at: Range<usize>,
    key: Range<usize>,
    pub gap: Gap,
    pub digits: usize,
}

pub(super) struct Text<'a> {
    pub raw: &'a str,
    /// The words, folded, with one space between them.
    pub folded: String,
    pub words: Vec<Word>,
}

impl<'a> Text<'a> {
    /// `S.A.` and `Sam's` are one word each. A field also starts at each of `edges`.
    pub fn new(raw: &'a str, edges: &[usize]) -> Self {
        let mut text = Self { raw, folded: String::with_capacity(raw.len()), words: Vec::with_capacity(16) };
        let (mut start, mut gap, mut letters) = (None, Gap::Break, 0);
        for (at, c) in raw.char_indices().chain([(raw.len(), ' ')]) {
            if c.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&c) {
                (start, letters) = (start.or(Some(at)), letters + 1);
                continue;
            }
            let mut ahead = raw.get(at + c.len_utf8()..).unwrap_or_default().chars();
            let (next, after) = (ahead.next(), ahead.next());
            let before_letter =
                next.is_some_and(char::is_alphabetic) && raw[..at].ends_with(char::is_alphabetic);
            let is_initial = c == '.' && letters == 1 && !after.is_some_and(char::is_alphanumeric);
            if start.is_some() && before_letter && (is_initial || matches!(c, '\'' | '’' | '´')) {
                letters = 0;
                continue;
            }
            if let Some(from) = start.take() {
                let starts_field = edges.contains(&from)
                    || text.words.last().is_some_and(|last| edges.contains(&last.at.end));
                text.push_parted(from..at, if starts_field { Gap::Break } else { gap });
                (gap, letters) = (Gap::Space, 0);
            }
            gap = gap.max(match c {
                '*' => Gap::Star,
                // Some banks write a name as GIVEN,FATHER'S/MOTHER'S.
                ',' if before_letter
                    && raw[at + 1..].split([',', '(', '0']).next().is_some_and(|rest| rest.contains('/')) =>
                {
                    Gap::Space
                }
                ',' | ';' | '|' | '(' | ')' | ':' | '\\' | '·' => Gap::Break,
                '/' | '-' | '–' if next == Some(' ') || raw[..at].ends_with(' ') => Gap::Break,
                _ => Gap::Space,
            });
        }
        text
    }

    fn push_parted(&mut self, at: Range<usize>, gap: Gap) {
        let word = &self.raw[at.clone()];
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        let is_glued = digits >= REFERENCE_DIGITS
            && word[digits..].chars().all(char::is_alphabetic)
            && word.len() > digits + 1;
        let runs_on = |start: &&str| {
            word.len() > start.len() + 1
                && word.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
        };
        let has = |at: usize, text: &str| {
            self.raw.get(at..at + text.len()).is_some_and(|it| it.eq_ignore_ascii_case(text))
        };
        let runs_into = |(town, rest): &(&str, &str)| {
            word.len()
                .checked_sub(town.len())
                .filter(|&cut| cut > 1 && has(at.start + cut, town) && has(at.end, rest))
        };
        let cut =
            RUN_ON.into_iter().find(runs_on).map(str::len).or_else(|| RUN_INTO.iter().find_map(runs_into));
        match cut.or(is_glued.then_some(digits)) {
            Some(cut) => {
                self.push(at.start..at.start + cut, gap);
                self.push(at.start + cut..at.end, Gap::Space);
            }
            None => self.push(at, gap),
        }
    }

    fn push(&mut self, at: Range<usize>, gap: Gap) {
        let word = &self.raw[at.clone()];
        if !self.folded.is_empty() {
            self.folded.push(' ');
        }
        let from = self.folded.len();
        if word.is_ascii() {
            self.folded.extend(
                word.bytes()
                    .filter(u8::is_ascii_alphanumeric)
                    .map(|byte| char::from(byte.to_ascii_lowercase())),
            );
        } else {
            self.folded.extend(fold(word).chars().filter(|c| c.is_alphanumeric()));
        }
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        self.words.push(Word { at, key: from..self.folded.len(), gap, digits });
    }

    /// The word at this place, folded; empty past the end.
    pub fn key(&self, place: usize) -> &str {
        self.words.get(place).map_or("", |word| &self.folded[word.key.clone()])
    }

    /// The words at these places, folded.
    pub fn keys(&self, places: Range<usize>) -> &str {
        match &self.words[places] {
            [] => "",
            [first, .., last] => &self.folded[first.key.start..last.key.end],
            [only] => &self.folded[only.key.clone()],
        }
    }

    /// Whether this word is the letters of an RFC, which a space parts from its date.
    pub fn starts_rfc(&self, place: usize) -> bool {
        let next = self.key(place + 1);
        (3..=4).contains(&self.key(place).len())
            && matches!(next.len(), 9 | 11)
            && next.bytes().take(6).all(|byte| byte.is_ascii_digit())
            && self.words[place + 1].gap == Gap::Space
            && ("01"..="12").contains(&&next[2..4])
            && ("01"..="31").contains(&&next[4..6])
    }

    pub fn written(&self, place: usize) -> &'a str {
        &self.raw[self.words[place].at.clone()]
    }

    pub fn all(&self) -> Range<usize> {
        0..self.words.len()
    }
}
