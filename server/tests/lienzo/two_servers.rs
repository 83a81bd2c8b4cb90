//! Two servers on one database serve one person interchangeably.

use futures::future::join_all;
use serde_json::{Value, json};

use crate::{
    running::{Installed, Served},
    web::{ask, call_tool, post, text, tool},
};

/// Started together, so that on a new database both try to create the schema and the demo.
fn start(lienzo: &Installed) -> [Served; 2] {
    std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| lienzo.serve(&[]))).map(|it| it.join().unwrap())
    })
}

async fn api(served: &Served, function: &str, args: Value) -> Value {
    serde_json::from_str(&text(post(served, &format!("/api/{function}"), args)).await).unwrap()
}

#[tokio::test]
async fn a_conversation_goes_on_at_either_and_each_sees_the_others_changes() {
    let lienzo = Installed::new();
    let [one, other] = start(&lienzo);
    ask(&one, "¿Cuánto gasté en agosto?").await;
    let events = ask(&other, "¿y en julio?").await;
    assert!(events.last().unwrap()["answered"]["dashboard"]["narrative"].as_str().unwrap().contains("julio"));
    assert_eq!(api(&one, "canvas", json!({})).await["turns"].as_array().unwrap().len(), 2);

    let before = api(&one, "stamp", json!({})).await;
    assert_eq!(api(&other, "stamp", json!({})).await, before);
    tool(&other, "create_financial_goal", json!({ "requestId": "r", "name": "Viaje", "targetAmount": 900 }))
        .await;
    assert_ne!(api(&one, "stamp", json!({})).await["books"], before["books"]);
}

#[tokio::test]
async fn a_preview_made_on_one_is_confirmed_on_the_other_exactly_once() {
    let lienzo = Installed::new();
    let servers = start(&lienzo);
    let preview = async |category| {
        let args = json!({ "merchant": "OXXO", "period": "2026-08", "newCategory": category });
        tool(&servers[0], "preview_recategorize", args).await["changeId"].take()
    };
    let race = async |id: &Value, request: &dyn Fn(usize) -> String| {
        let confirm = |n: usize| {
            call_tool(
                &servers[(n + 1) % 2],
                "confirm_change",
                json!({ "requestId": request(n), "changeId": id }),
            )
        };
        let results = join_all((0..8).map(confirm)).await;
        results.into_iter().filter(|result| result.as_ref().unwrap()["isError"] == false).count()
    };
    let entries = async |id: &Value| {
        let history = api(&servers[1], "history", json!({})).await;
        history["changes"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|entry| entry.to_string().contains(id.as_str().unwrap()))
            .count()
    };

    // Of eight requests, one wins.
    let id = preview("groceries").await;
    assert_eq!(race(&id, &|n| format!("click-{n}")).await, 1);
    assert_eq!(entries(&id).await, 1);
    // One request, repeated eight times, gets the same answer each time.
    let id = preview("travel").await;
    assert_eq!(race(&id, &|_| "retry".into()).await, 8);
    assert_eq!(entries(&id).await, 1);
}
