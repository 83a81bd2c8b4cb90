//! What every response tells the browser not to allow.

use std::sync::LazyLock;

use axum::{extract::State, http::HeaderValue, response::Response};

use crate::Lienzo;

const HEADERS: [(&str, &str); 6] = [
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("permissions-policy", "camera=(), geolocation=(), microphone=(), payment=(), usb=()"),
    // With `no-referrer`, a form would send `Origin: null`.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

/// Cards set their widths and shares in `style` attributes. Nothing else is inline, and nothing is from elsewhere.
static CONTENT_POLICY: LazyLock<Option<HeaderValue>> = LazyLock::new(|| {
    // `cargo leptos watch` reloads the page with an inline script and a socket.
    let is_watched = std::env::var_os("LEPTOS_WATCH").is_some();
    let (script, socket) = if is_watched { (" 'unsafe-inline'", " ws:") } else { ("", "") };
    let policy = format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'{script}; connect-src 'self'{socket}; \
         style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; \
         manifest-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    );
    policy.parse().ok()
});

/// A response keeps any of these that it has set itself.
pub(crate) async fn add(State(lienzo): State<Lienzo>, mut response: Response) -> Response {
    let https_only = lienzo.settings.is_https().then_some(("strict-transport-security", "max-age=31536000"));
    let fixed =
        HEADERS.into_iter().chain(https_only).map(|(name, value)| (name, HeaderValue::from_static(value)));
    for (name, value) in fixed.chain(CONTENT_POLICY.clone().map(|policy| ("content-security-policy", policy)))
    {
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}
