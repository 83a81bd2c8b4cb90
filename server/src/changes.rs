//! The person's decisions about changes. These are the only callers of the tools that apply a preview.

use lienzo_shared::{
    canvas::Refusal,
    cards::CardType,
    changes::{ChangeId, Decision},
    dashboard::Dashboard,
    plan::{Layout, Plan, PlannedCard},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Visit;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Previewed {
    change_id: ChangeId,
}

/// A screen of one change alone.
pub(crate) fn plan_for(change: &ChangeId) -> Plan {
    let card =
        PlannedCard::new("change", CardType::ChangePreview).tool("get_change", json!({ "changeId": change }));
    Plan {
        layout: Layout::Focus,
        narrative: "{change.summary}".into(),
        components: vec![card],
        ..Plan::default()
    }
}

impl Visit {
    /// Gives the screen as it stands afterwards.
    pub(crate) async fn decide(&self, change: ChangeId, decision: Decision) -> Result<Dashboard, Refusal> {
        let shown = match decision {
            Decision::Review => change,
            Decision::PreviewUndo => {
                self.call::<Previewed>("preview_undo", json!({ "changeId": change })).await?.change_id
            }
            Decision::Confirm | Decision::ConfirmUndo => {
                self.confirm(&change, decision == Decision::ConfirmUndo).await?;
                return self.call("get_dashboard_view", json!({})).await;
            }
        };
        self.call("compose_dashboard", json!(plan_for(&shown))).await
    }

    pub(crate) async fn confirm(&self, change: &ChangeId, is_undo: bool) -> Result<(), Refusal> {
        // A second click repeats the first request, and so gets the first result.
        let args = json!({ "requestId": format!("confirm-{change}"), "changeId": change });
        self.call::<Value>(if is_undo { "undo_change" } else { "confirm_change" }, args).await.map(drop)
    }
}
