//! What arrives by itself: bank connections and the inbox folder.

use serde::{Deserialize, Serialize};

use crate::Date;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Feeds {
    pub connections: Vec<BankConnection>,
    /// The files of the inbox folder that wait for the person.
    pub waiting: Vec<WaitingFile>,
    pub has_inbox: bool,
    pub may_connect: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BankConnection {
    pub id: String,
    pub host: String,
    pub fetched_on: Option<Date>,
    /// What went wrong in the last fetch, or was left out of it.
    pub notices: Vec<String>,
    pub accounts: Vec<BankAccount>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BankAccount {
    pub remote_id: String,
    /// As the bank calls it, and as the books do.
    pub name: String,
    pub account: String,
    pub turns_balance: bool,
    pub is_paused: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WaitingFile {
    pub name: String,
    pub digest: String,
    pub reason: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FeedAction {
    Connect {
        token: String,
    },
    Fetch(String),
    Disconnect(String),
    SetAccount {
        remote_id: String,
        turns_balance: bool,
        is_paused: bool,
    },
    /// By its digest. The file stays in the folder.
    DismissFile(String),
}

/// It may hold a setup token, which must not reach a log.
impl std::fmt::Debug for FeedAction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("FeedAction")
    }
}
