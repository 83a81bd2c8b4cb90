//! Cuts a question into typed spans. Every word ends in a span, or is filler.

use std::ops::Range;

use lienzo_shared::{Date, Decimal};

use super::{
    Filter, Name, Vocabulary, When,
    lexicon::{LEXICON, Meaning},
    names::Match,
    numbers, periods,
    synonyms::SYNONYMS,
    words::{Word, quote, stem},
};

pub(super) const ARTICLES: [&str; 19] = [
    "el", "la", "los", "las", "un", "una", "unos", "unas", "mi", "mis", "lo", "the", "a", "an", "my", "our",
    "su", "sus", "this",
];
pub const PREPOSITIONS: [&str; 18] = [
    "en", "de", "del", "al", "a", "con", "para", "por", "desde", "on", "at", "in", "for", "to", "with",
    "from", "of", "by",
];
pub const LINKS: [&str; 15] =
    ["y", "e", "o", "u", "ni", "and", "or", "nor", "plus", "vs", "versus", "contra", "que", "than", "mas"];
pub(super) const DAYS: [&str; 9] =
    ["weekends", "working_days", "mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const ORDERS: [&str; 6] = ["put", "move", "edit", "classify", "always", "send"];
const DESTINATIONS: [&str; 13] =
    ["en", "a", "al", "como", "es", "sea", "in", "into", "to", "as", "is", "under", "for"];

#[derive(Debug, Clone)]
pub enum What {
    /// A meaning of the lexicon.
    Cue(&'static str),
    Period(When),
    /// One that is not `known` is a run of words that nothing took.
    Name(Name),
    Number(Decimal),
    Tag(String),
    /// A word that marks its clause as an aside.
    Talk,
}

#[derive(Debug, Clone)]
pub struct Span {
    pub what: What,
    pub words: Range<usize>,
    pub is_topic: bool,
    /// A name that a cue's words are too: "suscripciones", "Meta".
    pub namesake: Option<Name>,
}

impl Span {
    /// Empty unless it is a cue.
    pub fn cue(&self) -> &'static str {
        if let What::Cue(cue) = self.what { cue } else { "" }
    }

    /// Its cue, and the wider ones that it is a case of.
    pub fn meanings(&self) -> impl Iterator<Item = &'static str> + use<> {
        let own = Some(self.cue()).filter(|cue| !cue.is_empty());
        std::iter::successors(own, |cue| LEXICON.implies.get(*cue).map(String::as_str))
    }

    pub fn is(&self, cues: &[&str]) -> bool {
        self.meanings().any(|cue| cues.contains(&cue))
    }

    pub fn name(&self) -> Option<&Name> {
        if let What::Name(name) = &self.what { Some(name) } else { None }
    }

    pub fn is_unknown(&self) -> bool {
        self.name().is_some_and(|name| !name.known)
    }

    pub fn is_known_name(&self) -> bool {
        self.name().is_some_and(|name| name.known)
    }

    pub fn is_period(&self) -> bool {
        matches!(self.what, What::Period(_))
    }
}

/// The word before this one, passing over articles.
pub(super) fn word_before(words: &[Word], at: usize) -> &str {
    let mut before = words[..at].iter().rev().map(|word| word.text.as_str());
    let nearest = before.clone().next().unwrap_or_default();
    // The Spanish "a" is a preposition, and the English one follows another.
    let found = before.find(|word| !ARTICLES.contains(word)).unwrap_or_default();
    let is_to = words[..at]
        .iter()
        .rev()
        .take_while(|word| ARTICLES.contains(&word.text.as_str()))
        .any(|word| word.text == "a");
    if (is_to || nearest == "a") && !PREPOSITIONS.contains(&found) { "a" } else { found }
}

/// Whether a name at this word would be where an order sends something.
pub(super) fn leads_to_destination(words: &[Word], spans: &[Span], at: usize) -> bool {
    let has = |cues: &[&str]| spans.iter().any(|span| span.is(cues));
    let labelled =
        spans.iter().rfind(|span| span.words.end <= at).filter(|span| span.is(&["category", "classify"]));
    let led = |at: usize| {
        DESTINATIONS.contains(&word_before(words, at))
            || at > 0 && DESTINATIONS.contains(&words[at - 1].text.as_str())
    };
    (has(&ORDERS) || words.iter().take(3).any(|word| word.text.starts_with("cambia")) && words.len() > at + 2)
        && !has(&["chart", "bars", "donut", "line", "table", "budget"])
        && (led(at) || labelled.is_some_and(|span| led(span.words.start) || led(span.words.end)))
}

pub(super) fn find(words: Vec<Word>, vocabulary: &Vocabulary, today: Date) -> (Vec<Word>, Vec<Span>) {
    let mut words = numbers::join(words);
    let periods = periods::find(&mut words, today);
    let mut cutter = Cutter { words: &words, vocabulary, spans: Vec::new() };
    let mut at = 0;
    while at < words.len() {
        at += match periods.iter().find(|(_, span)| span.start == at) {
            Some((when, span)) => cutter.push(What::Period(when.clone()), span.clone()),
            None if words[at].taken => 1,
            None => cutter.take(at),
        };
    }
    let spans = cutter.spans;
    (words, spans)
}

fn is_of_trade(word: &Word) -> bool {
    matches!(LEXICON.meanings.of(word), Some(Meaning::Cue(cue) | Meaning::Topic(cue)) if ["earn", "gain", "sell", "profit", "cash_flow"].contains(&cue.as_str()))
}

struct Cutter<'a> {
    words: &'a [Word],
    vocabulary: &'a Vocabulary<'a>,
    spans: Vec<Span>,
}

impl Cutter<'_> {
    /// Gives how many words it took.
    fn push(&mut self, what: What, words: Range<usize>) -> usize {
        self.spans.push(Span { what, words: words.clone(), is_topic: false, namesake: None });
        words.len().max(1)
    }

    fn has(&self, cues: &[&str]) -> bool {
        self.spans.iter().any(|span| span.is(cues))
    }

    fn text(&self, at: Option<usize>) -> &str {
        at.and_then(|at| self.words.get(at)).map_or("", |word| &word.text)
    }

    /// The length of a shop's name that is made of ordinary words, and that the books lack: "at Whole Foods".
    fn stranger(&self, at: usize) -> Option<usize> {
        let rest = &self.words[at..];
        let is_capital = |word: &Word| {
            word.typed.starts_with(char::is_uppercase)
                && word.typed.contains(char::is_lowercase)
                && !word.taken
        };
        let length = rest
            .iter()
            .enumerate()
            .take_while(|(index, word)| is_capital(word) && (*index == 0 || !word.after_pause))
            .count();
        let is_led = at > 0 && ["at", "en"].contains(&self.words[at - 1].typed.as_str());
        let found = || {
            self.vocabulary
                .longest(rest, "")
                .filter(|it| it.length >= length || it.business || it.name.merchants() == 1)
        };
        (is_led
            && length > 1
            && found().is_none()
            && LEXICON.meanings.longest(rest).is_none_or(|(its, _)| its < length))
        .then_some(length)
    }

    /// The longest phrase that does not cut another in two: "the most recent" is not "the most".
    fn phrase(&self, at: usize) -> Option<(usize, &'static Meaning)> {
        let rest = &self.words[at..];
        let (length, meaning) = LEXICON.meanings.longest(rest)?;
        let overlaps = |start: usize| {
            let phrase = LEXICON
                .meanings
                .longest(&rest[start..])
                .filter(|(_, it)| matches!(it, Meaning::Cue(_) | Meaning::Topic(_)));
            let name = || {
                self.vocabulary
                    .longest(&rest[start..], "")
                    .filter(|it| *meaning == Meaning::Filler || it.length > 2)
            };
            phrase.is_some_and(|(its, _)| start + its > length)
                || name().is_some_and(|it| start + it.length > length)
        };
        let shorter = (1..length).filter(|&start| overlaps(start)).find_map(|start| {
            LEXICON
                .meanings
                .longest(&rest[..start])
                .filter(|(_, it)| **it == Meaning::Filler || *it == meaning)
        });
        shorter.or(Some((length, meaning)))
    }

    /// Reads whatever starts at this word, and says how many words that was.
    fn take(&mut self, at: usize) -> usize {
        let (rest, before) = (&self.words[at..], word_before(self.words, at));
        if rest[0].is_tag {
            return self.push(What::Tag(rest[0].text.clone()), at..at + 1);
        }
        if let Some(length) = self.stranger(at) {
            let said = quote(self.words, at..at + length);
            self.push_name(
                Name { guesses: vec![Filter::Text(said.clone())], said, placed: true, ..Name::default() },
                at..at + length,
            );
            return length;
        }
        let meaning = self.phrase(at).filter(|(length, _)| {
            rest[0].number.is_none()
                || *length > 1
                || ["nd", "rd", "th"].iter().any(|end| rest[0].text.ends_with(end))
        });
        let meant = meaning.map_or(0, |(length, _)| length);
        // "Mis compras" is about spending, and "gasté en compras" about a category.
        let wins_ties = |name: &Name| {
            let fits = self.has(&["spend", "earn", "gain", "sell"])
                || name.is_account() && self.has(&["balance", "have"]);
            let is_bare = self.text(at.checked_sub(1)) == before || name.is_account();
            let is_plain_word = matches!(meaning, Some((_, Meaning::Filler | Meaning::Talk)));
            let is_form = matches!(meaning, Some((_, Meaning::Cue(cue) | Meaning::Topic(cue))) if ["sell", "supplier", "purchase", "payment"].contains(&cue.as_str()));
            leads_to_destination(self.words, &self.spans, at)
                || !name.accounts.is_empty() && self.has(&["balance"]) && !is_plain_word
                || ["en", "on"].contains(&before)
                    && (!is_form
                        || is_bare
                            && self.has(&["spend", "how_much"])
                            && rest[0].text == "compras"
                            && !rest.iter().take(5).any(|word| word.number.is_some() && !word.taken))
                || ["de", "del", "for", "in", "con", "to", "at", "a"].contains(&before)
                    && fits
                    && !is_form
                    && !is_plain_word
        };
        let (winner, loser): (Vec<_>, Vec<_>) = (self.vocabulary.longest(rest, before).into_iter())
            .partition(|found| found.length + usize::from(wins_ties(&found.name)) > meant);
        if let Some(found) = winner.into_iter().next() {
            return self.take_name(at, found);
        }
        match (meaning, rest[0].number) {
            (Some((length, kind @ (Meaning::Cue(cue) | Meaning::Topic(cue)))), _) => {
                let namesake = loser.into_iter().find(|found| found.length == length).map(|found| found.name);
                let is_topic = matches!(kind, Meaning::Topic(_));
                self.spans.push(Span { what: What::Cue(cue), words: at..at + length, is_topic, namesake });
                length
            }
            (Some((length, Meaning::Talk)), _) => self.push(What::Talk, at..at + length),
            (Some((length, Meaning::Filler)), _) => length,
            (None, Some(number)) => self.push(What::Number(number), at..at + 1),
            (None, None) => self.take_unknown(at),
        }
    }

    fn take_name(&mut self, at: usize, mut found: Match) -> usize {
        let span = at..at + found.length;
        // "Café" alone is a drink, and "el café" the business.
        let owned = ["mi", "my", "el", "la", "del", "al", "the", "our"]
            .contains(&self.text(at.checked_sub(1)))
            || self.words.iter().any(is_of_trade)
            || ["expenses", "costs"].contains(&self.text(Some(span.end)));
        let is_common = SYNONYMS.stems.contains(stem(self.text(Some(at)))) && found.length == 1;
        if found.business && (owned || !is_common) {
            return self.push(What::Cue("business"), span);
        }
        // "Mi sueldo" is what the person earns, and never what their business pays. "Mi nómina" may be either.
        if ["mi", "my"].contains(&self.text(at.checked_sub(1))) && self.text(Some(at)) != "nomina" {
            found.name.keep_own_pay();
        }
        self.push_name(found.name, span);
        found.length
    }

    fn take_unknown(&mut self, at: usize) -> usize {
        let word = &self.words[at];
        let start = self.spans.pop_if(|last| last.is_unknown() && last.words.end == at && !word.after_pause);
        let start = start.map_or(at, |last| last.words.start);
        let before = self.text(start.checked_sub(1));
        let placed = [&ARTICLES[..], &PREPOSITIONS, &LINKS[..11]].iter().any(|words| words.contains(&before))
            || self.spans.last().is_some_and(|last| {
                last.words.end == start && (last.name().is_some() || last.is(&["spend"]))
            });
        let said = quote(self.words, start..at + 1);
        let guesses = Vec::from_iter((said.len() > 2).then(|| Filter::Text(said.clone())));
        self.push_name(Name { said, guesses, placed, ..Name::default() }, start..at + 1);
        1
    }

    fn push_name(&mut self, mut name: Name, span: Range<usize>) {
        let earlier = self.spans.iter().rposition(|span| span.name().is_some());
        name.linked = earlier.is_some_and(|earlier| {
            let last = self.spans[earlier..]
                .iter()
                .rfind(|it| it.is_period() || it.is(&["biggest", "smallest"]))
                .unwrap_or(&self.spans[earlier]);
            let between = &self.words[last.words.end..=span.start];
            // In "gasolina de mayo, solo Pemex" the comma lists nothing.
            let is_next =
                self.spans[earlier + 1..].iter().all(|it| it.is(&["except", "or", "spend", "transactions"]));
            let is_link = |word: &str| LINKS.contains(&word) && !["que", "mas"].contains(&word);
            let leads = between[..between.len() - 1]
                .iter()
                .rev()
                .map(|word| word.text.as_str())
                .find(|word| !ARTICLES.contains(word) && !PREPOSITIONS.contains(word));
            between[..between.len() - 1].iter().any(|word| is_link(&word.text))
                || leads.is_some_and(|word| LINKS.contains(&word))
                || is_next && between.iter().any(|word| word.after_pause)
        });
        // "La tarjeta de crédito Banorte" is one account.
        if let Some(Span { what: What::Name(last), words, .. }) = self.spans.last_mut()
            && last.is_account()
            && !name.accounts.is_empty()
            && !name.linked
            && span.start - words.end < 2
            && (!last.account_types.is_empty() || !name.account_types.is_empty())
        {
            let both: Vec<_> =
                name.accounts.iter().filter(|id| last.accounts.contains(id)).cloned().collect();
            last.accounts = if both.is_empty() { name.accounts } else { both };
            last.guesses = vec![Filter::Accounts(last.accounts.clone())];
            words.end = span.end;
            last.said = quote(self.words, words.clone());
            return;
        }
        self.push(What::Name(name), span);
    }
}
