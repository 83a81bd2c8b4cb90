//! How the model is reached. Nothing is read from the environment.

use std::time::Duration;

use reqwest::{
    Url,
    header::{AUTHORIZATION, HeaderMap, HeaderValue},
};

const API_VERSION: &str = "2023-06-01";

/// Where the model is, and which it is.
#[derive(Clone)]
pub struct LiveSettings {
    /// It may be empty where there is a token, or for a server of one's own.
    pub api_key: String,
    /// `/v1/messages` is added to it.
    pub base_url: String,
    pub model: String,
    /// How long it may stay silent. A whole turn may take three times as long.
    pub patience: Duration,
}

/// What a model is used for, and what else a gateway needs.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct LiveOptions {
    /// Sent as `Authorization: Bearer`.
    pub auth_token: Option<String>,
    /// The model gets only the questions that the planner does not understand.
    pub is_assisted: bool,
}

/// The live settings cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN is empty, or has characters that no key has")]
    Key,
    #[error("ANTHROPIC_BASE_URL must be http:// or https://, a host, and perhaps a port and a path")]
    BaseUrl,
}

impl LiveSettings {
    pub const DEFAULT_BASE_URL: &str = "https://api.anthropic.com";
    pub const DEFAULT_MODEL: &str = "claude-sonnet-5-6";

    pub(super) fn is_hosted(&self) -> bool {
        self.base_url.trim_end_matches('/') == Self::DEFAULT_BASE_URL
    }

    /// A base that ends in `/v1`, as many servers print theirs, does not get another.
    pub(super) fn endpoint(&self) -> Result<Url, SettingsError> {
        let base = self.base_url.trim_end_matches('/').trim_end_matches("/v1");
        let is_plain = ["https://", "http://"].iter().any(|scheme| base.starts_with(scheme))
            && !base.contains(['?', '#', '@']);
        Url::parse(&format!("{base}/v1/messages")).ok().filter(|_| is_plain).ok_or(SettingsError::BaseUrl)
    }

    pub(super) fn headers(&self, token: Option<&str>) -> Result<HeaderMap, SettingsError> {
        let secret = |scheme: &str, text: &str| {
            let is_a_key = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
            let value = HeaderValue::from_str(&format!("{scheme}{text}")).ok().filter(|_| is_a_key);
            let mut value = value.ok_or(SettingsError::Key)?;
            value.set_sensitive(true);
            Ok(value)
        };
        let mut headers = HeaderMap::new();
        headers.insert("anthropic-version", HeaderValue::from_static(API_VERSION));
        if !self.api_key.is_empty() || token.is_none() && self.is_hosted() {
            headers.insert("x-api-key", secret("", &self.api_key)?);
        }
        if let Some(token) = token {
            headers.insert(AUTHORIZATION, secret("Bearer ", token)?);
        }
        Ok(headers)
    }
}
