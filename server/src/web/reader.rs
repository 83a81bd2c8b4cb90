//! Whoever will read a response, and how to refuse them in a form that they understand.

use std::convert::Infallible;

use axum::{
    Json,
    extract::FromRequestParts,
    http::{StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use lienzo_app::{Theme, api::Failure, cookies};
use lienzo_ledger::Error;
use lienzo_shared::Lang;

use super::{
    plain_page,
    visitor::{browser_lang, cookie},
};
use crate::Lienzo;

#[derive(Clone, Copy)]
pub(super) struct Reader {
    pub lang: Lang,
    pub theme: Option<Theme>,
    wants: Wants,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wants {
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

    pub fn wants_page(self) -> bool {
        self.wants == Wants::Page
    }

    pub fn refuse(self, status: StatusCode, reason: impl Into<String>) -> Refused {
        Refused { reader: self, status, reason: reason.into(), wait_seconds: None }
    }

    pub fn failed(self, error: Error) -> Refused {
        let status = match &error {
            Error::NotFound { .. } => StatusCode::NOT_FOUND,
            error if error.is_unexpected() => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        self.refuse(status, error.for_person(self.lang))
    }
}

impl FromRequestParts<Lienzo> for Reader {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, lienzo: &Lienzo) -> Result<Self, Infallible> {
        Ok(Self::of(lienzo, request))
    }
}

pub struct Refused {
    reader: Reader,
    status: StatusCode,
    reason: String,
    wait_seconds: Option<u64>,
}

impl Refused {
    pub(super) fn retry_after(self, seconds: u64) -> Self {
        Self { wait_seconds: Some(seconds), ..self }
    }

    pub(super) fn reason(&self) -> &str {
        &self.reason
    }

    /// The refusal's status, on a page that shows its reason among other things.
    pub(super) fn on(&self, page: impl IntoResponse) -> Response {
        let wait = self.wait_seconds.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        (self.status, wait, page).into_response()
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        match self.reader.wants {
            Wants::Page => self.on(plain_page::dead_end(self.reader, &self.reason, None)),
            Wants::Failure => self.on(Json(Failure::Refused(self.reason.clone()))),
            Wants::Text => self.on(self.reason.clone()),
        }
    }
}
