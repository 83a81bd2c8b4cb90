//! The settings that every command shares. Each is a flag and an environment variable; secrets are only
//! variables, since flags show in a list of processes.

mod agent;
pub(crate) mod hosts;
mod quota;

use std::{net::IpAddr, path::PathBuf};

use agent::AgentSettings;
use anyhow::{Context, Result};
use hosts::HostSettings;
use lienzo_ledger::{Clock, Location, economy::Banxico};
use lienzo_shared::{
    Date, Lang,
    api::conversation::AccessLevel,
    domain::{books::ProfileId, calendar},
    limits,
};

pub(crate) use self::quota::Quota;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct Settings {
    /// Where SQLite, theme.css and products.json live [default: the platform's data folder]
    #[arg(long, env = "LIENZO_DATA_DIR", global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Use this PostgreSQL in place of SQLite
    #[arg(long, env = "LIENZO_DATABASE_URL", global = true, value_name = "URL", hide_env_values = true)]
    pub database_url: Option<String>,
    /// `demo`, or `me` for your own books [default: `me` once it has data, else `demo`]
    #[arg(long, env = "LIENZO_PROFILE", global = true, value_parser = |name: &str| plain_name(name).map(ProfileId))]
    pub profile: Option<ProfileId>,
    /// Act as this user: on their household's books, in their conversations, with their role
    #[arg(long, env = "LIENZO_USER", global = true, value_name = "NAME")]
    pub user: Option<String>,
    /// The conversation that `ask` or `mcp` uses; the browser's is `web` [default: each has its own]
    #[arg(long, env = "LIENZO_CONVERSATION", global = true, value_name = "NAME", value_parser = plain_name)]
    pub conversation: Option<String>,
    /// `es` or `en` [default: the profile's; in a browser, the browser's]
    #[arg(long, env = "LIENZO_LANG", global = true)]
    pub lang: Option<Lang>,
    /// The address at which people reach Lienzo, where a proxy stands in front of it
    #[arg(long, env = "LIENZO_PUBLIC_URL", global = true, value_name = "URL", value_parser = origin)]
    pub public_url: Option<String>,
    /// The proxies whose X-Forwarded-For is believed
    #[arg(
        long,
        env = "LIENZO_TRUSTED_PROXIES",
        global = true,
        value_name = "IP,…",
        value_delimiter = ',',
        default_value = "127.0.0.1,::1"
    )]
    pub trusted_proxies: Vec<IpAddr>,
    /// For each user, or each address that is not signed in
    #[arg(
        long,
        env = "LIENZO_REQUESTS_PER_MINUTE",
        global = true,
        value_name = "N|off",
        default_value = "600"
    )]
    pub requests_per_minute: Quota,
    /// For each user; past it, the offline planner answers
    #[arg(
        long,
        env = "LIENZO_DAILY_MODEL_QUESTIONS",
        global = true,
        value_name = "N|off",
        default_value = "200"
    )]
    pub daily_model_questions: Quota,
    /// Fix today's date, for demos and tests
    #[arg(long, env = "LIENZO_TODAY", global = true, value_name = "YYYY-MM-DD", value_parser = calendar::parse_iso)]
    pub today: Option<Date>,
    #[command(flatten)]
    pub agent: AgentSettings,
    /// What a model may read: `full`, `aggregates` or `none` [default: `full` in the demo, else `aggregates`]
    #[arg(long, env = "LIENZO_MODEL_ACCESS", global = true, value_name = "LEVEL")]
    pub model_access: Option<AccessLevel>,
    #[command(flatten)]
    pub hosts: HostSettings,
    /// Where Banxico's SIE service is; it is used only with BANXICO_TOKEN set
    #[arg(long, env = "LIENZO_BANXICO_URL", global = true, value_name = "URL")]
    pub banxico_url: Option<String>,
}

fn plain_name(name: &str) -> Result<String, String> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    (is_plain && (1..=limits::ID_CHARS).contains(&name.len()))
        .then(|| name.to_owned())
        .ok_or_else(|| format!("use 1 to {} letters, digits, _ or -", limits::ID_CHARS))
}

/// A URL's scheme and authority, as an `Origin` header has them.
fn origin(url: &str) -> Result<String, String> {
    let url = url.parse::<axum::http::Uri>().ok();
    let origin = url.and_then(|url| {
        Some(format!("{}://{}", url.scheme_str().filter(|s| s.starts_with("http"))?, url.authority()?))
    });
    origin
        .map(|origin| origin.to_ascii_lowercase())
        .ok_or_else(|| "use a URL such as https://lienzo.example".into())
}

/// A variable that is set and not blank.
pub(crate) fn secret(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

impl Settings {
    pub(crate) fn folder(&self) -> Result<PathBuf> {
        let usual = || Some(dirs::data_dir()?.join("lienzo"));
        self.data_dir.clone().or_else(usual).context("this system has no data folder; set LIENZO_DATA_DIR")
    }

    pub(crate) fn location(&self) -> Result<Location> {
        Ok(match &self.database_url {
            Some(url) => Location::Postgres(url.clone()),
            None => Location::Folder(self.folder()?),
        })
    }

    pub(crate) fn banxico(&self) -> Option<Banxico> {
        Some(Banxico::new(self.banxico_url.as_deref().unwrap_or(Banxico::URL), &secret("BANXICO_TOKEN")?))
    }

    pub(crate) fn clock(&self) -> Clock {
        self.today.map_or_else(
            || Clock::new(|| (jiff::Timestamp::now(), jiff::ZonedDateTime::now().date())),
            Clock::on,
        )
    }

    /// The person's own books: the profile that was named, unless that is the demo.
    pub(crate) fn own_profile(&self) -> ProfileId {
        self.profile.clone().filter(|profile| !profile.is_demo()).unwrap_or_else(ProfileId::me)
    }

    /// The public URL, where it leads here from other machines.
    pub(crate) fn remote_url(&self) -> Option<&str> {
        let is_local =
            |url: &str| url.split_once("://").is_some_and(|(_, host)| crate::host_name::is_loopback(host));
        self.public_url.as_deref().filter(|url| !is_local(url))
    }

    pub(crate) fn is_https(&self) -> bool {
        self.public_url.as_deref().is_some_and(|url| url.starts_with("https:"))
    }

    /// No grant lets a model read more than the operator has set.
    pub(crate) fn capped(&self, level: AccessLevel) -> AccessLevel {
        level.max(self.model_access.unwrap_or(AccessLevel::Full))
    }

    pub(crate) fn access_to(&self, profile: &ProfileId) -> AccessLevel {
        self.model_access.unwrap_or(if profile.is_demo() {
            AccessLevel::Full
        } else {
            AccessLevel::Aggregates
        })
    }
}
