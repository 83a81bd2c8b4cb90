//! What each route answers.

pub(crate) mod account;
pub(super) mod ask;
mod backend;
mod bookkeeper;
mod canvas;
pub(super) mod card_csv;
pub(super) mod downloads;
pub(super) mod feeds;
pub(super) mod files;
pub(super) mod importing;
pub(super) mod installable;
mod invoices;
pub(super) mod mcp;
mod mcp_caller;
pub(super) mod oauth;
pub(super) mod operator;
pub(super) mod pages;
mod render;

use std::convert::Infallible;

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures::{Stream, StreamExt};
use serde::Serialize;

/// A response that sends each event as a line of JSON, as it happens.
fn json_lines(events: impl Stream<Item: Serialize> + Send + 'static) -> Response {
    let lines = events.map(|event| Ok::<_, Infallible>(format!("{}\n", serde_json::json!(event))));
    (
        [(header::CONTENT_TYPE.as_str(), "application/x-ndjson"), ("x-accel-buffering", "no")],
        Body::from_stream(lines),
    )
        .into_response()
}
