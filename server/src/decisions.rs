//! The person's decisions about changes, in our own page and command line.

use lienzo_shared::{
    api::{
        canvas::{Refusal, ScreenEdit},
        history::Decision,
    },
    domain::changes::ChangeId,
    screen::dashboard::Dashboard,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::Visit;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Previewed {
    change_id: ChangeId,
}

impl Visit {
    /// Gives the screen as it stands afterwards.
    pub(crate) async fn decide(&self, change: ChangeId, decision: Decision) -> Result<Dashboard, Refusal> {
        let shown = match decision {
            Decision::Review => change,
            Decision::PreviewUndo => self.send::<Previewed>(change, decision).await?.change_id,
            Decision::Confirm | Decision::ConfirmUndo => {
                self.send::<Value>(change, decision).await?;
                return self.call("get_dashboard_view", json!({})).await;
            }
        };
        self.send(shown, Decision::Review).await
    }

    pub(crate) async fn confirm(&self, change: &ChangeId, is_undo: bool) -> Result<(), Refusal> {
        let decision = if is_undo { Decision::ConfirmUndo } else { Decision::Confirm };
        self.send::<Value>(change.clone(), decision).await.map(drop)
    }

    async fn send<T: DeserializeOwned>(&self, change: ChangeId, decision: Decision) -> Result<T, Refusal> {
        let (tool, args) = ScreenEdit::Decide { change, decision }.tool_call();
        self.call(tool, args).await
    }
}
