//! One running Lienzo: its settings, its data, its MCP service and its agent.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use lienzo_agent::Agent;
use lienzo_ledger::{
    Ledger,
    economy::{Economy, Simulated},
    feeds::SealingKey,
    records::products::Products,
};
use lienzo_mcp::Service;
use lienzo_shared::{Date, domain::books::ProfileId};
use tokio::sync::Mutex;
use tokio_util::task::TaskTracker;

use crate::{
    Settings, channels::Channels, metrics::Metrics, oidc::Provider, quotas::RequestRate, spool::Downloads,
    turn_queue::Turns,
};

/// A health check must answer sooner than whoever asks gives up.
const PING_PATIENCE: Duration = Duration::from_secs(3);

pub(crate) const CLIENT_SECONDS: u64 = 30;

/// Cheap to clone.
#[derive(Clone)]
pub struct Lienzo {
    pub(crate) settings: Arc<Settings>,
    /// The data folder.
    pub(crate) folder: Arc<Path>,
    pub(crate) ledger: Ledger,
    pub(crate) mcp: Service,
    pub(crate) agent: Agent,
    pub(crate) turns: Arc<Turns>,
    pub(crate) rate: Arc<RequestRate>,
    /// Work that outlives the request that began it, and that a server finishes before it stops.
    pub(crate) tasks: TaskTracker,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) key: SealingKey,
    pub(crate) inbox: Option<Inbox>,
    pub(crate) channels: Arc<Channels>,
    pub(crate) briefed: Arc<Mutex<HashMap<ProfileId, Briefed>>>,
    pub(crate) backups_kept: usize,
    /// How long a client may keep the server waiting.
    pub(crate) patience: Duration,
    pub(crate) downloads: Arc<Downloads>,
    pub(crate) provider: Option<Arc<Provider>>,
}

impl Lienzo {
    pub async fn open(settings: Settings) -> Result<Self> {
        let agent = settings.agent.agent()?;
        let products = Products::read(&settings.folder()?.join("products.json"))?;
        let economy = settings.banxico().map_or_else(|| Economy::new(Simulated), Economy::new);
        let ledger = Ledger::connect(&settings.folder()?, &settings.location()?, settings.clock()).await?;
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
            tasks: TaskTracker::new(),
            metrics,
            key: SealingKey::in_folder(&settings.folder()?),
            inbox: None,
            channels: Arc::default(),
            briefed: Arc::default(),
            backups_kept: 0,
            patience: Duration::from_secs(CLIENT_SECONDS),
            downloads: Arc::default(),
            provider: None,
            folder: settings.folder()?.into(),
            settings: Arc::new(settings),
            ledger,
        })
    }

    pub(crate) async fn database_answers(&self) -> bool {
        matches!(tokio::time::timeout(PING_PATIENCE, self.ledger.ping()).await, Ok(Ok(())))
    }
}

/// The inbox folder, and whose books its files go to.
#[derive(Clone)]
pub(crate) struct Inbox {
    pub folder: PathBuf,
    pub profile: ProfileId,
}

/// The books as they stood when this server last worked out their alerts.
#[derive(Clone)]
pub(crate) struct Briefed {
    pub edition: String,
    pub day: Date,
}
