//! What an operator's Prometheus reads. Every label is one of our own names, never a user's or a record's.

use std::time::Duration;

use lienzo_shared::api::conversation::Answer;
use prometheus_client::{
    encoding::text::encode,
    metrics::{family::Family, gauge::Gauge, histogram::Histogram},
    registry::{Registry, Unit},
};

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
    /// All of them, in the OpenMetrics text format.
    pub fn to_text(&self, database_up: bool) -> Result<String, std::fmt::Error> {
        self.database_up.set(database_up.into());
        let mut text = String::new();
        encode(&mut text, &self.registry).map(|()| text)
    }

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
