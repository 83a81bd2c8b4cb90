use serde_json::json;

use super::Person;
use crate::{
    agent::stand_in::{Act, KEY, StandIn},
    running::Installed,
};

#[tokio::test]
async fn too_many_requests_are_refused_for_that_user_or_address_alone() {
    let lienzo = Installed::new();
    let served = lienzo.serve(&["--requests-per-minute", "2"]);
    let stranger = Person::stranger(&served);
    lienzo.import("Fecha,Descripción,Monto\n14/08/2026,FARMACIA,-240.50\n");
    for _ in 0..3 {
        assert!(stranger.is_let_in().await, "with no users there is no limit");
    }
    lienzo.add_user(&["ana"]);
    lienzo.add_user(&["eva", "--household", "ana", "--role", "editor"]);
    let (ana, eva) = (Person::signed_in(&served, "ana").await, Person::signed_in(&served, "eva").await);
    assert_eq!(stranger.get("/signin").await.status, 429);

    assert!(ana.is_let_in().await && ana.is_let_in().await);
    let refused = ana.post("/api/imports", json!({})).await;
    let words = format!("Too many requests. Wait {} s and try again.", refused.header("retry-after"));
    assert_eq!((refused.status.as_u16(), refused.json()), (429, json!({ "refused": words })));
    assert_eq!(ana.with_token(&lienzo.token(&["ana"])).call("list_goals", json!({})).await.status, 429);
    assert!(eva.is_let_in().await);
    assert_eq!(stranger.get("/healthz").await.status, 200);

    let unlimited = lienzo.serve(&["--requests-per-minute", "off"]);
    for _ in 0..3 {
        assert!(ana.at(&unlimited).is_let_in().await);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn past_the_days_questions_the_offline_planner_answers_and_says_why() {
    let (lienzo, api) = (Installed::new(), StandIn::default());
    let url = api.listen().await.unwrap();
    api.will(std::array::from_fn::<_, 4, _>(|_| Act { text: "Hola.".into(), ..Act::default() }));
    lienzo.import("Fecha,Descripción,Monto\n14/08/2026,FARMACIA,-240.50\n");
    lienzo.add_user(&["ana"]);
    lienzo.add_user(&["eva", "--household", "ana", "--role", "viewer"]);
    let ask = |user, today| {
        let mut command =
            lienzo.command(&["ask", "¿Cuánto gasté en agosto?", "--json", "--user", user, "--today", today]);
        command
            .env("ANTHROPIC_API_KEY", KEY)
            .env("ANTHROPIC_BASE_URL", &url)
            .env("LIENZO_DAILY_MODEL_QUESTIONS", "2");
        serde_json::from_slice::<serde_json::Value>(&command.output().unwrap().stdout).unwrap()
    };
    let [first, second, third] = ["ana"; 3].map(|user| ask(user, "2026-12-15"));
    assert_eq!([&first["mode"], &second["mode"], &third["mode"]], ["live", "live", "offline"]);
    assert!(third["notice"].as_str().unwrap().contains("límite diario de preguntas al modelo (2)"));
    assert!(third["narrative"].as_str().unwrap().contains("$240.50"));
    assert_eq!(api.log().requests.len(), 2);
    assert_eq!([&ask("eva", "2026-12-15")["mode"], &ask("ana", "2026-12-16")["mode"]], ["live", "live"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn when_assisted_only_the_questions_that_reach_the_model_are_counted() {
    let (lienzo, api) = (Installed::new(), StandIn::default());
    let url = api.listen().await.unwrap();
    api.will([Act { calls: vec![("query_transactions".into(), serde_json::json!({}))], ..Act::default() }]);
    lienzo.import("Fecha,Descripción,Monto\n14/08/2026,FARMACIA,-240.50\n");
    lienzo.add_user(&["ana"]);
    let ask = |question| {
        let mut command =
            lienzo.command(&["ask", question, "--json", "--user", "ana", "--agent", "assisted"]);
        command
            .env("ANTHROPIC_AUTH_TOKEN", KEY)
            .env("ANTHROPIC_BASE_URL", &url)
            .env("LIENZO_DAILY_MODEL_QUESTIONS", "1");
        let answer: serde_json::Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        (
            answer["mode"] == "live",
            answer["notice"].as_str().is_some_and(|notice| notice.contains("límite diario")),
        )
    };
    let (plain, odd) = ("¿Cuánto gasté en agosto?", "¿Cuánto gasté de parranda?");
    assert_eq!(
        [plain, odd, plain, odd].map(ask),
        [(false, false), (true, false), (false, false), (false, true)]
    );
}
