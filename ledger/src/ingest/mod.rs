//! The one way into the books. A file is read and given its account, and a [`Source`] such as the demo names its own.
//! From there, each statement is a [`part::Part`] of one [`plan::Plan`]:
//!
//! ```text
//! match what is stored ─▶ counterparty, rules and categories ─▶ stage ─▶ publish ─▶ settle (pair transfers, …)
//! ```
//!
//! Files are staged unseen, in short transactions, and published by one more. A source's rows go in within its
//! caller's transaction.

mod banks;
mod batch;
mod cash;
mod choosing;
mod deferred;
mod duplicates;
mod evidence;
mod feeds;
mod files;
mod fingerprint;
mod history;
mod inserts;
mod invoices;
mod kin;
mod layouts;
mod matching;
mod pairing;
mod part;
mod plan;
mod replacing;
mod report;
mod request;
mod settling;
mod signs;
mod sorting;
mod source;
mod staging;
mod targets;
mod totals;
mod turns;
mod wording;
mod write;

pub use request::{ImportFile, ImportRequest};

pub(crate) use pairing::Pairable;
pub(crate) use sorting::{SORTING, Sorter};
pub use source::{Entry, Feed, Source};
