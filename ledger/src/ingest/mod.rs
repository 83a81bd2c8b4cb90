//! How transactions enter the books. The demo, statement files and any later bank feed all hand over
//! [`Feed`]s, so no tool knows or cares where a row came from.
//!
//! Files take the longer way, through `Ledger::import_files`: each is read, given its
//! account, stripped of what is already stored and sorted out. The rows are then staged unseen, in short
//! transactions, and published by one more that also pairs transfers.

mod duplicates;
mod files;
mod history;
mod layouts;
mod pairing;
mod part;
mod plan;
mod report;
mod sorting;
mod source;
mod staging;
mod targets;
mod write;

pub use files::{ImportFile, ImportRequest};
pub(crate) use pairing::Pairable;
pub use source::{Entry, Feed, Source};
