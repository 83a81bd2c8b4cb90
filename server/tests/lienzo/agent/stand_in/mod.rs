//! A local stand-in for the Messages API. It plays a script, streams it in awkward fragments, and answers 400
//! wherever the API's documentation says that the real one would.
//!
//! `POST /script` adds to the script and `GET /requests` lists what it has received, for the browser tests.

mod rules;
mod stream;

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::{net::TcpListener, sync::Notify};

pub const KEY: &str = "sk-ant-stand-in-0123456789";

/// What the stand-in does with one request.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Act {
    /// Answers with this HTTP error in place of a message.
    pub status: Option<u16>,
    /// The seconds that such an error says to wait.
    pub retry_after: u32,
    pub text: String,
    /// Each a tool's name and its input. An input that is a string is streamed as it is.
    pub calls: Vec<(String, Value)>,
    /// Default: `tool_use` or `end_turn`.
    pub stop_reason: Option<String>,
    pub trouble: Option<Trouble>,
    /// Answers as a local server behind a gateway may: under its own name, with the counts last and no `message_stop`.
    pub is_local: bool,
}

/// What goes wrong before the last block is closed.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Trouble {
    /// The stream waits for `POST /release`, which may never come.
    Stall,
    /// It sends pings, and nothing else, for ever.
    Pings,
    /// The connection closes.
    Cut,
    /// An `error` event, inside the 200.
    Overloaded,
    /// The message ends, with the block left open.
    MaxTokens,
}

#[derive(Clone, Default, Serialize)]
pub struct Log {
    pub requests: Vec<Value>,
    /// Why each request that broke a rule was refused.
    pub refused: Vec<String>,
}

#[derive(Clone, Default)]
pub struct StandIn {
    script: Arc<Mutex<VecDeque<Act>>>,
    log: Arc<Mutex<Log>>,
    released: Arc<Notify>,
}

impl StandIn {
    /// Listens on a free loopback port, and gives its base URL.
    pub async fn listen(&self) -> std::io::Result<String> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}", listener.local_addr()?);
        let routes = Router::new()
            .route("/v1/messages", post(messages))
            .route("/gateway/v1/messages", post(messages))
            .route(
                "/script",
                post(async |State(this): State<Self>, Json(acts): Json<Vec<Act>>| this.will(acts)),
            )
            .route("/release", post(async |State(this): State<Self>| this.released.notify_one()))
            .route("/requests", get(async |State(this): State<Self>| Json(this.log())));
        tokio::spawn(axum::serve(listener, routes.with_state(self.clone())).into_future());
        Ok(url)
    }

    pub fn will(&self, acts: impl IntoIterator<Item = Act>) {
        self.script.lock().unwrap().extend(acts);
    }

    pub fn log(&self) -> Log {
        self.log.lock().unwrap().clone()
    }
}

async fn messages(State(this): State<StandIn>, headers: HeaderMap, Json(request): Json<Value>) -> Response {
    let header = |name| headers.get(name)?.to_str().ok();
    let key = header("x-api-key")
        .or(header("authorization").and_then(|it| it.strip_prefix("Bearer ")))
        .unwrap_or_default();
    let mut log = this.log.lock().unwrap();
    let cached = log.requests.iter().any(|earlier| rules::prefix(earlier) == rules::prefix(&request));
    log.requests.push(request.clone());
    if key != KEY {
        return error(401, &format!("invalid x-api-key: {key}"), 0);
    }
    if let Err(fault) = rules::check(&headers, &request) {
        log.refused.push(fault.clone());
        return error(400, &fault, 0);
    }
    match this.script.lock().unwrap().pop_front() {
        // It quotes the key, as a careless proxy might.
        Some(Act { status: Some(status), retry_after, .. }) => {
            error(status, &format!("scripted failure for {key}"), retry_after)
        }
        Some(act) => stream::respond(&act, &request, cached, this.released.clone()),
        None => error(500, "the script has run out", 0),
    }
}

fn error(status: u16, message: &str, retry_after: u32) -> Response {
    let kind = match status {
        400 => "invalid_request_error",
        401 => "authentication_error",
        429 => "rate_limit_error",
        529 => "overloaded_error",
        _ => "api_error",
    };
    let body = json!({ "type": "error", "error": { "type": kind, "message": message } });
    (StatusCode::from_u16(status).unwrap(), [("retry-after", retry_after.to_string())], Json(body))
        .into_response()
}
