//! The intents: the kinds of question that are no query, and how near a sentence is to each one's examples.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::LazyLock,
};

use lienzo_shared::{Date, Lang, domain::books::ContextView};
use serde::{Deserialize, Serialize};

use super::language::{Bilingual, FLOWS, Filter, Name, Sentence, Vocabulary, built_in};
use crate::book_names::BookNames;

const FILES: [&str; 5] = [
    include_str!("../../data/questions/ahead.toml"),
    include_str!("../../data/questions/changes.toml"),
    include_str!("../../data/questions/subjects.toml"),
    include_str!("../../data/questions/debts.toml"),
    include_str!("../../data/questions/screen.toml"),
];

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::new);

/// Each has an entry in `data/questions` and a recipe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Overview,
    Business,
    Profit,
    CashFlow,
    Savings,
    Balances,
    NetWorth,
    CardBill,
    CardTerms,
    Instalments,
    Debts,
    Prepay,
    Amortization,
    Payoff,
    Borrow,
    LoanApplication,
    Recurring,
    EmergencyFund,
    Health,
    Recommendations,
    Goal,
    WhatIf,
    CreateGoal,
    Afford,
    Forecast,
    Briefing,
    Bills,
    SafeToSpend,
    PayMyself,
    Budgets,
    SetBudget,
    ProposeBudget,
    RollOver,
    Inflation,
    Rates,
    ExchangeRate,
    Invest,
    Products,
    RemoveCard,
    Restyle,
    MoveCard,
    AdjustCard,
    CompactView,
    SaveScreen,
    Recategorize,
    CategoryRule,
    UndoChange,
    MoveMoney,
    ChangeRecords,
    Help,
    Thanks,
    OutOfScope,
}

/// A slot that a recipe can use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Takes {
    Period,
    Names,
    Account,
    Goal,
    Loan,
    Amount,
    /// A period that has not come.
    Future,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub label: Bilingual,
    pub ask: Bilingual,
    needs: Vec<String>,
    unless: Vec<String>,
    takes: Vec<Takes>,
    lets_go: Vec<String>,
    pub open: bool,
    es: String,
    en: String,
    #[serde(skip)]
    examples: Vec<Features>,
    /// All that its examples hold.
    #[serde(skip)]
    familiar: Features,
}

/// The concepts of a sentence and the slots that it fills. The two languages share them, so an example
/// in one teaches both.
type Features = BTreeSet<&'static str>;

pub struct Catalog {
    entries: BTreeMap<Kind, Entry>,
    /// Higher for a feature that fewer kinds have.
    rarity: HashMap<&'static str, f32>,
    topics: Features,
}

impl Kind {
    pub fn entry(self) -> &'static Entry {
        static NONE: LazyLock<Entry> = LazyLock::new(Entry::default);
        CATALOG.entries.get(&self).unwrap_or(&NONE)
    }

    pub fn takes(self, slot: Takes) -> bool {
        self.entry().takes.contains(&slot)
    }

    /// Some example of it has this concept or slot.
    pub fn knows(self, feature: &str) -> bool {
        self.entry().familiar.contains(feature)
    }

    pub fn any_knows(feature: &str) -> bool {
        CATALOG.rarity.contains_key(feature)
    }

    /// The topic says how to answer, and its answer has that anyway.
    pub fn lets_go(self, topic: &str) -> bool {
        self.entry().lets_go.iter().any(|known| known == topic)
    }

    /// It can be asked of the person, of the business, or of both.
    pub fn is_per_context(self) -> bool {
        use Kind::*;
        matches!(
            self,
            CashFlow
                | Forecast
                | Bills
                | SafeToSpend
                | Savings
                | Balances
                | NetWorth
                | Debts
                | Recurring
                | EmergencyFund
                | Health
                | Recommendations
                | Budgets
        )
    }

    /// It makes a screen, and changes nothing else.
    pub fn only_reads(self) -> bool {
        self < Self::RemoveCard
            && !matches!(
                self,
                Self::CreateGoal | Self::SetBudget | Self::ProposeBudget | Self::RollOver | Self::Borrow
            )
    }

    /// A greeting or a thanks, which may stand beside a question that was not understood.
    pub fn is_small_talk(self) -> bool {
        matches!(self, Self::Thanks | Self::Help)
    }

    pub fn question(self, lang: Lang) -> String {
        self.entry().ask.get(lang).to_owned()
    }
}

impl Catalog {
    fn new() -> Self {
        let mut entries: BTreeMap<Kind, Entry> =
            FILES.iter().flat_map(|file| built_in::<BTreeMap<_, _>>(file)).collect();
        let books = BookNames::of_examples();
        let vocabulary = Vocabulary::new(&books);
        let (mut kinds_with, mut topics) = (HashMap::<_, f32>::new(), Features::new());
        for entry in entries.values_mut() {
            for example in super::language::items(&entry.es).chain(super::language::items(&entry.en)) {
                let sentence = Sentence::read_as_spelt(example, &vocabulary, Date::constant(2026, 12, 15));
                topics.extend(
                    sentence.concepts.iter().filter(|concept| concept.is_topic).map(|concept| concept.name),
                );
                entry.examples.push(features(&sentence));
            }
            entry.familiar = entry.examples.iter().flatten().copied().collect();
            entry.familiar.iter().for_each(|feature| *kinds_with.entry(*feature).or_default() += 1.0);
        }
        let kinds = entries.len() as f32;
        let rarity = kinds_with.into_iter().map(|(feature, with)| (feature, 0.6 + (kinds / with).log(kinds)));
        Self { entries, rarity: rarity.collect(), topics }
    }

    /// Every kind that the sentence could be, nearest first, each with a score from zero to one.
    pub fn rank(&self, sentence: &Sentence) -> Vec<(Kind, f32)> {
        let asked = features(sentence);
        let topics: Features = sentence
            .concepts
            .iter()
            .filter(|c| c.is_topic && c.name != "except")
            .map(|concept| concept.name)
            .collect();
        let strays = sentence.slots.names.iter().filter(|name| !name.known && !name.placed);
        let strays = strays.map(|name| name.said.split(' ').count()).sum::<usize>() as i32;
        let holds = |feature: &String| match feature.strip_prefix("the ") {
            Some(concept) => sentence.is_particular(concept),
            None => asked.contains(feature.as_str()),
        };
        let mut ranked: Vec<_> = (self.entries.iter())
            .filter(|(_, entry)| {
                entry.needs.iter().all(|group| group.split(' ').any(|need| asked.contains(need)))
            })
            .filter(|(_, entry)| !entry.unless.iter().any(holds))
            .map(|(kind, entry)| (*kind, self.score(entry, &asked, &topics, strays)))
            .collect();
        ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        ranked
    }

    /// The cosine to the nearest example, lessened by whatever no example of the kind accounts for.
    fn score(&self, entry: &Entry, asked: &Features, topics: &Features, strays: i32) -> f32 {
        let weight = |feature: &&'static str| self.weight(feature, topics).powi(2);
        let familiar: f32 = asked.intersection(&entry.familiar).map(weight).sum();
        let whole: f32 = asked.iter().map(weight).sum();
        let counted = if entry.open { familiar } else { familiar + 0.8 * (whole - familiar) };
        let cosine = |example: &Features| {
            let shared: f32 = asked.intersection(example).map(weight).sum();
            shared / (counted * example.iter().map(weight).sum::<f32>()).sqrt().max(f32::EPSILON)
        };
        let nearest = entry.examples.iter().map(cosine).fold(0.0, f32::max);
        let foreign = topics
            .difference(&entry.familiar)
            .filter(|topic| !entry.lets_go.iter().any(|it| it == **topic))
            .count() as i32;
        let doubt =
            if entry.open { 0.9f32.powi(foreign) } else { 0.65f32.powi(foreign) * 0.76f32.powi(strays) };
        nearest * (0.75 + 0.25 * familiar / whole.max(f32::EPSILON)) * doubt
    }

    fn weight(&self, feature: &str, topics: &Features) -> f32 {
        let standing = match feature {
            "count" | "hello" | "it" | "only" | "what_about" | "add" | "not" | "unknown" | "visit"
            | "overall" | "have" => 0.4,
            "period" | "business" | "personal" | "purchase" | "show" | "what" | "that" | "want" => 0.5,
            "flow" | "both_sides" | "periods" | "amount" | "goal_name" | "on_what" | "where" => 1.3,
            _ if topics.contains(feature) || self.topics.contains(feature) => 1.3,
            _ => 0.85,
        };
        standing * self.rarity.get(feature).unwrap_or(&1.0)
    }
}

fn features(sentence: &Sentence) -> Features {
    let slots = &sentence.slots;

    let names: Vec<_> = slots.names.iter().filter(|name| name.placed).collect();
    // "El auto" is a goal, unless money was spent on it.
    let is_goal =
        |goal: bool| goal && (!sentence.has_any(&FLOWS) || sentence.has_any(&["goal", "save", "lack"]));
    // "Mi nómina" is the salary, though an account has that name, unless the question is what it holds.
    let is_account = |name: &Name| {
        let holds =
            sentence.has_any(&["balance", "have", "left", "debt", "account"]) || slots.periods.is_empty();
        name.is_account() && (holds || !matches!(name.guesses.first(), Some(Filter::Categories(_))))
    };
    let filled = [
        ("flow", sentence.has_any(&FLOWS)),
        ("both_sides", sentence.has_both_sides()),
        ("period", !slots.periods.is_empty()),
        ("future", slots.periods.iter().any(|when| when.is_future)),
        ("periods", slots.periods.len() > 1),
        ("name", names.iter().any(|name| !is_goal(name.goal.is_some()))),
        ("names", names.iter().any(|name| name.linked)),
        (
            "unknown",
            slots.names.iter().any(|name| !name.known) && !sentence.has_any(&FLOWS) && !sentence.has("visit"),
        ),
        ("account_name", names.iter().any(|name| is_account(name))),
        ("goal_name", names.iter().any(|name| is_goal(name.goal.is_some()))),
        (
            "own_loan",
            (sentence.is_particular("credit")
                || names.iter().any(|name| {
                    name.is_a_loan() && (name.said.contains(' ') || sentence.has_word(&["mi", "my"]))
                }))
                && !slots.amounts.is_empty(),
        ),
        ("destination", sentence.destination().is_some()),
        ("contexts", slots.context == Some(ContextView::All)),
        ("amount", !slots.amounts.is_empty()),
        ("count", slots.count.is_some()),
    ];
    let concepts = sentence
        .concepts
        .iter()
        .map(|concept| concept.name)
        .filter(|name| !FLOWS.contains(name) && *name != "except");
    concepts.chain(filled.into_iter().filter(|(_, filled)| *filled).map(|(slot, _)| slot)).collect()
}

#[cfg(test)]
mod tests {
    use super::{super::language::items, *};

    /// Otherwise the entry's `needs` bar its own example, or another kind has one that reads the same.
    #[test]
    fn every_example_is_read_as_its_own_kind() {
        let books = BookNames::of_examples();
        let vocabulary = Vocabulary::new(&books);
        let mut misread = Vec::new();
        for (kind, entry) in CATALOG.entries.iter().filter(|(kind, _)| **kind != Kind::OutOfScope) {
            let offered =
                [&entry.ask.es, &entry.ask.en].into_iter().map(String::as_str).filter(|ask| !ask.is_empty());
            for example in items(&entry.es).chain(items(&entry.en)).chain(offered) {
                let sentence = Sentence::read_as_spelt(example, &vocabulary, Date::constant(2026, 12, 15));
                let best = CATALOG.rank(&sentence).first().map(|(best, _)| *best);
                let stray =
                    sentence.slots.names.iter().any(|name| !name.known && !name.placed) && !entry.open;
                if best != Some(*kind) || stray {
                    misread.push(format!("{kind:?} read as {best:?}: {example} {:?}", features(&sentence)));
                }
            }
        }
        assert!(misread.is_empty(), "{}", misread.join("\n"));
    }
}
