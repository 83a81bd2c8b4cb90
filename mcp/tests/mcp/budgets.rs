//! Budgets over time, and goals that share one saving.

use serde_json::{Value, json};

use crate::{
    briefing::{ordinary, world_of},
    harness::{Client, World, each, each_month, entry, feed},
};

async fn set(client: &Client, amount: i64, revision: i64, rollover: Option<bool>) {
    let args = json!({ "requestId": format!("r{revision}-{amount}"), "category": "transport", "amount": amount, "expectedRevision": revision, "rollover": rollover });
    client.call("set_budget", args).await;
}

async fn into_january(world: &World, spent: lienzo_ledger::ingest::Entry) {
    world.wait_days(20);
    world.add(vec![feed("Débito", ("2026-12-16", "2027-01-04"), None, vec![spent])]).await;
}

async fn limit(client: &Client, period: &str) -> Value {
    client.call("get_budgets", json!({ "period": period })).await["limit"].take()
}

#[tokio::test]
async fn a_change_leaves_past_months_as_they_were() {
    let world = world_of(ordinary(), "0").await;
    let me = world.me().await;
    set(&me, 500, 0, None).await;
    set(&me, 800, 1, None).await;
    let ahead = me.call("get_budgets", json!({ "period": "2027-01" })).await;
    assert_eq!(ahead["budgets"][0]["standing"], "Not begun");
    assert_eq!(
        [limit(&me, "2026-11").await, limit(&me, "2026-12").await, limit(&me, "2026-Q4").await],
        ["500.00", "800.00", "1800.00"]
    );
    into_january(&world, entry("2027-01-02", "Caseta", "-118", "transport")).await;
    set(&me, 0, 2, None).await;
    assert_eq!([limit(&me, "2026-12").await, limit(&me, "2027-01").await], [json!("800.00"), Value::Null]);
    let both = me.call("get_budgets", json!({ "from": "2026-12-01", "to": "2027-01-31" })).await;
    assert_eq!([&both["limit"], &both["spent"]], ["800.00", "472.00"]);
}

#[tokio::test]
async fn what_is_left_or_overspent_rolls_over() {
    let world = world_of(ordinary(), "0").await;
    let me = world.me().await;
    // Each month spends 472.
    set(&me, 500, 0, Some(true)).await;
    assert_eq!([limit(&me, "2026-11").await, limit(&me, "2026-12").await], ["500.00", "500.00"]);
    into_january(&world, entry("2026-12-20", "Grúa", "-156", "transport")).await;
    assert_eq!(limit(&me, "2027-01").await, "372.00");
    let stop = json!({ "requestId": "stop", "category": "transport", "amount": 500, "expectedRevision": 1, "rollover": false });
    let stopped = me.call("set_budget", stop).await;
    assert_eq!((&stopped["revision"], stopped.get("changeId")), (&json!(1), None));
    assert_eq!([limit(&me, "2026-12").await, limit(&me, "2027-01").await], ["500.00", "500.00"]);
}

#[tokio::test]
async fn a_proposed_budget_comes_from_the_months_and_waits_for_a_yes() {
    let mut entries = ordinary();
    entries.extend([
        entry("2026-08-11", "Grúa", "-9000", "transport"),
        entry("2026-09-11", "Vuelo", "-6000", "travel"),
    ]);
    let world = world_of(entries, "0").await;
    let me = world.me().await;
    let id = me.call("preview_budget", json!({})).await["changeId"].take();
    assert_eq!(me.call("get_budgets", json!({})).await["status"], "no_budget");
    me.call("confirm_change", json!({ "requestId": "yes", "changeId": id })).await;
    let budgets = me.call("get_budgets", json!({})).await["budgets"].take();
    assert_eq!(
        each(&budgets, "category"),
        json!(["fees", "groceries", "housing", "subscriptions", "transport"])
    );
    assert_eq!(each(&budgets, "monthly"), json!(["150.00", "6100.00", "7000.00", "220.00", "560.00"]));
    assert!(me.refused("preview_budget", json!({})).await.contains("already"));
}

#[tokio::test]
async fn goals_share_the_saving_and_each_says_whether_and_when() {
    let entries = each_month(&[("05", "Renta", "-7000", "housing"), ("20", "Acme", "10000", "salary")]);
    let world = World::with(vec![feed("Débito", ("2026-09-01", "2026-11-30"), None, entries)]).await;
    let me = world.me().await;
    for (name, target, date) in
        [("Auto", 24_000, "2027-12-15"), ("Boda", 12_000, "2027-06-15"), ("Casa", 48_000, "2028-12-15")]
    {
        me.call(
            "create_financial_goal",
            json!({ "requestId": name, "name": name, "targetAmount": target, "targetDate": date }),
        )
        .await;
    }
    let goals = me.call("list_goals", json!({})).await;
    assert_eq!(each(&goals["goals"], "monthlyShare"), json!(["1000.00", "2000.00", "0.00"]));
    assert_eq!(each(&goals["goals"], "reachedOn"), json!(["2028-12-15", "2027-06-15", null]));
    let said = goals["summary"].as_str().unwrap();
    for part in [
        "You will not meet “Auto” in time: at $1,000.00 a month you get there in December 2028.",
        "each goal that you meet, you get there in December 2027.",
        "You will meet “Boda”",
        "You will not meet “Casa” at this pace",
    ] {
        assert!(said.contains(part), "{said}");
    }
}
