//! The live agent: a streamed loop of tool calls that ends when a plan is accepted.

use futures::future::join_all;
use lienzo_shared::{
    Lang,
    api::conversation::Answer,
    domain::untrusted::printable,
    limits, messages,
    text::{literals::literal_figure, wording::is_plain},
};
use serde_json::Value;

use super::{
    briefing,
    client::Model,
    exchange::{Ending, Exchange, Taken},
    prompt::Prompt,
    reply::Call,
    transcript::Transcript,
};
use crate::{
    Error, ModelConnection, Request,
    book_names::BookNames,
    tools::{COMPOSE, Tools},
};

/// Once one of these has gone through, the person has what they asked for.
const EDITS: [&str; 3] = ["remove_component", "move_component", "configure_component"];

messages! {
    composing: "Armando la pantalla", "Composing the screen";
    consulting(tool): "Consultando {tool}", "Calling {tool}";
    edited: "Listo, cambié la pantalla.", "Done, I changed the screen.";
}

struct Turn<'a> {
    exchange: Exchange<'a>,
    tools: Tools<'a>,
    books: &'a BookNames,
}

/// Lets the model answer. Unless it does, the transcript stays as it was, so the next turn starts clean.
pub async fn take_turn(
    (model, connection): (&Model, ModelConnection<'_>),
    request: &Request<'_>,
    books: &BookNames,
    lang: Lang,
    transcript: &mut Transcript,
) -> Result<Taken, Error> {
    let tools = Tools(connection.peer);
    let prompt = Prompt::read(tools).await?;
    transcript.resume(prompt.fingerprint(model.asked_for(), connection.access));
    let mut turn =
        Turn { exchange: Exchange::new(model, request, lang, prompt, transcript.clone()), tools, books };
    let ending = turn.run().await?;
    let (taken, longer) = turn.exchange.finish(ending, connection.access);
    match &taken.ending {
        Ending::Answered(_) => *transcript = longer,
        Ending::Failed(failure) if failure.spoils_the_history() => transcript.restart(),
        _ => {}
    }
    transcript.note_question(request.question, matches!(taken.ending, Ending::Answered(_)));
    Ok(taken)
}

impl Turn<'_> {
    async fn run(&mut self) -> Result<Ending, Error> {
        let mut text =
            briefing::blocks(self.tools, self.exchange.request, &mut self.exchange.transcript).await?;
        loop {
            let said = match self.exchange.ask(std::mem::take(&mut text)).await {
                Ok(said) => said,
                Err(ending) => return Ok(*ending),
            };
            // Words beside a call are never shown: the plan has the answer.
            if said.calls.is_empty() {
                let words = printable(&said.text);
                let Some(fault) = self.fault_in(&words) else {
                    return Ok(Ending::Answered(self.exchange.answer(&words)));
                };
                self.exchange.note_fault("loose text");
                text.push(fault);
            } else if let Some(answer) = self.run_calls(&said.calls).await? {
                return Ok(Ending::Answered(answer));
            }
        }
    }

    /// Holds loose text to the rule of a plan's: no figure but those in names, and in this year and the last.
    fn fault_in(&self, text: &str) -> Option<String> {
        let year = self.exchange.request.today.year();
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
        let known: Vec<_> = known.collect();
        let fault = match literal_figure(text, &known) {
            Some(figure) => format!("it holds the literal figure {figure:?}"),
            None if text.contains('{') => "placeholders are filled only in a plan".into(),
            None if text.chars().count() > limits::TEXT_CHARS => "it is too long".into(),
            None if !is_plain(text, &known) => "it holds words or signs that could pass for a figure".into(),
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
        if calls.iter().all(|call| self.exchange.prompt.only_reads(&call.tool)) {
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
                    self.exchange.refuse(&call.id, &reason);
                    refused = true;
                    continue;
                }
                Err(broken) => return Err(broken),
            };
            self.exchange.changed |= !self.exchange.prompt.only_reads(&call.tool);
            screen_edited |= EDITS.contains(&call.tool.as_str());
            // The model wrote the plan, so it need not pay to read it back.
            if call.tool == COMPOSE
                && let Some(plan) = result.as_object_mut().and_then(|screen| screen.shift_remove("plan"))
            {
                composed = Some(
                    plan["lang"].as_str().and_then(|lang| lang.parse().ok()).unwrap_or(self.exchange.lang),
                );
                self.exchange.transcript.screen = plan;
            }
            self.exchange.transcript.owe(&call.id, &result.to_string(), false);
        }
        Ok(match composed {
            _ if refused => None,
            Some(lang) => Some(Answer { lang, ..self.exchange.answer("") }),
            None => screen_edited.then(|| self.exchange.answer(edited(self.exchange.lang))),
        })
    }

    async fn run_call(&self, call: &Call) -> Result<Value, Error> {
        let args = call.checked_args()?;
        if call.tool == COMPOSE {
            self.exchange.step(composing(self.exchange.lang));
        } else if self.exchange.prompt.lists(&call.tool) {
            self.exchange.step(consulting(self.exchange.lang, &call.tool));
        }
        self.tools.call(&call.tool, args).await
    }
}
