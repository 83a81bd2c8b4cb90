//! The web server's routes.

mod ask;
pub(crate) mod assets;
mod backend;
mod bookkeeper;
mod card_csv;
mod folders;
mod guard;
mod importing;
mod mcp;
mod mcp_caller;
mod pages;
mod visitor;

use std::convert::Infallible;

use axum::{
    Router,
    body::Body,
    extract::State,
    http::{StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use futures::{Stream, StreamExt};
use serde::Serialize;
use tower_http::catch_panic::CatchPanicLayer;

use crate::Lienzo;

pub fn router(lienzo: Lienzo) -> Router {
    let listed = leptos_axum::generate_route_list(lienzo_app::App);
    (listed.iter().fold(Router::new(), |routes, page| routes.route(page.path(), get(pages::page))))
        .route("/healthz", get(health))
        .route("/mcp", post(mcp::serve))
        .route("/theme.css", get(assets::theme))
        .route("/api/ask", post(ask::ask))
        .route("/api/import", post(importing::import))
        .route("/api/export/{format}", get(importing::export))
        .route("/api/cards/{card}/rows.csv", get(card_csv::download))
        .route("/api/{*function}", post(pages::server_function))
        .fallback(get(pages::not_found))
        .layer(middleware::from_fn(assets::serve))
        .layer(CatchPanicLayer::new())
        .layer(middleware::from_fn_with_state(lienzo.clone(), guard::same_site_only))
        .with_state(lienzo)
}

async fn health(State(lienzo): State<Lienzo>) -> (StatusCode, &'static str) {
    match lienzo.ledger.ping().await {
        Ok(()) => (StatusCode::OK, "ok\n"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n"),
    }
}

/// A response that sends each event as a line of JSON, as it happens.
fn json_lines(events: impl Stream<Item: Serialize> + Send + 'static) -> Response {
    let lines = events.map(|event| Ok::<_, Infallible>(format!("{}\n", serde_json::json!(event))));
    (
        [(header::CONTENT_TYPE.as_str(), "application/x-ndjson"), ("x-accel-buffering", "no")],
        Body::from_stream(lines),
    )
        .into_response()
}
