//! Decides what a question asks, on its own or by way of the one before, and what of it would go unused.

use lienzo_shared::{Date, Period};
use serde::{Deserialize, Serialize};

use super::{
    doubt::Doubt,
    kinds::{CATALOG, Kind, Takes},
    language::{FLOWS, Name, Sentence, Slots, Unit, When},
};

/// Below this score, a question is not understood.
const SURE_ENOUGH: f32 = 0.58;
/// Concepts that say nothing about the kind of question.
const NEUTRAL: [&str; 14] = [
    "show",
    "only",
    "what_about",
    "purchase",
    "that",
    "it",
    "what",
    "overall",
    "best",
    "not",
    "business",
    "personal",
    "everything",
    "thanks",
];

/// What a question asks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub kind: Kind,
    pub slots: Slots,
    /// The concepts that it was asked with, which recipes choose details by.
    concepts: Vec<String>,
    /// Words that the answer does not take into account.
    #[serde(skip)]
    pub unused: Vec<String>,
}

impl Reading {
    pub fn of(sentence: &Sentence, last: Option<&Self>, today: Date) -> Result<Self, Doubt> {
        let repeated = last.filter(|last| only_changes_slots(sentence, last));
        let kind = match repeated {
            Some(last) if last.kind == Kind::Goal && !sentence.slots.amounts.is_empty() => Kind::WhatIf,
            Some(last) => last.kind,
            None => nearest(sentence, last)?,
        };
        let concepts = sentence.concepts.iter().map(|concept| concept.name.to_owned());
        let inherited = repeated.iter().flat_map(|last| last.concepts.clone());
        let inherited = inherited
            .filter(|concept| !FLOWS.contains(&concept.as_str()) && !NEUTRAL.contains(&concept.as_str()));
        let mut reading = Self {
            kind,
            slots: sentence.slots.clone(),
            concepts: concepts.chain(inherited).collect(),
            unused: Vec::new(),
        };
        reading.concepts.sort();
        reading.concepts.dedup();
        reading.set_aside_unused(sentence, today)?;
        let compares_the_same =
            kind == Kind::Compare && sentence.slots.side.is_none() && sentence.slots.periods.len() < 2;
        let refers_back = repeated.is_some()
            || sentence.goes_on()
            || compares_the_same
            || is_elliptical(sentence) && kind.filters_transactions();
        let last = last.filter(|_| refers_back);
        if let Some(last) = last {
            reading.inherit(last, sentence);
        }
        reading.settle_periods(sentence, last, today)?;
        Ok(reading)
    }

    pub fn has(&self, concept: &str) -> bool {
        self.concepts.iter().any(|found| found == concept)
    }

    pub fn has_any(&self, concepts: &[&str]) -> bool {
        concepts.iter().any(|concept| self.has(concept))
    }

    /// What a kind has no use for is reported. If none of its examples even has such a thing, it is
    /// probably not the question that was asked.
    fn set_aside_unused(&mut self, sentence: &Sentence, today: Date) -> Result<(), Doubt> {
        let kind = self.kind;
        if kind.entry().open {
            // Amounts are in the books' own currency.
            let foreign =
                sentence.concepts.iter().filter(|concept| ["dollar", "euro"].contains(&concept.name));
            self.unused.extend(foreign.map(|concept| sentence.said(concept)));
            return Ok(());
        }
        let mut spare: Vec<(String, bool)> = Vec::new();
        if !kind.takes(Takes::Period) {
            let other_days = self.slots.periods.drain(..).filter(|when| !when.period.contains(today));
            spare.extend(other_days.map(|when| (when.said, false)));
        }
        if let Some(name) =
            self.slots.names.iter().find(|name| kind.takes(Takes::Account) && name.placed && !name.known)
        {
            return Err(Doubt::NoSuchAccount(name.said.clone()));
        }
        let unusable = self.slots.names.extract_if(.., |name| !is_usable(name, kind));
        spare.extend(unusable.map(|name| (name.said, !name.placed || name.known && kind.knows("name"))));
        if !kind.takes(Takes::Amount) {
            spare.extend(
                self.slots.amounts.drain(..).map(|amount| (amount.decimal().normalize().to_string(), false)),
            );
        }
        if !kind.takes(Takes::Bounds) {
            let bounds = [self.slots.at_least.take(), self.slots.at_most.take()];
            spare.extend(
                bounds.into_iter().flatten().map(|amount| (amount.decimal().round().to_string(), false)),
            );
        }
        if let Some(count) = self.slots.count.filter(|_| !kind.knows("count")) {
            spare.push((count.to_string(), false));
        }
        let foreign =
            sentence.concepts.iter().filter(|concept| concept.is_topic && !kind.knows(concept.name));
        let excepts = kind.takes(Takes::Names) && self.slots.names.iter().any(|name| name.excluded);
        let foreign = foreign.filter(|concept| !(excepts && concept.name == "except"));
        spare.extend(foreign.map(|concept| (sentence.said(concept), concept.name != "except")));
        for (words, tolerable) in spare {
            if !tolerable {
                return Err(Doubt::DoesNotApply(kind, words));
            }
            self.unused.push(words);
        }
        Ok(())
    }

    /// Takes from the last question whatever this one leaves unsaid.
    fn inherit(&mut self, last: &Self, sentence: &Sentence) {
        let (kind, slots) = (self.kind, &mut self.slots);
        let other_side = slots.side.is_some_and(|side| last.slots.side.is_some_and(|last| last != side));
        let other_books =
            slots.context.is_some() && last.slots.context != slots.context && slots.side.is_some();
        slots.side = slots.side.or(last.slots.side.filter(|_| slots.names.is_empty()));
        slots.per = slots.per.or(last.slots.per.filter(|_| kind == last.kind));
        slots.count = slots.count.or(last.slots.count.filter(|_| kind == last.kind));
        if slots.amounts.is_empty() && kind == last.kind {
            slots.amounts.clone_from(&last.slots.amounts);
        }
        let over_months = matches!(kind, Kind::Trend | Kind::ByMonth | Kind::LastTime) && kind != last.kind;
        if slots.periods.is_empty() && kind.takes(Takes::Period) && !over_months && !kind.takes(Takes::Future)
        {
            let kept = if kind == last.kind { last.slots.periods.len() } else { 1 };
            slots.periods.extend(last.slots.periods.iter().take(kept).cloned());
        }
        if other_side || other_books || sentence.has("overall") || kind.entry().open {
            return;
        }
        if !slots.has_bounds() && kind.takes(Takes::Bounds) {
            (slots.at_least, slots.at_most) = (last.slots.at_least, last.slots.at_most);
        }
        let both_take = |slot| kind.takes(slot) && last.kind.takes(slot);
        let carries = |name: &&Name| {
            both_take(Takes::Names) && name.placed && !last.kind.entry().open
                || both_take(Takes::Goal) && name.goal.is_some()
                || name.is_account() && is_usable(name, kind) && !kind.takes(Takes::Goal)
        };
        let earlier = last.slots.names.iter().filter(carries).cloned();
        let adds_to_them =
            kind == Kind::Compare && last.kind != kind || slots.names.iter().all(|name| name.excluded);
        let regroups = kind == Kind::ByCategory && last.kind != kind && !sentence.has("breakdown");
        if slots.names.len() < 2 && adds_to_them && !regroups || slots.names.is_empty() && !regroups {
            slots.names.iter_mut().for_each(|name| name.linked = !name.excluded);
            slots.names.splice(0..0, earlier);
        }
    }

    /// Leaves a comparison with the later period first, and any other kind with one period at most.
    fn settle_periods(&mut self, sentence: &Sentence, last: Option<&Self>, today: Date) -> Result<(), Doubt> {
        let earlier = last.and_then(|last| last.slots.periods.first());
        let periods = &mut self.slots.periods;
        // "¿Subió de octubre a noviembre?" is too short for a trend.
        if self.kind == Kind::Trend
            && periods.iter().any(|when| when.ends.is_some() && when.period.days() < 63)
        {
            self.kind = Kind::Compare;
        }
        let compares = self.kind == Kind::Compare;
        if let [only] = &periods[..]
            && compares
        {
            if let Some((first, last)) =
                only.ends.filter(|_| !sentence.slots.names.iter().any(|name| name.linked))
            {
                *periods = vec![When::of(first), When::of(last)];
            } else if sentence.names_baseline() {
                periods.insert(0, earlier.cloned().unwrap_or_else(|| running_like(only.period, today)));
            }
        }
        match &mut periods[..] {
            [first, second, ..] => second.count_from(first.period),
            [only] => earlier.into_iter().for_each(|base| only.count_from(base.period)),
            [] => {}
        }
        if let Some(when) =
            periods.iter().find(|when| when.period.from > today && !self.kind.takes(Takes::Future))
        {
            return Err(Doubt::InTheFuture(when.said.clone()));
        }
        // "¿Cómo vienen mis gastos este año?"
        if self.kind == Kind::Total
            && sentence.has("going")
            && periods.iter().any(|when| when.period.days() > 80)
        {
            self.kind = Kind::Trend;
        }
        if periods.len() < 2 || self.kind.takes(Takes::Future) {
            return Ok(());
        }
        periods.sort_by_key(|when| std::cmp::Reverse(when.period));
        let adjoining = periods.windows(2).all(|pair| pair[0].period.previous().to == pair[1].period.to);
        if periods.len() == 2 && (compares || self.kind == Kind::Total && !adjoining) {
            self.kind = Kind::Compare;
        } else if adjoining {
            *periods =
                Vec::from_iter(periods.iter().map(|when| when.period).reduce(Period::hull).map(When::of));
            self.kind = if compares { Kind::Trend } else { self.kind };
        } else {
            return Err(Doubt::DoesNotApply(self.kind, periods[1].said.clone()));
        }
        Ok(())
    }
}

fn nearest(sentence: &Sentence, last: Option<&Reading>) -> Result<Kind, Doubt> {
    let is_about_transactions = |(kind, _): &(Kind, f32)| kind.filters_transactions();
    let with = |implied, trust: f32| {
        let ranked = CATALOG.rank(sentence, implied).into_iter().filter(is_about_transactions);
        ranked.map(move |(kind, score)| (kind, score * trust))
    };
    let mut ranked = CATALOG.rank(sentence, &[]);
    if last.is_some_and(|last| last.kind.filters_transactions() && is_elliptical(sentence)) {
        // "¿Y cuántas veces?" is still about spending.
        ranked.retain(|(kind, _)| *kind != Kind::OutOfScope || !sentence.slots.names.is_empty());
        ranked.extend(with(&["flow", "how_much"], 0.98).chain(with(&["flow"], 0.97)));
    } else if is_about_own_money(sentence) {
        ranked.extend(with(&["flow"], 0.8));
    } else if sentence.has_any(&["what", "where", "how", "when", "who", "best", "how_much"]) {
        ranked.retain(|kind| {
            !is_about_transactions(kind)
                || sentence.has_any(&["trend", "average", "often", "how_many", "compare"])
        });
    }
    ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    match ranked.first() {
        Some(&(kind, score)) if score >= SURE_ENOUGH && kind != Kind::OutOfScope => Ok(kind),
        _ => Err(Doubt::NotUnderstood(ranked.into_iter().map(|(kind, _)| kind).collect())),
    }
}

/// "¿Qué tan caro salió junio?" is, and "¿cuál es la mejor tienda de ropa?" is not.
fn is_about_own_money(sentence: &Sentence) -> bool {
    let slots = &sentence.slots;
    let all_known = slots.names.iter().all(|name| name.known);
    sentence.has_any(&FLOWS)
        || sentence.has_any(&["transactions", "refund"])
        || all_known
            && (!slots.periods.is_empty()
                || sentence.has("month") && sentence.is_first_person()
                || !slots.names.is_empty() && (sentence.is_first_person() || sentence.has("how_much")))
}

/// It does not say what it is about, or says so by pointing back.
fn is_elliptical(sentence: &Sentence) -> bool {
    let says_nothing = !sentence.has_any(&FLOWS)
        && sentence.slots.names.is_empty()
        && sentence.slots.periods.is_empty()
        && (!sentence.has("transactions") || sentence.is_definite("transactions"));
    sentence.goes_on() || sentence.has_any(&["that", "it"]) || says_nothing
}

fn is_usable(name: &Name, kind: Kind) -> bool {
    kind.takes(Takes::Names)
        || kind.takes(Takes::Account) && name.is_account()
        || kind.takes(Takes::Goal) && (name.goal.is_some() || name.placed)
}

/// "¿Y en julio?", "¿y del negocio?", "solo Uber": the same question about something else.
fn only_changes_slots(sentence: &Sentence, last: &Reading) -> bool {
    let slots = &sentence.slots;
    let goes_on = sentence.goes_on();
    let is_neutral = |concept: &str| {
        NEUTRAL.contains(&concept)
            || concept == "except"
            || goes_on && concept == "how_much" && slots.side.is_none()
            || goes_on && FLOWS.contains(&concept) && last.kind.takes(Takes::Names)
            || goes_on && ["if", "per_month"].contains(&concept) && !slots.amounts.is_empty()
    };
    if !sentence.concepts.iter().all(|concept| is_neutral(concept.name)) || sentence.has_both_sides() {
        return false;
    }
    let terse = goes_on || !sentence.has_any(&["show", "what"]) || sentence.has_any(&["only", "that"]);
    if !slots.names.is_empty() {
        let names_a_goal = slots.names.iter().all(|name| name.goal.is_some()) && !goes_on;
        return terse && !names_a_goal && slots.names.iter().all(|name| is_usable(name, last.kind));
    }
    if !slots.periods.is_empty() || !slots.amounts.is_empty() || slots.has_bounds() || slots.count.is_some() {
        return terse || slots.context.is_none() && last.kind.takes(Takes::Period);
    }
    let changes = slots.context.is_some() && last.kind.is_per_context()
        || slots.side.is_some()
        || sentence.has("overall");
    changes && goes_on && !(sentence.has("show") && slots.context.is_some())
}

/// The period of the same length as `past` that is running today.
fn running_like(past: Period, today: Date) -> When {
    let name = match Unit::of(past) {
        Some(Unit::Day) => "today",
        Some(Unit::Week) => "this_week",
        Some(Unit::Quincena) => "this_quincena",
        Some(Unit::Quarter) => "this_quarter",
        Some(Unit::Year) => "this_year",
        _ => "this_month",
    };
    When::named(name, today).unwrap_or_else(|| When::of(past))
}
