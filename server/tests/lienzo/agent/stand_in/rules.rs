//! The requests that the Messages API refuses, for the default model.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use axum::http::HeaderMap;
use serde_json::{Value, json};

/// Sampling parameters are not among them: this model takes none.
const FIELDS: [&str; 10] = [
    "model",
    "max_tokens",
    "messages",
    "stream",
    "system",
    "tools",
    "tool_choice",
    "thinking",
    "output_config",
    "metadata",
];
const TOOL_FIELDS: [&str; 5] =
    ["name", "description", "input_schema", "cache_control", "eager_input_streaming"];

fn require(holds: bool, fault: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| fault.to_owned())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn has_only(object: &Value, fields: &[&str]) -> bool {
    object.as_object().is_some_and(|object| object.keys().all(|key| fields.contains(&key.as_str())))
}

pub fn check(headers: &HeaderMap, request: &Value) -> Result<(), String> {
    require(headers.contains_key("anthropic-version"), "anthropic-version: header is required")?;
    require(has_only(request, &FIELDS), "extra inputs are not permitted")?;
    require(
        request["model"].is_string() && request["max_tokens"].is_u64(),
        "model and max_tokens are required",
    )?;
    require(request["stream"] == true, "the stand-in only streams")?;
    require(
        !["any", "tool"].contains(&request["tool_choice"]["type"].as_str().unwrap_or("")),
        "tool_choice cannot be forced",
    )?;
    require(
        request["thinking"].is_null() || request["thinking"]["type"] == "adaptive",
        "thinking must be adaptive",
    )?;
    let effort = request["output_config"]["effort"].as_str().unwrap_or("high");
    require(["low", "medium", "high", "max"].contains(&effort), "output_config.effort: unknown")?;
    require(
        request.to_string().matches("\"cache_control\":").count() <= 4,
        "at most 4 blocks may have cache_control",
    )?;
    tools(list(&request["tools"]))?;
    conversation(request)
}

fn tools(tools: &[Value]) -> Result<(), String> {
    let mut names = HashSet::new();
    for tool in tools {
        let (name, schema) = (tool["name"].as_str().unwrap_or(""), &tool["input_schema"]);
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        require(
            is_plain && (1..=64).contains(&name.len()) && names.insert(name),
            "tools: names must be plain and unique",
        )?;
        require(has_only(tool, &TOOL_FIELDS), "tools: extra inputs are not permitted")?;
        require(schema["type"] == "object", "input_schema: must be an object")?;
        let is_flat = ["oneOf", "anyOf", "allOf"].iter().all(|keyword| schema.get(keyword).is_none());
        require(is_flat, "input_schema: no oneOf, anyOf or allOf at the top level")?;
    }
    Ok(())
}

fn conversation(request: &Value) -> Result<(), String> {
    let messages = list(&request["messages"]);
    require(
        messages.first().is_some_and(|first| first["role"] == "user"),
        "the first message must be the user's",
    )?;
    require(
        messages.last().is_some_and(|last| last["role"] == "user"),
        "this model does not support prefill",
    )?;
    let mut owed: Vec<&Value> = Vec::new();
    for (index, message) in messages.iter().enumerate() {
        let blocks = list(&message["content"]);
        require(!blocks.is_empty(), "a message's content must not be empty")?;
        let of_type = |kind: &'static str| blocks.iter().filter(move |block| block["type"] == kind);
        let has_text = |block: &Value| block["text"].as_str().is_some_and(|text| !text.trim().is_empty());
        require(of_type("text").all(has_text), "text blocks must not be empty")?;
        require(
            of_type("tool_use").all(|call| call["input"].is_object()),
            "tool_use.input must be an object",
        )?;

        let leading = blocks.iter().take_while(|block| block["type"] == "tool_result");
        let answered: Vec<_> = leading.map(|result| &result["tool_use_id"]).collect();
        require(answered.len() == of_type("tool_result").count(), "tool_result blocks must come first")?;
        let all_answered = answered.len() == owed.len() && owed.iter().all(|id| answered.contains(id));
        require(all_answered, "each tool_use needs its tool_result in the next message, and no other")?;
        owed = of_type("tool_use").map(|call| &call["id"]).collect();

        if message["role"] == "assistant" {
            let thinking =
                json!({ "type": "thinking", "thinking": "", "signature": signature(request, index) });
            require(blocks[0] == thinking, "a thinking block, or what came before it, was changed")?;
        }
    }
    Ok(())
}

/// The start of the cache's prefix.
pub fn prefix(request: &Value) -> String {
    json!([request["tools"], request["system"]]).to_string()
}

/// Signs the tools, the system prompt and the messages before this one. Cache marks may move.
pub fn signature(request: &Value, message: usize) -> String {
    let signed = format!("{}{}", prefix(request), json!(list(&request["messages"])[..message]));
    let mut hasher = DefaultHasher::new();
    signed.replace(r#","cache_control":{"type":"ephemeral"}"#, "").hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
