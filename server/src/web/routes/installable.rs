//! What lets a browser install Lienzo: its manifest, and the one page that the service worker keeps.

use axum::{
    Json,
    extract::Query,
    http::header,
    response::{Html, IntoResponse, Response},
};
use leptos::prelude::*;
use lienzo_app::{NEW_EXPENSE_PATH, Theme};
use lienzo_shared::{Lang, messages};
use serde::Deserialize;
use serde_json::json;

use crate::{assets, web::request::reader::Reader};

/// By extension and by media type, since each phone goes by one or the other.
const SHARED_FILES: [&str; 18] = [
    ".pdf",
    ".csv",
    ".txt",
    ".xls",
    ".xlsx",
    ".ofx",
    ".qfx",
    ".qif",
    ".xml",
    ".zip",
    "application/pdf",
    "application/vnd.ms-excel",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/x-ofx",
    "application/xml",
    "application/zip",
    "application/octet-stream",
    "text/*",
];

messages! {
    description: "Pregunta por tu dinero, y recibe una pantalla hecha para la respuesta.",
        "Ask about your money, and get a screen made for the answer.";
    note_expense: "Anotar un gasto", "Note an expense";
    import: "Importar", "Import";
    no_connection: "Sin conexión", "No connection";
    why: "No se puede llegar a Lienzo. Tus cifras no se guardan en este dispositivo, así que hace falta conexión para verlas.",
        "Lienzo cannot be reached. Your figures are not kept on this device, so it takes a connection to see them.";
    try_again: "Reintentar", "Try again";
}

/// The page names its language, since a browser sends no cookie for a manifest.
#[derive(Deserialize)]
pub(crate) struct Spoken {
    lang: Option<Lang>,
}

pub(crate) async fn manifest(reader: Reader, Query(Spoken { lang }): Query<Spoken>) -> Response {
    let lang = lang.unwrap_or(reader.lang);
    let icon = |name: &str, pixels: u32, purpose: &str| json!({ "src": format!("/icons/{name}.png"), "sizes": format!("{pixels}x{pixels}"), "type": "image/png", "purpose": purpose });
    let manifest = json!({
        "id": "/",
        "name": "Lienzo",
        "short_name": "Lienzo",
        "description": description(lang),
        "lang": lang.tag(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#f7f7f5",
        "theme_color": "#ffffff",
        "icons": [icon("192", 192, "any"), icon("512", 512, "any"), icon("maskable", 512, "maskable")],
        "shortcuts": [
            { "name": note_expense(lang), "url": NEW_EXPENSE_PATH, "icons": [icon("192", 192, "any")] },
            { "name": import(lang), "url": "/import", "icons": [icon("192", 192, "any")] },
        ],
        "share_target": {
            "action": "/share",
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": { "files": [{ "name": "files", "accept": SHARED_FILES }] },
        },
    });
    ([(header::CONTENT_TYPE, "application/manifest+json")], Json(manifest)).into_response()
}

/// It is shown with no network, so it holds its own styles.
pub(crate) async fn offline(reader: Reader, Query(Spoken { lang }): Query<Spoken>) -> Response {
    let lang = lang.unwrap_or(reader.lang);
    let stylesheet = assets::text(assets::STYLESHEET);
    // The font could not be fetched.
    let styles = stylesheet.replace("@font-face", "@media not all");
    let document = view! {
        <!DOCTYPE html>
        <html lang=lang.tag() data-theme=reader.theme.map(Theme::key)>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <title inner_html="Lienzo"></title>
                <style inner_html=styles></style>
            </head>
            <body>
                <main>
                    <div class="doorway panel">
                        <h1>{no_connection(lang)}</h1>
                        <p>{why(lang)}</p>
                        <a class="button primary" href="/">{try_again(lang)}</a>
                    </div>
                </main>
            </body>
        </html>
    };
    let policy = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";
    ([(header::CONTENT_SECURITY_POLICY, policy)], Html(document.to_html())).into_response()
}
