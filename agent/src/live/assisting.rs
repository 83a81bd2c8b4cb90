//! The model as the planner's assistant: it is asked only for the query that a question means. It sees no result.

use lienzo_shared::{
    Lang,
    api::conversation::Answer,
    messages,
    query::{QUERY_TOOL, Query},
    screen::plan::Plan,
};
use serde_json::{Value, json};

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
    tools::{COMPOSE, Tools},
};

messages! {
    a_model: "Un modelo", "A model";
    read_by(model): "{model} interpretó esta pregunta. Revisa los filtros de arriba.",
        "{model} read this question. Check the filters above.";
}

/// `shown` is the screen's query, which a follow-up changes.
pub async fn take_turn(
    (model, connection): (&Model, ModelConnection<'_>),
    request: &Request<'_>,
    lang: Lang,
    shown: Option<Query>,
) -> Result<Taken, Error> {
    let tools = Tools(connection.peer);
    let mut exchange =
        Exchange::new(model, request, lang, Prompt::for_a_query(tools).await?, Transcript::default());
    let mut text = briefing::for_a_query(tools, request, shown).await?;
    let ending = loop {
        let said = match exchange.ask(std::mem::take(&mut text)).await {
            Ok(said) => said,
            Err(ending) => break *ending,
        };
        let refusal = match &said.calls[..] {
            [] => break Ending::Declined,
            [call] if call.tool == QUERY_TOOL => match show(call, tools, lang).await {
                Ok(()) => break Ending::Answered(answer(&mut exchange)),
                Err(Error::Refused { reason, .. }) => reason,
                Err(broken) => return Err(broken),
            },
            _ => format!("Call {QUERY_TOOL}, once."),
        };
        said.calls.iter().for_each(|call| exchange.refuse(&call.id, &refusal));
    };
    Ok(exchange.finish(ending, connection.access).0)
}

/// The tool checks the arguments first, since its refusals say what to mend.
async fn show(call: &Call, tools: Tools<'_>, lang: Lang) -> Result<(), Error> {
    let args = call.checked_args()?;
    tools.call::<Value>(QUERY_TOOL, args.clone()).await?;
    let unread =
        |cause: serde_json::Error| Error::Refused { tool: QUERY_TOOL.into(), reason: cause.to_string() };
    let mut query: Query = serde_json::from_value(args).map_err(unread)?;
    let plan = Plan { active_context: query.filter.context.take(), lang: Some(lang), ..query.plan() };
    tools.call::<Value>(COMPOSE, json!(plan)).await.map(drop)
}

fn answer(exchange: &mut Exchange<'_>) -> Answer {
    exchange.changed = true;
    let notice = read_by(exchange.lang, exchange.name.as_deref().unwrap_or(a_model(exchange.lang)));
    Answer { notice: Some(notice), ..exchange.answer("") }
}
