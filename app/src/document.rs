//! The HTML document around the app.

use leptos::prelude::*;

use crate::{App, PageFacts, PageSettings, Theme};

/// The whole page, for the [`PageSettings`] in context.
pub fn shell(options: LeptosOptions) -> impl IntoView {
    let PageSettings { lang, theme, assets, .. } = use_context().unwrap_or_default();
    // The wasm is always built with `erase_components`, which makes it a third smaller and changes the markup that
    // it can hydrate. `cargo install --git` ignores the file that gives the server that flag.
    let redraw = cfg!(not(erase_components));
    let page = use_context::<PageFacts>().map(|facts| facts.name);
    view! {
        <!DOCTYPE html>
        <html lang=lang.tag() data-theme=theme.map(Theme::key)>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover" />
                <title>"Lienzo"</title>
                <link rel="icon" href=assets.icon type="image/svg+xml" />
                <link rel="apple-touch-icon" href="/icons/maskable.png" />
                <link rel="manifest" href=format!("/manifest.webmanifest?lang={lang}") />
                <link
                    rel="preload"
                    href=assets.font
                    r#as="font"
                    type="font/woff2"
                    crossorigin=""
                />
                <link rel="stylesheet" href=assets.stylesheet />
                <link rel="stylesheet" href="/theme.css" />
                <link rel="modulepreload" href=assets.script.clone() />
                <script defer src=assets.charts></script>
                <script defer src=assets.start data-script=assets.script data-wasm=assets.wasm></script>
                <AutoReload options />
            </head>
            <body data-redraw=redraw data-page=page>
                <App />
            </body>
        </html>
    }
}
