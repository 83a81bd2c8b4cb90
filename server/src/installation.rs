//! One running Lienzo: its settings, its data, its MCP service and its agent.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use lienzo_agent::Agent;
use lienzo_ledger::{
    Ledger,
    conversations::ConversationId,
    economy::{Banxico, Economy, Simulated},
    products::Products,
    users::User,
};
use lienzo_mcp::Service;
use lienzo_shared::{Lang, books::ProfileId};

use crate::{
    Settings, Visit, metrics::Metrics, quotas::RequestRate, settings::secret, tasks::Tasks, turn::Turns,
};

/// A health check must answer sooner than whoever asks gives up.
const PING_PATIENCE: Duration = Duration::from_secs(3);

/// Cheap to clone.
#[derive(Clone)]
pub struct Lienzo {
    pub(crate) settings: Arc<Settings>,
    pub(crate) ledger: Ledger,
    pub(crate) mcp: Service,
    pub(crate) agent: Agent,
    pub(crate) turns: Arc<Turns>,
    pub(crate) rate: Arc<RequestRate>,
    pub(crate) tasks: Tasks,
    pub(crate) metrics: Arc<Metrics>,
}

impl Lienzo {
    pub async fn open(settings: Settings) -> Result<Self> {
        let agent = settings.agent.agent()?;
        let products = Products::load(&settings.folder()?.join("products.json"))?;
        let economy = match secret("BANXICO_TOKEN") {
            Some(token) => {
                Economy::new(Banxico::new(settings.banxico_url.as_deref().unwrap_or(Banxico::URL), &token))
            }
            None => Economy::new(Simulated),
        };
        let ledger = Ledger::open_in(&settings.folder()?, &settings.location()?, settings.clock()).await?;
        let metrics = Arc::<Metrics>::default();
        let timings = metrics.clone();
        Ok(Self {
            mcp: Service::new(ledger.clone(), economy, products)
                .with_web_url(settings.public_url.as_deref())
                .with_model_access(settings.model_access)
                .with_hosting(crate::widgets::hosting(&settings)?)
                .with_observer(move |tool, outcome, took| timings.tool_call(tool, outcome, took)),
            agent,
            turns: Arc::default(),
            rate: Arc::new(RequestRate::per_minute(settings.requests_per_minute)),
            tasks: Tasks::default(),
            metrics,
            settings: Arc::new(settings),
            ledger,
        })
    }

    fn acting_for(&self, user: &User) -> Self {
        Self { ledger: self.ledger.acting_for(user), mcp: self.mcp.acting_for(user), ..self.clone() }
    }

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

    pub(crate) async fn database_answers(&self) -> bool {
        matches!(tokio::time::timeout(PING_PATIENCE, self.ledger.ping()).await, Ok(Ok(())))
    }

    /// A visit from the command line, in the conversation of the settings or else the command's own.
    pub(crate) async fn visit_as(&self, command: &str) -> Result<Visit> {
        self.visit_to(None, command).await
    }

    /// The same, to these books.
    pub(crate) async fn visit_to(&self, profile: Option<ProfileId>, command: &str) -> Result<Visit> {
        let user = match &self.settings.user {
            Some(name) => Some(self.ledger.user_named(name, self.settings.lang.unwrap_or_default()).await?),
            None => None,
        };
        Ok(self
            .visit(user, self.settings.conversation.as_deref().unwrap_or(command), profile, None, None)
            .await?)
    }
}
