//! The planner answers what it understands, and the model turns the rest into a query.

use super::*;

const ODD: &str = "¿Cuánto quemé de parranda en Uber los sábados de agosto?";

async fn assisted(live: &Live) -> Chat {
    let mut options = LiveOptions::default();
    options.is_assisted = true;
    let agent = Agent::with_options(live.settings.clone(), options).unwrap();
    live.world.chat(&ProfileId::demo(), agent, AccessLevel::None).await
}

fn asks(query: Value) -> Act {
    calls([("query_transactions", query)])
}

#[tokio::test]
async fn only_what_the_planner_does_not_understand_is_sent_and_with_a_compact_prompt() {
    let live = Live::new().await;
    let mut chat = assisted(&live).await;
    for question in [AUGUST, "Transfiere 500 a mi mamá"] {
        assert_eq!(chat.ask(question).await.mode, Mode::Offline);
    }
    assert!(live.requests().is_empty());

    live.api.will([asks(json!({ "period": "2026-08", "merchant": "Uber", "weekdays": ["sat"] }))]);
    let answer = chat.ask(ODD).await;
    assert_eq!((answer.mode, answer.composed), (Mode::Live, true));
    assert!(answer.notice.unwrap().starts_with(LiveSettings::DEFAULT_MODEL));
    let [request] = &live.requests()[..] else { panic!("one request") };
    let tokens = tiktoken_rs::o200k_base().unwrap().encode_ordinary(&request.to_string()).len();
    println!("o200k tokens: the whole assisted request {tokens}");
    assert!(tokens < 2_500 && !request.to_string().contains('$'));

    assert_eq!(chat.ask("¿y en julio?").await.mode, Mode::Offline);
    let sentence = chat.screen().await.narrative;
    assert!(["julio", "Uber", "sábado"].iter().all(|word| sentence.contains(word)), "{sentence}");
}

#[tokio::test]
async fn a_query_that_is_refused_is_mended_or_else_the_planner_asks_back() {
    let live = Live::new().await;
    let mut chat = assisted(&live).await;
    let broken = asks(json!({ "period": "agosto" }));
    live.api.will([broken.clone(), asks(json!({ "period": "2026-08" }))]);
    assert!(chat.ask(ODD).await.composed);

    let writes = calls([(
        "create_financial_goal",
        json!({ "requestId": "request-1", "name": "Nunca", "targetAmount": 100 }),
    )]);
    for script in [vec![broken; 2], vec![writes; 2], vec![says("Gastaste $5.")]] {
        live.api.will(script);
        let answer = chat.ask(ODD).await;
        assert!(!answer.composed && answer.reply.plain(Lang::Es).contains("parranda"), "{answer:?}");
    }
    assert_eq!(live.requests().len(), 7);
    assert_eq!(live.world.ledger.read(&ProfileId::demo()).await.unwrap().goals().await.unwrap().len(), 1);
}
