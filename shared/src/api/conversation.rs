//! Questions, what became of them, and the progress in between.

use serde::{Deserialize, Serialize};

use crate::{
    Lang, keyed_enum, messages,
    screen::{cards::CardType, dashboard::Dashboard},
    text::Text,
};

messages! {
    pub period_chip: "Periodo", "Period";
    pub context_chip: "Contexto", "Context";
}

keyed_enum! {
    /// Who answers: a language model, or the offline planner.
    pub enum Mode {
        Live = "live",
        Offline = "offline",
    }
}

keyed_enum! {
    /// What a model may read of the books.
    pub enum AccessLevel {
        /// Rows too.
        Full = "full",
        /// Totals and groups; in place of rows, their count and sum.
        Aggregates = "aggregates",
        /// Names and ids of accounts, categories and goals, and each card's status.
        None = "none",
    }
}

/// One question and its answer, as the conversation shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    /// Its place in the conversation, from 1.
    pub number: i64,
    pub question: String,
    pub answer: Answer,
}

/// What an agent made of a question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub mode: Mode,
    pub lang: Lang,
    /// When false, the screen stayed as it was.
    pub understood: bool,
    /// It changed the screen, so the person can go back to it.
    pub composed: bool,
    /// The screen's sentence at the time, or words that came with no screen.
    pub reply: Text,
    /// What the person should know about it: why the offline planner stood in, a filter that matched nothing.
    pub notice: Option<String>,
    /// How the question was read.
    pub reading: Vec<Chip>,
    /// Questions to ask next.
    pub suggestions: Vec<String>,
}

/// One part of how a question was read, such as its period.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Chip {
    /// "Periodo".
    pub name: String,
    /// "agosto de 2026".
    pub value: String,
    pub alternatives: Vec<Alternative>,
}

impl Chip {
    /// The same part of the reading, as it stands on a screen that the person may have edited since.
    pub fn on(mut self, screen: &Dashboard) -> Self {
        let is_named = |name: fn(Lang) -> &'static str| [Lang::Es, Lang::En].map(name).contains(&&*self.name);
        let periods =
            || screen.components.iter().filter_map(|card| Some(card.scope.period?.label(screen.lang)));
        if is_named(context_chip) {
            self.value = screen.active_context.label(screen.lang).into();
        } else if is_named(period_chip) && !periods().any(|period| period == self.value) {
            self.value = periods().next().unwrap_or(self.value);
        }
        self
    }
}

/// Another value for a chip. Choosing it asks its question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Alternative {
    pub label: String,
    pub question: String,
}

/// What an agent reports while it works.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Progress {
    /// What it is doing, in the question's language.
    Step(String),
    /// The cards of the plan so far, to hold their places as skeletons.
    Cards(Vec<CardType>),
}
