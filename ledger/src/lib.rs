//! Storage and its rules. This is the only crate that knows SQL.
//!
//! A [`Ledger`] is a database. [`Ledger::read`] gives one profile's [`Books`] as they stand at one moment;
//! [`Ledger::writer`] gives a [`BooksWriter`], which is locked, audited, and stored whole or not at all.

pub mod alerts;
mod backup;
mod clock;
pub mod conversations;
mod db;
mod demo;
pub mod economy;
pub mod edits;
mod error;
mod export;
pub mod feeds;
pub mod identity;
mod ids;
pub mod ingest;
pub mod invoices;
pub mod jobs;
pub mod loan_application;
mod names;
pub mod query;
pub mod records;
mod recovery;
mod released;
mod secrets;
mod store;
mod violation;

pub use clock::Clock;
pub use db::drivers::Location;
pub use error::{Error, Result};
pub use lienzo_shared::domain::changes::Actor;
pub use recovery::NewestBackup;
#[doc(hidden)]
pub use released::*;
pub use store::{books::Books, ledger::Ledger, profile::Profile, writer::BooksWriter};
pub use violation::Violation;
