//! One turn's requests to the model: their deadline, their faults, and the record of what was sent.

use std::collections::HashSet;

use lienzo_shared::{
    Lang,
    api::{
        conversation::{AccessLevel, Answer, Mode, Progress},
        disclosure::{Disclosure, SentRequest},
    },
    limits, messages,
};
use serde_json::json;
use tokio::time::Instant;

use super::{
    client::Model,
    failure::Failure,
    prompt::Prompt,
    reply::{Reply, Said},
    transcript::Transcript,
};
use crate::Request;

messages! {
    thinking: "Pensando qué mostrar", "Working out what to show";
    mending: "Corrigiendo el plan", "Mending the plan";
    stopped: "Me detuve.", "I stopped.";
}

/// How the model's part of a turn ended.
pub enum Ending {
    Answered(Answer),
    Stopped(Answer),
    /// It says that the question is no query.
    Declined,
    Failed(Failure),
}

/// With the model's name, if it is known.
pub struct Taken {
    pub ending: Ending,
    pub model: Option<String>,
    pub sent: Disclosure,
}

pub(super) struct Exchange<'a> {
    model: &'a Model,
    pub name: Option<String>,
    pub request: &'a Request<'a>,
    pub lang: Lang,
    pub prompt: Prompt,
    pub transcript: Transcript,
    /// Some call has changed the screen, a preference or the books.
    pub changed: bool,
    earlier_messages: usize,
    deadline: Instant,
    sent: Vec<SentRequest>,
    /// Why the model's earlier messages were refused, and why its latest was.
    faults: HashSet<String>,
    new_faults: Vec<String>,
}

impl<'a> Exchange<'a> {
    pub fn new(
        model: &'a Model,
        request: &'a Request<'a>,
        lang: Lang,
        prompt: Prompt,
        transcript: Transcript,
    ) -> Self {
        Self {
            model,
            name: model.known_name(),
            request,
            lang,
            prompt,
            earlier_messages: transcript.messages.len(),
            transcript,
            changed: false,
            deadline: model.deadline(),
            sent: Vec::new(),
            faults: HashSet::new(),
            new_faults: Vec::new(),
        }
    }

    /// Sends the results that are owed and these words. Where the model gives no message, the turn has ended.
    pub async fn ask(&mut self, text: Vec<String>) -> Result<Said, Box<Ending>> {
        let faults = std::mem::take(&mut self.new_faults);
        if faults.iter().any(|fault| self.faults.contains(fault)) || self.sent.len() >= limits::MODEL_ROUNDS {
            return Err(Ending::Failed(Failure::NoPlan).into());
        }
        self.step(if faults.is_empty() { thinking(self.lang) } else { mending(self.lang) });
        self.faults.extend(faults);
        self.transcript.push_user(text);
        let said = match self.stream().await {
            Some(Ok(said)) if !said.calls.is_empty() || !said.text.is_empty() => said,
            Some(Ok(_)) => return Err(Ending::Failed(Failure::NoPlan).into()),
            Some(Err(failure)) => return Err(Ending::Failed(failure).into()),
            None => return Err(Ending::Stopped(self.answer(stopped(self.lang))).into()),
        };
        self.transcript.push_assistant(said.content.clone());
        Ok(said)
    }

    /// `None` if the person stopped it.
    async fn stream(&mut self) -> Option<Result<Said, Failure>> {
        if self.request.stop.is_cancelled() {
            return None;
        }
        let (mut reply, messages) = (Reply::default(), &self.transcript.messages);
        let on_cards = |cards| (self.request.progress)(Progress::Cards(cards));
        let streaming = self.model.stream((&self.prompt, messages), self.deadline, &mut reply, on_cards);
        let streamed = self.request.stop.run_until_cancelled(streaming).await;
        self.sent.push(SentRequest { messages: messages.len(), tokens: reply.tokens });
        self.name = reply.model.take().or(self.name.take());
        Some(streamed?.and_then(|()| reply.finish()))
    }

    /// A model that is refused twice for one reason is not asked again.
    pub fn note_fault(&mut self, fault: &str) {
        self.new_faults.push(fault.into());
    }

    pub fn refuse(&mut self, call_id: &str, reason: &str) {
        self.note_fault(reason);
        self.transcript.owe(call_id, reason, true);
    }

    pub fn step(&self, words: impl Into<String>) {
        (self.request.progress)(Progress::Step(words.into()));
    }

    pub fn answer(&self, reply: &str) -> Answer {
        Answer {
            understood: self.changed,
            composed: self.changed,
            ..crate::plain_answer(Mode::Live, self.lang, reply)
        }
    }

    pub fn finish(self, ending: Ending, access: AccessLevel) -> (Taken, Transcript) {
        let sent_messages = self.sent.last().map_or(0, |last| last.messages);
        let sent = Disclosure {
            model: self.name.clone().unwrap_or(self.model.asked_for().into()),
            access,
            system: self.prompt.system,
            tools: self.prompt.tools,
            messages: self
                .transcript
                .messages
                .iter()
                .take(sent_messages)
                .map(|message| json!(message))
                .collect(),
            earlier_messages: self.earlier_messages,
            requests: self.sent,
        };
        (Taken { ending, model: self.name, sent }, self.transcript)
    }
}
