//! What a conversation remembers between turns.

use serde::{Deserialize, Serialize};

use crate::{live::Transcript, offline::Memory};

const VERSION: u32 = 1;

/// The agent's memory of one conversation. The server stores it as text and never looks inside.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    version: u32,
    pub(crate) planner: Memory,
    pub(crate) transcript: Transcript,
}

impl History {
    /// Reads what [`History::into_stored`] wrote. Anything else, the empty text included, starts afresh:
    /// losing the thread of a conversation is better than never answering in it again.
    pub fn from_stored(stored: &str) -> Self {
        serde_json::from_str(stored)
            .ok()
            .filter(|history: &Self| history.version == VERSION)
            .unwrap_or_default()
    }

    pub fn into_stored(mut self) -> String {
        self.version = VERSION;
        serde_json::to_string(&self).unwrap_or_default()
    }
}
