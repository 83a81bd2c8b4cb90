//! Whatever goes wrong with the model, the offline planner answers, says why, and the next turn is live.

use super::*;

async fn falls_back(live: &Live, script: impl IntoIterator<Item = Act>, why: &str) {
    let mut chat = live.chat(AccessLevel::Full).await;
    live.api.will([composes()]);
    chat.ask(AUGUST).await;

    live.api.will(script);
    let answer = chat.ask("¿y en julio?").await;
    assert_eq!((answer.mode, answer.understood), (Mode::Offline, true), "{why}");
    assert!(answer.notice.as_ref().is_some_and(|notice| notice.contains(why)), "{why}: {:?}", answer.notice);
    assert!(chat.screen().await.narrative.starts_with("En julio de 2026 gastaste $"), "{why}");
    assert!(!json!([json!(answer), json!(chat.sent), json!(chat.history)]).to_string().contains(KEY));

    live.api.will([composes()]);
    assert_eq!(chat.ask(AUGUST).await.mode, Mode::Live, "after {why}");
    assert!(json!(live.last_blocks()).to_string().contains("¿y en julio?"), "the model hears what it missed");
}

fn status(status: u16) -> Act {
    Act { status: Some(status), ..Act::default() }
}

fn troubled(trouble: Trouble) -> Act {
    Act { trouble: Some(trouble), ..composes() }
}

#[tokio::test]
async fn errors_of_the_api() {
    let live = Live::new().await;
    falls_back(&live, [status(401)], "clave").await;
    falls_back(&live, vec![status(429); 3], "límite").await;
    falls_back(&live, vec![status(529); 3], "saturado").await;
    falls_back(&live, [status(400)], "rechazó").await;
    falls_back(&live, [status(402)], "saldo").await;
    falls_back(&live, [status(413)], "demasiado grande").await;
    // A wait that would outlast the turn is neither waited for nor cut short.
    falls_back(&live, [Act { retry_after: 3_600, ..status(429) }], "límite").await;
}

#[tokio::test]
async fn broken_streams() {
    let live = Live::new().await;
    falls_back(&live, [troubled(Trouble::Cut)], "se cortó").await;
    falls_back(&live, [troubled(Trouble::Overloaded)], "saturado").await;
    falls_back(&live, [Act { stop_reason: Some("unheard_of".into()), ..composes() }], "se cortó").await;
}

#[tokio::test]
async fn a_call_that_was_refused_or_cut_short_is_never_run() {
    let live = Live::new().await;
    let goal = json!({ "requestId": "request-1", "name": "Nunca", "targetAmount": 100 });
    let writes = calls([("create_financial_goal", goal)]);
    falls_back(&live, [Act { stop_reason: Some("refusal".into()), ..writes.clone() }], "se negó").await;
    falls_back(&live, [Act { trouble: Some(Trouble::MaxTokens), ..writes }], "se cortó").await;
    assert_eq!(live.world.ledger.read(&ProfileId::demo()).await.unwrap().goals().await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_plan_that_fails_twice_in_one_way_ends_the_turn_and_the_notice_names_the_model() {
    let live = Live::new().await;
    let invents = Act { is_local: true, ..calls([("compose_dashboard", plan("Gastaste $5."))]) };
    falls_back(&live, vec![invents; 2], "porque qwen3-4b.gguf no llegó a una pantalla válida").await;
    assert_eq!(live.requests().len(), 1 + 2 + 1);
}

#[tokio::test]
async fn eight_rounds_without_a_plan() {
    let live = Live::new().await;
    falls_back(&live, vec![calls([("list_goals", json!({}))]); 8], "pantalla válida").await;
    assert_eq!(live.requests().len(), 1 + 8 + 1);
}

#[tokio::test]
async fn a_stream_that_only_pings_ends_with_the_turns_deadline() {
    let mut live = Live::new().await;
    live.settings.patience = Duration::from_millis(400);
    live.api.will([troubled(Trouble::Pings)]);
    let answer = live.chat(AccessLevel::Full).await.ask(AUGUST).await;
    assert!(answer.composed && answer.notice.unwrap().contains("no respondió a tiempo"));
}

#[tokio::test]
async fn a_gateway_with_a_path_a_token_and_its_own_way_of_counting() {
    let live = Live::new().await;
    for path in ["/gateway", "/gateway/v1/"] {
        let base_url = format!("{}{path}", live.settings.base_url);
        let mut options = LiveOptions::default();
        options.auth_token = Some(KEY.into());
        let agent = Agent::with_options(
            LiveSettings { base_url, api_key: String::new(), ..live.settings.clone() },
            options,
        );
        let mut chat = live.world.chat(&ProfileId::demo(), agent.unwrap(), AccessLevel::Full).await;
        live.api.will([Act { is_local: true, ..composes() }]);
        assert_eq!(chat.ask(AUGUST).await.mode, Mode::Live);
        let sent = chat.sent.unwrap();
        assert_eq!((sent.model.as_str(), sent.requests[0].tokens.unwrap().input), ("qwen3-4b.gguf", 321));
    }
}

#[tokio::test]
async fn a_stall() {
    let mut live = Live::new().await;
    let patient = std::mem::replace(&mut live.settings.patience, Duration::from_millis(500));
    let mut chat = live.chat(AccessLevel::Full).await;
    live.api.will([troubled(Trouble::Stall)]);
    let answer = chat.ask(AUGUST).await;
    assert_eq!((answer.mode, answer.composed), (Mode::Offline, true));
    assert!(answer.notice.unwrap().contains("no respondió a tiempo"));

    chat.agent = Agent::live(LiveSettings { patience: patient, ..live.settings.clone() }).unwrap();
    live.api.will([composes()]);
    assert_eq!(chat.ask(AUGUST).await.mode, Mode::Live);
}

#[tokio::test]
async fn a_passing_overload_is_retried() {
    let live = Live::new().await;
    live.api.will([status(529), status(429), composes()]);
    assert_eq!(live.chat(AccessLevel::Full).await.ask(AUGUST).await.mode, Mode::Live);
}

#[tokio::test]
async fn settings_that_cannot_work_are_refused_without_quoting_the_key() {
    let live = Live::new().await;
    for base_url in ["ftp://127.0.0.1", "http://me:secret@127.0.0.1", "http://127.0.0.1/?a=b", "http://"] {
        let refusal = Agent::live(LiveSettings { base_url: base_url.into(), ..live.settings.clone() }).err();
        assert!(refusal.is_some_and(|it| it.to_string().contains("ANTHROPIC_BASE_URL")), "{base_url}");
    }
    let broken_key = LiveSettings { api_key: format!("{KEY}\n"), ..live.settings };
    assert!(!Agent::live(broken_key).err().unwrap().to_string().contains(KEY));
}
