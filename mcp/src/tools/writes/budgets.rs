//! Setting a budget.

use lienzo_shared::domain::books::Context;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::write::begin_write;
use crate::{
    Server,
    access::Output,
    arguments::{Amount, Name, RequestId},
    catalog::{About, Action, Effect},
    failure::Result,
    filter::category_named,
};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SetBudget {
    request_id: RequestId,
    /// An id or a name.
    category: Name,
    /// For each month. Zero lifts the budget.
    amount: Amount,
    /// The revision that get_budgets gave, where the category has a budget already.
    expected_revision: Option<u32>,
    /// Default personal.
    context: Option<Context>,
    /// Carry what is left, or overspent, into the next month.
    #[serde(skip_serializing_if = "Option::is_none")]
    rollover: Option<bool>,
}

impl Action for SetBudget {
    const ABOUT: About = About {
        name: "set_budget",
        description: "Sets one spending category's monthly budget. Only when the person asks.",
        effect: Effect::Books,
        app_only: false,
        result: &[
            ("category", "string"),
            ("context", "string"),
            ("amount", "string"),
            ("currency", "string"),
            ("revision", "integer"),
            ("changeId", "string"),
        ],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let mut write = begin_write!(server, self);
        let (categories, context) = (write.books.categories().await?, self.context.unwrap_or_default());
        let category = category_named(&categories, "category", &self.category.0)?;
        let before = i64::from(self.expected_revision.unwrap_or(0));
        let step = write.books.draft().budget(context, category, before, self.amount.0).await?;
        // Rolling over is no step, so where nothing else changes there is none to show or undo.
        let asked = (context, category, before, self.amount.0);
        let only_rolls = self.rollover.is_some()
            && write
                .books
                .budgets()
                .await?
                .iter()
                .any(|it| (it.context, &it.category, it.revision, it.monthly) == asked);
        if !only_rolls {
            write.take(step).await?;
        }
        if let Some(rollover) = self.rollover {
            write.books.set_rollover(context, category, rollover).await?;
        }
        let revision = if self.amount.0.is_positive() { before + i64::from(!only_rolls) } else { 0 };
        let result = json!({ "category": category, "context": context, "amount": self.amount, "currency": write.books.profile.currency, "revision": revision });
        write.finish(result).await
    }
}
