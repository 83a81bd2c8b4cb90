//! Words that mean something else in the company of others.

use lienzo_shared::domain::books::CategoryId;

use super::{
    Filter, Sentence,
    lexicon::{LEXICON, Meaning},
    synonyms::SYNONYMS,
    words::{Word, stem},
};

fn is_filler(word: &Word) -> bool {
    matches!(LEXICON.meanings.get(&word.text), Some(Meaning::Filler)) || word.taken
}

impl Sentence {
    pub(super) fn read_in_context(&mut self) {
        // Past a question's first words, a "que" with no accent is "that" or "than".
        let words = &self.words;
        self.concepts.retain(|concept| {
            let word = &words[concept.span.start];
            concept.name != "what"
                || word.typed != "que"
                || word.after_comma
                || words[..concept.span.start].iter().all(is_filler)
        });
        let goes = self.has("goes");
        let is_question = self.has_any(&["how_much", "how_many", "when", "where", "who", "what", "on_what"]);
        let adds = self.has("also") && self.has_any(&["put", "show"]);
        let renamed = self.concepts.iter().map(|concept| match concept.name {
            // "¿A dónde se va mi dinero?" asks on what, and "¿en qué restaurante?" asks where.
            "where" if goes => "on_what",
            "on_what" | "what" if self.picks_among_merchants(concept.span.end) => "where",
            "what" if self.has_stranded_on() => "on_what",
            // "¿Cuánto paga el negocio?" is no order to pay.
            "send" if is_question && self.words[concept.span.start].text.starts_with("pa") => "spend",
            "put" | "show" if adds => "add",
            other => other,
        });
        let renamed: Vec<_> = renamed.collect();
        self.concepts.iter_mut().zip(renamed).for_each(|(concept, name)| {
            concept.is_topic &= concept.name == name;
            concept.name = name;
        });
        self.concepts.retain(|concept| !["goes", "also"].contains(&concept.name));
        self.drop_names_that_filter_nothing(goes);
    }

    fn picks_among_merchants(&self, at: usize) -> bool {
        let mut names = self.slots.names.iter().zip(&self.name_spans);
        names.any(|(name, span)| span.start == at && name.known && !name.linked && !name.is_account())
    }

    /// "What am I spending my money on?"
    fn has_stranded_on(&self) -> bool {
        let Some(on) = self.words.iter().rposition(|word| word.text == "on") else { return false };
        let leads_to_a_day =
            self.slots.periods.iter().any(|when| when.period.days() == 1 && !when.said.ends_with("erday"));
        let in_phrase =
            self.concepts.iter().any(|concept| concept.span.contains(&on) && concept.span.end > on + 1);
        !leads_to_a_day && !in_phrase && self.name_spans.iter().all(|span| span.start < on)
    }

    /// In "¿en qué se me va el sueldo?" the salary is just money, and in "viajes de Uber" only Uber is a filter.
    fn drop_names_that_filter_nothing(&mut self, goes: bool) {
        let names = &self.slots.names;
        let is_merchant = |guesses: &[Filter]| matches!(guesses, [Filter::Merchants { .. }, ..]);
        let is_salary =
            |guess: &Filter| matches!(guess, Filter::Categories(ids) if ids.contains(&"salary".into()));
        let is_spare = |index: usize| {
            let word = &self.words[self.name_spans[index].start];
            let is_carrier = self.name_spans[index].len() == 1
                && SYNONYMS.carriers.iter().any(|carrier| carrier == stem(&word.text));
            let beside = [index.checked_sub(1).map(|before| (before, index)), Some((index + 1, index + 1))];
            let carries = beside.into_iter().flatten().any(|(other, later)| {
                names.get(other).is_some_and(|name| {
                    is_merchant(&name.guesses) && name.wider.is_none() && !names[later].linked
                })
            });
            is_carrier && carries && !self.leads_to_destination(self.name_spans[index].start)
                || goes && names[index].guesses.iter().any(is_salary) && !self.follows_en(index)
        };
        for index in (0..names.len()).filter(|index| is_spare(*index)).rev().collect::<Vec<_>>() {
            self.slots.names.remove(index);
            self.name_spans.remove(index);
        }
    }

    /// The category that an order sends something to: "pon lo de Oxxo en *Alimentación*".
    pub fn destination(&self) -> Option<&CategoryId> {
        let ([.., _, last], Some(span)) = (&self.slots.names[..], self.name_spans.last()) else {
            return None;
        };
        let is_one = self.leads_to_destination(span.start) && !last.linked && !last.excluded;
        last.guesses.iter().filter(|_| is_one).find_map(|guess| match guess {
            Filter::Categories(ids) => ids.first(),
            _ => None,
        })
    }

    /// Whether a name at this word would be where an order sends something.
    pub(super) fn leads_to_destination(&self, at: usize) -> bool {
        const LEADS: [&str; 12] =
            ["en", "a", "al", "como", "es", "sea", "in", "into", "to", "as", "is", "under"];
        let before = at.checked_sub(1).and_then(|at| self.words.get(at)).map_or("", |word| &word.text);
        self.has_any(&["put", "move", "edit", "classify", "always"])
            && !self.has_any(&["chart", "bars", "donut", "line", "table", "budget"])
            && (LEADS.contains(&before) || LEADS.contains(&self.word_before(at)))
    }

    fn follows_en(&self, name: usize) -> bool {
        ["en", "on", "to"].contains(&self.word_before(self.name_spans[name].start))
    }
}
