//! The agent, over real MCP and a real database.

mod debts;
mod evaluation;
mod live;
mod offline;
pub mod stand_in;

use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering},
};

use lienzo_agent::{Agent, History, ModelConnection, Request, StopSignal};
use lienzo_ledger::{
    Clock, Ledger, Location,
    conversations::ConversationId,
    economy::{Economy, Simulated},
    ingest::{Feed, Source},
    records::products::Products,
};
use lienzo_mcp::{Caller, Connection, Role, Service};
use lienzo_shared::{
    Date, Lang,
    api::{
        conversation::{AccessLevel, Answer, Progress},
        disclosure::Disclosure,
    },
    domain::books::ProfileId,
    screen::dashboard::Dashboard,
};
use serde_json::json;

const TODAY: Date = Date::constant(2026, 12, 15);

struct World {
    ledger: Ledger,
    service: Service,
    conversations: AtomicUsize,
    _folder: tempfile::TempDir,
}

/// One conversation, with its history passed through text between turns, as the server does.
struct Chat {
    agent: Agent,
    person: Connection,
    planner: Connection,
    model: Connection,
    access: AccessLevel,
    history: String,
    /// Of the page.
    lang: Lang,
    /// Of the last turn.
    progress: Vec<Progress>,
    sent: Option<Disclosure>,
}

struct Feeds(Vec<Feed>);

impl Source for Feeds {
    fn feeds(self) -> Vec<Feed> {
        self.0
    }
}

impl World {
    async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let ledger = Ledger::open(&Location::Folder(folder.path().into()), Clock::on(TODAY)).await.unwrap();
        let products = Products::load(&folder.path().join("products.json")).unwrap();
        let service = Service::new(ledger.clone(), Economy::new(Simulated), products);
        Self { ledger, service, conversations: AtomicUsize::new(0), _folder: folder }
    }

    async fn chat(&self, profile: &ProfileId, agent: Agent, access: AccessLevel) -> Chat {
        let name = self.conversations.fetch_add(1, Ordering::Relaxed).to_string();
        let conversation = ConversationId { profile: profile.clone(), name };
        let connect = async |role| {
            self.service
                .connect(Caller { conversation: conversation.clone(), role, may_write: true, lang: Lang::Es })
                .await
                .unwrap()
        };
        Chat {
            agent,
            person: connect(Role::Person).await,
            planner: connect(Role::Planner).await,
            model: connect(Role::Model(access)).await,
            access,
            history: String::new(),
            lang: Lang::Es,
            progress: Vec::new(),
            sent: None,
        }
    }
}

impl Chat {
    async fn ask(&mut self, question: &str) -> Answer {
        self.ask_until(question, |_| false).await
    }

    /// Presses Stop at the first progress that `stops` picks.
    async fn ask_until(&mut self, question: &str, stops: impl Fn(&Progress) -> bool + Send + Sync) -> Answer {
        let (heard, stop) = (Mutex::new(Vec::new()), StopSignal::new());
        let progress = |progress| {
            if stops(&progress) {
                stop.cancel();
            }
            heard.lock().unwrap().push(progress);
        };
        let request = Request {
            question,
            today: TODAY,
            lang: self.lang,
            history: History::from_stored(&self.history),
            planner: self.planner.peer(),
            model: Some(ModelConnection { peer: self.model.peer(), access: self.access }),
            progress: &progress,
            stop: stop.clone(),
        };
        let outcome = self.agent.answer(request).await.unwrap();
        (self.history, self.sent) = (outcome.history.into_stored(), outcome.sent);
        self.progress = heard.into_inner().unwrap();
        outcome.answer
    }

    /// As the person sees it.
    async fn screen(&self) -> Dashboard {
        serde_json::from_value(self.person.call("get_current_dashboard", json!({})).await.unwrap()).unwrap()
    }
}
