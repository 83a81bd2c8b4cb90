//! A question, taken apart into meanings and slots.

use std::ops::Range;

use lienzo_shared::{Date, Lang, Money, domain::books::ContextView};
use rust_decimal::prelude::ToPrimitive;

use super::{
    Filter, Name, Per, Side, Slots, Vocabulary, When,
    lexicon::{LEXICON, Meaning},
    names::Match,
    numbers, periods, spelling,
    synonyms::SYNONYMS,
    words::{self, Word, quote},
};

const ARTICLES: [&str; 16] =
    ["el", "la", "los", "las", "un", "una", "unos", "unas", "mi", "mis", "lo", "the", "a", "an", "my", "our"];
const PREPOSITIONS: [&str; 15] =
    ["en", "de", "del", "al", "con", "para", "por", "on", "at", "in", "for", "to", "with", "from", "of"];
const LINKS: [&str; 11] = ["y", "e", "o", "u", "and", "or", "vs", "versus", "contra", "que", "than"];
/// Before a period, these make it the one to compare against.
const BASELINES: [&str; 11] =
    ["que", "con", "contra", "vs", "versus", "a", "al", "than", "to", "with", "against"];
const OPENERS: [&str; 8] = ["y", "e", "and", "ahora", "now", "pero", "but", "entonces"];
/// The concepts of money going out or coming in.
pub const FLOWS: [&str; 4] = ["spend", "earn", "gain", "sell"];
const EARNING: [&str; 3] = ["earn", "gain", "sell"];
/// A bare number up to this counts things; a larger one is an amount.
const LARGEST_COUNT: u32 = 50;

/// A word or phrase of the lexicon.
#[derive(Debug, Clone)]
pub struct Concept {
    pub name: &'static str,
    pub is_topic: bool,
    pub(super) span: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Sentence {
    pub(super) words: Vec<Word>,
    pub concepts: Vec<Concept>,
    pub slots: Slots,
    /// Where each of `slots.names` stands.
    pub(super) name_spans: Vec<Range<usize>>,
}

impl Sentence {
    pub fn read(text: &str, vocabulary: &Vocabulary, today: Date) -> Self {
        Self::of_words(spelling::mend(words::split(text), &vocabulary.words()), vocabulary, today)
    }

    /// For our own examples and titles, which have no typos.
    pub fn read_as_spelt(text: &str, vocabulary: &Vocabulary, today: Date) -> Self {
        Self::of_words(words::split(text), vocabulary, today)
    }

    fn of_words(words: Vec<Word>, vocabulary: &Vocabulary, today: Date) -> Self {
        let mut words = numbers::join(words);
        let periods = periods::find(&mut words, today);
        let mut sentence = Self { words, slots: Slots { periods, ..Slots::default() }, ..Self::default() };
        let mut at = 0;
        while at < sentence.words.len() {
            at += sentence.take(at, vocabulary);
        }
        sentence.read_in_context();
        sentence.fill_slots(today);
        sentence
    }

    /// Reads whatever starts at this word, and says how many words that was.
    fn take(&mut self, at: usize, vocabulary: &Vocabulary) -> usize {
        let rest = &self.words[at..];
        if rest[0].taken {
            return 1;
        }
        let before = self.word_before(at);
        let meaning = LEXICON.meanings.longest(rest);
        let meant = meaning.map_or(0, |(length, _)| length);
        // "Mis compras" is about spending, and "gasté en compras" about a category.
        let wins_ties = |name: &Name| {
            let fits = self.has_any(&FLOWS) || name.is_account() && self.has_any(&["balance", "have"]);
            ["en", "on"].contains(&before)
                || self.leads_to_destination(at)
                || ["de", "del", "for", "in", "con", "to", "at"].contains(&before) && fits
        };
        let found = vocabulary
            .longest(rest, before)
            .filter(|found| found.length + usize::from(wins_ties(&found.name)) > meant);
        match (found, meaning, rest[0].number) {
            (Some(found), ..) => return self.take_name(at, found),
            (None, Some((length, Meaning::Cue(name))), None) => self.note(name, false, at..at + length),
            (None, Some((length, Meaning::Topic(name))), None) => self.note(name, true, at..at + length),
            (None, Some((_, Meaning::Filler)), None) => {}
            (None, _, Some(_)) => self.take_number(at),
            (None, None, None) => self.take_unknown(at),
        }
        meant.max(1)
    }

    fn note(&mut self, name: &'static str, is_topic: bool, span: Range<usize>) {
        if ["goes", "purchase"].contains(&name) {
            self.concepts.push(Concept { name: "spend", is_topic, span: span.clone() });
        }
        self.concepts.push(Concept { name, is_topic, span });
    }

    fn text(&self, at: Option<usize>) -> &str {
        at.and_then(|at| self.words.get(at)).map_or("", |word| &word.text)
    }

    /// The word before this one, passing over articles.
    pub(super) fn word_before(&self, at: usize) -> &str {
        let mut before = self.words[..at].iter().rev().map(|word| word.text.as_str());
        before.find(|word| !ARTICLES.contains(word)).unwrap_or("")
    }

    fn take_name(&mut self, at: usize, found: Match) -> usize {
        let span = at..at + found.length;
        // "Café" alone is a drink, unless it is "mi café".
        let owned = ["mi", "my", "el", "la", "del", "the"].contains(&self.text(at.checked_sub(1)))
            && !["en", "on", "at", "a", "to", "de"].contains(&self.word_before(at))
            || self.has_any(&EARNING);
        let is_common = SYNONYMS.languages.contains_key(self.text(Some(at))) && found.length == 1;
        if found.business && (owned || !is_common) {
            self.note("business", false, span);
        } else {
            self.push_name(found.name, span);
        }
        found.length
    }

    fn take_unknown(&mut self, at: usize) {
        let word = &self.words[at];
        if word.text.len() > 6 && word.text.ends_with("mente")
            || word.text.len() > 5 && word.text.ends_with("ly")
        {
            return;
        }
        let start = match (self.slots.names.last(), self.name_spans.last()) {
            (Some(name), Some(span)) if !name.known && span.end == at && !word.after_comma => span.start,
            _ => at,
        };
        if start < at {
            self.slots.names.pop();
            self.name_spans.pop();
        }
        let before = self.text(start.checked_sub(1));
        let is_flow = |word: &str| matches!(LEXICON.meanings.get(word), Some(Meaning::Cue(name)) if name == "spend" || name == "purchase");
        let placed = [&ARTICLES[..], &PREPOSITIONS, &LINKS[..9]].iter().any(|words| words.contains(&before))
            || is_flow(before)
            || is_flow(self.text(Some(at + 1))) && before != "cuanto"
            || self.name_spans.last().is_some_and(|span| span.end == start);
        let said = quote(&self.words, start..at + 1);
        let guesses = Vec::from_iter((said.len() > 2).then(|| Filter::Text(said.clone())));
        self.push_name(Name { said, guesses, placed, ..Name::default() }, start..at + 1);
    }

    fn push_name(&mut self, mut name: Name, span: Range<usize>) {
        let since = self.name_spans.last().map(|last| last.end);
        let compares = self.has("compare");
        let links = |word: &Word| {
            LINKS.contains(&word.text.as_str()) || compares && BASELINES.contains(&word.text.as_str())
        };
        name.linked = since.is_some_and(|since| {
            self.words[span.start].after_comma || self.words[since..span.start].iter().any(links)
        });
        name.excluded = self.has("except");
        // "La tarjeta de crédito Banorte" is one account.
        if let Some((last, last_span)) = self.slots.names.last_mut().zip(self.name_spans.last_mut())
            && last.is_account()
            && !name.accounts.is_empty()
            && !name.linked
        {
            let both: Vec<_> =
                name.accounts.iter().filter(|id| last.accounts.contains(id)).cloned().collect();
            last.accounts = if both.is_empty() { name.accounts } else { both };
            last.guesses = vec![Filter::Accounts(last.accounts.clone())];
            last_span.end = span.end;
            last.said = quote(&self.words, last_span.clone());
            return;
        }
        self.slots.names.push(name);
        self.name_spans.push(span);
    }

    fn take_number(&mut self, at: usize) {
        let word = &self.words[at];
        let amount = Money::round(word.number.unwrap_or_default());
        let count = word
            .number
            .filter(|number| number.is_integer() && !word.money)
            .and_then(|number| number.to_u32());
        let led_by =
            self.concepts.last().filter(|concept| concept.span.end == at).map(|concept| concept.name);
        let between = |back| ["entre", "between"].contains(&self.text(at.checked_sub(back)));
        let (opens_range, closes_range) = (between(1), between(3) && self.slots.at_least.is_some());
        // "Más de" and "over" leave the amount itself out; "al menos" does not.
        let inclusive = ["menos", "least", "most"].contains(&self.text(at.checked_sub(1)));
        let margin = Money::from_minor(i64::from(!inclusive));
        match led_by {
            Some("over") => self.slots.at_least = Some(amount + margin),
            Some("under") => self.slots.at_most = Some(amount - margin),
            _ if opens_range => self.slots.at_least = Some(amount),
            _ if closes_range => self.slots.at_most = Some(amount),
            _ if count.is_some_and(|count| (1..=LARGEST_COUNT).contains(&count)) => self.slots.count = count,
            _ => self.slots.amounts.push(amount),
        }
        if matches!(led_by, Some("over" | "under")) {
            self.concepts.pop();
        }
    }

    fn fill_slots(&mut self, today: Date) {
        if self.slots.periods.is_empty() {
            let implied = self.concepts.iter().find_map(|concept| When::named(concept.name, today));
            self.slots.periods.extend(implied);
        }
        self.concepts.retain(|concept| !concept.name.starts_with("this_"));
        self.slots.side = match (self.has("spend"), self.has_any(&EARNING)) {
            (true, false) => Some(Side::Spending),
            (false, true) => Some(Side::Income),
            _ => None,
        };
        self.slots.context = match (self.has("personal"), self.has("business"), self.has("everything")) {
            (true, true, _) => Some(ContextView::All),
            (true, false, _) => Some(ContextView::Personal),
            (false, true, _) => Some(ContextView::Business),
            (false, false, both) => (both && self.slots.names.len() < 2).then_some(ContextView::All),
        };
        let rates = [
            ("per_time", Per::Transaction),
            ("per_day", Per::Day),
            ("per_week", Per::Week),
            ("per_quincena", Per::Quincena),
            ("per_month", Per::Month),
            ("per_year", Per::Year),
        ];
        self.slots.per = rates.into_iter().find(|(concept, _)| self.has(concept)).map(|(_, per)| per);
    }

    pub fn has(&self, concept: &str) -> bool {
        self.concepts.iter().any(|found| found.name == concept)
    }

    /// It holds this folded word, which is too long to be an article or a preposition.
    pub fn says(&self, word: &str) -> bool {
        word.len() > 3 && self.words.iter().any(|said| said.text == word)
    }

    pub fn has_any(&self, concepts: &[&str]) -> bool {
        concepts.iter().any(|concept| self.has(concept))
    }

    /// It speaks of money going out, and of money coming in.
    pub fn has_both_sides(&self) -> bool {
        self.has("spend") && self.has_any(&EARNING)
    }

    pub fn said(&self, concept: &Concept) -> String {
        quote(&self.words, concept.span.clone())
    }

    /// Whether the concept was said in the plural: "las últimas compras".
    pub fn is_plural(&self, concept: &str) -> bool {
        self.concepts.iter().any(|found| found.name == concept && self.said(found).ends_with('s'))
    }

    /// Its speaker is in it: "mi", "me", "I".
    pub fn is_first_person(&self) -> bool {
        self.has_word(&[
            "mi", "mis", "me", "yo", "nos", "he", "llevo", "fui", "hice", "tuve", "i", "my", "we", "our",
        ])
    }

    /// "¿Cuánto he gastado?" has no end in mind, unlike "¿cuánto gasté?".
    pub fn is_perfect_tense(&self) -> bool {
        self.has_word(&["he", "hemos", "ha", "han", "have", "has"])
    }

    fn has_word(&self, any: &[&str]) -> bool {
        self.words.iter().any(|word| any.contains(&word.text.as_str()))
    }

    /// "Los movimientos" are those already spoken of, unlike "mis movimientos".
    pub fn is_definite(&self, concept: &str) -> bool {
        self.follows(concept, &["el", "la", "los", "las", "the"])
    }

    /// "El préstamo" and "mi préstamo" exist already, unlike "un préstamo".
    pub fn is_particular(&self, concept: &str) -> bool {
        self.is_definite(concept) || self.follows(concept, &["mi", "mis", "del", "al", "my", "our"])
    }

    fn follows(&self, concept: &str, words: &[&str]) -> bool {
        let before = |found: &Concept| self.text(found.span.start.checked_sub(1));
        self.concepts.iter().any(|found| found.name == concept && words.contains(&before(found)))
    }

    /// It has an "y" between other words.
    pub fn lists_things(&self) -> bool {
        self.words.iter().skip(1).any(|word| ["y", "and"].contains(&word.text.as_str()))
    }

    /// "¿Y en julio?"
    pub fn goes_on(&self) -> bool {
        let mut words = self.words.iter().map(|word| word.text.as_str());
        let first = words
            .find(|word| !["ok", "oye", "bueno", "va", "ah", "gracias", "okay", "thanks"].contains(word));
        first.is_some_and(|word| OPENERS.contains(&word)) || self.has("what_about")
    }

    /// Its one period is what to compare against: "más que el mes pasado".
    pub fn names_baseline(&self) -> bool {
        let start = self.words.iter().position(|word| word.taken).unwrap_or(0);
        let mut before = self.words[..start].iter().rev().map(|word| word.text.as_str());
        let passed = |word: &&str| {
            ["en", "in", "de", "del", "i", "did"].contains(word) || ARTICLES.contains(word) && *word != "a"
        };
        self.slots.periods.len() == 1
            && before.find(|word| !passed(word)).is_some_and(|word| BASELINES.contains(&word))
    }

    /// What it is about, in its own words: the first run of names and of topics other than `besides`.
    pub fn subject(&self, besides: &[&str]) -> Option<String> {
        let topics =
            self.concepts.iter().filter(|concept| concept.is_topic && !besides.contains(&concept.name));
        let mut spans: Vec<_> =
            self.name_spans.iter().chain(topics.map(|concept| &concept.span)).cloned().collect();
        spans.sort_by_key(|span| span.start);
        let mut run = spans.first()?.clone();
        for span in &spans[1..] {
            let gap = self.words.get(run.end..span.start).unwrap_or_default();
            if gap.len() > 2 || gap.iter().any(|word| word.taken || word.number.is_some()) {
                break;
            }
            run.end = span.end;
        }
        Some(quote(&self.words, run))
    }

    /// The language of most of its words, leaving out names, which keep theirs in any sentence.
    pub fn language(&self) -> Option<Lang> {
        let vote = |(index, word): (usize, &Word)| {
            let in_name = self.name_spans.iter().any(|span| span.contains(&index));
            let (known, weight) = if in_name { (&SYNONYMS.languages, 1) } else { (&LEXICON.languages, 3) };
            match known.get(&word.text) {
                Some(Some(Lang::Es)) => weight,
                Some(Some(Lang::En)) if !["dashboard", "top", "ok", "vs"].contains(&word.text.as_str()) => {
                    -weight
                }
                _ => 0,
            }
        };
        match self.words.iter().enumerate().map(vote).sum::<i64>() {
            0 => None,
            1.. => Some(Lang::Es),
            _ => Some(Lang::En),
        }
    }
}
