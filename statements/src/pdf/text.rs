//! The letters of a PDF, gathered into words and lines with their positions.

use lienzo_shared::{Date, Money, limits};
use pdf_extract::{Document, MediaBox, OutputDev, OutputError, Transform};

use crate::{
    Cause, Excess, Refusal,
    cells::{self, amounts, dates::DateStyle},
};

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

#[derive(Debug)]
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

pub fn lines(document: &Document) -> Result<Vec<Line>, Refusal> {
    let mut collector = Collector::default();
    match pdf_extract::output_doc(document, &mut collector) {
        Ok(()) => Ok(collector.lines),
        Err(_) if collector.letters > limits::PDF_CHARS => Err(Excess::Expansion.into()),
        Err(_) => Err(Cause::Damaged.into()),
    }
}

#[derive(Default)]
struct Collector {
    page: u32,
    words: Vec<Word>,
    after_space: bool,
    lines: Vec<Line>,
    letters: usize,
}

impl OutputDev for Collector {
    fn begin_page(
        &mut self,
        page: u32,
        _: &MediaBox,
        _: Option<(f64, f64, f64, f64)>,
    ) -> Result<(), OutputError> {
        self.page = page;
        Ok(())
    }

    fn output_character(
        &mut self,
        at: &Transform,
        width: f64,
        _: f64,
        size: f64,
        letter: &str,
    ) -> Result<(), OutputError> {
        self.letters += letter.len().max(1);
        if self.letters > limits::PDF_CHARS {
            return Err(std::fmt::Error.into());
        }
        // Measured along the text's own direction, so that a page turned on its side reads the same.
        let stretch = at.m11.hypot(at.m12);
        let (cos, sin) = (at.m11 / stretch, at.m12 / stretch);
        let (left, mut top) = (at.m31 * cos + at.m32 * sin, at.m31 * sin - at.m32 * cos);
        if cos < 0.99 {
            // Keeps a note up the margin, or a watermark, off the lines of the page.
            top += 10_000.0;
        }
        let right = left + width * size.abs() * stretch;
        let size = size.abs() * at.m21.hypot(at.m22);
        let is_space = letter.chars().all(|c| c.is_whitespace() || c.is_control());
        if !is_space && (right + top + size).is_finite() && !self.extend_word(letter, left, right, top) {
            self.words.push(Word { text: letter.to_owned(), left, right, top, size });
        }
        self.after_space = is_space;
        Ok(())
    }

    fn end_page(&mut self) -> Result<(), OutputError> {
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
            self.lines.push(Line { number, page: self.page, top, size, pieces, words });
        }
        Ok(())
    }

    fn begin_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), OutputError> {
        Ok(())
    }
}

impl Collector {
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
