//! Keeps other web pages out. With no sign-in, a browser on this machine is all that it takes to reach the
//! books, so a request must name us as its host and must not come from another origin.

use std::net::IpAddr;

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::Lienzo;

/// Set on every response that does not set its own.
const HEADERS: [(&str, &str); 6] = [
    ("cache-control", "no-store"),
    (
        "content-security-policy",
        "frame-ancestors 'none'; base-uri 'none'; object-src 'none'; form-action 'self'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

pub(super) async fn same_site_only(State(lienzo): State<Lienzo>, request: Request, next: Next) -> Response {
    let mut response = match check(request.method(), request.headers(), lienzo.settings.public_url.as_deref())
    {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn check(method: &Method, headers: &HeaderMap, public_url: Option<&str>) -> Result<(), &'static str> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default().to_ascii_lowercase());
    let host = text(header::HOST.as_str()).unwrap_or_default();
    // A page that has pointed its own name at this machine still sends that name.
    if !is_loopback(&host)
        && public_url.and_then(|url| url.split_once("://")).is_none_or(|(_, public)| public != host)
    {
        return Err("Lienzo does not answer to this host name. Use 127.0.0.1, or set LIENZO_PUBLIC_URL.\n");
    }
    let is_ours = |origin: String| origin == format!("http://{host}") || Some(origin.as_str()) == public_url;
    let is_foreign = text("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
    let is_link = method == Method::GET && text("sec-fetch-dest").as_deref() == Some("document");
    if !text(header::ORIGIN.as_str()).is_none_or(is_ours) || is_foreign && !is_link {
        return Err("Lienzo does not take requests from other sites.\n");
    }
    Ok(())
}

fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        !host.contains('@')
            && (name == "localhost" || name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback()))
    })
}
