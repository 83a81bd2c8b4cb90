//! Who is on the other end of a connection. None of it ever comes from a tool's arguments.

use lienzo_ledger::{Actor, conversations::ConversationId};
use lienzo_shared::{Lang, api::conversation::AccessLevel};

#[derive(Debug, Clone)]
pub struct Caller {
    /// The profile, and the conversation within it.
    pub conversation: ConversationId,
    pub role: Role,
    /// False for a viewer, or a read-only grant: they may change their own screen and nothing else.
    pub may_write: bool,
    /// The language of results, unless a plan names another.
    pub lang: Lang,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The person, through our own page or command line. They may call app-only tools.
    Person,
    /// The offline planner.
    Planner,
    /// The model of our own agent.
    Model(AccessLevel),
    /// An outside MCP host, and whatever model it has. Its widgets, if it has any, may call app-only tools.
    Host(AccessLevel),
}

impl Role {
    /// What a model behind this role may read. `None` where there is no model.
    pub(crate) fn model_access(self) -> Option<AccessLevel> {
        match self {
            Self::Person | Self::Planner => None,
            Self::Model(level) | Self::Host(level) => Some(level),
        }
    }

    /// Whether it may read single transactions, and who changed them.
    pub(crate) fn reads_all(self) -> bool {
        self.model_access().is_none_or(|level| level == AccessLevel::Full)
    }

    pub(crate) fn actor(self) -> Actor {
        match self {
            Self::Person => Actor::Person,
            Self::Planner | Self::Model(_) => Actor::Agent,
            Self::Host(_) => Actor::OutsideClient,
        }
    }
}
