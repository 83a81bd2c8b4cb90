//! A question's progress and its answer, streamed to the page as lines of JSON.

use std::time::Instant;

use axum::{Json, response::Response};
use futures::channel::mpsc;
use lienzo_shared::api::canvas::TurnEvent;
use serde::Deserialize;

use crate::Visit;

#[derive(Deserialize)]
pub(crate) struct Question {
    question: String,
}

pub(crate) async fn ask(visit: Visit, Json(Question { question }): Json<Question>) -> Response {
    let (sender, events) = mpsc::unbounded();
    // On its own task, the turn is finished and stored even if the page goes away.
    visit.lienzo.tasks.clone().spawn(async move {
        let send = |event| drop(sender.unbounded_send(event));
        let started = Instant::now();
        let outcome = visit.ask(&question, &|progress| send(TurnEvent::Progress(progress))).await;
        visit.lienzo.metrics.question(outcome.as_ref().ok().map(|(turn, _)| &turn.answer), started.elapsed());
        send(match outcome {
            Ok((turn, dashboard)) => {
                TurnEvent::Answered { turn: Box::new(turn), dashboard: dashboard.map(Box::new) }
            }
            Err(refusal) => TurnEvent::Failed(refusal.0),
        });
    });
    super::json_lines(events)
}
