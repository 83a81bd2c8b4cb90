//! A scripted message as server-sent events, cut wherever it is least convenient.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    body::Body,
    response::{IntoResponse, Response},
};
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::Notify;

use super::{Act, Trouble, rules};

/// Sizes that split words, escapes and the bytes of one letter.
const FRAGMENT_CHARS: usize = 7;
const CHUNK_BYTES: usize = 61;
/// The stand-in's token counts are only the size of the text over this.
const BYTES_PER_TOKEN: usize = 4;

pub fn respond(act: &Act, request: &Value, cached: bool, released: Arc<Notify>) -> Response {
    let mut events = opening(act, request, cached);
    let closing_block = events.pop().unwrap();
    let stop_reason = match act.trouble {
        Some(Trouble::MaxTokens) => "max_tokens",
        _ => act.stop_reason.as_deref().unwrap_or(if act.calls.is_empty() { "end_turn" } else { "tool_use" }),
    };
    let output_tokens = (act.text.len() + json!(act.calls).to_string().len()) / BYTES_PER_TOKEN;
    let mut delta = json!({ "type": "message_delta",
        "delta": { "stop_reason": stop_reason, "stop_sequence": null },
        "usage": { "output_tokens": output_tokens },
    });
    let stop = json!({ "type": "message_stop" });
    let ending = match act.trouble {
        None if act.is_local => {
            let message = &mut events[0]["message"];
            (message["model"], message["usage"]) = (json!("/models/qwen3-4b.gguf"), Value::Null);
            delta["usage"]["input_tokens"] = 321.into();
            vec![closing_block, delta]
        }
        None | Some(Trouble::Stall) => vec![closing_block, delta, stop],
        Some(Trouble::MaxTokens) => vec![delta, stop],
        Some(Trouble::Cut | Trouble::Pings) => Vec::new(),
        Some(Trouble::Overloaded) => {
            vec![json!({ "type": "error", "error": { "type": "overloaded_error", "message": "Overloaded" } })]
        }
    };
    let stalls = act.trouble == Some(Trouble::Stall);
    let rest = stream::once(async move {
        if stalls {
            released.notified().await;
        }
        stream::iter(chunks(&ending))
    });
    let pings = stream::repeat(())
        .take(if act.trouble == Some(Trouble::Pings) { usize::MAX } else { 0 })
        .then(async |()| {
            tokio::time::sleep(Duration::from_millis(20)).await;
            chunks(&[json!({ "type": "ping" })]).concat()
        });
    let all = stream::iter(chunks(&events)).chain(rest.flatten()).chain(pings);
    let body = Body::from_stream(all.map(Ok::<_, Infallible>));
    ([("content-type", "text/event-stream")], body).into_response()
}

fn chunks(events: &[Value]) -> Vec<Vec<u8>> {
    let framed =
        events.iter().map(|event| format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap()));
    framed.collect::<String>().as_bytes().chunks(CHUNK_BYTES).map(<[u8]>::to_vec).collect()
}

/// Every event up to the end of the last block. Each message has an empty thinking block, a ping and an event
/// of a kind that no client knows.
fn opening(act: &Act, request: &Value, cached: bool) -> Vec<Value> {
    let position = request["messages"].as_array().map_or(0, Vec::len);
    let prefix_tokens = rules::prefix(request).len() / BYTES_PER_TOKEN;
    let usage = json!({
        "input_tokens": request["messages"].to_string().len() / BYTES_PER_TOKEN,
        "cache_creation_input_tokens": if cached { 0 } else { prefix_tokens },
        "cache_read_input_tokens": if cached { prefix_tokens } else { 0 },
        "output_tokens": 1,
    });
    let message = json!({ "id": "msg_1", "type": "message", "role": "assistant", "model": request["model"], "content": [], "usage": usage });
    let thinking = json!({ "type": "thinking", "thinking": "" });
    let mut blocks = vec![(thinking, "signature_delta", "signature", rules::signature(request, position))];
    blocks.push((json!({ "type": "text", "text": "" }), "text_delta", "text", act.text.clone()));
    for (number, (name, input)) in act.calls.iter().enumerate() {
        let call = json!({ "type": "tool_use", "id": format!("toolu_{position}_{number}"), "name": name, "input": {} });
        let written = match input {
            Value::String(raw) => raw.clone(),
            // A call with no arguments streams nothing.
            input if *input == json!({}) => String::new(),
            input => input.to_string(),
        };
        blocks.push((call, "input_json_delta", "partial_json", written));
    }
    let mut events = vec![
        json!({ "type": "message_start", "message": message }),
        json!({ "type": "ping" }),
        json!({ "type": "novelty" }),
    ];
    for (index, (block, kind, field, whole)) in blocks.into_iter().enumerate() {
        events.push(json!({ "type": "content_block_start", "index": index, "content_block": block }));
        let letters: Vec<char> = whole.chars().collect();
        let fragments =
            [String::new()].into_iter().chain(letters.chunks(FRAGMENT_CHARS).map(String::from_iter));
        let delta = |fragment| json!({ "type": "content_block_delta", "index": index, "delta": { "type": kind, field: fragment } });
        events.extend(fragments.map(delta));
        events.push(json!({ "type": "content_block_stop", "index": index }));
    }
    events
}
