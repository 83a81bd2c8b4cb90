//! One turn of a conversation: a language model, or the offline planner.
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
use live::{Ending, Model, Taken, assisting, composing};
pub use live::{LiveOptions, LiveSettings, SettingsError};
use offline::{Planned, Question};
use rmcp::{Peer, RoleClient};
pub use tokio_util::sync::CancellationToken as StopSignal;
use tools::Tools;

use crate::book_names::BookNames;

/// Who answers questions. One serves every conversation.
#[derive(Clone)]
pub struct Agent {
    model: Option<Model>,
    is_assisted: bool,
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
        Self { model: None, is_assisted: false }
    }

    /// A model, with the offline planner to answer whenever it fails.
    pub fn live(settings: LiveSettings) -> Result<Self, SettingsError> {
        Self::with_options(settings, LiveOptions::default())
    }

    pub fn with_options(settings: LiveSettings, options: LiveOptions) -> Result<Self, SettingsError> {
        Ok(Self { model: Some(Model::new(settings, options.auth_token)?), is_assisted: options.is_assisted })
    }

    /// Live wherever a model may be asked.
    pub fn mode(&self) -> Mode {
        if self.model.is_some() { Mode::Live } else { Mode::Offline }
    }

    /// Whether the model answers, or why not. `None` where there is no model.
    pub async fn try_model(&self, lang: Lang) -> Option<Result<(), String>> {
        let model = self.model.as_ref()?;
        Some(model.try_out().await.map_err(|failure| failure.cause(model.known_name().as_deref(), lang)))
    }

    /// The model gets only what the planner does not understand.
    pub fn is_assisted(&self) -> bool {
        self.is_assisted
    }

    /// Answers one question.
    pub fn answer<'a>(&'a self, mut request: Request<'a>) -> BoxFuture<'a, Result<Outcome, Error>> {
        Box::pin(async move {
            let mut history = std::mem::take(&mut request.history);
            let books = BookNames::read(Tools(request.planner)).await?;
            let question =
                Question::read(request.question, &books, &history.planner, request.today, request.lang);
            let (mut planned, mut taken) = (None, None);
            match self.model.as_ref().zip(request.model) {
                Some(model) if self.is_assisted => {
                    if planned.insert(question.answer(&request, &books).await?).is_unsure {
                        taken = Some(
                            assisting::take_turn(model, &request, question.lang, question.shown_query())
                                .await?,
                        );
                    }
                }
                Some(model) => {
                    let transcript = &mut history.transcript;
                    taken =
                        Some(composing::take_turn(model, &request, &books, question.lang, transcript).await?);
                }
                None => {}
            }
            let (ending, sent) = taken.map(|Taken { ending, model, sent }| ((ending, model), sent)).unzip();
            let notice = match ending {
                Some((Ending::Answered(answer) | Ending::Stopped(answer), _)) => {
                    let answer = Answer { suggestions: question.next_questions(&books), ..answer };
                    return Ok(Outcome { answer, screen: None, history, sent });
                }
                Some((Ending::Failed(failure), model)) => {
                    tracing::warn!(?failure, "the offline planner is answering in the model's place");
                    Some(failure.notice(model.as_deref(), question.lang))
                }
                Some((Ending::Declined, _)) | None => None,
            };
            let Planned { mut answer, screen, .. } = match planned {
                Some(planned) => planned,
                None => question.answer(&request, &books).await?,
            };
            answer.notice =
                notice.into_iter().chain(answer.notice).reduce(|first, more| format!("{first} {more}"));
            let (screen, memory) = screen.unzip();
            history.planner = memory.unwrap_or(history.planner);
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
