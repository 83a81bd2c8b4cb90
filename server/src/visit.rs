//! A person in one conversation, whether in a browser or at the command line.

use lienzo_ledger::{Actor, Books, Change, conversations::ConversationId, users::User};
use lienzo_mcp::{Caller, Connection, ConnectionError, Role};
use lienzo_shared::{
    Lang,
    books::{ProfileId, read_only},
    canvas::Refusal,
    dashboard::Dashboard,
    messages,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::Lienzo;

messages! {
    unexpected: "Algo falló dentro de Lienzo. Inténtalo de nuevo.", "Something failed inside Lienzo. Try again.";
}

#[derive(Clone)]
pub struct Visit {
    pub(crate) lienzo: Lienzo,
    /// `None` for whoever has this machine: at the command line, or while there are no users.
    pub(crate) user: Option<User>,
    /// Their household's books, and their copy of the demo. The conversation is in one of the two.
    pub(crate) own_books: ProfileId,
    pub(crate) demo: ProfileId,
    pub(crate) conversation: ConversationId,
    pub(crate) lang: Lang,
}

impl Visit {
    pub(crate) fn caller(&self, role: Role) -> Caller {
        Caller { conversation: self.conversation.clone(), role, may_write: self.may_write(), lang: self.lang }
    }

    /// Whether they may change the books on screen.
    pub(crate) fn may_write(&self) -> bool {
        self.writable(&self.conversation.profile).is_ok()
    }

    /// The same books, unless the person may only read them.
    pub(crate) fn writable<'a>(&self, books: &'a ProfileId) -> lienzo_ledger::Result<&'a ProfileId> {
        let may_write = self.user.as_ref().is_none_or(|user| user.may_write(books));
        may_write.then_some(books).ok_or_else(|| lienzo_ledger::Error::Refused(read_only(self.lang).into()))
    }

    /// An MCP connection into this conversation.
    pub async fn connect(&self, role: Role) -> Result<Connection, Refusal> {
        self.lienzo.mcp.connect(self.caller(role)).await.map_err(|error| self.failed(&error))
    }

    /// Calls one tool on the person's own connection.
    pub async fn call<T: DeserializeOwned>(&self, tool: &str, args: Value) -> Result<T, Refusal> {
        match self.connect(Role::Person).await?.call(tool, args).await {
            Ok(result) => serde_json::from_value(result).map_err(|error| self.failed(&error)),
            Err(ConnectionError::Refused(reason)) => Err(Refusal(reason)),
            Err(error) => Err(self.failed(&error)),
        }
    }

    /// The screen on today's data; `None` before the first answer.
    pub async fn dashboard(&self) -> Result<Option<Dashboard>, Refusal> {
        let dashboard: Dashboard = self.call("get_dashboard_view", json!({})).await?;
        Ok((!dashboard.components.is_empty() || !dashboard.narrative.is_empty() || dashboard.can_undo)
            .then_some(dashboard))
    }

    pub(crate) async fn books(&self) -> lienzo_ledger::Result<Books> {
        self.lienzo.ledger.read(&self.conversation.profile).await
    }

    /// Locks the books for something that the person does by hand.
    pub(crate) async fn change(&self) -> lienzo_ledger::Result<Change> {
        self.lienzo.ledger.write(self.writable(&self.conversation.profile)?, Actor::Person, self.lang).await
    }

    /// Does some work on the ledger, and puts any failure into the person's words.
    pub(crate) async fn stored<T>(
        &self,
        work: impl Future<Output = lienzo_ledger::Result<T>>,
    ) -> Result<T, Refusal> {
        work.await.map_err(|error| Refusal(error.for_person(self.lang)))
    }

    /// The unexpected is logged, and answered plainly.
    pub(crate) fn failed(&self, error: &dyn std::error::Error) -> Refusal {
        tracing::error!(%error);
        Refusal(unexpected(self.lang).into())
    }
}
