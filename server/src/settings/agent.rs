//! Who answers questions, and how the model is reached.

use std::time::Duration;

use anyhow::{Result, bail};
use lienzo_agent::{Agent, LiveSettings};

use super::secret;

const DEFAULT_TIMEOUT_SECONDS: u64 = 30;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum AgentChoice {
    /// Live where ANTHROPIC_API_KEY is set
    Auto,
    Live,
    // The default of settings made in code, so that no test can spend a key that happens to be set.
    #[default]
    Offline,
}

#[derive(Clone, Default, clap::Args)]
pub struct AgentSettings {
    /// Who answers: Claude (`live`) or the offline planner
    #[arg(long, env = "LIENZO_AGENT", global = true, value_enum, default_value = "auto")]
    pub agent: AgentChoice,
    /// The model of the live agent [default: claude-sonnet-5-6]
    #[arg(long, env = "LIENZO_MODEL", global = true, value_name = "NAME")]
    pub model: Option<String>,
    /// Another server with the Messages API; the key is sent to it
    #[arg(long, env = "ANTHROPIC_BASE_URL", global = true, value_name = "URL", hide_env_values = true)]
    pub anthropic_base_url: Option<String>,
    /// How long the model may stay silent before the offline planner answers [default: 30]
    #[arg(long, env = "LIENZO_MODEL_TIMEOUT", global = true, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=3600))]
    pub model_timeout: Option<u64>,
}

impl AgentSettings {
    pub(crate) fn agent(&self) -> Result<Agent> {
        let key = if self.agent == AgentChoice::Offline { None } else { secret("ANTHROPIC_API_KEY") };
        let Some(key) = key else {
            if self.agent == AgentChoice::Live {
                bail!("LIENZO_AGENT is `live`, but ANTHROPIC_API_KEY is not set");
            }
            return Ok(Agent::offline());
        };
        let or = |given: &Option<String>, default: &str| {
            given.as_deref().map(str::trim).filter(|given| !given.is_empty()).unwrap_or(default).to_owned()
        };
        Ok(Agent::live(LiveSettings {
            api_key: key.trim().to_owned(),
            base_url: or(&self.anthropic_base_url, LiveSettings::DEFAULT_BASE_URL),
            model: or(&self.model, LiveSettings::DEFAULT_MODEL),
            patience: Duration::from_secs(self.model_timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS)),
        })?)
    }
}
