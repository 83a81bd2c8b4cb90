//! Who answers questions, and how the model is reached.

use std::time::Duration;

use anyhow::{Result, bail};
use lienzo_agent::{Agent, LiveOptions, LiveSettings};

use super::secret;

const DEFAULT_TIMEOUT_SECONDS: u64 = 30;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum AgentChoice {
    /// Live where ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN is set
    Auto,
    Live,
    // The default of settings made in code, so that no test can spend a key that happens to be set.
    #[default]
    Offline,
    /// The planner answers what it understands, and the model reads the rest
    Assisted,
}

#[derive(Clone, Default, clap::Args)]
pub struct AgentSettings {
    /// Who answers: a model (`live`), the offline planner, or both (`assisted`)
    #[arg(long, env = "LIENZO_AGENT", global = true, value_enum, default_value = "auto")]
    pub agent: AgentChoice,
    /// The model of the live agent [default: claude-sonnet-5-6]
    #[arg(long, env = "LIENZO_MODEL", global = true, value_name = "NAME")]
    pub model: Option<String>,
    /// Another server with the Messages API; the key is sent to it
    #[arg(long, env = "ANTHROPIC_BASE_URL", global = true, value_name = "URL", hide_env_values = true)]
    pub anthropic_base_url: Option<String>,
    /// How long the model may stay silent before the offline planner answers; a turn may take three times that [default: 30]
    #[arg(long, env = "LIENZO_MODEL_TIMEOUT", global = true, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=3600))]
    pub model_timeout: Option<u64>,
}

impl AgentSettings {
    pub(crate) fn agent(&self) -> Result<Agent> {
        let trimmed =
            |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let [key, token] = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"].map(|name| trimmed(secret(name)));
        let (has_key, base_url) =
            (key.is_some() || token.is_some(), trimmed(self.anthropic_base_url.clone()));
        match self.agent {
            AgentChoice::Offline => return Ok(Agent::offline()),
            AgentChoice::Auto if !has_key => return Ok(Agent::offline()),
            // A server of one's own may need no key.
            _ if !has_key && base_url.is_none() => bail!(
                "LIENZO_AGENT asks for a model, but ANTHROPIC_API_KEY is not set, nor ANTHROPIC_AUTH_TOKEN or ANTHROPIC_BASE_URL"
            ),
            _ => {}
        }
        let settings = LiveSettings {
            api_key: key.unwrap_or_default(),
            base_url: base_url.unwrap_or(LiveSettings::DEFAULT_BASE_URL.into()),
            model: trimmed(self.model.clone()).unwrap_or(LiveSettings::DEFAULT_MODEL.into()),
            patience: Duration::from_secs(self.model_timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS)),
        };
        let mut options = LiveOptions::default();
        (options.auth_token, options.is_assisted) = (token, self.agent == AgentChoice::Assisted);
        Ok(Agent::with_options(settings, options)?)
    }
}
