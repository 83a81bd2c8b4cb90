//! The conversation as the model has seen it. It only grows: the API refuses a history that was edited
//! under a thinking block.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Past this size the conversation starts again from a summary.
const LONGEST_BYTES: usize = 100_000;
/// Questions that a summary recalls.
const RECALLED_QUESTIONS: usize = 6;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub role: String,
    pub content: Vec<Value>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Transcript {
    /// Of the model, the prompt and the access level that the messages were written under.
    fingerprint: String,
    pub messages: Vec<Message>,
    /// Results of the last message's calls. A turn that ends on a plan sends them with the next question.
    owed: Vec<Value>,
    /// What the model was last told of the books, the screen and a loan application, so that only changes are sent.
    pub books: Value,
    pub screen: Value,
    pub application: Value,
    /// The latest questions, whoever answered them.
    questions: Vec<String>,
    /// How many of them, counting back, the messages lack.
    unseen: usize,
}

pub fn text_block(text: impl Into<String>) -> Value {
    json!({ "type": "text", "text": text.into() })
}

impl Transcript {
    /// Starts again if it cannot go on. A lower access level must not be sent what a higher one read.
    pub fn resume(&mut self, fingerprint: String) {
        let size = || json!([&self.messages, &self.owed]).to_string().len();
        if self.fingerprint != fingerprint || size() > LONGEST_BYTES {
            self.restart();
            self.fingerprint = fingerprint;
        }
    }

    /// Keeps only the questions.
    pub fn restart(&mut self) {
        let questions = std::mem::take(&mut self.questions);
        *self = Self { unseen: questions.len(), questions, ..Self::default() };
    }

    pub fn unseen_questions(&self) -> &[String] {
        &self.questions[self.questions.len().saturating_sub(self.unseen)..]
    }

    pub fn note_question(&mut self, question: &str, seen: bool) {
        self.questions.push(question.to_owned());
        self.questions.drain(..self.questions.len().saturating_sub(RECALLED_QUESTIONS));
        self.unseen = if seen { 0 } else { self.unseen.saturating_add(1) };
    }

    /// Results go first in the message, before any text.
    pub fn push_user(&mut self, text: impl IntoIterator<Item = String>) {
        let content = self.owed.drain(..).chain(text.into_iter().map(text_block)).collect();
        self.messages.push(Message { role: "user".into(), content });
    }

    pub fn push_assistant(&mut self, content: Vec<Value>) {
        self.messages.push(Message { role: "assistant".into(), content });
    }

    pub fn owe(&mut self, call_id: &str, result: &str, is_error: bool) {
        let mut block = json!({ "type": "tool_result", "tool_use_id": call_id, "content": result });
        if is_error {
            block["is_error"] = true.into();
        }
        self.owed.push(block);
    }
}
