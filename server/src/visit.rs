//! A person in one conversation, whether in a browser or at the command line.

use lienzo_ledger::{Actor, Books, BooksWriter, conversations::ConversationId, identity::User};
use lienzo_mcp::{Caller, Connection, ConnectionError, Role};
use lienzo_shared::{
    Lang, api::canvas::Refusal, domain::books::ProfileId, messages, screen::dashboard::Dashboard,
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
        may_write.then_some(books).ok_or(lienzo_ledger::Error::ReadOnly)
    }

    /// An MCP connection into this conversation.
    pub async fn connect(&self, role: Role) -> Result<Connection, Refusal> {
        self.lienzo.mcp.connect(self.caller(role)).await.map_err(|error| self.failed(&error))
    }

    pub(crate) async fn connect_without_text(&self, role: Role) -> Result<Connection, Refusal> {
        self.lienzo.mcp.connect_without_text(self.caller(role)).await.map_err(|error| self.failed(&error))
    }

    /// Calls one tool on the person's own connection.
    pub async fn call<T: DeserializeOwned>(&self, tool: &str, args: Value) -> Result<T, Refusal> {
        match self.connect_without_text(Role::Person).await?.call_for_person(tool, args).await {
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
    pub(crate) async fn writer(&self) -> lienzo_ledger::Result<BooksWriter> {
        self.lienzo.ledger.writer(self.writable(&self.conversation.profile)?, Actor::Person, self.lang).await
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

impl Lienzo {
    /// A user, or else whoever has this machine, in their conversation of this name. `profile` only picks
    /// between their demo and their own books. What they have not chosen comes from the settings, and then
    /// from the books; `browser_lang` is the last resort.
    pub async fn visit(
        &self,
        user: Option<User>,
        conversation: &str,
        profile: Option<ProfileId>,
        lang: Option<Lang>,
        browser_lang: Option<Lang>,
    ) -> lienzo_ledger::Result<Visit> {
        let name =
            user.as_ref().map_or_else(|| conversation.to_owned(), |user| user.conversation(conversation));
        let (own_books, demo) = match &user {
            Some(user) => (user.household.clone(), user.demo()),
            None => (self.settings.own_profile(), ProfileId::demo()),
        };
        let wants_demo = match profile.as_ref().or(self.settings.profile.as_ref()) {
            Some(chosen) => chosen.is_demo(),
            None => !self.ledger.is_in_use(&own_books).await?,
        };
        let profile = if wants_demo { demo.clone() } else { own_books.clone() };
        let stored_lang = self.ledger.read(&profile).await?.profile.lang;
        Ok(Visit {
            lienzo: user.as_ref().map_or_else(|| self.clone(), |user| self.acting_for(user)),
            user,
            own_books,
            demo,
            conversation: ConversationId { profile, name },
            lang: lang.or(self.settings.lang).or(stored_lang).or(browser_lang).unwrap_or_default(),
        })
    }

    /// A visit from the command line, in the conversation of the settings or else the command's own.
    pub(crate) async fn visit_as(&self, command: &str) -> anyhow::Result<Visit> {
        self.visit_to(None, command).await
    }

    /// The same, to these books.
    pub(crate) async fn visit_to(&self, profile: Option<ProfileId>, command: &str) -> anyhow::Result<Visit> {
        let user = match &self.settings.user {
            Some(name) => Some(self.ledger.find_user(name).await?),
            None => None,
        };
        Ok(self
            .visit(user, self.settings.conversation.as_deref().unwrap_or(command), profile, None, None)
            .await?)
    }

    fn acting_for(&self, user: &User) -> Self {
        Self { ledger: self.ledger.acting_for(user), mcp: self.mcp.acting_for(user), ..self.clone() }
    }
}
