//! What the person can do to the canvas beyond a [`ScreenEdit`](super::canvas::ScreenEdit), which is released and
//! cannot grow.

use serde::{Deserialize, Serialize};

use crate::domain::changes::ChangeId;

/// Sending one a second time changes nothing more.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Amendment {
    /// Starts a report, to be built up with its chips.
    NewReport,
    Briefing,
    /// Says no to a preview, which can then no longer be confirmed.
    DeclineChange(ChangeId),
    /// Brings back the cards that the answer left out because the person had removed them before.
    RestoreCards,
    /// Brings back the conversation from before the new one.
    RestoreConversation,
    /// Brings back the saved screen that the person last overwrote or deleted.
    RestoreView,
}

/// What the page cannot tell from the canvas itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CanvasNotes {
    /// The turn whose question the screen answers, however it has been edited since.
    pub turn: Option<i64>,
    pub can_restore_cards: bool,
    pub can_restore_conversation: bool,
}
