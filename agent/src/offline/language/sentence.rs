//! One question, as typed spans, and as the meanings and slots that intents are told by.

use std::ops::Range;

use lienzo_shared::{
    Date, Lang, Money,
    domain::books::{CategoryId, ContextView},
};
use rust_decimal::prelude::ToPrimitive;

use super::{
    Filter, Per, Side, Slots, Vocabulary, When,
    clauses::{self, Part},
    context,
    lexicon::LEXICON,
    spans::{self, Span, What},
    spelling,
    synonyms::SYNONYMS,
    words::{self, Word, quote},
};

const OPENERS: [&str; 8] = ["y", "e", "and", "ahora", "now", "pero", "but", "entonces"];
/// The concepts of money going out or coming in.
pub const FLOWS: [&str; 4] = ["spend", "earn", "gain", "sell"];
const EARNING: [&str; 3] = ["earn", "gain", "sell"];
/// A bare number up to this counts things; a larger one is an amount.
const LARGEST_COUNT: u32 = 50;

/// A meaning that the sentence has.
#[derive(Debug, Clone)]
pub struct Concept {
    pub name: &'static str,
    pub is_topic: bool,
    span: Range<usize>,
}

#[derive(Debug, Clone, Default)]
pub struct Sentence {
    /// Of the whole message.
    pub words: Vec<Word>,
    pub spans: Vec<Span>,
    /// Those of the chatter around it.
    pub asides: Vec<Span>,
    pub concepts: Vec<Concept>,
    pub slots: Slots,
    /// Another question of the same message came before it.
    pub is_later: bool,
}

impl Sentence {
    /// The questions of a message: at least one. `is_terse` lets go of more of the clauses around them.
    pub fn read(text: &str, vocabulary: &Vocabulary, today: Date, is_terse: bool) -> Vec<Self> {
        let (words, mut spans) =
            spans::find(spelling::mend(words::split(text), &vocabulary.words()), vocabulary, today);
        context::settle(&words, &mut spans);
        let parts = clauses::parts(&words, spans, is_terse).into_iter().enumerate();
        parts
            .map(|(index, part)| Self { is_later: index > 0, ..Self::of(words.clone(), part, today) })
            .collect()
    }

    /// For our own examples and titles, which have no typos and no chatter.
    pub fn read_as_spelt(text: &str, vocabulary: &Vocabulary, today: Date) -> Self {
        let (words, mut spans) = spans::find(words::split(text), vocabulary, today);
        context::settle(&words, &mut spans);
        Self::of(words, Part { spans, asides: Vec::new() }, today)
    }

    /// The questions of a message as one, with those of its asides that `keeps` picks.
    pub fn joined(all: &[Self], keeps: impl Fn(&Span) -> bool, today: Date) -> Self {
        let (kept, asides): (Vec<_>, _) = all.iter().flat_map(|one| one.asides.clone()).partition(keeps);
        let mut spans: Vec<_> = all.iter().flat_map(|one| one.spans.clone()).chain(kept).collect();
        spans.sort_by_key(|span| span.words.start);
        spans.dedup_by_key(|span| span.words.start);
        let first = all.first().cloned().unwrap_or_default();
        Self { is_later: first.is_later, ..Self::of(first.words, Part { spans, asides }, today) }
    }

    /// With only the spans that `keeps` picks. It is given each with the one after it.
    pub fn keeping(self, keeps: impl Fn(&Span, Option<&Span>) -> bool, today: Date) -> Self {
        let kept = self.spans.iter().enumerate().filter(|&(at, span)| keeps(span, self.spans.get(at + 1)));
        let spans = kept.map(|(_, span)| span.clone()).collect();
        Self::of(self.words, Part { spans, asides: self.asides }, today)
    }

    pub(super) fn of(words: Vec<Word>, Part { spans, asides }: Part, today: Date) -> Self {
        let mut sentence = Self { words, asides, ..Self::default() };
        for (at, span) in spans.iter().enumerate() {
            let is_bound = span.is(&["over", "under", "at_least", "at_most"]);
            match &span.what {
                What::Cue(_) if is_bound || span.is(&["also", "than", "together"]) => {}
                What::Cue(cue) => {
                    // A case of a wider meaning is known to intents by that one.
                    let name = span
                        .meanings()
                        .last()
                        .filter(|_| !["purchase", "card_bill"].contains(cue))
                        .unwrap_or(cue);
                    let also = span.meanings().skip(1).filter(|wider| *wider != name);
                    let concept = |name| Concept { name, is_topic: span.is_topic, span: span.words.clone() };
                    sentence.concepts.extend(also.chain([name]).map(concept));
                }
                What::Period(when) => sentence.slots.periods.push(when.clone()),
                What::Name(name) => sentence.slots.names.push(name.clone()),
                What::Number(_) => sentence.take_number(span, at.checked_sub(1).map(|before| &spans[before])),
                What::Tag(_) => {
                    sentence.concepts.push(Concept { name: "tag", is_topic: true, span: span.words.clone() })
                }
                What::Talk => {}
            }
        }
        sentence.spans = spans;
        sentence.fill_slots(today);
        sentence
    }

    pub fn text(&self, at: Option<usize>) -> &str {
        at.and_then(|at| self.words.get(at)).map_or("", |word| &word.text)
    }

    /// The word that leads to a span, passing over articles.
    pub fn lead(&self, span: &Span) -> &str {
        spans::word_before(&self.words, span.words.start)
    }

    /// A small whole number with no currency counts things.
    pub fn count(&self, span: &Span) -> Option<u32> {
        let What::Number(number) = span.what else { return None };
        let count = (number.is_integer() && !self.words[span.words.start].money).then(|| number.to_u32())?;
        count.filter(|count| (1..=LARGEST_COUNT).contains(count))
    }

    fn take_number(&mut self, span: &Span, before: Option<&Span>) {
        let What::Number(number) = span.what else { return };
        match self.count(span) {
            // "Más de 500" is still an amount to an intent.
            Some(count) if !before.is_some_and(|it| it.is(&["over", "under"])) => {
                self.slots.count = Some(count)
            }
            _ => self.slots.amounts.push(Money::round(number)),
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
        self.quote(concept.span.clone())
    }

    pub fn quote(&self, words: Range<usize>) -> String {
        quote(&self.words, words)
    }

    /// Whether the concept was said in the plural: "las últimas compras".
    pub fn is_plural(&self, concept: &str) -> bool {
        self.concepts.iter().any(|found| found.name == concept && self.said(found).ends_with('s'))
    }

    /// Its speaker is in it: "mi", "me", "I".
    pub fn is_first_person(&self) -> bool {
        self.has_word(&[
            "mi", "mis", "me", "yo", "nos", "he", "llevo", "fui", "hice", "tuve", "i", "my", "we", "our",
            "us",
        ])
    }

    pub fn has_word(&self, any: &[&str]) -> bool {
        self.words.iter().any(|word| any.contains(&word.text.as_str()))
    }

    /// "El préstamo" and "mi préstamo" exist already, unlike "un préstamo".
    pub fn is_particular(&self, concept: &str) -> bool {
        let owners = ["el", "la", "los", "las", "the", "mi", "mis", "del", "al", "my", "our"];
        let is_owned = |found: &Concept| {
            let before = |back| self.text(found.span.start.checked_sub(back));
            owners.contains(&before(1)) || ["my", "the", "our"].contains(&before(2)) && before(1) != "a"
        };
        self.concepts.iter().any(|found| found.name == concept && is_owned(found))
    }

    /// One thing that the books do not know: "¿cuándo vence *mi pasaporte*?".
    pub fn unknown_thing(&self) -> Option<String> {
        let is_one = |span: &&Span| {
            ["el", "la", "mi", "the", "my"].contains(&self.text(span.words.start.checked_sub(1)))
        };
        self.spans
            .iter()
            .filter(is_one)
            .filter_map(Span::name)
            .find(|name| !name.known)
            .map(|name| name.said.clone())
    }

    /// It has an "y" between other words.
    pub fn lists_things(&self) -> bool {
        self.words.iter().skip(1).any(|word| ["y", "and"].contains(&word.text.as_str()))
    }

    /// "¿Y en julio?"
    pub fn goes_on(&self) -> bool {
        let is_courtesy = |span: &&Span| span.is(&["thanks", "hello", "good"]);
        let start = self.spans.iter().find(|span| !is_courtesy(span)).map_or(0, |span| span.words.start);
        let clause = self.words[..=start.min(self.words.len().saturating_sub(1))]
            .iter()
            .rposition(|word| word.after_pause);
        let opening = self.words.get(clause.unwrap_or(0)..=start).unwrap_or_default();
        // "Amo a mi perro, pero ¿cuánto…?" goes on from its own aside.
        let has_preamble = self.asides.iter().any(|span| span.words.start < start && span.is_known_name());
        let opens = opening.iter().any(|word| OPENERS.contains(&word.text.as_str())) && !has_preamble;
        opens || self.is_later || self.has_any(&["what_about", "correction"])
    }

    /// What it is about, in its own words: the first run of names and of topics other than `besides`.
    pub fn subject(&self, besides: &[&str]) -> Option<String> {
        let mut spans =
            self.spans.iter().filter(|span| span.name().is_some() || span.is_topic && !span.is(besides));
        let mut run = spans.next()?.words.clone();
        for span in spans {
            let gap = self.words.get(run.end..span.words.start).unwrap_or_default();
            if gap.len() > 2 || gap.iter().any(|word| word.taken || word.number.is_some()) {
                break;
            }
            run.end = span.words.end;
        }
        Some(self.quote(run))
    }

    /// The category that an order sends something to, and its place among the spans: "pon lo de Oxxo en *Alimentación*".
    pub fn destination(&self) -> Option<(usize, &CategoryId)> {
        let category = |at: usize| {
            let (span, name) = (&self.spans[at], self.spans[at].name()?);
            let is_excepted = at > 0 && self.spans[at - 1].is(&["except", "minus"]);
            let guesses = name.guesses.iter().filter(|_| {
                !is_excepted
                    && (spans::leads_to_destination(&self.words, &self.spans, span.words.start)
                        || self.is_sent_to(at))
            });
            guesses.into_iter().find_map(|guess| {
                if let Filter::Categories(ids) = guess { Some((at, ids.first()?)) } else { None }
            })
        };
        let excepts =
            self.spans.iter().position(|span| span.is(&["except", "minus"])).unwrap_or(self.spans.len());
        let has_subject = self.spans.iter().chain(&self.asides).filter(|span| span.name().is_some()).count()
            > 1
            || self.has_any(&["latest", "that", "it", "transactions", "spend"]);
        (0..excepts).rev().chain((excepts..self.spans.len()).rev()).find_map(category).filter(|_| has_subject)
    }

    /// An order needs no verb that the planner knows: "todo lo de Oxxo *a Supermercado*".
    fn is_sent_to(&self, at: usize) -> bool {
        let labels = at > 0 && self.spans[at - 1].is(&["category"]);
        let lead = self.lead(&self.spans[at - usize::from(labels)]);
        let is_a_question = self.has_any(&[
            "how_much", "how_many", "what", "on_what", "where", "who", "when", "how", "often", "compare",
            "share", "most", "average", "if", "save", "prepay", "budget", "earn", "table",
        ]) || self
            .has_word(&["gaste", "pague", "spent", "paid", "lleve", "fui", "went", "took"]);
        ["a", "to", "under", "into", "as", "como"].contains(&lead)
            && !is_a_question
            && self.spans[at].name().is_some_and(|name| name.merchants() == 0)
            && self
                .spans
                .iter()
                .filter_map(Span::name)
                .any(|name| name.merchants() > 0 || self.has_word(&["cambia", "pase"]))
    }

    /// The language of most of its words, leaving out names, which keep theirs in any sentence.
    pub fn language(&self) -> Option<Lang> {
        let vote = |(index, word): (usize, &Word)| {
            let in_name = self.spans.iter().any(|span| span.name().is_some() && span.words.contains(&index));
            let (known, weight) = if in_name { (&SYNONYMS.languages, 1) } else { (&LEXICON.languages, 3) };
            match known.get(&word.text) {
                _ if word.typed.is_empty() && !word.text.contains(char::is_alphabetic) || word.is_symbol => 0,
                Some(Some(Lang::Es)) => weight,
                Some(Some(Lang::En))
                    if !["dashboard", "top", "ok", "vs", "ticket"].contains(&word.text.as_str()) =>
                {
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
