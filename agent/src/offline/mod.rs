//! The offline planner: the ready screen whose example is nearest to the question.

use lienzo_shared::{
    Lang,
    conversation::{Answer, Mode},
    messages,
    plan::Intent,
    untrusted::fold,
};
use rmcp::{Peer, RoleClient};
use serde_json::{Value, json};

use crate::{Error, Request, tools::Tools};

messages! {
    overview: "Muéstrame mi dashboard", "Show me my dashboard";
    spending: "¿En qué se me va el dinero?", "Where does my money go?";
    goal: "¿Estoy ahorrando suficiente para mi meta?", "Am I saving enough for my goal?";
    advice: "¿Qué me recomiendas hacer?", "What do you recommend I do?";
    not_understood: "No entendí la pregunta.", "I did not understand the question.";
}

fn examples(lang: Lang) -> [(Intent, &'static str); 4] {
    [
        (Intent::Overview, overview(lang)),
        (Intent::Spending, spending(lang)),
        (Intent::SavingsGoal, goal(lang)),
        (Intent::Recommendations, advice(lang)),
    ]
}

/// Questions that suit these books, to start a conversation with.
pub async fn starter_questions(planner: &Peer<RoleClient>, lang: Lang) -> Result<Vec<String>, Error> {
    let books: Value = Tools(planner).call("get_user_financial_context", json!({})).await?;
    let has_goals = books["goals"].as_array().is_some_and(|goals| !goals.is_empty());
    let suited = examples(lang).into_iter().filter(|(intent, _)| has_goals || *intent != Intent::SavingsGoal);
    Ok(suited.map(|(_, question)| question.to_owned()).collect())
}

pub async fn answer(request: &Request<'_>) -> Result<Answer, Error> {
    let (tools, lang) = (Tools(request.planner), request.lang);
    let near = |example| strsim::sorensen_dice(&fold(example), &fold(request.question)) > 0.7;
    let intent = examples(lang).into_iter().find(|(_, example)| near(example)).map(|(intent, _)| intent);
    if let Some(intent) = intent {
        let ready: Value =
            tools.call("recommend_components", json!({ "intent": intent, "lang": lang })).await?;
        tools.call::<Value>("compose_dashboard", ready["plan"].clone()).await?;
    }
    Ok(Answer {
        mode: Mode::Offline,
        lang,
        understood: intent.is_some(),
        composed: intent.is_some(),
        reply: if intent.is_some() { "" } else { not_understood(lang) }.into(),
        notice: None,
        reading: Vec::new(),
        suggestions: starter_questions(request.planner, lang).await?,
    })
}
