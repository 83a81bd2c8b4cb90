//! Single writes, previews and undo, when all goes as intended.

use lienzo_mcp::Role;
use lienzo_shared::api::conversation::AccessLevel;
use serde_json::{Value, json};

use crate::harness::{Client, World, each_month, entry, feed, ids};

pub async fn books() -> World {
    let mut entries = each_month(&[
        ("05", "OXXO", "-50", "food"),
        ("06", "Uber", "-80", "uncategorized"),
        ("15", "Talleres", "9000", "salary"),
    ]);
    entries.push(entry("2026-11-20", "Tarjeta", "-700", "card_payment"));
    World::with(vec![feed("Débito", ("2026-09-01", "2026-11-30"), Some("1000"), entries)]).await
}

pub async fn rows(client: &Client, merchant: &str) -> Vec<Value> {
    let found = client.call("get_transactions", json!({ "period": "all_time", "merchant": merchant })).await;
    found["transactions"].as_array().unwrap().clone()
}

async fn categories(client: &Client, merchant: &str) -> Vec<Value> {
    rows(client, merchant).await.iter().map(|row| row["category"].clone()).collect()
}

pub fn confirming(preview: &Value, request: &str) -> Value {
    json!({ "requestId": request, "changeId": preview["changeId"] })
}

async fn undo(person: &Client, done: &Value) {
    let preview = person.call("preview_undo", json!({ "changeId": done["changeId"] })).await;
    person.call("undo_change", confirming(&preview, preview["changeId"].as_str().unwrap())).await;
}

#[tokio::test]
async fn a_preview_changes_nothing_until_the_person_confirms_exactly_its_rows() {
    let world = books().await;
    let (model, person) = (world.client("me", Role::Model(AccessLevel::None)).await, world.me().await);
    let preview =
        model.call("preview_recategorize", json!({ "merchant": "oxxo", "newCategory": "groceries" })).await;
    assert!(preview["next"].as_str().unwrap().contains("lienzo confirm") && preview.get("count").is_none());
    let card = &person.call("get_dashboard_view", json!({})).await["components"][0];
    assert_eq!(
        json!([card["type"], card["props"]["state"], card["props"]["rows"]["count"]]),
        json!(["change_preview", "pending", 3])
    );
    assert_eq!(categories(&person, "oxxo").await, ["Food and dining"; 3]);

    world
        .add(vec![feed(
            "Débito",
            ("2026-12-01", "2026-12-10"),
            None,
            vec![entry("2026-12-05", "OXXO", "-9", "food")],
        )])
        .await;
    world.wait(599);
    let first = person.call("confirm_change", confirming(&preview, "yes")).await;
    assert_eq!(person.call("confirm_change", confirming(&preview, "yes")).await, first);
    assert_eq!(categories(&person, "oxxo").await, ["Food and dining", "Groceries", "Groceries", "Groceries"]);

    let entry = &person.call("list_changes", json!({})).await["changes"][0];
    let expected =
        json!(["agent", "3 transactions", ["Category: Food and dining → Groceries"], preview["changeId"]]);
    assert_eq!(json!([entry["askedBy"], entry["subject"], entry["details"], entry["changeId"]]), expected);
}

#[tokio::test]
async fn undo_has_its_own_preview_and_takes_back_a_rule_with_its_rows() {
    let world = books().await;
    let person = world.me().await;
    let rule = json!({ "pattern": "UBER", "category": "transport" });
    let preview = person.call("preview_category_rule", rule.clone()).await;
    person.call("confirm_change", confirming(&preview, "yes")).await;
    assert!(person.refused("preview_category_rule", rule.clone()).await.contains("exists already"));

    let reverse = person.call("preview_undo", json!({})).await;
    assert_eq!(categories(&person, "uber").await, ["Transport"; 3]);
    person.call("undo_change", confirming(&reverse, "undo")).await;
    assert_eq!(categories(&person, "uber").await, ["Uncategorised"; 3]);
    assert_eq!(
        person.call("get_change", json!({ "changeId": preview["changeId"] })).await["state"],
        "undone"
    );
    assert_eq!(person.call("preview_category_rule", rule).await["count"], 3);
}

#[tokio::test]
async fn a_single_write_stays_on_the_next_screen_and_every_kind_can_be_undone() {
    let world = books().await;
    let (model, person) = (world.client("me", Role::Model(AccessLevel::Full)).await, world.me().await);
    let row = &rows(&person, "oxxo").await[0];
    let note =
        json!({ "requestId": "n", "transactionId": row["id"], "expectedRevision": 1, "note": "Con Ana" });
    let noted = model.call("set_transaction_note", note).await;
    assert_eq!(ids(&model.show("spending").await).last(), noted["changeId"].as_str().as_ref());
    assert_eq!(person.call("get_transactions", json!({ "text": "con ana" })).await["count"], 1);

    let moved =
        json!({ "requestId": "c", "transactionId": row["id"], "expectedRevision": 2, "category": "gifts" });
    let moved = model.call("set_transaction_category", moved).await;
    let again =
        json!({ "requestId": "o", "transactionId": row["id"], "expectedRevision": 3, "note": "Con Bo" });
    let again = model.call("set_transaction_note", again).await;
    assert!(
        person
            .refused("preview_undo", json!({ "changeId": noted["changeId"] }))
            .await
            .contains("changed since")
    );
    let goal = model
        .call("create_financial_goal", json!({ "requestId": "g", "name": "Moto", "targetAmount": 100 }))
        .await;
    let budget =
        model.call("set_budget", json!({ "requestId": "b", "category": "food", "amount": 100 })).await;
    // The category goes back although the note has changed since, and the note although the category has.
    for done in [&moved, &again, &noted, &goal, &budget] {
        undo(&person, done).await;
    }
    let after = &rows(&person, "oxxo").await[0];
    assert_eq!(
        (&after["category"], after.get("note"), &after["revision"]),
        (&row["category"], None, &json!(7))
    );
    assert_eq!(person.call("list_goals", json!({})).await["count"], 0);
    assert_eq!(person.call("get_budgets", json!({})).await["status"], "no_budget");
}

#[tokio::test]
async fn models_share_five_single_writes_in_ten_minutes() {
    let world = books().await;
    let goal = |number: u32| json!({ "requestId": number.to_string(), "name": "Meta", "targetAmount": 100 });
    for number in 0..5 {
        world
            .client("me", Role::Model(AccessLevel::Full))
            .await
            .call("create_financial_goal", goal(number))
            .await;
    }
    let host = world.client("me", Role::Host(AccessLevel::Full)).await;
    assert!(host.refused("create_financial_goal", goal(5)).await.contains("5 single changes in 10 minutes"));
    host.call("create_financial_goal", goal(4)).await;
    world.me().await.call("create_financial_goal", goal(6)).await;
    world.wait(600);
    host.call("create_financial_goal", goal(5)).await;
    assert_eq!(host.call("list_changes", json!({})).await["changes"][0]["askedBy"], "outside_client");
}
