//! The web server's routes.

mod ask;
mod assets;
mod backend;
mod card_csv;
mod folders;
mod guard;
mod pages;
mod visitor;

use axum::{
    Router,
    extract::State,
    http::StatusCode,
    middleware,
    routing::{get, post},
};
use tower_http::catch_panic::CatchPanicLayer;

use crate::Lienzo;

pub fn router(lienzo: Lienzo) -> Router {
    let listed = leptos_axum::generate_route_list(lienzo_app::App);
    (listed.iter().fold(Router::new(), |routes, page| routes.route(page.path(), get(pages::page))))
        .route("/healthz", get(health))
        .route("/theme.css", get(assets::theme))
        .route("/api/ask", post(ask::ask))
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
