//! Assembles the model's message from its stream. The SDK's own assembly keeps only the last fragment of a
//! tool's input.

use std::{collections::BTreeMap, ops::ControlFlow};

use anthropic_sdk::types::messages::{RawContentBlockDelta as Delta, RawMessageStreamEvent as Event};
use lienzo_shared::{
    api::disclosure::TokenCounts,
    limits,
    screen::{cards::CardType, plan::Args},
};
use serde_json::{Value, json};

use super::failure::Failure;
use crate::tools::COMPOSE;

/// Far more than `max_tokens` allows: a server that sends this many events will never stop.
const MOST_EVENTS: usize = 20_000;

#[derive(Default)]
pub struct Reply {
    blocks: BTreeMap<usize, Block>,
    events: usize,
    stop_reason: Option<String>,
    pub tokens: Option<TokenCounts>,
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
    pub args: Option<Args>,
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
    pub fn take(&mut self, event: Event) -> Result<ControlFlow<()>, Failure> {
        self.events += 1;
        match event {
            _ if self.events > MOST_EVENTS => return Err(Failure::Cut),
            Event::MessageStart { message } => {
                let count = |name: &str| message.usage[name].as_u64().unwrap_or(0);
                self.tokens = Some(TokenCounts {
                    input: count("input_tokens"),
                    cache_written: count("cache_creation_input_tokens"),
                    cache_read: count("cache_read_input_tokens"),
                    output: count("output_tokens"),
                });
            }
            Event::ContentBlockStart { index, content_block: Value::Object(fields) } => {
                self.blocks.insert(index, Block { fields, partial_json: String::new(), closed: false });
            }
            Event::ContentBlockStart { .. } => return Err(Failure::Cut),
            Event::ContentBlockDelta { index, delta } => self.block(index)?.extend(delta),
            Event::ContentBlockStop { index } => self.block(index)?.closed = true,
            Event::MessageDelta { delta, usage } => {
                self.stop_reason = delta.stop_reason.or(self.stop_reason.take());
                self.tokens.get_or_insert_default().output = usage.output_tokens;
            }
            Event::MessageStop => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn block(&mut self, index: usize) -> Result<&mut Block, Failure> {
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

    fn extend(&mut self, delta: Delta) {
        let (field, more) = match delta {
            Delta::TextDelta { text } => ("text", text),
            Delta::ThinkingDelta { thinking } => ("thinking", thinking),
            Delta::SignatureDelta { signature } => ("signature", signature),
            Delta::InputJsonDelta { partial_json } => return self.partial_json.push_str(&partial_json),
            Delta::CitationsDelta { .. } | Delta::Unknown => return,
        };
        let joined = format!("{}{more}", self.text(field));
        self.fields.insert(field.into(), joined.into());
    }

    fn input(&self) -> Option<Args> {
        if self.partial_json.trim().is_empty() {
            return Some(self.fields.get("input").and_then(Value::as_object).cloned().unwrap_or_default());
        }
        serde_json::from_str(&self.partial_json).ok()
    }
}
