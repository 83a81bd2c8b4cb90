//! Creating and changing goals.

use lienzo_shared::domain::{
    books::{Context, GoalId},
    records::{Goal, GoalTerms},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::write::begin_write;
use crate::{
    Server,
    access::Output,
    arguments::{Amount, Day, Name, RequestId},
    catalog::{About, Action, Effect},
    failure::Result,
};

const GOAL: &[(&str, &str)] = &[
    ("id", "string"),
    ("revision", "integer"),
    ("name", "string"),
    ("context", "string"),
    ("targetAmount", "string"),
    ("currentAmount", "string"),
    ("currency", "string"),
    ("targetDate", "string"),
    ("changeId", "string"),
];

fn to_json(goal: &Goal, currency: lienzo_shared::Currency) -> Value {
    let GoalTerms { context, name, target, saved, target_date } = &goal.terms;
    let mut result = json!({
        "id": goal.id, "revision": goal.revision, "name": name, "context": context,
        "targetAmount": target, "currentAmount": saved, "currency": currency,
    });
    if let Some(date) = target_date {
        result["targetDate"] = json!(date);
    }
    result
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CreateFinancialGoal {
    request_id: RequestId,
    name: Name,
    target_amount: Amount,
    /// Already saved. Default 0.
    current_amount: Option<Amount>,
    /// YYYY-MM-DD.
    target_date: Option<Day>,
    /// Default personal.
    context: Option<Context>,
}

impl Action for CreateFinancialGoal {
    const ONLY_ADDS: bool = true;
    const ABOUT: About = About {
        name: "create_financial_goal",
        description: "Creates a savings goal. Only when the person asks for one.",
        effect: Effect::Books,
        app_only: false,
        result: GOAL,
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let mut write = begin_write!(server, self);
        let terms = GoalTerms {
            context: self.context.unwrap_or_default(),
            name: self.name.0,
            target: self.target_amount.0,
            saved: self.current_amount.map(|amount| amount.0).unwrap_or_default(),
            target_date: self.target_date.map(|day| day.0),
        };
        let (id, step) = write.books.draft().new_goal(terms);
        write.take(step).await?;
        let result = to_json(&write.books.goal(&id).await?, write.books.profile.currency);
        write.finish(result).await
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct UpdateFinancialGoal {
    request_id: RequestId,
    goal_id: Name,
    /// The revision that list_goals gave.
    expected_revision: u32,
    name: Option<Name>,
    target_amount: Option<Amount>,
    current_amount: Option<Amount>,
    /// YYYY-MM-DD.
    target_date: Option<Day>,
}

impl Action for UpdateFinancialGoal {
    const ABOUT: About = About {
        name: "update_financial_goal",
        description: "Changes a goal's name, target, amount saved or date. Only when the person asks.",
        effect: Effect::Books,
        app_only: false,
        result: GOAL,
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let mut write = begin_write!(server, self);
        let id = GoalId(self.goal_id.0);
        let edit = |before: GoalTerms| GoalTerms {
            context: before.context,
            name: self.name.map_or(before.name, |name| name.0),
            target: self.target_amount.map_or(before.target, |amount| amount.0),
            saved: self.current_amount.map_or(before.saved, |amount| amount.0),
            target_date: self.target_date.map(|day| day.0).or(before.target_date),
        };
        let step = write.books.draft().goal(&id, self.expected_revision.into(), edit).await?;
        write.take(step).await?;
        let result = to_json(&write.books.goal(&id).await?, write.books.profile.currency);
        write.finish(result).await
    }
}
