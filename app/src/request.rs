//! What a card can ask for beyond an [`Action`](crate::action::Action), which is released and cannot grow.

use leptos::prelude::*;
use lienzo_shared::api::{alerts::WatchId, writes::Write};
use serde::{Deserialize, Serialize};

/// It is declared as an action is, in a `data-action` attribute.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    Ask(String),
    /// The briefing's item with this id.
    Dismiss(String),
    PauseWatch(String, bool),
    DeleteWatch(String),
}

/// In context where requests are carried out.
#[derive(Clone, Copy)]
pub(crate) struct OnRequest(pub Callback<Request>);

impl Request {
    /// `None` in a widget, where there is nobody to ask a question of.
    pub fn declare(&self) -> Option<String> {
        #[cfg(feature = "ssr")]
        if crate::action::is_for_widget() {
            return self.tool_call().map(|call| call.to_string());
        }
        serde_json::to_string(self).ok()
    }

    /// The write that carries it out, or else its question.
    pub fn into_write(self) -> Result<Write, String> {
        match self {
            Self::Ask(question) => Err(question),
            Self::Dismiss(item) => Ok(Write::Dismiss { item, dismissed: true }),
            Self::PauseWatch(id, paused) => Ok(Write::PauseWatch { id: WatchId(id), paused }),
            Self::DeleteWatch(id) => Ok(Write::DeleteWatch(WatchId(id))),
        }
    }

    #[cfg(feature = "ssr")]
    fn tool_call(&self) -> Option<serde_json::Value> {
        use std::hash::{BuildHasher, RandomState};

        use serde_json::json;
        let (tool, mut args) = match self {
            Self::Ask(_) => return None,
            Self::Dismiss(item) => ("dismiss_briefing_item", json!({ "itemId": item })),
            Self::PauseWatch(id, paused) => {
                ("update_watch", json!({ "watchId": id, "state": if *paused { "paused" } else { "active" } }))
            }
            Self::DeleteWatch(id) => ("update_watch", json!({ "watchId": id, "state": "removed" })),
        };
        // One for each drawing of the button, so that a second click on it is a repeat.
        args["requestId"] = format!("widget-{:x}", RandomState::new().hash_one(tool)).into();
        Some(json!({ "tool": tool, "args": args }))
    }
}
