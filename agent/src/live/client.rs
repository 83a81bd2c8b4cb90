//! One streamed request to the Messages API.

use std::time::Duration;

use anthropic_sdk::{
    Anthropic, ClientOptions, Error, HttpApiError,
    types::messages::{MessageContent, MessageCreateParams, MessageParam},
};
use futures::StreamExt;
use lienzo_shared::{domain::untrusted::printable, screen::cards::CardType};
use serde_json::json;
use tokio::time::timeout;

use super::{failure::Failure, prompt::Prompt, reply::Reply, transcript::Message};

/// Room for a little thinking and the largest plan.
const MAX_OUTPUT_TOKENS: u64 = 4_096;
/// After the first try. The SDK obeys `retry-after`.
const RETRIES: u32 = 2;
const QUOTED_ERROR_CHARS: usize = 200;

/// How to reach the model. Nothing is read from the environment.
#[derive(Clone)]
pub struct LiveSettings {
    pub api_key: String,
    /// Scheme, host and port.
    pub base_url: String,
    pub model: String,
    /// How long it may stay silent, retries included, before the offline planner answers.
    pub patience: Duration,
}

impl LiveSettings {
    pub const DEFAULT_BASE_URL: &str = "https://api.anthropic.com";
    pub const DEFAULT_MODEL: &str = "claude-sonnet-5-6";
}

/// The live settings cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("ANTHROPIC_API_KEY is empty, or has characters that no key has")]
    Key,
    // The SDK would drop a path without a word, and send the key somewhere else on that host.
    #[error("ANTHROPIC_BASE_URL must be http:// or https://, a host and perhaps a port, with no path")]
    BaseUrl,
}

#[derive(Clone)]
pub struct Claude {
    api: Anthropic,
    settings: LiveSettings,
}

impl Claude {
    pub fn new(settings: LiveSettings) -> Result<Self, SettingsError> {
        if settings.api_key.is_empty() || !settings.api_key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(SettingsError::Key);
        }
        let host = ["https://", "http://"].iter().find_map(|scheme| settings.base_url.strip_prefix(scheme));
        if host.is_none_or(|host| host.trim_end_matches('/').contains(['/', '?', '#', '@'])) {
            return Err(SettingsError::BaseUrl);
        }
        let options = ClientOptions {
            api_key: Some(settings.api_key.clone()),
            auth_token: None,
            base_url: Some(settings.base_url.clone()),
            timeout: Some(settings.patience),
            max_retries: Some(RETRIES),
            default_headers: Default::default(),
        };
        Ok(Self { api: Anthropic::new(options).map_err(|_| SettingsError::BaseUrl)?, settings })
    }

    pub fn model(&self) -> &str {
        &self.settings.model
    }

    /// Streams the model's next message into `reply`, which keeps the token counts even if it fails.
    /// `on_cards` hears each time that the plan being written gains a card.
    pub async fn stream(
        &self,
        prompt: &Prompt,
        messages: &[Message],
        reply: &mut Reply,
        on_cards: impl Fn(Vec<CardType>),
    ) -> Result<(), Failure> {
        let patience = self.settings.patience;
        let opening = self.api.messages.create_stream(self.params(prompt, messages), None);
        let mut events = timeout(patience, opening).await?.map_err(|error| self.failure(error))?;
        let mut cards_shown = 0;
        while let Some(event) = timeout(patience, events.next()).await? {
            let event = event.map_err(|error| match error {
                Error::Http(_) => self.failure(error),
                _ => Failure::Cut,
            })?;
            if reply.take(event)?.is_break() {
                return Ok(());
            }
            let cards = reply.cards_so_far();
            if cards.len() > cards_shown {
                cards_shown = cards.len();
                on_cards(cards);
            }
        }
        Err(Failure::Cut)
    }

    /// The first cache mark covers the tools and the system prompt; the second, the conversation so far.
    fn params(&self, prompt: &Prompt, messages: &[Message]) -> MessageCreateParams {
        let cached = json!({ "type": "ephemeral" });
        let mut messages = messages.to_vec();
        if let Some(block) = messages.last_mut().and_then(|last| last.content.last_mut()?.as_object_mut()) {
            block.insert("cache_control".into(), cached.clone());
        }
        let as_param =
            |Message { role, content }| MessageParam { role, content: MessageContent::Blocks(content) };
        MessageCreateParams {
            model: self.settings.model.clone(),
            max_tokens: MAX_OUTPUT_TOKENS,
            messages: messages.into_iter().map(as_param).collect(),
            stream: None,
            extra: [
                ("tools".into(), json!(prompt.tools)),
                (
                    "system".into(),
                    json!([{ "type": "text", "text": prompt.system, "cache_control": cached }]),
                ),
                ("output_config".into(), json!({ "effort": "low" })),
            ]
            .into(),
        }
    }

    fn failure(&self, error: Error) -> Failure {
        use HttpApiError::*;
        match error {
            Error::Http(Authentication(_) | PermissionDenied(_)) => Failure::Key,
            Error::Http(RateLimit(_)) => Failure::RateLimit,
            Error::Http(InternalServer(_) | Conflict(_) | Other(_)) => Failure::Overloaded,
            Error::Http(BadRequest(cause) | NotFound(cause) | UnprocessableEntity(cause)) => {
                // A server may quote the request's headers back.
                let cause = printable(&cause.to_string().replace(&self.settings.api_key, "…"));
                Failure::Rejected(cause.chars().take(QUOTED_ERROR_CHARS).collect())
            }
            Error::Timeout => Failure::Stalled,
            _ => Failure::Unreachable,
        }
    }
}
