//! What the composer makes of a plan: cards with every figure computed.

use serde::{Deserialize, Serialize};

use super::{
    cards::{CardType, Props, Size},
    plan::{Layout, Source},
};
use crate::{
    Lang, Period,
    domain::books::ContextView,
    keyed_enum, labels,
    text::{Text, figure::Figure},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Dashboard {
    pub layout: Layout,
    pub active_context: ContextView,
    /// "Mi vida", "Mi negocio · Café Nómada".
    pub context_label: String,
    /// Grows with every change to the screen; zero before the first.
    pub revision: i64,
    /// The language of its words.
    pub lang: Lang,
    pub narrative: String,
    /// The same sentence, with its figures apart.
    pub narrative_segments: Text,
    pub components: Vec<Card>,
    pub data_provenance: DataProvenance,
    /// Every tool call behind the screen, for "where does this come from?".
    pub sources: Vec<SourceNote>,
    /// The person prefers less space around things.
    pub compact: bool,
    /// There is an edit to undo.
    pub can_undo: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub id: String,
    #[serde(rename = "type")]
    pub card_type: CardType,
    /// Its place on the screen, from 1.
    pub priority: usize,
    pub props: Props,
    pub source: Option<Source>,
    /// The type's own size, unless the plan or the person chose another.
    pub size: Size,
    pub pinned: bool,
    /// What the figures are about, from the tool's result. Printed whatever the title says.
    pub scope: Scope,
    /// What qualifies the figures: a gap in the statements, a partial average, another currency.
    pub notices: Vec<Text>,
    /// Numbers that were passed in, not read from the books.
    pub assumptions: Vec<Figure>,
    pub provenance: Vec<Provenance>,
    /// Its source takes a `period`, so the person can change it.
    pub takes_period: bool,
}

/// Whose money, when, and which part of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Scope {
    pub context: Option<ContextView>,
    pub period: Option<Period>,
    /// In words, ready to print: the context, the period, then each filter.
    pub labels: Vec<String>,
}

keyed_enum! {
    /// Where a figure comes from.
    pub enum Provenance {
        /// Read from the books, or from a real outside source.
        Real = "real",
        /// Calculated from what is real.
        Inferred = "inferred",
        Recommended = "recommended",
        /// Demo rates and sample products.
        Simulated = "simulated",
    }
}

labels!(pub Provenance::label {
    Real: "Dato real", "Real data";
    Inferred: "Calculado", "Calculated";
    Recommended: "Recomendación", "Recommendation";
    Simulated: "Simulado", "Simulated";
});

/// The tools behind a screen, by provenance. A calculation on a simulated rate is listed under both.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DataProvenance {
    pub real: Vec<String>,
    pub inferred: Vec<String>,
    pub recommended: Vec<String>,
    pub simulated: Vec<String>,
}

/// One tool call behind a screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceNote {
    pub source: Source,
    pub title: String,
    pub scope: Scope,
    pub provenance: Vec<Provenance>,
}
