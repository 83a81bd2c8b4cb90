//! One turn of a conversation: Claude, or the offline planner.
//!
//! A question, the history and MCP connections go in; an answer and the new history come out. The crate
//! reaches the books only through those connections, and stores nothing.

mod history;
mod offline;
mod tools;

pub use history::History;
use lienzo_shared::{
    Date, Lang,
    conversation::{Answer, Mode, Progress},
};
pub use offline::starter_questions;
use rmcp::{Peer, RoleClient};
pub use tokio_util::sync::CancellationToken as StopSignal;

/// Who answers questions. One serves every conversation.
#[derive(Clone)]
pub struct Agent {}

/// All that a turn needs.
pub struct Request<'a> {
    pub question: &'a str,
    pub today: Date,
    /// The page's language, for a question that could be in either.
    pub lang: Lang,
    pub history: History,
    /// A connection opened as the offline planner.
    pub planner: &'a Peer<RoleClient>,
    /// A connection opened as a model. Without one, the offline planner answers.
    pub model: Option<&'a Peer<RoleClient>>,
    pub progress: &'a (dyn Fn(Progress) + Send + Sync),
    /// Ends the turn early. It still gives an outcome, which must be stored like any other.
    pub stop: StopSignal,
}

/// What a turn leaves for the server to store.
#[derive(Debug)]
pub struct Outcome {
    /// Where it composed a screen and `reply` is empty, the reply is the screen's narrative.
    pub answer: Answer,
    pub history: History,
}

/// The MCP server could not be used. A question that is not understood is an answer, not an error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the MCP connection failed: {0}")]
    Connection(#[from] rmcp::ServiceError),
    #[error("{tool} refused the call: {reason}")]
    Refused { tool: String, reason: String },
    #[error("{tool} gave a result that cannot be read: {cause}")]
    Unreadable { tool: String, cause: serde_json::Error },
}

impl Agent {
    /// The offline planner alone.
    pub fn offline() -> Self {
        Self {}
    }

    pub fn mode(&self) -> Mode {
        Mode::Offline
    }

    /// Answers one question.
    pub async fn answer(&self, request: Request<'_>) -> Result<Outcome, Error> {
        let answer = offline::answer(&request).await?;
        Ok(Outcome { answer, history: request.history })
    }
}
