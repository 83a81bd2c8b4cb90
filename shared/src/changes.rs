//! Changes that tools make or propose, and the history of all that was done to the books.

use serde::{Deserialize, Serialize};

use crate::{
    Date,
    cards::CardType,
    cards::Rows,
    id_type, keyed_enum, labels,
    plan::{Layout, Plan, PlannedCard},
    text::Text,
};

id_type! {
    /// A single write, or a frozen preview of a larger one.
    ChangeId,
}

keyed_enum! {
    /// Who asked for a change.
    pub enum Actor {
        Person = "person",
        Agent = "agent",
        OutsideClient = "outside_client",
    }
}

labels!(pub Actor::label {
    Person: "Tú", "You";
    Agent: "El asistente", "The assistant";
    OutsideClient: "Un cliente externo", "An outside client";
});

keyed_enum! {
    /// Where a change stands.
    pub enum ChangeState {
        /// Only the person's confirmation applies it.
        Pending = "pending",
        Expired = "expired",
        /// A record has changed since the preview, so it can no longer be applied.
        Stale = "stale",
        Applied = "applied",
        Undone = "undone",
    }
}

labels!(pub ChangeState::label {
    Pending: "Por confirmar", "To be confirmed";
    Expired: "Caducó", "Expired";
    Stale: "Ya no aplica", "Out of date";
    Applied: "Aplicado", "Applied";
    Undone: "Deshecho", "Undone";
});

/// The props of `change_preview`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChangeView {
    pub id: ChangeId,
    pub state: ChangeState,
    pub asked_by: Actor,
    /// It takes back an earlier change.
    pub is_undo: bool,
    /// What it does, a sentence for each thing.
    pub effects: Vec<Text>,
    /// The transactions that it touches, as they are now.
    pub rows: Option<Box<Rows>>,
}

/// What the person does about a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Decision {
    /// Puts it on the canvas.
    Review,
    Confirm,
    /// Asks for a preview of taking it back.
    PreviewUndo,
    /// Confirms such a preview.
    ConfirmUndo,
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

/// A page of the audit, newest first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct History {
    /// Previews that wait for the person.
    pub pending: Vec<Waiting>,
    pub changes: Vec<HistoryEntry>,
    /// What to ask for next, to go further back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_before: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Waiting {
    pub change_id: ChangeId,
    pub asked_by: Actor,
    pub summary: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HistoryEntry {
    pub number: i64,
    pub date: Date,
    pub asked_by: Actor,
    /// The user who made it, or whose assistant did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    /// "Meta editada".
    pub action: String,
    /// "Comprar un auto".
    pub subject: Option<String>,
    /// What it altered: "Ahorrado: 55800.00 → 60000.00".
    pub details: Vec<String>,
    /// Where a tool made it, and it can still be undone.
    pub change_id: Option<ChangeId>,
}
