//! What an operator's Prometheus reads. Every label is one of our own names, never a user's or a record's.

use std::time::Duration;

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
    routing::get,
};
use lienzo_shared::conversation::Answer;
use prometheus_client::{
    encoding::text::encode,
    metrics::{family::Family, gauge::Gauge, histogram::Histogram},
    registry::{Registry, Unit},
};

use crate::Lienzo;

const BUCKET_SECONDS: [f64; 11] = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 30.0];

/// Each also counts what it times.
type Timings = Family<Vec<(&'static str, String)>, Histogram>;

pub(crate) struct Metrics {
    registry: Registry,
    requests: Timings,
    tool_calls: Timings,
    questions: Timings,
    database_up: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("lienzo");
        let mut timings = |name, help| {
            let family = Timings::new_with_constructor(|| Histogram::new(BUCKET_SECONDS));
            registry.register_with_unit(name, help, Unit::Seconds, family.clone());
            family
        };
        let requests = timings("http_request_duration", "Time until a response begins");
        let tool_calls =
            timings("tool_call_duration", "MCP tool calls, by our own agent and page or by hosts");
        let questions = timings("question_duration", "Questions asked in the page, until their answer");
        let database_up = Gauge::default();
        registry.register("database_up", "Whether the database answers", database_up.clone());
        Self { registry, requests, tool_calls, questions, database_up }
    }
}

impl Metrics {
    pub fn request(&self, route: &str, status: u16, took: Duration) {
        observe(&self.requests, [("route", route), ("status", &status.to_string())], took);
    }

    pub fn tool_call(&self, tool: &str, outcome: &str, took: Duration) {
        observe(&self.tool_calls, [("tool", tool), ("outcome", outcome)], took);
    }

    /// `None` where it was refused or failed.
    pub fn question(&self, answer: Option<&Answer>, took: Duration) {
        let (mode, outcome) = match answer {
            Some(answer) => {
                (answer.mode.key(), if answer.understood { "answered" } else { "not_understood" })
            }
            None => ("none", "failed"),
        };
        observe(&self.questions, [("mode", mode), ("outcome", outcome)], took);
    }
}

fn observe(timings: &Timings, labels: [(&'static str, &str); 2], took: Duration) {
    let labels = labels.map(|(name, value)| (name, value.to_owned())).to_vec();
    timings.get_or_create(&labels).observe(took.as_secs_f64());
}

/// For a listener of its own, which the operator keeps off the public network.
pub(crate) fn router(lienzo: Lienzo) -> Router {
    Router::new().route("/metrics", get(scrape)).with_state(lienzo)
}

async fn scrape(State(lienzo): State<Lienzo>) -> Result<impl IntoResponse, StatusCode> {
    let is_up = lienzo.database_answers().await;
    lienzo.metrics.database_up.set(is_up.into());
    let mut text = String::new();
    encode(&mut text, &lienzo.metrics.registry).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text))
}
