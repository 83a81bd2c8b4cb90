//! A language model as the agent: it writes whole plans (`composing`), or only a query (`assisting`).

pub mod assisting;
mod briefing;
mod client;
pub mod composing;
mod exchange;
mod failure;
mod prompt;
mod reply;
mod settings;
mod transcript;

pub use client::Model;
pub use exchange::{Ending, Taken};
pub use settings::{LiveOptions, LiveSettings, SettingsError};
pub use transcript::Transcript;
