//! Keeps other web pages out. A browser lends any page its sign-in, or its place on this machine, so a request
//! must name us as its host and must not come from another origin.

use axum::{
    extract::{Request, State},
    http::{Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use lienzo_shared::{Lang, messages};

use crate::{
    Lienzo,
    host_name::address,
    web::{
        request::reader::{Reader, Wants},
        routes::oauth,
    },
};

messages! {
    unknown_host: "Lienzo no responde a este nombre. Usa su dirección IP, o define LIENZO_PUBLIC_URL.",
        "Lienzo does not answer to this host name. Use its IP address, or set LIENZO_PUBLIC_URL.";
    other_site: "Lienzo no acepta solicitudes de otros sitios.", "Lienzo does not take requests from other sites.";
}

pub(crate) async fn same_site_only(
    State(lienzo): State<Lienzo>,
    reader: Reader,
    request: Request,
    next: Next,
) -> Response {
    let lang = if reader.wants == Wants::Text { Lang::En } else { reader.lang };
    match check(&request, lienzo.settings.public_url.as_deref(), lang) {
        Ok(()) => next.run(request).await,
        Err(reason) => reader.refuse(StatusCode::FORBIDDEN, reason).into_response(),
    }
}

fn check(request: &Request, public_url: Option<&str>, lang: Lang) -> Result<(), &'static str> {
    let (method, headers) = (request.method(), request.headers());
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default().to_ascii_lowercase());
    let host = text(header::HOST.as_str()).unwrap_or_default();
    // A page that has pointed its own name at this machine still sends that name.
    if address(&host).is_none()
        && public_url.and_then(|url| url.split_once("://")).is_none_or(|(_, public)| public != host)
    {
        return Err(unknown_host(lang));
    }
    if oauth::is_for_any_origin(request.uri().path()) {
        return Ok(());
    }
    let is_ours = |origin: String| {
        Some(origin.as_str()) == public_url || address(&host).is_some() && origin == format!("http://{host}")
    };
    let is_foreign = text("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
    // One that passes through our service worker loses its destination.
    let is_link = method == Method::GET
        && matches!(
            (text("sec-fetch-dest").as_deref(), text("sec-fetch-mode").as_deref()),
            (Some("document"), _) | (Some("empty"), Some("navigate"))
        );
    if !text(header::ORIGIN.as_str()).is_none_or(is_ours) || is_foreign && !is_link {
        return Err(other_site(lang));
    }
    Ok(())
}
