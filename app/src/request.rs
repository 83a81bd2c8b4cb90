//! What a card can ask for beyond an [`Action`](crate::action::Action), which is released and cannot grow.

use leptos::prelude::*;
use lienzo_shared::{
    api::{alerts::WatchId, amendments::Amendment, writes::Write},
    domain::changes::ChangeId,
};
use serde::{Deserialize, Serialize};

use crate::shown_books::use_books;

/// It is declared as an action is, in a `data-action` attribute.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    Ask(String),
    /// The briefing's item with this id.
    Dismiss(String),
    PauseWatch(String, bool),
    DeleteWatch(String),
    Decline(ChangeId),
}

/// How the page carries out a [`Request`].
pub(crate) enum Means {
    Question(String),
    Write(Box<Write>),
    Amendment(Amendment),
}

/// In context where requests are carried out.
#[derive(Clone, Copy)]
pub(crate) struct OnRequest(pub Callback<Request>);

impl Request {
    /// `None` for a question in a widget, where there is nobody to ask, and for a change by a viewer.
    pub fn declare(&self) -> Option<String> {
        #[cfg(feature = "ssr")]
        if crate::action::is_for_widget() {
            return self.tool_call().map(|call| call.to_string());
        }
        serde_json::to_string(self)
            .ok()
            .filter(|_| matches!(self, Self::Ask(_)) || !use_books().is_read_only())
    }

    pub fn means(self) -> Means {
        match self {
            Self::Ask(question) => Means::Question(question),
            Self::Dismiss(item) => Means::Write(Box::new(Write::Dismiss { item, dismissed: true })),
            Self::PauseWatch(id, paused) => {
                Means::Write(Box::new(Write::PauseWatch { id: WatchId(id), paused }))
            }
            Self::DeleteWatch(id) => Means::Write(Box::new(Write::DeleteWatch(WatchId(id)))),
            Self::Decline(id) => Means::Amendment(Amendment::DeclineChange(id)),
        }
    }

    #[cfg(feature = "ssr")]
    fn tool_call(&self) -> Option<serde_json::Value> {
        use std::hash::{BuildHasher, RandomState};

        use serde_json::json;
        let (tool, mut args) = match self {
            Self::Ask(_) => return None,
            Self::Decline(id) => {
                return Some(json!({ "tool": "decline_change", "args": { "changeId": id } }));
            }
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
