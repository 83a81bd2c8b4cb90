//! Pages of plain forms, with no script: signing in, consent, and a user's own settings. They are rare, so
//! they are kept out of the wasm that everyone downloads.

use axum::{
    http::header,
    response::{Html, IntoResponse, Response},
};
use leptos::prelude::*;
use lienzo_app::{Theme, controls::Callout};
use lienzo_shared::{messages, text::Tone};

use super::request::reader::Reader;
use crate::assets;

/// It has no `form-action`, which would also stop the redirect that follows consent.
const POLICY: &str = "default-src 'none'; style-src 'self'; font-src 'self'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'";

messages! {
    cannot_go_on: "No se puede continuar", "This cannot go on";
    go_home: "Ir al inicio", "Go home";
}

/// A page with the brand above it, and `actions` across from that.
pub(crate) fn page(
    reader: Reader,
    title: &'static str,
    actions: impl IntoView,
    content: impl IntoView,
) -> Response {
    let title = format!("{title} · Lienzo");
    let document = view! {
        <!DOCTYPE html>
        <html lang=reader.lang.tag() data-theme=reader.theme.map(Theme::key)>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                // As a child, it would end in a hydration marker that a title shows as text.
                <title inner_html=title></title>
                <link rel="icon" href="/favicon.svg" type="image/svg+xml" />
                <link rel="stylesheet" href=assets::urls().stylesheet />
                <link rel="stylesheet" href="/theme.css" />
            </head>
            <body>
                <header class="top-bar">
                    <a class="brand" href="/" aria-label="Lienzo">
                        <span class="brand-mark"></span>
                        <span class="brand-name">"Lienzo"</span>
                    </a>
                    {actions}
                </header>
                <main>{content}</main>
            </body>
        </html>
    };
    // A connector may have opened this page in a window that it needs to hear back from.
    let headers =
        [(header::CONTENT_SECURITY_POLICY.as_str(), POLICY), ("cross-origin-opener-policy", "unsafe-none")];
    (headers, Html(document.to_html())).into_response()
}

/// A page that is one narrow panel.
pub(crate) fn panel(reader: Reader, title: &'static str, content: impl IntoView) -> Response {
    page(reader, title, (), view! { <div class="doorway panel"><h1>{title}</h1>{content}</div> })
}

/// A refusal that nothing on the page can mend. The way out is a link and its words, or else home.
pub(crate) fn dead_end(reader: Reader, reason: &str, way_out: Option<(String, String)>) -> Response {
    let (href, words) = way_out.unwrap_or_else(|| ("/".into(), go_home(reader.lang).into()));
    let content = view! {
        {notice(Tone::Trouble, reason.to_owned())}
        <a class="button" href=href>{words}</a>
    };
    panel(reader, cannot_go_on(reader.lang), content)
}

/// What came of the form that was just sent.
pub(crate) fn notice(tone: Tone, content: impl IntoView + 'static) -> AnyView {
    let role = if tone == Tone::Trouble { "alert" } else { "status" };
    view! { <div role=role><Callout tone>{content}</Callout></div> }.into_any()
}
