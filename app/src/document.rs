//! The HTML document around the app.

use leptos::{nonce::use_nonce, prelude::*};
use serde_json::json;

use crate::{App, PageSettings, Theme};

/// The whole page, for the [`PageSettings`] in context.
pub fn shell(options: LeptosOptions) -> impl IntoView {
    let PageSettings { lang, theme, assets, .. } = use_context().unwrap_or_default();
    let start = format!(
        "import init, {{ hydrate }} from {}; await init({{ module_or_path: {} }}); hydrate();",
        json!(assets.script),
        json!(assets.wasm),
    );
    view! {
        <!DOCTYPE html>
        <html lang=lang.tag() data-theme=theme.map(Theme::key)>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover" />
                <title>"Lienzo"</title>
                <link rel="icon" href="/favicon.svg" type="image/svg+xml" />
                <link
                    rel="preload"
                    href="/fonts/inter-latin.woff2"
                    r#as="font"
                    type="font/woff2"
                    crossorigin=""
                />
                <link rel="stylesheet" href=assets.stylesheet />
                <link rel="stylesheet" href="/theme.css" />
                <link rel="modulepreload" href=assets.script nonce=use_nonce() />
                <script defer src=assets.charts></script>
                <script type="module" nonce=use_nonce() inner_html=start></script>
                <AutoReload options />
            </head>
            <body>
                <App />
            </body>
        </html>
    }
}
