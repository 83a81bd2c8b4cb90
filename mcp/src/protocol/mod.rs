//! MCP itself: requests, replies and connections. It is here that a server is given its tools.

mod connection;
mod handler;

use std::sync::LazyLock;

pub use connection::{Connection, ConnectionError};

use crate::{Caller, Server, Service, catalog::Tool, source::SourceTools, tools};

static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(tools::registry);
static SOURCES: LazyLock<SourceTools> =
    LazyLock::new(|| SourceTools(TOOLS.iter().filter_map(Tool::as_source).cloned().collect()));

impl Service {
    /// A server for this caller, to put on any transport.
    pub fn server(&self, caller: Caller) -> Server {
        Server {
            service: self.clone(),
            caller,
            sources: &SOURCES,
            widgets_declared: false,
            widgets_allowed: true,
            sends_text: true,
        }
    }
}

/// In the `_meta` of an error result whose text is for programs: what to tell a person instead.
const FOR_PERSON: &str = "lienzo/forPerson";
