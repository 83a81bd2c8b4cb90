//! Whoever will read a response: their language, their theme and the form that they expect.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{header, request::Parts},
};
use lienzo_app::{Theme, cookies};
use lienzo_shared::Lang;

use super::headers::{browser_lang, cookie};
use crate::Lienzo;

#[derive(Clone, Copy)]
pub(crate) struct Reader {
    pub lang: Lang,
    pub theme: Option<Theme>,
    pub wants: Wants,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wants {
    Page,
    /// What the wasm expects of a server function.
    Failure,
    Text,
}

impl Reader {
    pub fn of(lienzo: &Lienzo, request: &Parts) -> Self {
        Self::preferring(None, lienzo, request)
    }

    /// `books_lang` comes after what was chosen in this browser or in the settings, as it does in the app.
    pub fn preferring(books_lang: Option<Lang>, lienzo: &Lienzo, request: &Parts) -> Self {
        let headers = &request.headers;
        let accepted = headers.get(header::ACCEPT).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let wants = if accepted.contains("text/html") {
            Wants::Page
        } else if request.uri.path().starts_with("/api/") && accepted == "application/json" {
            Wants::Failure
        } else {
            Wants::Text
        };
        let lang =
            cookie(headers, cookies::LANG).or(lienzo.settings.lang).or(books_lang).or(browser_lang(headers));
        Self { lang: lang.unwrap_or_default(), theme: cookie(headers, cookies::THEME), wants }
    }

    pub fn speaking(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    pub fn wants_page(self) -> bool {
        self.wants == Wants::Page
    }
}

impl FromRequestParts<Lienzo> for Reader {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, lienzo: &Lienzo) -> Result<Self, Infallible> {
        Ok(Self::of(lienzo, request))
    }
}
