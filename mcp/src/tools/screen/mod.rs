//! Tools that compose, read and edit the screen.

pub(super) mod compose;
pub(super) mod edits;
pub(super) mod recipes;
pub(super) mod save;

use lienzo_shared::screen::plan::Args;
use serde_json::Value;

use crate::{
    Server,
    composer::{self, Proposal},
    failure::{Failure, Result},
};

/// What every tool that returns the screen gives.
const DASHBOARD: &[(&str, &str)] = &[
    ("layout", "string"),
    ("activeContext", "string"),
    ("revision", "integer"),
    ("narrative", "string"),
    ("components", "array"),
    ("dataProvenance", "object"),
    ("plan", "object"),
];

/// The plan in the arguments of `compose_dashboard`.
fn proposal(server: &Server, mut args: Args) -> Result<Proposal> {
    args.retain(|_, value| !value.is_null());
    match args.shift_remove("uiJson") {
        None => Ok(Proposal::from_fields(server.sources, args)?),
        Some(Value::String(text)) if args.is_empty() => Ok(Proposal::from_json(server.sources, &text)?),
        Some(_) => {
            Err(Failure::at("uiJson", "takes the whole plan as a JSON string, with no other field beside it"))
        }
    }
}

/// The plan of the call that opened a widget, unless the screen still comes from it. A host keeps a widget for
/// each answer, and a conversation has only one screen.
async fn superseded(server: &Server, opened_with: &str) -> Result<Option<Proposal>> {
    let args = serde_json::from_str(opened_with).map_err(|_| {
        Failure::at("openedWith", "takes the arguments of compose_dashboard, as a JSON string")
    })?;
    let proposal = proposal(server, args)?;
    Ok((!composer::is_current(server, &proposal).await?).then_some(proposal))
}
