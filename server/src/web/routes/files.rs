//! Serving the page's own files.

use std::borrow::Cow;

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderName, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::{
    Lienzo,
    assets::{embedded, from_disk},
};

pub(crate) async fn serve(request: Request, next: Next) -> Response {
    let path = request.uri().path();
    if !matches!(*request.method(), Method::GET | Method::HEAD) || !path.contains('.') {
        return next.run(request).await;
    }
    let content_type = (header::CONTENT_TYPE, media_type(path));
    if let Some(bytes) = from_disk(path) {
        return ([content_type], bytes).into_response();
    }
    let Some(file) = embedded(path) else { return next.run(request).await };
    let is_pinned = request.uri().query().and_then(|query| query.strip_prefix("v=")) == Some(file.hash);
    let tag = format!("W/\"{}\"", file.hash);
    let caching = if is_pinned { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        content_type,
        (header::CACHE_CONTROL, caching),
        (header::ETAG, &tag),
        (header::VARY, "accept-encoding"),
        // The service worker is among these files, and looks after every page.
        (HeaderName::from_static("service-worker-allowed"), "/"),
    ];
    if request.headers().get(header::IF_NONE_MATCH).is_some_and(|known| *known == *tag) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    match file.encoded.iter().find(|(encoding, _)| accepts(request.headers(), encoding)) {
        Some(&(encoding, bytes)) => (headers, [(header::CONTENT_ENCODING, encoding)], bytes).into_response(),
        None => (headers, file.bytes).into_response(),
    }
}

fn accepts(headers: &HeaderMap, encoding: &str) -> bool {
    let listed = headers.get(header::ACCEPT_ENCODING).and_then(|list| list.to_str().ok()).unwrap_or_default();
    listed.split(',').any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        name.trim() == encoding && weight.contains(|digit| matches!(digit, '1'..='9'))
    })
}

/// The operator's `theme.css`, read afresh each time; empty where there is none.
pub(crate) async fn theme(State(lienzo): State<Lienzo>) -> Response {
    let css = match lienzo.settings.folder() {
        Ok(folder) => {
            tokio::fs::read(folder.join("theme.css")).await.map_or(Cow::Borrowed(&[][..]), Cow::Owned)
        }
        Err(_) => Cow::default(),
    };
    ([(header::CONTENT_TYPE, media_type(".css"))], css).into_response()
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("wasm") => "application/wasm",
        Some("woff2") => "font/woff2",
        _ => "text/plain; charset=utf-8",
    }
}
