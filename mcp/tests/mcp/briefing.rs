//! The briefing: what it finds, what it keeps quiet about, and who may see it.

use lienzo_ledger::ingest::Entry;
use lienzo_mcp::Role;
use lienzo_shared::api::conversation::AccessLevel;
use serde_json::{Value, json};

use crate::harness::{World, each, entry, feed, money};

/// June to mid December: pay each quincena, rent, a subscription, an account fee, groceries, and two tolls at a time.
pub fn ordinary() -> Vec<Entry> {
    let mut entries = Vec::new();
    for month in 6..=12 {
        let mut on = |day: u32, name, amount: &str, category| {
            entries.push(entry(&format!("2026-{month:02}-{day:02}"), name, amount, category));
        };
        on(3, "Laura Peña", "-7000", "housing");
        on(7, "Netflix", "-219", "subscriptions");
        on(9, "Manejo de cuenta", "-150", "fees");
        for day in [2, 2, 12, 12] {
            on(day, "Caseta", "-118", "transport");
        }
        for day in [1, 6, 14, 19, 27].into_iter().filter(|&day| month < 12 || day < 15) {
            on(day, "Soriana", &format!("-{}", 700 + 37 * day + month), "groceries");
        }
    }
    let paydays = "06-15 06-30 07-15 07-31 08-14 08-31 09-15 09-30 10-15 10-30 11-13 11-30 12-15";
    entries.extend(paydays.split(' ').map(|day| entry(&format!("2026-{day}"), "Acme", "9000", "salary")));
    entries
}

pub async fn world_of(entries: Vec<Entry>, balance: &str) -> World {
    World::with(vec![feed("Débito", ("2026-06-01", "2026-12-15"), Some(balance), entries)]).await
}

async fn troubled() -> World {
    let mut entries = ordinary();
    entries.retain(|it| !(it.merchant == "Acme" && it.date.to_string() == "2026-11-30"));
    entries.iter_mut().rfind(|it| it.merchant == "Netflix").unwrap().amount = "-249".parse().unwrap();
    entries.extend([
        entry("2026-12-04", "Liverpool", "-1299", "shopping"),
        entry("2026-12-05", "Liverpool", "-1299", "shopping"),
        entry("2026-12-10", "Joyería Luz", "-18500", "shopping"),
        entry("2026-12-11", "Anualidad", "-900", "fees"),
        entry("2026-11-08", "Crunchyroll", "-119", "subscriptions"),
        entry("2026-12-08", "Crunchyroll", "-119", "subscriptions"),
    ]);
    world_of(entries, "40000").await
}

async fn items(world: &World) -> Value {
    world.me().await.call("get_briefing", json!({})).await["items"].take()
}

#[tokio::test]
async fn an_ordinary_household_hears_nothing() {
    let briefing = world_of(ordinary(), "20000").await.me().await.call("get_briefing", json!({})).await;
    assert_eq!(
        [&briefing["items"], &briefing["summary"]],
        [&json!([]), &json!("Nothing needs your attention today.")]
    );
}

#[tokio::test]
async fn each_trouble_is_told_once_in_order_with_its_figures_and_rows() {
    let world = troubled().await;
    let items = items(&world).await;
    assert_eq!(
        each(&items, "text"),
        json!([
            "Acme usually pays you $9,000.00, and the deposit of Nov 30 is not in Débito.",
            "Liverpool made 2 charges of $1,299.00 to Débito, on Dec 4 and Dec 5: $2,598.00 in all. If it was one purchase, ask your bank to look into it.",
            "Joyería Luz charged $18,500.00 on Dec 10. Your largest purchase in a year had been $1,710.00.",
            "On Dec 11 you paid $900.00 in fees or interest on Débito, which you do not usually pay.",
            "Netflix went up from $219.00 to $249.00 on Dec 7: $360.00 more a year.",
            "Crunchyroll has charged $119.00 since Nov 8, 2 times so far. That would be $1,428.00 a year.",
        ])
    );
    assert_eq!(
        each(&items, "kind"),
        json!(["missed_income", "duplicate_charge", "unusual_charge", "fee", "price_rise", "new_recurring"])
    );
    let me = world.me().await;
    let rows = me.call("get_transactions", json!({ "merchant": "Liverpool", "sort": "oldest" })).await;
    assert_eq!(items[1]["transactionIds"], each(&rows["transactions"], "id"));

    let screen = me
        .compose(json!({ "components": [{ "id": "b", "type": "briefing", "tool": "get_briefing" }] }))
        .await;
    let texts = each(&screen["components"][0]["props"]["items"], "text");
    for figure in texts
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|text| text.as_array().unwrap())
        .filter_map(|it| it.get("figure"))
    {
        let opened = me.call("explain_figure", json!({ "figure": figure["ref"] })).await;
        if let Some(rows) = opened["rows"].get("rows") {
            let sum: lienzo_shared::Money = each(rows, "amount").as_array().unwrap().iter().map(money).sum();
            assert_eq!(sum.abs(), money(&figure["value"]), "{opened}");
        } else {
            assert!(opened["terms"] != json!([]) || opened["method"].is_string(), "{opened}");
        }
    }
}

#[tokio::test]
async fn a_dismissed_item_stays_away_and_a_refund_ends_a_duplicate() {
    let world = troubled().await;
    let (me, before) = (world.me().await, items(&world).await);
    me.call("dismiss_briefing_item", json!({ "requestId": "a", "itemId": before[2]["id"] })).await;
    me.refused("dismiss_briefing_item", json!({ "requestId": "b", "itemId": "nonsense" })).await;
    world.wait_days(2);
    world
        .add(vec![feed(
            "Débito",
            ("2026-12-16", "2026-12-17"),
            None,
            vec![entry("2026-12-16", "Liverpool", "1299", "shopping")],
        )])
        .await;
    assert_eq!(
        each(&items(&world).await, "kind"),
        json!(["missed_income", "fee", "price_rise", "new_recurring"])
    );
    me.call("dismiss_briefing_item", json!({ "requestId": "c", "itemId": before[2]["id"], "undo": true }))
        .await;
    assert_eq!(items(&world).await[1]["id"], before[2]["id"]);
}

#[tokio::test]
async fn it_looks_ahead_to_the_balance_the_bills_the_budgets_and_the_statements() {
    let world = world_of(ordinary(), "500").await;
    world
        .me()
        .await
        .call("set_budget", json!({ "requestId": "a", "category": "transport", "amount": 400 }))
        .await;
    assert_eq!(each(&items(&world).await, "kind"), json!(["low_balance", "budget"]));

    let world = world_of(ordinary(), "20000").await;
    world.wait_days(17);
    assert_eq!(each(&items(&world).await, "text"), json!(["$7,000.00 is due on Jan 3 for Laura Peña."]));
    world.wait_days(24);
    assert_eq!(each(&items(&world).await, "title"), json!(["Statement missing: Débito"]));
}

#[tokio::test]
async fn a_model_that_reads_aggregates_sees_no_single_charge_and_no_model_dismisses() {
    let world = troubled().await;
    world
        .me()
        .await
        .call("set_budget", json!({ "requestId": "a", "category": "transport", "amount": 400 }))
        .await;
    let model = world.client("me", Role::Host(AccessLevel::Aggregates)).await;
    let briefing = model.call("get_briefing", json!({})).await;
    assert_eq!(
        (each(&briefing["items"], "kind"), &briefing["items"][0]["transactionIds"]),
        (json!(["budget"]), &json!([]))
    );
    let screen = model.compose(json!({ "narrative": "{b.summary}", "components": [{ "id": "b", "type": "briefing", "tool": "get_briefing" }] })).await;
    assert!(!format!("{briefing}{screen}").contains("Liverpool"));
    let args = json!({ "requestId": "b", "itemId": briefing["items"][0]["id"] });
    assert!(model.0.call("dismiss_briefing_item", args).await.is_err());
}

#[tokio::test]
async fn pay_that_has_stopped_stays_in_the_briefing_and_out_of_the_forecast() {
    let mut entries = ordinary();
    entries.retain(|it| it.merchant != "Acme" || it.date.to_string().as_str() < "2026-10-20");
    let world = world_of(entries, "90000").await;
    assert_eq!(each(&items(&world).await, "kind"), json!(["missed_income"]));
    let forecast = world.me().await.call("forecast_cash_flow", json!({ "days": 90 })).await;
    // Three months spend about 42,000.
    assert!(money(&forecast["endHigh"]) < "55000".parse().unwrap(), "{forecast}");
}

#[tokio::test]
async fn one_refund_leaves_a_triple_charge_and_unseen_pay_hides_no_overdraft() {
    let mut entries = ordinary();
    entries.retain(|it| it.date.to_string().as_str() < "2026-12-13");
    entries.extend(
        ["-1899", "-1899", "-1899", "1899"]
            .map(|amount| entry("2026-12-04", "Liverpool", amount, "shopping")),
    );
    let world = World::with(vec![feed("Débito", ("2026-06-01", "2026-12-12"), Some("-500"), entries)]).await;
    assert_eq!(each(&items(&world).await, "kind"), json!(["low_balance", "duplicate_charge"]));
    let bills = world.me().await.call("get_bills", json!({})).await;
    assert!(bills["verdict"].as_str().unwrap().contains("if $9,000.00 of pay has arrived"), "{bills}");
}
