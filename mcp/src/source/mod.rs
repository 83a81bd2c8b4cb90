//! A source is a read-only tool that feeds a card. This is what one is, and what it is given to read.

mod reader;
mod tool;

pub(crate) use reader::{Reader, Snapshot};
pub(crate) use tool::{Reading, SourceTool, SourceTools};
