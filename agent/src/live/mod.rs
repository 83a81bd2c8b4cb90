//! The live agent: a streamed loop of tool calls that ends when a plan is accepted.

mod briefing;
mod client;
mod failure;
mod prompt;
mod reply;
mod transcript;

pub use client::{Claude, LiveSettings, SettingsError};
pub use failure::Failure;
use futures::future::join_all;
use lienzo_shared::{
    Lang,
    api::{
        conversation::{Answer, Mode, Progress},
        disclosure::{Disclosure, SentRequest},
    },
    domain::untrusted::printable,
    limits, messages,
    text::literals::literal_figure,
};
use prompt::Prompt;
use reply::{Call, Reply};
use serde_json::{Value, json};
pub use transcript::Transcript;

use crate::{
    Error, ModelConnection, Request,
    book_names::BookNames,
    tools::{COMPOSE, Tools},
};

/// Once one of these has gone through, the person has what they asked for.
const EDITS: [&str; 3] = ["remove_component", "move_component", "configure_component"];

messages! {
    thinking: "Pensando qué mostrar", "Working out what to show";
    mending: "Corrigiendo el plan", "Mending the plan";
    composing: "Armando la pantalla", "Composing the screen";
    consulting(tool): "Consultando {tool}", "Calling {tool}";
    edited: "Listo, cambié la pantalla.", "Done, I changed the screen.";
    stopped: "Me detuve.", "I stopped.";
}

/// How the model's part of a turn ended.
pub enum Ending {
    Answered(Answer),
    Stopped(Answer),
    Failed(Failure),
}

struct Turn<'a> {
    claude: &'a Claude,
    request: &'a Request<'a>,
    tools: Tools<'a>,
    books: &'a BookNames,
    lang: Lang,
    prompt: Prompt,
    transcript: Transcript,
    sent: Vec<SentRequest>,
    /// Some call has changed the screen, a preference or the books.
    changed: bool,
}

/// Lets the model answer. Unless it does, the transcript stays as it was, so the next turn starts clean.
pub async fn take_turn(
    claude: &Claude,
    request: &Request<'_>,
    connection: ModelConnection<'_>,
    books: &BookNames,
    lang: Lang,
    transcript: &mut Transcript,
) -> Result<(Ending, Disclosure), Error> {
    let tools = Tools(connection.peer);
    let prompt = Prompt::read(tools).await?;
    transcript.resume(prompt.fingerprint(claude.model(), connection.access));
    let earlier_messages = transcript.messages.len();
    let mut turn = Turn {
        claude,
        request,
        tools,
        books,
        lang,
        prompt,
        transcript: transcript.clone(),
        sent: Vec::new(),
        changed: false,
    };
    let ending = turn.run().await?;
    let sent_messages = turn.sent.last().map_or(0, |last| last.messages);
    let disclosure = Disclosure {
        model: claude.model().into(),
        access: connection.access,
        system: turn.prompt.system,
        tools: turn.prompt.tools,
        messages: turn.transcript.messages.iter().take(sent_messages).map(|message| json!(message)).collect(),
        earlier_messages,
        requests: turn.sent,
    };
    match &ending {
        Ending::Answered(_) => *transcript = turn.transcript,
        // The history itself may be what the API will not take.
        Ending::Failed(Failure::Rejected(_) | Failure::Refusal) => transcript.restart(),
        _ => {}
    }
    transcript.note_question(request.question, matches!(ending, Ending::Answered(_)));
    Ok((ending, disclosure))
}

impl Turn<'_> {
    async fn run(&mut self) -> Result<Ending, Error> {
        let mut text = briefing::blocks(self.tools, self.request, &mut self.transcript).await?;
        let mut step = thinking(self.lang);
        for _ in 0..limits::MODEL_ROUNDS {
            self.step(step.into());
            self.transcript.push_user(std::mem::take(&mut text));
            let said = match self.ask_model().await {
                Some(Ok(said)) if !said.calls.is_empty() || !said.text.is_empty() => said,
                Some(Ok(_)) => return Ok(Ending::Failed(Failure::NoPlan)),
                Some(Err(failure)) => return Ok(Ending::Failed(failure)),
                None => return Ok(Ending::Stopped(self.answer(stopped(self.lang)))),
            };
            self.transcript.push_assistant(said.content);
            // Words beside a call are never shown: the plan has the answer.
            if said.calls.is_empty() {
                match self.fault_in(&said.text) {
                    Some(fault) => text.push(fault),
                    None => return Ok(Ending::Answered(self.answer(&printable(&said.text)))),
                }
            } else if let Some(answer) = self.run_calls(&said.calls).await? {
                return Ok(Ending::Answered(answer));
            }
            let was_refused = !text.is_empty() || said.calls.iter().any(|call| call.tool == COMPOSE);
            step = if was_refused { mending(self.lang) } else { thinking(self.lang) };
        }
        Ok(Ending::Failed(Failure::NoPlan))
    }

    fn step(&self, words: String) {
        (self.request.progress)(Progress::Step(words));
    }

    fn answer(&self, reply: &str) -> Answer {
        Answer {
            understood: self.changed,
            composed: self.changed,
            ..crate::plain_answer(Mode::Live, self.lang, reply)
        }
    }

    /// `None` if the person stopped it.
    async fn ask_model(&mut self) -> Option<Result<reply::Said, Failure>> {
        if self.request.stop.is_cancelled() {
            return None;
        }
        let mut reply = Reply::default();
        let on_cards = |cards| (self.request.progress)(Progress::Cards(cards));
        let streaming = self.claude.stream(&self.prompt, &self.transcript.messages, &mut reply, on_cards);
        let streamed = self.request.stop.run_until_cancelled(streaming).await;
        self.sent.push(SentRequest { messages: self.transcript.messages.len(), tokens: reply.tokens });
        Some(streamed?.and_then(|()| reply.finish()))
    }

    /// Holds loose text to the rule of a plan's: no figure but those in names, and in this year and the last.
    fn fault_in(&self, text: &str) -> Option<String> {
        let year = self.request.today.year();
        let books = self.books;
        let known = (books.accounts.iter().map(|account| account.name.clone()))
            .chain(books.goals.iter().map(|goal| goal.name.clone()))
            .chain(
                books
                    .merchants
                    .iter()
                    .map(|shop| shop.name.clone())
                    .filter(|name| name.contains(char::is_alphabetic)),
            )
            .chain([year, year - 1].map(|year| year.to_string()));
        let fault = match literal_figure(text, &known.collect::<Vec<_>>()) {
            Some(figure) => format!("it holds the literal figure {figure:?}"),
            None if text.contains('{') => "placeholders are filled only in a plan".into(),
            None if text.chars().count() > limits::TEXT_CHARS => "it is too long".into(),
            None => return None,
        };
        Some(format!(
            "Your text was not shown: {fault}. Answer with {COMPOSE}, or in a short sentence with no figure."
        ))
    }

    /// Runs one message's calls: together if they only read, else in the order written. A call that has begun
    /// is never abandoned, so Stop cannot leave a write half done.
    async fn run_calls(&mut self, calls: &[Call]) -> Result<Option<Answer>, Error> {
        let mut results = Vec::new();
        if calls.iter().all(|call| self.prompt.only_reads(&call.tool)) {
            let running: Vec<_> = calls.iter().map(|call| self.run_call(call)).collect();
            results = join_all(running).await;
        } else {
            for call in calls {
                results.push(self.run_call(call).await);
            }
        }
        let (mut composed, mut screen_edited, mut refused) = (None, false, false);
        for (call, result) in calls.iter().zip(results) {
            let mut result = match result {
                Ok(result) => result,
                Err(Error::Refused { reason, .. }) => {
                    self.transcript.owe(&call.id, &reason, true);
                    refused = true;
                    continue;
                }
                Err(broken) => return Err(broken),
            };
            self.changed |= !self.prompt.only_reads(&call.tool);
            screen_edited |= EDITS.contains(&call.tool.as_str());
            // The model wrote the plan, so it need not pay to read it back.
            if call.tool == COMPOSE
                && let Some(plan) = result.as_object_mut().and_then(|screen| screen.shift_remove("plan"))
            {
                composed =
                    Some(plan["lang"].as_str().and_then(|lang| lang.parse().ok()).unwrap_or(self.lang));
                self.transcript.screen = plan;
            }
            self.transcript.owe(&call.id, &result.to_string(), false);
        }
        Ok(match composed {
            _ if refused => None,
            Some(lang) => Some(Answer { lang, ..self.answer("") }),
            None => screen_edited.then(|| self.answer(edited(self.lang))),
        })
    }

    async fn run_call(&self, call: &Call) -> Result<Value, Error> {
        let Some(args) = &call.args else {
            let reason = "The input is not a valid JSON object. Send the call again.".into();
            return Err(Error::Refused { tool: call.tool.clone(), reason });
        };
        if call.tool == COMPOSE {
            self.step(composing(self.lang).into());
        } else if self.prompt.lists(&call.tool) {
            self.step(consulting(self.lang, &call.tool));
        }
        self.tools.call(&call.tool, json!(args)).await
    }
}
