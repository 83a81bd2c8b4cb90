//! A sentence's spans, each with whether the query has accounted for it.

use crate::offline::language::{Sentence, Span, What};

pub(super) struct Tokens<'a> {
    pub sentence: &'a Sentence,
    pub spans: Vec<Span>,
    used: Vec<bool>,
}

impl<'a> Tokens<'a> {
    pub fn new(sentence: &'a Sentence, spans: Vec<Span>) -> Self {
        Self { sentence, used: vec![false; spans.len()], spans }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn is(&self, at: usize, cues: &[&str]) -> bool {
        self.spans.get(at).is_some_and(|span| span.is(cues))
    }

    pub fn is_free(&self, at: usize) -> bool {
        self.used.get(at) == Some(&false)
    }

    /// Whether or not it is accounted for.
    pub fn has(&self, cues: &[&str]) -> bool {
        self.spans.iter().any(|span| span.is(cues))
    }

    /// The first that is not accounted for.
    pub fn find(&self, cues: &[&str]) -> Option<usize> {
        (0..self.len()).find(|&at| self.is_free(at) && self.is(at, cues))
    }

    pub fn mark(&mut self, at: usize) {
        self.used.get_mut(at).into_iter().for_each(|used| *used = true);
    }

    /// Accounts for all of these, and says whether any was left to account for.
    pub fn take(&mut self, cues: &[&str]) -> bool {
        let found = self.find(cues).is_some();
        (0..self.len()).filter(|&at| self.spans[at].is(cues)).for_each(|at| self.used[at] = true);
        found
    }

    pub fn lead(&self, at: usize) -> &str {
        self.sentence.lead(&self.spans[at])
    }

    /// The span's last word.
    pub fn text(&self, at: usize) -> &str {
        self.sentence.text(Some(self.spans[at].words.end - 1))
    }

    pub fn is_plural(&self, at: usize) -> bool {
        self.sentence.words[self.spans[at].words.clone()]
            .iter()
            .any(|word| word.text.ends_with('s') && word.text != "mas")
    }

    /// The words from the end of one span to the start of a later one.
    pub fn between(&self, one: usize, later: usize) -> impl Iterator<Item = &str> {
        let words = self.sentence.words.get(self.spans[one].words.end..self.spans[later].words.start);
        words.unwrap_or_default().iter().map(|word| word.text.as_str())
    }

    pub fn pauses_between(&self, one: usize, later: usize) -> bool {
        let words = self.sentence.words.get(self.spans[one].words.end..=self.spans[later].words.start);
        words.unwrap_or_default().iter().any(|word| word.after_pause)
    }

    /// The next span, if at most so many words stand before it and no punctuation.
    pub fn next_within(&self, at: usize, words: usize) -> Option<&Span> {
        self.spans
            .get(at + 1)
            .filter(|_| self.between(at, at + 1).count() <= words && !self.pauses_between(at, at + 1))
    }

    /// Accounts for a small number that counts things, and gives it.
    pub fn take_count(&mut self) -> Option<u32> {
        let counts =
            (0..self.len()).filter(|&at| self.is_free(at) && matches!(self.spans[at].what, What::Number(_)));
        let (at, count) = counts.filter_map(|at| Some((at, self.sentence.count(&self.spans[at])?))).next()?;
        self.mark(at);
        Some(count)
    }

    pub fn left_over(&self) -> Vec<Span> {
        self.spans.iter().zip(&self.used).filter(|(_, used)| !**used).map(|(span, _)| span.clone()).collect()
    }
}
