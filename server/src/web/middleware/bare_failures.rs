//! The libraries under us refuse in terse English, or with no words at all. A person gets a sentence instead.

use axum::{
    extract::Request,
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use lienzo_shared::messages;

use crate::web::request::reader::{Reader, Wants};

messages! {
    ours: "Algo falló dentro de Lienzo. Inténtalo de nuevo; si sigue pasando, su registro dice la causa.",
        "Something failed inside Lienzo. Try again; if it goes on, its log gives the cause.";
    no_such: "Esa dirección no existe, o no se puede abrir así.", "That address does not exist, or cannot be opened this way.";
    unreadable: "Lienzo no entendió la solicitud. Vuelve a la página, recárgala e inténtalo de nuevo.",
        "Lienzo did not understand the request. Go back to the page, reload it and try again.";
}

/// A program still gets the library's own words, which name the field at fault.
pub(crate) async fn put_in_words(reader: Reader, request: Request, next: Next) -> Response {
    let response = next.run(request).await;
    let (status, content_type) = (response.status(), response.headers().get(header::CONTENT_TYPE));
    let is_bare = content_type.is_none_or(|it| it.as_bytes().starts_with(b"text/plain"));
    // Leptos marks the failures of server functions, which the page reads for itself.
    if reader.wants == Wants::Text || !is_bare || response.headers().contains_key("serverfnerror") {
        return response;
    }
    let reason = match status {
        StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED => no_such(reader.lang),
        _ if status.is_client_error() => unreadable(reader.lang),
        _ if status.is_server_error() => ours(reader.lang),
        _ => return response,
    };
    reader.refuse(status, reason).into_response()
}
