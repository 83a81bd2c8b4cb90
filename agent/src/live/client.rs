//! One streamed request to the Messages API.

use std::{
    io,
    pin::pin,
    time::{Duration, SystemTime},
};

use futures::{Stream, StreamExt, TryStreamExt, stream};
use lienzo_shared::{domain::untrusted::printable, screen::cards::CardType};
use reqwest::{Client, Response, Url, header::HeaderMap, redirect};
use serde_json::{Value, json};
use sse_stream::SseStream;
use tokio::time::{Instant, sleep, timeout_at};

use super::{
    failure::Failure,
    prompt::Prompt,
    reply::Reply,
    settings::{LiveSettings, SettingsError},
    transcript::Message,
};

/// Room for a little thinking and the largest plan.
const MAX_OUTPUT_TOKENS: u64 = 4_096;
/// Far more than those tokens take as events.
const MOST_BYTES: usize = 4_000_000;
/// Before each retry, unless the server names a wait.
const WAITS: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(1)];
/// A turn's deadline, in silences.
const SILENCES_IN_A_TURN: u32 = 3;
const QUOTED_ERROR_CHARS: usize = 200;

#[derive(Clone)]
pub struct Model {
    http: Client,
    endpoint: Url,
    settings: LiveSettings,
    secrets: Vec<String>,
}

impl Model {
    pub fn new(settings: LiveSettings, token: Option<String>) -> Result<Self, SettingsError> {
        // A redirect would take the key to another host.
        let http = Client::builder()
            .default_headers(settings.headers(token.as_deref())?)
            .redirect(redirect::Policy::none())
            .read_timeout(settings.patience)
            .build()
            .map_err(|_| SettingsError::BaseUrl)?;
        let secrets = token.into_iter().chain([settings.api_key.clone()]).filter(|it| !it.is_empty());
        Ok(Self { http, endpoint: settings.endpoint()?, secrets: secrets.collect(), settings })
    }

    /// The name that is asked for. A local server answers with whichever model it has loaded.
    pub fn asked_for(&self) -> &str {
        &self.settings.model
    }

    /// Its name before it has answered. The default says nothing of another server's model.
    pub fn known_name(&self) -> Option<String> {
        let is_chosen = self.settings.is_hosted() || self.settings.model != LiveSettings::DEFAULT_MODEL;
        is_chosen.then(|| self.settings.model.clone())
    }

    /// Of a turn that starts now.
    pub fn deadline(&self) -> Instant {
        Instant::now() + self.settings.patience.min(Duration::from_secs(u32::MAX.into())) * SILENCES_IN_A_TURN
    }

    /// Streams the model's next message into `reply`, which keeps the token counts even if it fails.
    /// `on_cards` hears each time that the plan being written gains a card.
    pub async fn stream(
        &self,
        (prompt, messages): (&Prompt, &[Message]),
        deadline: Instant,
        reply: &mut Reply,
        on_cards: impl Fn(Vec<CardType>),
    ) -> Result<(), Failure> {
        let streaming = async {
            let response = self.open(&self.body(prompt, messages), deadline).await?;
            let (mut events, mut cards_shown) =
                (pin!(SseStream::from_bytes_stream(chunks(response).map_ok(io::Cursor::new))), 0);
            while let Some(event) = events.next().await {
                // A gateway may add lines that are no event of the API's, such as `[DONE]`.
                let data = event.map_err(broken)?.data.unwrap_or_default();
                let Ok(event) = serde_json::from_str::<Value>(&data) else { continue };
                if event["type"] == "error" {
                    return Err(Failure::of_event(&event["error"]["type"], self.reason(&data)));
                }
                if reply.take(&event)?.is_break() {
                    break;
                }
                let cards = reply.cards_so_far();
                if cards.len() > cards_shown {
                    cards_shown = cards.len();
                    on_cards(cards);
                }
            }
            Ok(())
        };
        timeout_at(deadline, streaming).await.unwrap_or(Err(Failure::Stalled))
    }

    /// Asks for one token, about nothing of the person's.
    pub async fn try_out(&self) -> Result<(), Failure> {
        let messages = [json!({ "role": "user", "content": "Hi" })];
        let body =
            json!({ "model": self.settings.model, "max_tokens": 1, "stream": true, "messages": messages });
        self.open(&body, self.deadline()).await.map(drop)
    }

    /// Tries again after a fault that may pass, unless the wait would outlast the turn.
    async fn open(&self, body: &Value, deadline: Instant) -> Result<Response, Failure> {
        let mut waits = WAITS.into_iter();
        loop {
            let (failure, asked) = match self.http.post(self.endpoint.clone()).json(body).send().await {
                Ok(response) if response.status().is_success() => return Ok(response),
                Ok(response) => {
                    let (status, asked) = (response.status().as_u16(), retry_after(response.headers()));
                    let text = chunks(response).try_concat().await.unwrap_or_default();
                    (Failure::of_status(status, self.reason(&String::from_utf8_lossy(&text))), asked)
                }
                Err(error) if error.is_timeout() => (Failure::Stalled, None),
                Err(_) => (Failure::Unreachable, None),
            };
            let wait = waits.next().filter(|_| failure.may_pass()).map(|usual| asked.unwrap_or(usual));
            sleep(wait.filter(|wait| *wait < deadline - Instant::now()).ok_or(failure)?).await;
        }
    }

    /// The first cache mark covers the tools and the system prompt; the second, the conversation so far.
    fn body(&self, prompt: &Prompt, messages: &[Message]) -> Value {
        let cached = json!({ "type": "ephemeral" });
        let mut messages = messages.to_vec();
        if let Some(block) = messages.last_mut().and_then(|last| last.content.last_mut()?.as_object_mut()) {
            block.insert("cache_control".into(), cached.clone());
        }
        json!({
            "model": self.settings.model,
            "max_tokens": MAX_OUTPUT_TOKENS,
            "stream": true,
            "tools": prompt.tools,
            "system": [{ "type": "text", "text": prompt.system, "cache_control": cached }],
            "output_config": { "effort": "low" },
            "messages": messages,
        })
    }

    /// An error's own words, without the key: a server may quote the request's headers back.
    fn reason(&self, body: &str) -> String {
        let error: Value = serde_json::from_str(body).unwrap_or_default();
        let message = error["error"]["message"].as_str().unwrap_or(body).to_owned();
        let message = self.secrets.iter().fold(message, |text, secret| text.replace(secret, "…"));
        printable(&message).chars().take(QUOTED_ERROR_CHARS).collect()
    }
}

/// The body, up to `MOST_BYTES`. Any chunk ends a silence, a ping too.
fn chunks(response: Response) -> impl Stream<Item = io::Result<Vec<u8>>> {
    stream::try_unfold((response, MOST_BYTES), async |(mut response, room)| {
        let kind = |error: reqwest::Error| match error.is_timeout() {
            true => io::ErrorKind::TimedOut,
            false => io::ErrorKind::UnexpectedEof,
        };
        let Some(chunk) = response.chunk().await.map_err(kind)? else { return Ok(None) };
        let room = room.checked_sub(chunk.len()).ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(Some((chunk.to_vec(), (response, room))))
    })
}

fn broken(error: sse_stream::Error) -> Failure {
    let is_silence = matches!(&error, sse_stream::Error::Body(cause)
        if cause.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::TimedOut));
    if is_silence { Failure::Stalled } else { Failure::Cut }
}

/// In seconds, or as a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get("retry-after")?.to_str().ok()?;
    match value.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            Some(httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
        }
    }
}
