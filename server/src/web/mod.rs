//! The web server's routes.

pub(crate) mod account;
mod ask;
pub(crate) mod assets;
mod backend;
mod body_limit;
mod bookkeeper;
mod card_csv;
mod folders;
mod gate;
pub(crate) mod guard;
mod headers;
mod importing;
mod mcp;
mod mcp_caller;
mod oauth;
mod observe;
mod pages;
mod peer;
mod plain_page;
mod reader;
mod render;
mod session;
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
use tower_http::{
    catch_panic::CatchPanicLayer,
    compression::{CompressionLayer, CompressionLevel},
};

use self::account::{connections, household, join, password, sign_in};
use crate::Lienzo;

/// What only a signed-in person reaches. A new route goes here, unless it has a reason not to.
fn private() -> Router<Lienzo> {
    let listed = leptos_axum::generate_route_list(lienzo_app::App);
    (listed.iter().fold(Router::new(), |routes, page| routes.route(page.path(), get(pages::page))))
        // Only these pages: they hold no token that a response's length could give away.
        .route_layer(CompressionLayer::new().quality(CompressionLevel::Precise(6)))
        .route("/api/ask", post(ask::ask))
        .route("/api/import", post(importing::import))
        .route("/api/export/{format}", get(importing::export))
        .route("/api/cards/{card}/rows.csv", get(card_csv::download))
        .route("/api/{*function}", post(pages::server_function))
        .route(household::PATH, get(household::show).post(household::submit))
        .route(connections::PATH, get(connections::show).post(connections::submit))
        .route(password::PATH, get(password::show).post(password::submit))
        .route(oauth::AUTHORIZE, get(oauth::consent::show).post(oauth::consent::decide))
        .route("/signout", post(sign_in::sign_out))
        .fallback(get(pages::not_found))
}

/// The ways in, which are open to strangers.
fn entrances(lienzo: &Lienzo) -> Router<Lienzo> {
    let gate = || middleware::from_fn_with_state(lienzo.clone(), gate::strangers);
    let for_clients = Router::new()
        .route(oauth::RESOURCE_METADATA, get(oauth::resource_metadata))
        .route(oauth::ROOT_RESOURCE_METADATA, get(oauth::resource_metadata))
        .route(oauth::SERVER_METADATA, get(oauth::server_metadata))
        .route(oauth::REGISTER, post(oauth::clients::register))
        .route(oauth::TOKEN, post(oauth::tokens::issue))
        .route(oauth::REVOKE, post(oauth::tokens::revoke))
        .route_layer(gate())
        .route_layer(middleware::from_fn(oauth::allow_any_origin));
    Router::new()
        .route(sign_in::PATH, get(sign_in::show).post(sign_in::submit))
        .route(join::PATH, get(join::show).post(join::submit))
        .route_layer(gate())
        .merge(for_clients)
}

pub fn router(lienzo: Lienzo) -> Router {
    private()
        .layer(middleware::from_fn_with_state(lienzo.clone(), gate::people))
        .merge(entrances(&lienzo))
        .route("/mcp", post(mcp::serve))
        .route("/healthz", get(health))
        .route("/theme.css", get(assets::theme))
        .layer(middleware::from_fn(assets::serve))
        .layer(middleware::from_fn_with_state(lienzo.clone(), body_limit::enforce))
        .layer(CatchPanicLayer::new())
        .layer(middleware::from_fn_with_state(lienzo.clone(), guard::same_site_only))
        .layer(middleware::map_response_with_state(lienzo.clone(), headers::add))
        .layer(middleware::from_fn_with_state(lienzo.clone(), observe::request))
        .with_state(lienzo)
}

async fn health(State(lienzo): State<Lienzo>) -> (StatusCode, &'static str) {
    match lienzo.database_answers().await {
        true => (StatusCode::OK, "ok\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n"),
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
