//! What an operator's monitoring asks for.

use axum::{
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};

use crate::Lienzo;

pub(crate) async fn health(State(lienzo): State<Lienzo>) -> (StatusCode, &'static str) {
    match lienzo.database_answers().await {
        true => (StatusCode::OK, "ok\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n"),
    }
}

pub(crate) async fn metrics(State(lienzo): State<Lienzo>) -> Result<impl IntoResponse, StatusCode> {
    let text = lienzo
        .metrics
        .to_text(lienzo.database_answers().await)
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text))
}
