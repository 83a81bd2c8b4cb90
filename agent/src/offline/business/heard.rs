//! Which of the business's words a message has, whom it names, and what is left of it.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use lienzo_shared::{
    Period,
    domain::{invoices::Side, untrusted::fold},
};
use serde::Deserialize;

use super::Asks;
use crate::{
    book_names::{BookNames, Party},
    offline::{
        doubt::Doubt,
        language::{Bilingual, Sentence, Span, When, WordSet, built_in},
    },
};

/// The sets that fill in a question, and so may make a follow-up by themselves.
const NARROWING: [&str; 9] =
    ["party", "issued", "received", "cancelled", "money_in", "money_out", "habit", "all_of_them", "owing"];
/// The cues that such a follow-up may have besides.
const LINKING: [&str; 12] = [
    "what_about",
    "only",
    "show",
    "that",
    "it",
    "what",
    "also",
    "everything",
    "overall",
    "together",
    "correction",
    "thanks",
];

const BEFORE_AN_ORDER: [&str; 12] =
    ["y", "ok", "oye", "favor", "porfa", "ahora", "and", "now", "please", "you", "just", "then"];
/// Words of names that tell nobody apart.
const COMMON: [&str; 12] =
    ["del", "las", "los", "the", "and", "para", "por", "con", "general", "publico", "mexico", "grupo"];

static WORDS: LazyLock<Words> = LazyLock::new(|| {
    let File { signs, sets } = built_in(include_str!("../../../data/words/business.toml"));
    Words { signs, sets: sets.iter().map(|(name, words)| (name.clone(), WordSet::of(words))).collect() }
});

struct Words {
    signs: Vec<Sign>,
    sets: Vec<(String, WordSet)>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    signs: Vec<Sign>,
    sets: HashMap<String, Bilingual>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sign {
    asks: Asks,
    all: Vec<String>,
    #[serde(default)]
    none: Vec<String>,
    yields: Option<String>,
}

pub(super) struct Named {
    pub name: String,
    /// `None` for one that is both a client and a supplier.
    pub side: Option<Side>,
}

pub(super) struct Heard<'a> {
    pub sentence: &'a Sentence,
    /// Each set that it has, with the places of its words.
    sets: HashMap<&'static str, Vec<usize>>,
    /// The places of the words that a set or a party took.
    taken: HashSet<usize>,
    /// The words of parties' names, and the parties that have them all.
    naming: Vec<String>,
    parties: Vec<&'a Party>,
}

/// An order's verb does, unlike that of "¿quién me paga?".
fn opens_a_clause(sentence: &Sentence, at: usize) -> bool {
    at == 0 || sentence.words[at].after_pause || BEFORE_AN_ORDER.contains(&sentence.text(Some(at - 1)))
}

impl<'a> Heard<'a> {
    pub fn of(sentence: &'a Sentence, books: &'a BookNames) -> Self {
        let (runs, mut sets, mut taken) = (
            WordSet::placed_runs(&sentence.words),
            HashMap::<_, Vec<_>>::from([("anything", Vec::new())]),
            HashSet::new(),
        );
        for (name, set) in &WORDS.sets {
            let stands = |at: usize| name != "deed" || opens_a_clause(sentence, at);
            for (_, place) in runs.iter().filter(|(run, place)| set.has(run) && stands(place.start)) {
                sets.entry(name.as_str()).or_default().extend(place.clone());
                taken.extend(place.clone());
            }
        }
        let mut heard = Self { sentence, sets, taken, naming: Vec::new(), parties: Vec::new() };
        heard.find_parties(books);
        heard
    }

    /// By any word of a name that is no word of the question's own.
    fn find_parties(&mut self, books: &'a BookNames) {
        let spans = self
            .sentence
            .spans
            .iter()
            .filter(|span| span.name().is_some() || span.is_topic || span.is(&["business"]));
        let free = spans.flat_map(|span| span.words.clone()).filter(|at| !self.taken.contains(at));
        let said: Vec<_> = free
            .map(|at| (at, fold(&self.sentence.words[at].typed).trim_end_matches("'s").to_owned()))
            .filter(|it| it.1.len() > 2 && !COMMON.contains(&it.1.as_str()))
            .collect();
        let own = fold(books.business.name.as_deref().unwrap_or_default());
        let mut all = Vec::new();
        for party in books.parties.iter().filter(|_| !said.is_empty()) {
            let name = fold(&party.name);
            let is_its = |(_, word): &&(usize, String)| {
                name.split([' ', ',', '.']).any(|its| its == word) && !own.split(' ').any(|its| its == word)
            };
            all.push((party, said.iter().filter(is_its).collect::<Vec<_>>()));
        }
        let words: HashSet<_> = all.iter().flat_map(|(_, words)| words).collect();
        self.parties = all
            .iter()
            .filter(|(_, its)| !its.is_empty() && its.len() == words.len())
            .map(|it| it.0)
            .collect();
        self.naming = said.iter().filter(|it| words.contains(it)).map(|it| it.1.clone()).collect();
        self.taken.extend(words.iter().map(|it| it.0));
        let is_in_bank = |at: &usize| {
            self.sentence
                .spans
                .iter()
                .any(|span| span.words.contains(at) && span.name().is_none_or(|name| name.known))
        };
        for (party, its) in all.iter().filter(|(_, its)| !its.is_empty()) {
            let places: Vec<_> = its.iter().map(|it| it.0).collect();
            let unseen = (!places.iter().all(is_in_bank)).then_some("unseen");
            for set in
                ["party", if party.is_client { "client" } else { "supplier" }].into_iter().chain(unseen)
            {
                self.sets.entry(set).or_default().extend(&places);
            }
        }
    }

    pub fn has(&self, set: &str) -> bool {
        self.sets.contains_key(set)
    }

    /// The words from the first of a set's to the last.
    pub fn said(&self, set: &str) -> Option<String> {
        let places = self.sets.get(set)?;
        Some(self.sentence.quote(*places.iter().min()?..places.iter().max()? + 1))
    }

    /// Nothing but a name gave its sign.
    pub fn is_a_bare_name(&self) -> bool {
        self.has("unseen") && self.only_narrows() && !self.has("owing") && !self.has("habit")
    }

    pub fn takes(&self, span: &Span) -> bool {
        span.words.clone().any(|at| self.taken.contains(&at))
    }

    /// `read` is the questions that the grammar read, if it read them all.
    pub fn sign(&self, read: Option<&[&Sentence]>) -> Option<Asks> {
        let fits = |sign: &&Sign| {
            sign.all.iter().all(|set| self.has(set)) && !sign.none.iter().any(|set| self.has(set))
        };
        let sign = WORDS.signs.iter().find(fits)?;
        // A reading that let the sign's own words go as chatter has not understood.
        let is_chatter = |at: &usize| {
            read.into_iter().flatten().all(|part| part.asides.iter().any(|span| span.words.contains(at)))
        };
        let yields = read.is_some()
            && sign.yields.as_ref().is_some_and(|set| self.has(set))
            && !sign.all.iter().any(|set| self.sets[set.as_str()].iter().all(is_chatter));
        (!yields).then_some(sign.asks)
    }

    pub fn narrows(&self) -> bool {
        !self.sentence.slots.periods.is_empty() || NARROWING.iter().any(|set| self.has(set))
    }

    /// "¿Y en octubre?", "solo las de Molinos": it asks nothing of its own.
    pub fn only_narrows(&self) -> bool {
        let is_slot = |span: &Span| {
            self.takes(span)
                || span.is(&LINKING)
                || matches!(span.what, crate::offline::language::What::Period(_))
        };
        let asks_anew = self.has("how_much") && !self.has("habit")
            || !self.sentence.goes_on() && (self.has("money_in") || self.has("money_out"));
        self.narrows() && !asks_anew && self.sentence.spans.iter().all(is_slot)
    }

    /// A name that stands where one belongs, and that no invoice has, is not let go.
    pub fn party(&self) -> Result<Option<Named>, Doubt> {
        let is_a_stranger = |span: &&Span| {
            let is_proper = span.words.start > 0
                && self.sentence.words[span.words.clone()]
                    .iter()
                    .any(|word| !word.after_pause && word.typed.starts_with(char::is_uppercase));
            let follows_owing = ["debe", "deben", "owes", "debo", "owe", "facturas", "factura", "invoices"]
                .contains(&self.sentence.lead(span));
            span.name().is_some_and(|name| is_proper || follows_owing || name.merchants() > 0)
                && !self.takes(span)
        };
        match (self.parties.as_slice(), self.sentence.spans.iter().find(is_a_stranger)) {
            ([], _) if !self.naming.is_empty() => Err(Doubt::OneAtATime),
            ([], Some(span)) => Err(Doubt::NoSuchParty(self.sentence.quote(span.words.clone()))),
            ([], None) => Ok(None),
            (all @ [first, ..], _) => {
                let name = if all.iter().all(|it| it.name == first.name) {
                    first.name.clone()
                } else {
                    self.naming.join(" ")
                };
                let side = all
                    .iter()
                    .all(|it| it.is_client == first.is_client)
                    .then_some(if first.is_client { Side::Issued } else { Side::Received });
                Ok(Some(Named { name, side }))
            }
        }
    }

    /// Periods that follow one another are one. Of any others, it gives the words.
    pub fn when(&self) -> Result<Option<When>, String> {
        // "The last day to pay" names none.
        let is_a_phrase = |when: &When| {
            let mut spans = self.sentence.spans.iter().map(|span| span.words.clone());
            spans.any(|at| {
                at.clone().all(|at| self.taken.contains(&at)) && self.sentence.quote(at) == when.said
            })
        };
        let mut all: Vec<_> =
            self.sentence.slots.periods.iter().filter(|it| !is_a_phrase(it)).cloned().collect();
        all.sort_by_key(|when| when.period);
        match all.windows(2).find(|pair| pair[1].period.previous().to > pair[0].period.to) {
            Some(pair) => Err(pair[1].said.clone()),
            None if all.len() > 1 => {
                Ok(all.iter().map(|when| when.period).reduce(Period::hull).map(When::of))
            }
            None => Ok(all.pop()),
        }
    }

    pub fn unused(&self) -> Vec<String> {
        let left = self.sentence.spans.iter().filter(|span| span.name().is_some() && !self.takes(span));
        left.map(|span| self.sentence.quote(span.words.clone())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sign_names_sets_that_exist() {
        let Words { signs, sets } = &*WORDS;
        let named = signs
            .iter()
            .flat_map(|sign| sign.all.iter().chain(&sign.none).chain(&sign.yields))
            .map(String::as_str);
        let missing: Vec<_> =
            named.chain(NARROWING).filter(|set| sets.iter().all(|(name, _)| name != set)).collect();
        assert!(!signs.is_empty() && missing.is_empty(), "{missing:?}");
    }
}
