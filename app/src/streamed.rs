//! Requests whose answer arrives as one JSON value a line.

use gloo_net::http::Request;
use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::ReadableStreamDefaultReader;

use crate::{
    api::Failure,
    browser::property,
    transport::{PAGE_HEADER, heed, page_name},
};

/// Hands each event to `take` until that gives an outcome. Fails if the stream ends before then.
pub async fn send<Event: DeserializeOwned, T>(
    request: Result<Request, gloo_net::Error>,
    mut take: impl FnMut(Event) -> Option<Result<T, Failure>>,
) -> Result<T, Failure> {
    let request = request.map_err(malformed)?;
    request.headers().set(PAGE_HEADER, &page_name());
    // So that a refusal comes as a `Failure`.
    request.headers().set("accept", "application/json");
    let response =
        request.send().await.ok().filter(|response| heed(response.status())).ok_or(Failure::Unreachable)?;
    if !response.ok() {
        let reason = response.binary().await.unwrap_or_default();
        return Err(serde_json::from_slice(&reason).unwrap_or_else(|_| malformed(response.status())));
    }
    let reader: ReadableStreamDefaultReader =
        response.body().ok_or(Failure::Unreachable)?.get_reader().unchecked_into();
    let mut lines = Lines::default();
    loop {
        let chunk = JsFuture::from(reader.read()).await.map_err(|_| Failure::Unreachable)?;
        let bytes: Uint8Array = property(&chunk, "value").dyn_into().map_err(|_| Failure::Unreachable)?;
        for line in lines.push(&bytes.to_vec()) {
            if let Some(outcome) = take(serde_json::from_slice(line.as_bytes()).map_err(malformed)?) {
                return outcome;
            }
        }
    }
}

fn malformed(cause: impl ToString) -> Failure {
    Failure::Malformed(cause.to_string())
}

/// Puts lines back together from chunks that may end anywhere, even inside a letter.
#[derive(Default)]
struct Lines(Vec<u8>);

impl Lines {
    fn push(&mut self, chunk: &[u8]) -> Vec<String> {
        self.0.extend_from_slice(chunk);
        let whole = self.0.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let text: Vec<_> = self.0.drain(..whole).collect();
        String::from_utf8_lossy(&text).lines().filter(|line| !line.is_empty()).map(String::from).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_survive_any_cut() {
        let stream = "¿Cuánto?\n\ngasté\nunfinished".as_bytes();
        for size in 1..=stream.len() {
            let mut lines = Lines::default();
            let read: Vec<_> = stream.chunks(size).flat_map(|chunk| lines.push(chunk)).collect();
            assert_eq!(read, ["¿Cuánto?", "gasté"]);
        }
    }
}
