//! How transactions enter the books. The demo, statement files and any later bank feed all hand over
//! [`Feed`]s, so no tool knows or cares where a row came from.

mod source;
mod write;

pub use source::{Entry, Feed, Source};
