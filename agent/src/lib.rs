//! One turn of a conversation: Claude, or the offline planner.
//!
//! A question, the history and MCP connections go in; an answer and the new history come out. The crate
//! reaches the books only through those connections, and stores nothing.

mod book_names;
mod history;
mod live;
mod offline;
mod tools;

use futures::future::BoxFuture;
pub use history::History;
use lienzo_shared::{
    Date, Lang,
    api::{
        conversation::{AccessLevel, Answer, Mode, Progress},
        disclosure::Disclosure,
    },
    screen::dashboard::Dashboard,
    text::Text,
};
use live::{Claude, Ending};
pub use live::{LiveSettings, SettingsError};
use offline::Question;
use rmcp::{Peer, RoleClient};
pub use tokio_util::sync::CancellationToken as StopSignal;
use tools::Tools;

use crate::book_names::BookNames;

/// Who answers questions. One serves every conversation.
#[derive(Clone)]
pub struct Agent {
    claude: Option<Claude>,
}

/// All that a turn needs.
pub struct Request<'a> {
    pub question: &'a str,
    pub today: Date,
    /// The page's language, for a question that could be in either.
    pub lang: Lang,
    pub history: History,
    /// A connection opened as the offline planner.
    pub planner: &'a Peer<RoleClient>,
    /// Without one, the offline planner answers.
    pub model: Option<ModelConnection<'a>>,
    pub progress: &'a (dyn Fn(Progress) + Send + Sync),
    /// Ends the turn early. It still gives an outcome, which must be stored like any other.
    pub stop: StopSignal,
}

/// A connection opened as a model. The MCP server enforces its access level; the agent only keeps a history
/// made at one level from being sent at another.
#[derive(Clone, Copy)]
pub struct ModelConnection<'a> {
    pub peer: &'a Peer<RoleClient>,
    pub access: AccessLevel,
}

/// What a turn leaves for the server to store.
#[derive(Debug)]
pub struct Outcome {
    /// Where it composed a screen and `reply` is empty, the reply is the screen's narrative.
    pub answer: Answer,
    /// The screen that the offline planner composed. A model is shown no figures, so it leaves none.
    pub screen: Option<Dashboard>,
    pub history: History,
    /// What was sent to the model, if it was asked.
    pub sent: Option<Disclosure>,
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
        Self { claude: None }
    }

    /// Claude, with the offline planner to answer whenever it fails.
    pub fn live(settings: LiveSettings) -> Result<Self, SettingsError> {
        Ok(Self { claude: Some(Claude::new(settings)?) })
    }

    pub fn mode(&self) -> Mode {
        if self.claude.is_some() { Mode::Live } else { Mode::Offline }
    }

    /// Answers one question.
    pub fn answer<'a>(&'a self, mut request: Request<'a>) -> BoxFuture<'a, Result<Outcome, Error>> {
        Box::pin(async move {
            let mut history = std::mem::take(&mut request.history);
            let books = BookNames::read(Tools(request.planner)).await?;
            let question = Question::read(
                request.question,
                &books,
                history.subject.as_ref(),
                request.today,
                request.lang,
            );
            let (mut ending, mut sent) = (None, None);
            if let Some((claude, connection)) = self.claude.as_ref().zip(request.model) {
                let turn = live::take_turn(
                    claude,
                    &request,
                    connection,
                    &books,
                    question.lang,
                    &mut history.transcript,
                );
                (ending, sent) = Some(turn.await?).unzip();
            }
            let (answer, screen) = match ending {
                Some(Ending::Answered(answer) | Ending::Stopped(answer)) => {
                    (Answer { suggestions: question.next_questions(&books), ..answer }, None)
                }
                Some(Ending::Failed(failure)) => {
                    tracing::warn!(?failure, "the offline planner is answering in the model's place");
                    let (answer, screen) = question.answer(&request, &books).await?;
                    let notices: Vec<_> =
                        [failure.notice(answer.lang)].into_iter().chain(answer.notice).collect();
                    (Answer { notice: Some(notices.join(" ")), ..answer }, screen)
                }
                None => question.answer(&request, &books).await?,
            };
            if answer.composed && !question.is_edit() {
                history.subject = question.into_reading();
            }
            Ok(Outcome { answer, screen, history, sent })
        })
    }
}

/// Questions that suit these books, to start a conversation with.
pub async fn starter_questions(planner: &Peer<RoleClient>, lang: Lang) -> Result<Vec<String>, Error> {
    Ok(offline::starters(&BookNames::read(Tools(planner)).await?, lang))
}

/// Words alone: the screen stays as it was.
fn plain_answer(mode: Mode, lang: Lang, reply: impl Into<Text>) -> Answer {
    Answer {
        mode,
        lang,
        understood: false,
        composed: false,
        reply: reply.into(),
        notice: None,
        reading: Vec::new(),
        suggestions: Vec::new(),
    }
}
