//! The letters of a PDF, gathered into words and lines with their positions.

use lienzo_shared::{Date, Money};

use crate::cells::{self, amounts, dates::DateStyle};

/// Distances, as shares of the font's size.
const WORD_GAP: f64 = 0.17;
const PHRASE_GAP: f64 = 0.7;
const SAME_LINE: f64 = 0.45;
const SIGN_GAP: f64 = 1.5;

#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub left: f64,
    pub right: f64,
    top: f64,
    size: f64,
}

impl Word {
    pub fn amount(&self) -> Option<Money> {
        amounts::read_with_cents(&self.text)
    }
}

#[derive(Debug, Clone)]
pub struct Line {
    /// Its place in the whole document, counting from one.
    pub number: u32,
    pub page: u32,
    /// Grows down the page.
    pub top: f64,
    pub size: f64,
    pub pieces: Vec<Word>,
    /// Its [`cells::words`].
    pub words: String,
}

impl Line {
    pub fn text(&self) -> String {
        join(&self.pieces)
    }

    /// Whether it goes on with the description that starts at `left` on the line `above`.
    pub fn continues(&self, above: &Self, left: f64) -> bool {
        let is_aligned = self
            .pieces
            .first()
            .is_some_and(|word| word.left > left - self.size && word.left < left + self.size * 20.0);
        self.page == above.page && self.top - above.top < self.size * 2.2 && is_aligned
    }

    /// Its runs of words that stand close together.
    pub fn phrases(&self) -> impl Iterator<Item = &[Word]> {
        self.pieces.chunk_by(|word, next| next.left - word.right < self.size * PHRASE_GAP)
    }

    /// The date that it starts with, as written, and the words after that and any second date.
    pub fn leading_date(&self, style: DateStyle) -> Option<(Date, String, &[Word])> {
        let style = DateStyle { certain: self.pieces.first()?.text.contains('/'), ..style };
        let texts: Vec<_> = self.pieces.iter().take(10).map(|word| word.text.as_str()).collect();
        let (date, count) = style.read_leading(&texts)?;
        let second = style
            .read_leading(&texts[count..])
            .filter(|&(second, _)| (second.year() - date.year()).abs() <= 1);
        Some((date, texts[..count].join(" "), &self.pieces[count + second.map_or(0, |(_, count)| count)..]))
    }
}

pub fn join<'a>(words: impl IntoIterator<Item = &'a Word>) -> String {
    words.into_iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

pub struct Letter<'a> {
    pub text: &'a str,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub size: f64,
}

#[derive(Default)]
pub struct Collector {
    pub lines: Vec<Line>,
    words: Vec<Word>,
    after_space: bool,
}

impl Collector {
    pub fn add(&mut self, &Letter { text, left, right, top, size }: &Letter) {
        let is_space = text.chars().all(|c| c.is_whitespace() || c.is_control());
        if !is_space && (right + top + size).is_finite() && !self.extend_word(text, left, right, top) {
            self.words.push(Word { text: text.to_owned(), left, right, top, size });
        }
        self.after_space = is_space;
    }

    pub fn end_page(&mut self, page: u32) {
        let mut words = std::mem::take(&mut self.words);
        words.sort_by(|one, other| one.top.total_cmp(&other.top));
        let mut words = words.into_iter().peekable();
        while let Some(first) = words.next() {
            let (top, size) = (first.top, first.size);
            let mut pieces = vec![first];
            pieces.extend(std::iter::from_fn(|| {
                words.next_if(|word| word.top - top <= size.max(word.size) * SAME_LINE)
            }));
            pieces.sort_by(|one, other| one.left.total_cmp(&other.left));
            // Bold is sometimes the same word drawn twice.
            pieces.dedup_by(|next, word| next.text == word.text && next.left - word.left < word.size * 0.2);
            let pieces = attach_signs(pieces);
            let (number, words) = (self.lines.len() as u32 + 1, cells::words(&join(&pieces)));
            self.lines.push(Line { number, page, top, size, pieces, words });
        }
    }

    /// Adds a letter to the last word, if it stands right after it.
    fn extend_word(&mut self, letter: &str, left: f64, right: f64, top: f64) -> bool {
        let is_next = |word: &&mut Word| {
            let gap = left - word.right;
            (top - word.top).abs() < word.size * 0.1 && gap < word.size * WORD_GAP && gap > -word.size * 0.5
        };
        let Some(word) = self.words.last_mut().filter(is_next).filter(|_| !self.after_space) else {
            return false;
        };
        word.text.push_str(letter);
        word.right = right;
        true
    }
}

/// Makes one word of "+ $ 1,210.40", and of "500.00 CR".
fn attach_signs(words: Vec<Word>) -> Vec<Word> {
    let mut joined: Vec<Word> = Vec::with_capacity(words.len());
    let mut words = words.into_iter().peekable();
    while let Some(mut word) = words.next() {
        let is_last = words.peek().is_none();
        if let Some(amount) = joined.last_mut().filter(|before| before.amount().is_some())
            && word.left - amount.right < word.size
            && (["CR", "€", "EUR"].contains(&word.text.as_str()) || is_last && word.text == "-")
        {
            amount.text.push_str(&word.text);
            continue;
        }
        while word.amount().is_some()
            && let Some(sign) = joined.pop_if(|before| {
                let is_near = word.left - before.right < word.size * SIGN_GAP;
                // A lone dash further off stands for an empty cell.
                ["+", "$", "+$", "-$"].contains(&before.text.as_str())
                    || is_near && ["-", "−"].contains(&before.text.as_str())
            })
        {
            word.text.insert_str(0, &sign.text);
        }
        joined.push(word);
    }
    joined
}
