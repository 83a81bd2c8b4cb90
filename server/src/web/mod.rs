//! The web server's routes.

mod auth;
pub(crate) mod connections;
mod middleware;
mod plain_page;
mod refusal;
mod request;
pub(crate) mod routes;

use auth::admission;
use axum::{
    Router,
    middleware::{from_fn, from_fn_with_state, map_response_with_state},
    routing::{get, post},
};
use middleware::{bare_failures, body_limit, observe, same_site, security_headers};
use routes::{
    account::{self, household, join, outside, password, security, sign_in},
    ask, card_csv, downloads, files, importing, installable, mcp, oauth, operator, pages,
};
use tower_http::{
    catch_panic::CatchPanicLayer,
    compression::{CompressionLayer, CompressionLevel},
};

use crate::Lienzo;

/// What only a signed-in person reaches. A new route goes here, unless it has a reason not to.
fn private() -> Router<Lienzo> {
    let listed = leptos_axum::generate_route_list(lienzo_app::App);
    (listed.iter().fold(Router::new(), |routes, page| routes.route(page.path(), get(pages::page))))
        .route("/api/names", post(pages::server_function))
        // Only these: they hold no token that a response's length could give away.
        .route_layer(CompressionLayer::new().quality(CompressionLevel::Precise(6)))
        .route("/api/ask", post(ask::ask))
        .route("/api/import", post(importing::import))
        .route("/api/inbox/{digest}", get(routes::feeds::waiting_file))
        .route("/api/export/{format}", get(downloads::export))
        .route("/api/accountant", get(downloads::accountant))
        .route(downloads::HOUSEHOLD, get(downloads::household))
        .route("/api/invoices/{uuid}", get(downloads::invoice))
        .route("/api/cards/{card}/rows.csv", get(card_csv::download))
        .route("/api/{*function}", post(pages::server_function))
        .route(household::PATH, get(household::show).post(household::submit))
        .route(account::connections::PATH, get(account::connections::show).post(account::connections::submit))
        .route(security::PATH, get(security::show).post(security::submit))
        .route(password::PATH, get(password::show).post(password::submit))
        .route(oauth::AUTHORIZE, get(oauth::consent::show).post(oauth::consent::decide))
        .route("/signout", post(sign_in::sign_out))
        .fallback(get(pages::not_found))
}

/// The ways in, which are open to strangers.
fn entrances(lienzo: &Lienzo) -> Router<Lienzo> {
    let to_strangers = || from_fn_with_state(lienzo.clone(), admission::strangers);
    let for_clients = Router::new()
        .route(oauth::RESOURCE_METADATA, get(oauth::resource_metadata))
        .route(oauth::ROOT_RESOURCE_METADATA, get(oauth::resource_metadata))
        .route(oauth::SERVER_METADATA, get(oauth::server_metadata))
        .route(oauth::REGISTER, post(oauth::clients::register))
        .route(oauth::TOKEN, post(oauth::tokens::issue))
        .route(oauth::REVOKE, post(oauth::tokens::revoke))
        .route_layer(to_strangers())
        .route_layer(from_fn(oauth::allow_any_origin));
    Router::new()
        .route(sign_in::PATH, get(sign_in::show).post(sign_in::submit))
        .route(join::PATH, get(join::show).post(join::submit))
        .route(sign_in::CODE_PATH, post(sign_in::submit_code))
        .route(outside::PATH, post(outside::sign_in))
        .route(outside::CALLBACK, get(outside::callback))
        .route_layer(to_strangers())
        .merge(for_clients)
}

pub fn router(lienzo: Lienzo) -> Router {
    private()
        .layer(from_fn_with_state(lienzo.clone(), admission::people))
        .merge(entrances(&lienzo))
        .route("/mcp", post(mcp::serve))
        .route("/healthz", get(operator::health))
        .route("/theme.css", get(files::theme))
        .route("/manifest.webmanifest", get(installable::manifest))
        .route("/offline", get(installable::offline))
        .layer(from_fn(files::serve))
        .layer(from_fn_with_state(lienzo.clone(), body_limit::enforce))
        .layer(CatchPanicLayer::new())
        .layer(from_fn_with_state(lienzo.clone(), bare_failures::put_in_words))
        .layer(from_fn_with_state(lienzo.clone(), same_site::same_site_only))
        .layer(map_response_with_state(lienzo.clone(), security_headers::add))
        .layer(from_fn_with_state(lienzo.clone(), observe::request))
        .with_state(lienzo)
}

/// For a listener of its own, which the operator keeps off the public network.
pub(crate) fn metrics_router(lienzo: Lienzo) -> Router {
    Router::new().route("/metrics", get(operator::metrics)).with_state(lienzo)
}
