//! The record of what was sent to a model in one turn.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::conversation::AccessLevel;

/// Every request of a turn held `system`, `tools` and the first so many of `messages`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Disclosure {
    pub model: String,
    pub access: AccessLevel,
    pub system: String,
    pub tools: Vec<Value>,
    pub messages: Vec<Value>,
    /// How many of the messages come from earlier turns.
    pub earlier_messages: usize,
    pub requests: Vec<SentRequest>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentRequest {
    /// How many messages it held.
    pub messages: usize,
    /// As the API counted them; `None` if it never answered.
    pub tokens: Option<TokenCounts>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TokenCounts {
    /// Apart from what was written to the cache or read from it.
    pub input: u64,
    pub cache_written: u64,
    pub cache_read: u64,
    pub output: u64,
}
