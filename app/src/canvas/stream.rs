//! Asks a question, and reads the answer as it arrives.

use gloo_net::http::Request;
use lienzo_shared::api::canvas::TurnEvent;
use serde_json::json;

use crate::{api::Failure, streamed};

/// Hands over each event of the turn. Fails unless the stream gets to its last one.
pub async fn ask(question: &str, mut on_event: impl FnMut(TurnEvent)) -> Result<(), Failure> {
    let request = Request::post("/api/ask").json(&json!({ "question": question }));
    let take = |event| match event {
        TurnEvent::Failed(reason) => Some(Err(Failure::Refused(reason))),
        event => {
            let is_last = !matches!(event, TurnEvent::Progress(_));
            on_event(event);
            is_last.then_some(Ok(()))
        }
    };
    streamed::send(request, take).await
}
