//! Decides which intent a question has, on its own or by way of the screen, and whether the intent can use all of it.

use lienzo_shared::{Date, Period};
use serde::{Deserialize, Serialize};

use super::{
    doubt::Doubt,
    kinds::{CATALOG, Kind, Takes},
    language::{FLOWS, Name, Sentence, Slots, Span, When},
};

/// Below this score, a question is not understood.
const SURE_ENOUGH: f32 = 0.58;
/// Concepts that say nothing about the kind of question.
const NEUTRAL: [&str; 14] = [
    "show",
    "only",
    "what_about",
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
    "correction",
];
/// Concepts that narrow an answer. An intent that does not know one would answer another question.
pub(super) const NARROWING: [&str; 16] = [
    "except",
    "minus",
    "left_out",
    "median",
    "weekends",
    "working_days",
    "mon",
    "tue",
    "wed",
    "thu",
    "fri",
    "sat",
    "sun",
    "tag",
    "dollar",
    "euro",
];

/// An intent, with its particulars.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub kind: Kind,
    pub slots: Slots,
    /// The concepts that it was asked with, which recipes choose details by.
    concepts: Vec<String>,
    /// It asks the screen's own question about something else.
    #[serde(skip)]
    pub is_repeated: bool,
}

impl Reading {
    pub fn new(kind: Kind, slots: Slots) -> Self {
        Self { kind, slots, concepts: Vec::new(), is_repeated: false }
    }

    /// `last` is the intent that the screen answers.
    pub fn of(sentence: &Sentence, last: Option<&Self>, today: Date) -> Result<Self, Doubt> {
        if sentence.has("card_terms") {
            return Err(Doubt::NoCardTerms);
        }

        let repeated = last.filter(|last| only_changes_slots(sentence, last));
        let kind = match repeated {
            Some(last) if last.kind == Kind::Goal && !sentence.slots.amounts.is_empty() => Kind::WhatIf,
            Some(last) => last.kind,
            None => nearest(sentence)?,
        };
        let concepts = sentence.concepts.iter().map(|concept| concept.name.to_owned());
        let inherited = repeated.iter().flat_map(|last| last.concepts.clone());
        let inherited = inherited
            .filter(|concept| !FLOWS.contains(&concept.as_str()) && !NEUTRAL.contains(&concept.as_str()));
        let mut reading = Self {
            kind,
            slots: sentence.slots.clone(),
            concepts: concepts.chain(inherited).collect(),
            is_repeated: repeated.is_some(),
        };
        reading.concepts.sort();
        reading.concepts.dedup();
        reading.account_for_all(sentence, today)?;
        let last = last.filter(|_| repeated.is_some() || sentence.goes_on());
        if let Some(last) = last {
            reading.inherit(last);
        }
        reading.settle_periods(last, today)?;
        Ok(reading)
    }

    pub fn as_kind(kind: Kind, sentence: &Sentence, today: Date) -> Result<Self, Doubt> {
        let concepts = sentence.concepts.iter().map(|concept| concept.name.to_owned()).collect();
        let mut reading = Self { concepts, ..Self::new(kind, sentence.slots.clone()) };
        reading.account_for_all(sentence, today)?;
        reading.settle_periods(None, today)?;
        Ok(reading)
    }

    pub fn has(&self, concept: &str) -> bool {
        self.concepts.iter().any(|found| found == concept)
    }

    pub fn has_any(&self, concepts: &[&str]) -> bool {
        concepts.iter().any(|concept| self.has(concept))
    }

    /// Refuses a question with a part that could change the answer, and that its kind has no use for.
    fn account_for_all(&mut self, sentence: &Sentence, today: Date) -> Result<(), Doubt> {
        let kind = self.kind;
        let refuse = |words: String| Err(Doubt::DoesNotApply(kind, words));
        // An order reads its own subject, and an edit names cards in any words.
        if matches!(kind, Kind::Recategorize | Kind::CategoryRule)
            || !kind.only_reads()
                && kind.entry().open
                && !matches!(kind, Kind::CreateGoal | Kind::ProposeBudget)
        {
            return Ok(());
        }
        let is_foreign = |name: &str, is_topic: bool| {
            !kind.knows(name)
                && !kind.lets_go(name)
                && (NARROWING.contains(&name) || is_topic && !kind.entry().open)
        };
        if let Some(concept) = sentence.concepts.iter().find(|it| is_foreign(it.name, it.is_topic)) {
            return refuse(sentence.said(concept));
        }
        // "Recomiéndame un buen restaurante".
        let is_any_one = |span: &&Span| {
            span.name().is_some()
                && (1..=2).any(|back| {
                    ["un", "una", "an"].contains(&sentence.text(span.words.start.checked_sub(back)))
                })
        };
        if let Some(span) = sentence.spans.iter().filter(|_| kind == Kind::Recommendations).find(is_any_one) {
            return refuse(sentence.quote(span.words.clone()));
        }
        if !kind.takes(Takes::Period) {
            // What is due "la semana que entra" is among the coming payments.
            let is_covered = |when: &When| {
                when.period.contains(today)
                    || when.period.from > today
                        && matches!(kind, Kind::Recurring | Kind::EmergencyFund | Kind::WhatIf | Kind::Goal)
            };
            if let Some(when) = self.slots.periods.drain(..).find(|when| {
                !is_covered(when) && when.deadline <= today
                    || !is_covered(when) && !kind.entry().open && !kind.takes(Takes::Goal)
            }) {
                return refuse(when.said);
            }
        }
        if let Some(name) =
            self.slots.names.iter().find(|name| kind.takes(Takes::Account) && name.placed && !name.known)
        {
            return Err(Doubt::NoSuchAccount(name.said.clone()));
        }
        let is_spare = |name: &Name| !name.placed || name.known && (kind.knows("name") || kind.entry().open);
        if let Some(name) =
            self.slots.names.extract_if(.., |name| !is_usable(name, kind)).find(|name| !is_spare(name))
        {
            return refuse(name.said);
        }
        let amount = self
            .slots
            .amounts
            .first()
            .filter(|_| !kind.takes(Takes::Amount))
            .map(|amount| amount.decimal().normalize().to_string());
        let count = self
            .slots
            .count
            .filter(|_| !kind.knows("count") && !kind.entry().open && !kind.takes(Takes::Amount))
            .map(|count| count.to_string());
        amount.or(count).map_or(Ok(()), refuse)
    }

    /// Takes from the last question whatever this one leaves unsaid.
    fn inherit(&mut self, last: &Self) {
        let (kind, slots) = (self.kind, &mut self.slots);
        if kind == last.kind {
            slots.per = slots.per.or(last.slots.per);
            if slots.amounts.is_empty() && slots.count.is_none() {
                slots.amounts.clone_from(&last.slots.amounts);
            }
        }
        if slots.periods.is_empty() && kind.takes(Takes::Period) && !kind.takes(Takes::Future) {
            slots.periods.extend(last.slots.periods.first().cloned());
        }
        let carries = |name: &&Name| {
            let both_take = |slot| kind.takes(slot) && last.kind.takes(slot);
            both_take(Takes::Goal) && name.goal.is_some()
                || both_take(Takes::Loan)
                || kind == last.kind && is_usable(name, kind) && !kind.entry().open
        };
        if slots.names.is_empty() && slots.context.is_none() {
            slots.names.extend(last.slots.names.iter().filter(carries).cloned());
            slots.loan.clone_from(&last.slots.loan);
        }
    }

    /// Leaves it with one period at most.
    fn settle_periods(&mut self, last: Option<&Self>, today: Date) -> Result<(), Doubt> {
        let periods = &mut self.slots.periods;
        if let Some((only, base)) = periods.first_mut().zip(last.and_then(|last| last.slots.periods.first()))
        {
            only.count_from(base.period);
        }
        if self.kind.takes(Takes::Future)
            || !self.kind.takes(Takes::Period)
            || self.kind == Kind::Recategorize
        {
            return Ok(());
        }
        if let Some(when) = periods.iter().find(|when| when.period.from > today) {
            return Err(Doubt::InTheFuture(when.said.clone()));
        }
        periods.sort_by_key(|when| std::cmp::Reverse(when.period));
        match periods.windows(2).find(|pair| pair[0].period.previous().to != pair[1].period.to) {
            Some(pair) => return Err(Doubt::DoesNotApply(self.kind, pair[1].said.clone())),
            None if periods.len() > 1 => {
                *periods =
                    Vec::from_iter(periods.iter().map(|when| when.period).reduce(Period::hull).map(When::of))
            }
            None => {}
        }
        Ok(())
    }
}

fn nearest(sentence: &Sentence) -> Result<Kind, Doubt> {
    if sentence.destination().is_some()
        && !sentence.has_any(&["how_much", "how_many", "roll_over"])
        && sentence.slots.amounts.len()
            <= usize::from(sentence.spans.iter().any(|it| {
                it.is(&[
                    "over",
                    "under",
                    "at_least",
                    "at_most",
                    "or_more",
                    "or_less",
                    "transactions",
                    "purchase",
                    "expense",
                    "payment",
                ])
            })) * 2
    {
        return Ok(if sentence.has("always") { Kind::CategoryRule } else { Kind::Recategorize });
    }
    let ranked = CATALOG.rank(sentence);
    match ranked.first() {
        Some(&(kind, score)) if score >= SURE_ENOUGH && kind != Kind::OutOfScope => Ok(kind),
        _ => Err(Doubt::NotUnderstood(ranked.into_iter().map(|(kind, _)| kind).collect())),
    }
}

fn is_usable(name: &Name, kind: Kind) -> bool {
    kind.takes(Takes::Names)
        || kind.takes(Takes::Loan)
        || kind.takes(Takes::Account) && name.is_account()
        || kind.takes(Takes::Goal) && (name.goal.is_some() || name.placed)
}

/// "¿Y en julio?", "¿y del negocio?", "¿y si fueran 5 mil?": the same question about something else.
fn only_changes_slots(sentence: &Sentence, last: &Reading) -> bool {
    let (slots, goes_on) = (&sentence.slots, sentence.goes_on() || sentence.has("if"));
    let has_amount = !slots.amounts.is_empty() || slots.count.is_some();
    let is_neutral = |concept: &str| {
        NEUTRAL.contains(&concept)
            || goes_on && concept == "how_much" && slots.side.is_none()
            || goes_on
                && has_amount
                && (["if", "extra", "put", "instead_of"].contains(&concept) || concept.starts_with("per_"))
            || goes_on && last.kind.takes(Takes::Loan) && ["credit", "debt"].contains(&concept)
    };
    if !sentence.concepts.iter().all(|concept| is_neutral(concept.name)) || !last.kind.only_reads() {
        return false;
    }
    let terse = goes_on || !sentence.has_any(&["show", "what"]) || sentence.has_any(&["only", "that"]);
    if !slots.names.is_empty() {
        let names_a_goal = slots.names.iter().all(|name| name.goal.is_some()) && !goes_on;
        return goes_on
            && !names_a_goal
            && slots
                .names
                .iter()
                .all(|name| is_usable(name, last.kind) && (name.known || last.kind == Kind::Afford));
    }
    if !slots.periods.is_empty() || has_amount {
        let fits = if has_amount {
            last.kind.takes(Takes::Amount) || last.kind == Kind::Goal
        } else {
            last.kind.takes(Takes::Period)
        };
        return fits && (terse || slots.context.is_none());
    }
    slots.context.is_some() && last.kind.is_per_context() && goes_on && !sentence.has("show")
}
