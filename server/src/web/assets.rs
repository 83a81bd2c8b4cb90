//! The page's own files, from inside the binary.

use std::{borrow::Cow, env, fs, path::PathBuf};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use lienzo_app::AssetUrls;

use super::folders;
use crate::Lienzo;

const STYLESHEET: &str = "/pkg/lienzo.css";

struct Embedded {
    path: &'static str,
    hash: &'static str,
    bytes: &'static [u8],
    /// By `Content-Encoding`, smallest first.
    encoded: &'static [(&'static str, &'static [u8])],
}

static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

fn embedded(path: &str) -> Option<&'static Embedded> {
    EMBEDDED.iter().find(|file| file.path == path)
}

/// One of the page's text files, to go inside another document.
pub(crate) fn text(path: &str) -> String {
    let bytes = from_disk(path).or_else(|| Some(embedded(path)?.bytes.to_vec()));
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}

/// Each address carries its file's hash, so that a browser may keep the file for good.
fn url(path: &str) -> String {
    embedded(path).map_or(path.to_owned(), |file| format!("{path}?v={}", file.hash))
}

/// With the small program, where that can draw the page.
pub(super) fn urls_of_page(path: &str) -> AssetUrls {
    const WASM: &str = "/pkg/canvas.wasm";
    if path == "/" && embedded(WASM).is_some() {
        return AssetUrls { script: url("/pkg/canvas.js"), wasm: url(WASM), ..urls() };
    }
    urls()
}

pub(super) fn urls() -> AssetUrls {
    AssetUrls {
        script: url("/pkg/lienzo.js"),
        wasm: url("/pkg/lienzo.wasm"),
        start: url("/generated/start.js"),
        stylesheet: url(STYLESHEET),
        charts: url("/vendor/echarts.js"),
        font: url("/fonts/inter-latin.woff2"),
        icon: url("/favicon.svg"),
    }
}

/// While developing: `style/` and `public/` of the checkout in `LIENZO_ASSETS_DIR`, and the wasm that
/// `cargo leptos` built. Only files found by listing those folders are served.
fn from_disk(path: &str) -> Option<Vec<u8>> {
    let checkout = env::var_os("LIENZO_ASSETS_DIR").map(PathBuf::from);
    if path == STYLESHEET {
        return folders::stylesheet(&checkout?.join("style")).ok().map(String::into_bytes);
    }
    let site = env::var_os("LEPTOS_SITE_ROOT").map(PathBuf::from).filter(|_| embedded(path).is_none());
    let listed = [checkout.map(|root| root.join("public")), site]
        .into_iter()
        .flatten()
        .filter_map(|folder| folders::files(&folder).ok());
    fs::read(listed.flatten().find(|(listed, _)| listed == path)?.1).ok()
}

pub(super) async fn serve(request: Request, next: Next) -> Response {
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
pub(super) async fn theme(State(lienzo): State<Lienzo>) -> Response {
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
