//! One line of the log and one measurement for each request. Both name its route and never its address,
//! which can hold a search, an invitation or an authorisation code.

use std::time::Instant;

use axum::{
    extract::{MatchedPath, Request, State},
    middleware::Next,
    response::Response,
};
use leptos::server_fn::axum::server_fn_paths;

use crate::Lienzo;

/// Operators filter their logs by it, so it does not follow the path of this file.
const TARGET: &str = "lienzo::web::observe";
const FILES: &str = "(file or unknown)";
/// These would drown the rest, so while they succeed they are logged only at `debug`.
const ROUTINE: [&str; 4] = ["/healthz", "/api/stamp", "/theme.css", FILES];

pub(crate) async fn request(State(lienzo): State<Lienzo>, request: Request, next: Next) -> Response {
    let (started, method, route) = (Instant::now(), request.method().clone(), route(&request));
    let response = next.run(request).await;
    let (status, took) = (response.status().as_u16(), started.elapsed());
    lienzo.metrics.request(&route, status, took);
    let method =
        ["GET", "HEAD", "POST", "OPTIONS", "DELETE"].into_iter().find(|known| *known == method.as_str());
    let (route, ms) = (route.as_str(), took.as_millis());
    if status < 400 && ROUTINE.contains(&route) {
        tracing::debug!(target: TARGET, method, route, status, ms, "request");
    } else {
        tracing::info!(target: TARGET, method, route, status, ms, "request");
    }
    response
}

fn route(request: &Request) -> String {
    let function = server_fn_paths().map(|(path, _)| path).find(|path| *path == request.uri().path());
    function
        .or(request.extensions().get::<MatchedPath>().map(MatchedPath::as_str))
        .unwrap_or(FILES)
        .to_owned()
}
