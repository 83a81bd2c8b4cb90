//! Assembles the model's message from its stream.

use std::{collections::BTreeMap, ops::ControlFlow};

use lienzo_shared::{
    api::disclosure::TokenCounts,
    domain::untrusted::printable,
    limits,
    screen::{cards::CardType, plan::Args},
};
use serde_json::{Value, json};

use super::failure::Failure;
use crate::{Error, tools::COMPOSE};

/// Far more than `max_tokens` allows: a server that sends this many events will never stop.
const MOST_EVENTS: usize = 20_000;
const NAME_CHARS: usize = 80;

#[derive(Default)]
pub struct Reply {
    blocks: BTreeMap<u64, Block>,
    events: usize,
    stop_reason: Option<String>,
    pub tokens: Option<TokenCounts>,
    /// The model that the server says is answering.
    pub model: Option<String>,
}

struct Block {
    fields: Args,
    partial_json: String,
    closed: bool,
}

/// A tool call that the model finished writing.
pub struct Call {
    pub id: String,
    pub tool: String,
    /// `None` if what it wrote is no JSON object.
    args: Option<Args>,
}

impl Call {
    pub fn checked_args(&self) -> Result<Value, Error> {
        let reason = "The input is not a valid JSON object. Send the call again.".into();
        self.args.clone().map(Value::Object).ok_or(Error::Refused { tool: self.tool.clone(), reason })
    }
}

/// A whole message of the model's.
pub struct Said {
    /// To be sent back unchanged, thinking and unknown blocks included.
    pub content: Vec<Value>,
    pub calls: Vec<Call>,
    pub text: String,
}

impl Reply {
    /// Breaks at the message's end.
    pub fn take(&mut self, event: &Value) -> Result<ControlFlow<()>, Failure> {
        self.events += 1;
        let index = event["index"].as_u64().unwrap_or(0);
        match event["type"].as_str().unwrap_or_default() {
            _ if self.events > MOST_EVENTS => return Err(Failure::Cut),
            "message_start" => {
                self.model = event["message"]["model"].as_str().and_then(short_name);
                self.count(&event["message"]["usage"]);
            }
            "content_block_start" => {
                let fields = event["content_block"].as_object().ok_or(Failure::Cut)?.clone();
                self.blocks.insert(index, Block { fields, partial_json: String::new(), closed: false });
            }
            "content_block_delta" => self.block(index)?.extend(&event["delta"]),
            "content_block_stop" => self.block(index)?.closed = true,
            "message_delta" => {
                let reason = event["delta"]["stop_reason"].as_str().map(str::to_owned);
                self.stop_reason = reason.or(self.stop_reason.take());
                self.count(&event["usage"]);
            }
            "message_stop" => {
                self.count(&event["usage"]);
                return Ok(ControlFlow::Break(()));
            }
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Counts are cumulative. A gateway may give any of them late, as zero at first, or never.
    fn count(&mut self, usage: &Value) {
        let Some(usage) = usage.as_object() else { return };
        let tokens = self.tokens.get_or_insert_default();
        for (count, name) in [
            (&mut tokens.input, "input_tokens"),
            (&mut tokens.cache_written, "cache_creation_input_tokens"),
            (&mut tokens.cache_read, "cache_read_input_tokens"),
            (&mut tokens.output, "output_tokens"),
        ] {
            *count = usage.get(name).and_then(Value::as_u64).filter(|given| *given > 0).unwrap_or(*count);
        }
    }

    fn block(&mut self, index: u64) -> Result<&mut Block, Failure> {
        self.blocks.get_mut(&index).ok_or(Failure::Cut)
    }

    /// The card types in the plan that is being written.
    pub fn cards_so_far(&self) -> Vec<CardType> {
        let Some(plan) = self.blocks.values().rfind(|block| block.text("name") == COMPOSE) else {
            return Vec::new();
        };
        let pieces: Vec<_> = plan.partial_json.split('"').collect();
        let typed = pieces.windows(4).filter(|pieces| pieces[0] == "type" && pieces[1].trim() == ":");
        typed.filter_map(|pieces| pieces[2].parse().ok()).take(limits::PLAN_CARDS).collect()
    }

    /// Nothing of a message that was refused or cut short may be run, however whole a call of it looks.
    pub fn finish(self) -> Result<Said, Failure> {
        match self.stop_reason.as_deref() {
            Some("refusal") => return Err(Failure::Refusal),
            Some("end_turn" | "tool_use" | "stop_sequence")
                if self.blocks.values().all(|block| block.closed) => {}
            _ => return Err(Failure::Cut),
        }
        let mut said = Said { content: Vec::new(), calls: Vec::new(), text: String::new() };
        for mut block in self.blocks.into_values() {
            match block.text("type") {
                // The API sends empty text blocks, but does not take them back.
                "text" if block.text("text").trim().is_empty() => continue,
                "text" => said.text.push_str(block.text("text")),
                "tool_use" => {
                    let args = block.input();
                    block.fields.insert("input".into(), json!(args.clone().unwrap_or_default()));
                    said.calls.push(Call {
                        id: block.text("id").into(),
                        tool: block.text("name").into(),
                        args,
                    });
                }
                _ => {}
            }
            said.content.push(Value::Object(block.fields));
        }
        Ok(said)
    }
}

impl Block {
    fn text(&self, field: &str) -> &str {
        self.fields.get(field).and_then(Value::as_str).unwrap_or("")
    }

    fn extend(&mut self, delta: &Value) {
        self.partial_json.push_str(delta["partial_json"].as_str().unwrap_or_default());
        for field in ["text", "thinking", "signature"] {
            if let Some(more) = delta[field].as_str() {
                let joined = format!("{}{more}", self.text(field));
                self.fields.insert(field.into(), joined.into());
            }
        }
    }

    fn input(&self) -> Option<Args> {
        if self.partial_json.trim().is_empty() {
            return Some(self.fields.get("input").and_then(Value::as_object).cloned().unwrap_or_default());
        }
        serde_json::from_str(&self.partial_json).ok()
    }
}

/// A local server may name its model by the path of its file.
fn short_name(name: &str) -> Option<String> {
    let file = name.rsplit(['/', '\\']).next()?;
    Some(printable(file).chars().take(NAME_CHARS).collect::<String>()).filter(|name| !name.is_empty())
}
