//! Props of the cards that advise, or that the person plays with.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain};
use crate::{
    Currency, Lang, Money,
    domain::{books::ContextView, calendar::day_label},
    finance::savings::SavingsPlan,
    messages,
    text::{Text, Tone},
};

messages! {
    monthly_contribution: "Aportación mensual", "Monthly contribution";
    reached_on: "Llegas el", "Reached on";
}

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

impl AsText for Insight {
    fn as_text(&self, lang: Lang) -> Plain {
        Plain::default().saying([self.text.plain(lang)])
    }
}

impl AsText for Recommendations {
    fn as_text(&self, lang: Lang) -> Plain {
        let items = self.items.iter().map(|item| format!("- {}. {}", item.title, item.reason.plain(lang)));
        Plain::default().saying(items.chain([self.disclaimer.clone()]))
    }
}

impl AsText for Scenario {
    fn as_text(&self, lang: Lang) -> Plain {
        let reached = self.plan.outcome(self.monthly_contribution).reached_on;
        Plain::table([
            vec![monthly_contribution(lang).into(), self.monthly_contribution.display(self.currency, lang)],
            vec![reached_on(lang).into(), reached.map_or("—".into(), |day| day_label(day, lang))],
        ])
    }
}
