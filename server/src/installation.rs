//! One running Lienzo: its settings, its data, its MCP service and its agent.

use std::sync::Arc;

use anyhow::Result;
use lienzo_agent::Agent;
use lienzo_ledger::{
    Ledger,
    conversations::ConversationId,
    economy::{Banxico, Economy, Simulated},
    products::Products,
};
use lienzo_mcp::Service;
use lienzo_shared::{Lang, books::ProfileId};

use crate::{Settings, Visit, settings::secret, turn::Turns};

/// Cheap to clone.
#[derive(Clone)]
pub struct Lienzo {
    pub(crate) settings: Arc<Settings>,
    pub(crate) ledger: Ledger,
    pub(crate) mcp: Service,
    pub(crate) agent: Agent,
    pub(crate) turns: Arc<Turns>,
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
        Ok(Self {
            mcp: Service::new(ledger.clone(), economy, products)
                .with_web_url(settings.public_url.as_deref())
                .with_hosting(crate::widgets::hosting(&settings)?),
            agent,
            turns: Arc::default(),
            settings: Arc::new(settings),
            ledger,
        })
    }

    /// Someone in the conversation of this name. What they have not chosen comes from the settings, and then
    /// from the books; `browser_lang` is the last resort.
    pub async fn visit(
        &self,
        conversation: &str,
        profile: Option<ProfileId>,
        lang: Option<Lang>,
        browser_lang: Option<Lang>,
    ) -> lienzo_ledger::Result<Visit> {
        let profile = match profile.or_else(|| self.settings.profile.clone()) {
            Some(profile) => profile,
            None => self.ledger.default_profile().await?,
        };
        let stored_lang = self.ledger.read(&profile).await?.profile.lang;
        Ok(Visit {
            lienzo: self.clone(),
            conversation: ConversationId { profile, name: conversation.to_owned() },
            lang: lang.or(self.settings.lang).or(stored_lang).or(browser_lang).unwrap_or_default(),
        })
    }

    /// A visit from the command line, in the conversation of the settings or else the command's own.
    pub(crate) async fn visit_as(&self, command: &str) -> Result<Visit> {
        Ok(self.visit(self.settings.conversation.as_deref().unwrap_or(command), None, None, None).await?)
    }
}
