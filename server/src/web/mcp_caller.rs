//! Who a request to `/mcp` is from.

use axum::{
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Response},
};
use lienzo_mcp::{Caller, Role};

use crate::Lienzo;

/// Whoever reaches the port is a host of the one person, in the conversation that `lienzo mcp` uses.
pub(super) async fn caller(lienzo: &Lienzo, _request: &Parts) -> Result<Caller, Response> {
    let conversation = lienzo.settings.conversation.as_deref().unwrap_or("mcp");
    match lienzo.visit(conversation, None, None, None).await {
        Ok(visit) => Ok(visit.caller(Role::Host(lienzo.settings.access_to(&visit.conversation.profile)))),
        Err(error) => {
            Err((StatusCode::SERVICE_UNAVAILABLE, error.for_person(lienzo_shared::Lang::En)).into_response())
        }
    }
}
