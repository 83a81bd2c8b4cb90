//! What the page and the server say to each other about the canvas.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    conversation::{Mode, Progress, Turn},
    history::Decision,
};
use crate::{
    Date, Lang,
    domain::{
        books::{ContextView, ProfileId},
        changes::ChangeId,
    },
    finance::loan_application::Move,
    screen::{
        cards::Size,
        dashboard::Dashboard,
        plan::{Args, Plan},
    },
};

/// All that the canvas shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Canvas {
    pub today: Date,
    pub mode: Mode,
    pub profile: ProfileId,
    /// The name of the person whose books these are; may be empty.
    pub person: String,
    /// These books hold transactions.
    pub has_data: bool,
    /// `None` until the first answer.
    pub dashboard: Option<Dashboard>,
    /// Oldest first.
    pub turns: Vec<Turn>,
    pub saved_views: Vec<SavedView>,
    /// Questions that suit these books, for when the last turn suggests none.
    pub suggestions: Vec<String>,
}

/// A plan kept under a name, to run again on today's data.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedView {
    pub name: String,
}

/// What a report can be about in these books.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Names {
    pub has_business: bool,
    pub accounts: Vec<Named>,
    pub categories: Vec<Named>,
    /// The most frequent.
    pub merchants: Vec<Named>,
    pub tags: Vec<Named>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub id: Option<String>,
    pub name: String,
}

/// One line of the stream that answers a question. The last is `Answered` or `Failed`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TurnEvent {
    Progress(Progress),
    Answered { turn: Box<Turn>, dashboard: Option<Box<Dashboard>> },
    Failed(String),
}

/// Something that the person does to the screen, with no agent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ScreenEdit {
    Remove {
        card: String,
    },
    /// `priority` counts from 1.
    Move {
        card: String,
        priority: usize,
    },
    Configure {
        card: String,
        patch: CardPatch,
    },
    SwitchContext(ContextView),
    /// Shows the screen in another language. A plan's own wording cannot be translated, and stays.
    Translate(Lang),
    Undo,
    /// Goes back to the screen that answered this turn.
    Revisit {
        turn: i64,
    },
    OpenView {
        name: String,
    },
    /// The person's say on a change to the books.
    Decide {
        change: ChangeId,
        decision: Decision,
    },
    /// A step of a loan application, with its tool's arguments.
    Application(Move, Args),
}

impl ScreenEdit {
    /// The tool that makes this edit, and its arguments.
    pub fn tool_call(&self) -> (&'static str, Value) {
        match self {
            Self::Remove { card } => ("remove_component", json!({ "componentId": card })),
            Self::Move { card, priority } => {
                ("move_component", json!({ "componentId": card, "newPriority": priority }))
            }
            Self::Configure { card, patch } => (
                "configure_component",
                json!({ "componentId": card, "args": patch.args, "size": patch.size, "pinned": patch.pinned }),
            ),
            Self::SwitchContext(context) => ("switch_financial_context", json!({ "context": context })),
            Self::Translate(lang) => ("translate_dashboard", json!({ "lang": lang })),
            Self::Application(step, args) => (step.key(), args.clone().into()),
            Self::Undo => ("restore_dashboard", json!({})),
            Self::Revisit { turn } => ("restore_dashboard", json!({ "turn": turn })),
            Self::OpenView { name } => ("restore_dashboard", json!({ "view": name })),
            Self::Decide { change, decision } => {
                // A second click repeats the first request, and so gets the first result.
                let confirmation = json!({ "requestId": format!("confirm-{change}"), "changeId": change });
                match decision {
                    Decision::Review => ("compose_dashboard", json!(Plan::of_change(change))),
                    Decision::PreviewUndo => ("preview_undo", json!({ "changeId": change })),
                    Decision::Confirm => ("confirm_change", confirmation),
                    Decision::ConfirmUndo => ("undo_change", confirmation),
                }
            }
        }
    }
}

/// What `configure_component` changes. What is left out stays.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CardPatch {
    /// Merged into the arguments of the card's source; `null` removes one. A new `period` replaces
    /// `months`, `from` and `to`.
    #[serde(skip_serializing_if = "Args::is_empty")]
    pub args: Args,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pinned: Option<bool>,
}

/// Why something that the person asked for was not done.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);
