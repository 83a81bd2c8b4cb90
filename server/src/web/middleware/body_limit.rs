//! How much a request may send, and how slowly.

use std::error::Error;

use axum::{
    body::{Body, to_bytes},
    extract::{Request, State},
    http::StatusCode,
    middleware::Next,
    response::{IntoResponse, Response},
};
use http_body_util::LengthLimitError;
use lienzo_shared::messages;
use tower_http::timeout::TimeoutBody;

use crate::{Lienzo, web::request::reader::Reader};

const MOST_MB: usize = 1;
/// It reads its own body, after the visitor is known and up to limits of its own. Here it only may not stall.
const UPLOADS: &str = "/api/import";

messages! {
    too_large(most): "La solicitud pasa de {most} MB.", "The request is larger than {most} MB.";
    incomplete: "La solicitud no llegó completa.", "The request did not arrive whole.";
}

/// Reads the body before any handler does, so that every route has the limit and refuses in the same words.
pub(crate) async fn enforce(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    request: Request,
    next: Next,
) -> Response {
    if request.uri().path() == UPLOADS {
        return next.run(request.map(|body| Body::new(TimeoutBody::new(lienzo.patience, body)))).await;
    }
    let (parts, body) = request.into_parts();
    let status = match tokio::time::timeout(lienzo.patience, to_bytes(body, MOST_MB << 20)).await {
        Ok(Ok(bytes)) => return next.run(Request::from_parts(parts, bytes.into())).await,
        Ok(Err(error)) if error.source().is_some_and(|cause| cause.is::<LengthLimitError>()) => {
            StatusCode::PAYLOAD_TOO_LARGE
        }
        Ok(Err(_)) => StatusCode::BAD_REQUEST,
        Err(_) => StatusCode::REQUEST_TIMEOUT,
    };
    let reason = match status {
        StatusCode::PAYLOAD_TOO_LARGE => too_large(reader.lang, MOST_MB),
        _ => incomplete(reader.lang).into(),
    };
    reader.refuse(status, reason).into_response()
}
