//! Watches on queries and balances.

use serde_json::{Value, json};

use crate::{
    briefing::{ordinary, world_of},
    harness::{Client, each, entry, feed},
};

async fn fired(client: &Client) -> Value {
    client.call("get_briefing", json!({ "kinds": ["watch"] })).await["items"].take()
}

#[tokio::test]
async fn a_watch_fires_once_for_each_period_and_can_be_paused_and_removed() {
    let world = world_of(ordinary(), "20000").await;
    let me = world.me().await;
    let id = me.call("create_watch", json!({ "requestId": "a", "name": "Casetas", "query": { "category": "transport" }, "above": 472 })).await["id"].take();
    assert_eq!(fired(&me).await, json!([]));
    let toll = |day: &str, amount| {
        vec![feed("Débito", (day, day), None, vec![entry(day, "Grúa", amount, "transport")])]
    };
    world.wait_days(1);
    world.add(toll("2026-12-16", "-0.01")).await;
    let first = fired(&me).await;
    assert_eq!(
        first[0]["text"],
        "Spending · Transport · December 2026: $472.01, above your limit of $472.00."
    );
    assert_eq!(first[0]["transactionIds"].as_array().unwrap().len(), 5);

    let set = async |state: &str| {
        me.call("update_watch", json!({ "requestId": state, "watchId": id, "state": state })).await
    };
    set("paused").await;
    assert_eq!(
        (fired(&me).await, each(&me.call("list_watches", json!({})).await["watches"], "paused")),
        (json!([]), json!([true]))
    );
    set("active").await;
    me.call("dismiss_briefing_item", json!({ "requestId": "b", "itemId": first[0]["id"] })).await;
    world.wait_days(1);
    world.add(toll("2026-12-17", "-900")).await;
    assert_eq!(fired(&me).await, json!([]));

    world.wait_days(20);
    world.add(toll("2027-01-05", "-901")).await;
    assert!(fired(&me).await[0]["text"].as_str().unwrap().contains("January 2027: $901.00"));
    set("removed").await;
    assert_eq!(
        (fired(&me).await, me.call("list_watches", json!({})).await["count"].take()),
        (json!([]), json!(0))
    );
}

#[tokio::test]
async fn any_query_or_a_balance_can_be_watched() {
    let world = world_of(ordinary(), "20000").await;
    let me = world.me().await;
    for (mut watch, said) in [
        (
            json!({ "query": { "aggregate": "count", "merchant": "caseta" }, "above": 3 }),
            ": 4, above your limit of 3.",
        ),
        (
            json!({ "query": { "groupBy": ["merchant"], "period": "last_month" }, "above": 6500 }),
            "Laura Peña · November 2026: $7,000.00",
        ),
        (json!({ "query": { "measure": "net" }, "below": 0 }), "below your limit of $0.00"),
        (
            json!({ "query": { "against": { "shift": "previous" }, "combine": "change_pct" }, "below": -10 }),
            "%, below your limit of -10%.",
        ),
        (json!({ "query": { "period": "last_30_days", "above": 100 } }), "above your limit of $100.00."),
        (json!({ "balanceOf": "personal", "below": 25_000 }), "$20,000.00, below your limit of $25,000.00."),
    ] {
        let request = me.call("list_changes", json!({})).await["changes"][0]["number"].to_string();
        (watch["requestId"], watch["name"]) = (request.into(), "Mía".into());
        let id = me.call("create_watch", watch).await["id"].take();
        let items = fired(&me).await;
        assert!(items[0]["text"].as_str().is_some_and(|text| text.contains(said)), "{said}: {items}");
        me.call("update_watch", json!({ "requestId": id, "watchId": id, "state": "removed" })).await;
    }
    for (mut watch, cause) in [
        (json!({ "query": { "category": "nonsense" }, "above": 1 }), "query.category"),
        (json!({ "query": { "colour": "red" }, "above": 1 }), "colour"),
        (json!({ "query": {}, "above": 1, "below": 2 }), "either above or below"),
        (json!({ "query": {} }), "either above or below"),
        (json!({ "above": 1 }), "either query or balanceOf"),
    ] {
        (watch["requestId"], watch["name"]) = ("r".into(), "Mía".into());
        let refusal = me.refused("create_watch", watch).await;
        assert!(refusal.contains(cause), "{refusal}");
    }
}
