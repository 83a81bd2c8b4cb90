//! The live agent against the stand-in for the Messages API.

mod assisted;
mod faults;
mod limits;

use std::time::Duration;

use lienzo_agent::{Agent, LiveOptions, LiveSettings};
use lienzo_shared::{
    Lang,
    api::conversation::{AccessLevel, Mode, Progress},
    domain::books::ProfileId,
    screen::cards::CardType,
};
use serde_json::{Value, json};

use super::{
    Chat, World,
    stand_in::{Act, KEY, StandIn, Trouble},
};

const AUGUST: &str = "¿Cuánto gasté en agosto?";

struct Live {
    world: World,
    api: StandIn,
    settings: LiveSettings,
}

impl Live {
    async fn new() -> Self {
        let api = StandIn::default();
        let base_url = api.listen().await.unwrap();
        let model = LiveSettings::DEFAULT_MODEL.into();
        let settings =
            LiveSettings { api_key: KEY.into(), base_url, model, patience: Duration::from_secs(120) };
        Self { world: World::new().await, api, settings }
    }

    async fn chat(&self, access: AccessLevel) -> Chat {
        self.world.chat(&ProfileId::demo(), Agent::live(self.settings.clone()).unwrap(), access).await
    }

    /// Every request so far, none of which may have broken a rule of the API.
    fn requests(&self) -> Vec<Value> {
        let log = self.api.log();
        assert_eq!(log.refused, Vec::<String>::new());
        log.requests
    }

    /// The blocks of the newest message that the API was sent.
    fn last_blocks(&self) -> Vec<Value> {
        let request = self.requests().pop().unwrap();
        request["messages"].as_array().unwrap().last().unwrap()["content"].as_array().unwrap().clone()
    }
}

fn calls<const N: usize>(calls: [(&str, Value); N]) -> Act {
    Act { calls: calls.map(|(tool, input)| (tool.to_owned(), input)).into(), ..Act::default() }
}

fn says(text: &str) -> Act {
    Act { text: text.into(), ..Act::default() }
}

fn plan(narrative: &str) -> Value {
    json!({ "lang": "es", "narrative": narrative, "components": [
        { "id": "a", "type": "kpi_card", "tool": "get_expenses", "args": { "period": "2026-08" }, "requested": true },
        { "id": "b", "type": "donut_chart", "tool": "calculate_spending_by_category", "args": { "period": "2026-08" } },
    ] })
}

fn composes() -> Act {
    calls([("compose_dashboard", plan("Así quedó: {a.summary}"))])
}

#[tokio::test]
async fn an_ordinary_question_takes_one_request_and_the_next_pays_the_result_owed() {
    let live = Live::new().await;
    let mut chat = live.chat(AccessLevel::Full).await;
    live.api.will([composes(), composes()]);

    let answer = chat.ask(AUGUST).await;
    assert_eq!(
        (answer.mode, answer.understood, answer.composed, answer.notice),
        (Mode::Live, true, true, None)
    );
    assert!(chat.screen().await.narrative.starts_with("Así quedó: En agosto de 2026 gastaste $"));
    assert_eq!(live.requests().len(), 1);
    let briefing = json!(live.last_blocks()).to_string();
    assert!(["goal_auto", "Nu Ahorro", "groceries", "2026-12-15"].iter().all(|name| briefing.contains(name)));

    chat.ask("otra vez").await;
    let [first, second] = &live.requests()[..] else { panic!("one request a question") };
    assert_eq!((&first["tools"], &first["system"]), (&second["tools"], &second["system"]));
    assert_eq!(live.last_blocks()[0]["type"], "tool_result");
    assert!(
        !json!(live.last_blocks()).to_string().contains("<books>"),
        "what has not changed is not sent again"
    );

    let sent = chat.sent.unwrap();
    assert_eq!(
        (json!(sent.tools), json!(sent.system)),
        (second["tools"].clone(), second["system"][0]["text"].clone())
    );
    let on_the_wire = second["messages"].to_string().replace(r#","cache_control":{"type":"ephemeral"}"#, "");
    assert_eq!((json!(sent.messages).to_string(), sent.earlier_messages), (on_the_wire, 2));
    assert!(sent.requests[0].tokens.is_some_and(|tokens| tokens.cache_read > 0 && tokens.output > 1));
}

#[tokio::test]
async fn parallel_calls_are_answered_in_one_message_with_failures_marked() {
    let live = Live::new().await;
    let mut chat = live.chat(AccessLevel::Full).await;
    let reads = [
        ("get_accounts", json!({})),
        ("get_expenses", json!({ "period": "agosto" })),
        ("get_income", json!("{\"period\":")),
    ];
    live.api.will([calls(reads), composes()]);

    assert!(chat.ask(AUGUST).await.composed);
    let failed: Vec<_> = live.last_blocks().iter().map(|result| result["is_error"] == true).collect();
    assert_eq!(failed, [false, true, true]);
    assert!(chat.progress.contains(&Progress::Step("Consultando get_accounts".into())));
}

#[tokio::test]
async fn skeletons_come_while_the_plan_streams_and_stop_leaves_the_screen_alone() {
    let live = Live::new().await;
    let mut chat = live.chat(AccessLevel::Full).await;
    live.api.will([Act { trouble: Some(Trouble::Stall), ..composes() }, composes()]);

    let both = Progress::Cards(vec![CardType::KpiCard, CardType::DonutChart]);
    let answer = chat.ask_until(AUGUST, |progress| *progress == both).await;
    assert!(chat.progress.contains(&Progress::Cards(vec![CardType::KpiCard])));
    assert_eq!((answer.composed, answer.reply.plain(Lang::Es).as_str()), (false, "Me detuve."));
    assert_eq!(chat.screen().await.revision, 0);

    assert_eq!(chat.ask(AUGUST).await.mode, Mode::Live);
    assert_eq!(live.requests().len(), 2);
}

#[tokio::test]
async fn invented_figures_go_back_for_repair_and_are_never_shown() {
    let live = Live::new().await;
    let mut chat = live.chat(AccessLevel::Full).await;
    live.api.will([
        says("Gastaste $7,777 en agosto."),
        calls([("compose_dashboard", plan("Gastaste siete mil pesos."))]),
        Act { text: "Son unos $7,777.".into(), ..composes() },
    ]);

    let answer = chat.ask(AUGUST).await;
    assert_eq!((answer.mode, answer.composed), (Mode::Live, true));
    let seen = json!([json!(answer), json!(chat.screen().await), json!(chat.progress)]).to_string();
    assert!(!seen.contains("7,777") && !seen.contains("siete mil"));
    let refusal = &live.last_blocks()[0];
    assert!(refusal["is_error"] == true && refusal["content"].as_str().unwrap().contains("narrative"));
    assert_eq!(live.requests().len(), 3);
}

#[tokio::test]
async fn words_with_no_figure_are_an_answer_that_leaves_the_screen() {
    let live = Live::new().await;
    let mut chat = live.chat(AccessLevel::Full).await;
    live.api.will([says("Solo sé de tu dinero.")]);

    let answer = chat.ask("¿Va a llover?").await;
    assert_eq!((answer.mode, answer.understood), (Mode::Live, false));
    assert_eq!(answer.reply.plain(Lang::Es), "Solo sé de tu dinero.");
}

#[tokio::test]
async fn the_persons_edits_reach_the_model_as_new_content() {
    let live = Live::new().await;
    let mut chat = live.chat(AccessLevel::Full).await;
    live.api
        .will([composes(), calls([("configure_component", json!({ "componentId": "a", "pinned": true }))])]);
    chat.ask(AUGUST).await;
    chat.person.call("remove_component", json!({ "componentId": "b" })).await.unwrap();

    assert!(chat.ask("fija el total").await.understood);
    let screen = live
        .last_blocks()
        .iter()
        .filter_map(|block| block["text"].as_str())
        .find(|text| text.starts_with("<screen>"))
        .map(str::to_owned);
    assert!(screen.is_some_and(|screen| screen.contains("kpi_card") && !screen.contains("donut_chart")));
    assert!(chat.screen().await.components[0].pinned);
    assert_eq!(live.requests().len(), 2);
}

#[tokio::test]
async fn a_long_conversation_starts_again_from_its_questions() {
    let live = Live::new().await;
    let mut chat = live.chat(AccessLevel::Full).await;
    let every_row = ("get_transactions", json!({ "period": "all_time", "limit": 200 }));
    live.api.will([calls([every_row.clone(), every_row.clone(), every_row]), composes(), composes()]);
    chat.ask(AUGUST).await;

    chat.ask("¿y en julio?").await;
    assert_eq!(live.requests()[2]["messages"].as_array().unwrap().len(), 1);
    assert!(live.last_blocks()[0]["text"].as_str().unwrap().contains(AUGUST));
}
