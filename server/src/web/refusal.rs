//! Refusing a request in a form that its sender understands: a page, JSON or plain text.

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use lienzo_app::api::Failure;
use lienzo_ledger::Error;

use super::request::reader::{Reader, Wants};
use crate::web::plain_page;

impl Reader {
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

pub struct Refused {
    reader: Reader,
    status: StatusCode,
    reason: String,
    wait_seconds: Option<u64>,
}

impl Refused {
    pub(crate) fn retry_after(self, seconds: u64) -> Self {
        Self { wait_seconds: Some(seconds), ..self }
    }

    pub(crate) fn reason(&self) -> &str {
        &self.reason
    }

    /// The refusal's status, on a page that shows its reason among other things.
    pub(crate) fn on(&self, page: impl IntoResponse) -> Response {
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
