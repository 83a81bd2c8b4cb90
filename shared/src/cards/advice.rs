//! Props of the cards that advise, or that the person plays with.

use serde::{Deserialize, Serialize};

use super::Tone;
use crate::{Currency, Money, books::ContextView, savings::SavingsPlan, text::Text};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Insight {
    pub text: Text,
    pub tone: Tone,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recommendations {
    /// Most urgent first.
    pub items: Vec<Recommendation>,
    /// Added by the server; a plan cannot leave it out.
    pub disclaimer: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recommendation {
    /// The rule that gave it.
    pub key: String,
    pub title: String,
    /// Why, from the person's figures.
    pub reason: Text,
    pub tone: Tone,
}

/// The slider recomputes with [`SavingsPlan::outcome`], and settles as the argument `monthlyContribution`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scenario {
    pub goal_name: String,
    pub plan: SavingsPlan,
    pub currency: Currency,
    pub monthly_contribution: Money,
    /// The slider runs from zero to here.
    pub max: Money,
    pub step: Money,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Contexts {
    pub active: ContextView,
    pub options: Vec<ContextOption>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ContextOption {
    pub context: ContextView,
    /// "Mi negocio".
    pub label: String,
    /// The person's or the business's name; may be empty.
    pub detail: String,
}
