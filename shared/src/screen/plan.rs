//! What an agent sends to `compose_dashboard`: cards, and the tool calls that feed them. A plan has no
//! place for a figure.

use serde::{Deserialize, Serialize};

use super::cards::{CardType, Size};
use crate::{
    Lang,
    domain::{books::ContextView, changes::ChangeId},
    keyed_enum,
};

/// A tool's arguments.
pub type Args = serde_json::Map<String, serde_json::Value>;

keyed_enum! {
    /// How the cards are laid out: a grid, one leading card, or side by side.
    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Layout {
        #[default]
        Dashboard = "dashboard",
        Focus = "focus",
        Comparison = "comparison",
    }
}

keyed_enum! {
    /// A subject that `recommend_components` has a ready plan for.
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Intent {
        Overview = "overview",
        SavingsGoal = "savings_goal",
        Inflation = "inflation",
        Spending = "spending",
        Business = "business",
        CashFlow = "cash_flow",
        Recommendations = "recommendations",
        ComparePeriods = "compare_periods",
        EmergencyFund = "emergency_fund",
        InvestmentReadiness = "investment_readiness",
    }
}

/// A screen, as an agent asks for it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Plan {
    pub layout: Layout,
    /// Default: the one already active.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active_context: Option<ContextView>,
    /// The language of the question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lang: Option<Lang>,
    /// The answer in a sentence or two. Figures only as placeholders: {sourceId.field}.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub narrative: String,
    /// Read-only tool calls that several cards or sentences share.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Source>,
    /// The cards, most important first.
    pub components: Vec<PlannedCard>,
}

/// A named call of a read-only tool.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub id: String,
    pub tool: String,
    #[serde(default, skip_serializing_if = "Args::is_empty")]
    pub args: Args,
}

/// One card of a plan.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PlannedCard {
    pub id: String,
    // Text, not `CardType`, so that an unknown type is one fault among the others.
    #[serde(rename = "type")]
    pub card_type: String,
    /// With `args`: a source that takes this card's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    #[serde(default, skip_serializing_if = "Args::is_empty")]
    pub args: Args,
    /// In place of `tool`: the id of a source, or of another card with a tool.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The field that a kpi_card or ai_insight shows. Default: the main one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The words of an ai_insight or ai_recommendation, with placeholders.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    /// It stays through changes of subject.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
    /// The person asked for this very card: show it even if they removed it before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub requested: bool,
}

impl Source {
    /// `args` is a JSON object; anything else counts as none.
    pub fn new(id: &str, tool: &str, args: serde_json::Value) -> Self {
        let args = match args {
            serde_json::Value::Object(args) => args,
            _ => Args::new(),
        };
        Self { id: id.into(), tool: tool.into(), args }
    }
}

impl PlannedCard {
    /// A card with no source yet.
    pub fn new(id: &str, card_type: CardType) -> Self {
        Self { id: id.into(), card_type: card_type.key().into(), ..Self::default() }
    }

    pub fn tool(self, tool: &str, args: serde_json::Value) -> Self {
        Self { tool: Some(tool.into()), args: Source::new("", tool, args).args, ..self }
    }

    pub fn source(self, source: &str) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    pub fn field(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn text(self, text: &str) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    pub fn requested(self) -> Self {
        Self { requested: true, ..self }
    }

    /// The id of the source that feeds it.
    pub fn source_id(&self) -> Option<&str> {
        self.source.as_deref().or(self.tool.as_ref().map(|_| self.id.as_str()))
    }
}

impl Plan {
    /// The listed sources, then those that cards declare in shorthand.
    pub fn all_sources(&self) -> Vec<Source> {
        let shorthand = self.components.iter().filter_map(|card| {
            Some(Source { id: card.id.clone(), tool: card.tool.clone()?, args: card.args.clone() })
        });
        self.sources.iter().cloned().chain(shorthand).collect()
    }
}

/// One thing wrong with a plan or a tool's arguments. A refusal lists them all.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// Where it is: `components[1].args.period`.
    pub path: String,
    /// What is wrong, and the valid choices.
    pub message: String,
}

impl Fault {
    pub fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.path.is_empty() {
            f.write_str(&self.message)
        } else {
            write!(f, "{}: {}", self.path, self.message)
        }
    }
}

impl Plan {
    /// A screen of one change alone.
    pub fn of_change(change: &ChangeId) -> Self {
        let args = serde_json::json!({ "changeId": change });
        Self {
            layout: Layout::Focus,
            narrative: "{change.summary}".into(),
            components: vec![PlannedCard::new("change", CardType::ChangePreview).tool("get_change", args)],
            ..Self::default()
        }
    }
}
