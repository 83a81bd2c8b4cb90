//! The history of all that was done to the books, and what the person decides about a change.

use serde::{Deserialize, Serialize};

use crate::{
    Date,
    domain::changes::{Actor, ChangeId},
};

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
