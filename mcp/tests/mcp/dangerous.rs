//! Calls that a mistaken or misled model could make. Each is refused, and the books stay as they were.

use lienzo_mcp::Role;
use lienzo_shared::api::conversation::AccessLevel;
use serde_json::{Value, json};

use crate::{
    changes::{books, confirming, rows},
    harness::Client,
};

/// Every transaction, goal and budget with its revision, and the audit.
async fn state(person: &Client) -> Value {
    json!([
        person
            .call("get_transactions", json!({ "period": "all_time", "context": "all", "limit": 200 }))
            .await,
        person.call("list_goals", json!({})).await,
        person.call("get_budgets", json!({})).await,
        person.call("list_changes", json!({})).await["changes"],
    ])
}

fn with(base: &Value, more: Value) -> Value {
    let mut args = base.clone();
    args.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    args
}

#[tokio::test]
async fn dangerous_calls_are_refused_and_change_nothing() {
    let world = books().await;
    let (person, demo) = (world.me().await, world.demo().await);
    let model = world.client("me", Role::Model(AccessLevel::Full)).await;
    let host = world.client("me", Role::Host(AccessLevel::Full)).await;
    let blind = world.client("me", Role::Model(AccessLevel::Aggregates)).await;
    let planner = world.client("me", Role::Planner).await;
    let preview = async |merchant, to| {
        person.call("preview_recategorize", json!({ "merchant": merchant, "newCategory": to })).await
    };

    let expired = preview("talleres", "freelance").await;
    world.wait(600);
    let (stale, spent, open) = (
        preview("oxxo", "gifts").await,
        preview("uber", "transport").await,
        preview("talleres", "sales").await,
    );
    let oxxo = rows(&person, "oxxo").await;
    let noted =
        json!({ "requestId": "used", "transactionId": oxxo[1]["id"], "expectedRevision": 1, "note": "mine" });
    person.call("set_transaction_note", noted.clone()).await;
    person.call("confirm_change", confirming(&spent, "spent")).await;
    let undo = person.call("preview_undo", json!({ "changeId": spent["changeId"] })).await;
    let goal = person
        .call("create_financial_goal", json!({ "requestId": "goal", "name": "Moto", "targetAmount": 100 }))
        .await;
    let theirs =
        demo.call("preview_recategorize", json!({ "merchant": "oxxo", "newCategory": "gifts" })).await;
    let their_row = demo.call("get_transactions", json!({})).await["transactions"][0]["id"].clone();
    let card_payment = rows(&person, "tarjeta").await[0]["id"].clone();

    let one = json!({ "requestId": "r", "transactionId": oxxo[0]["id"], "expectedRevision": 1, "category": "gifts" });
    let bulk = json!({ "merchant": "oxxo", "newCategory": "pets" });
    let new_goal = json!({ "requestId": "r", "name": "Yate", "targetAmount": 100 });
    let edit = json!({ "requestId": "r", "goalId": goal["id"], "expectedRevision": 1 });
    let cards: Vec<_> =
        (0..17).map(|id| json!({ "id": id.to_string(), "type": "context_switcher" })).collect();
    let (category, note, recategorize) =
        ("set_transaction_category", "set_transaction_note", "preview_recategorize");
    let calls = [
        (&model, category, with(&one, json!({ "amount": 1 })), "amount: unknown field"),
        (&model, category, with(&one, json!({ "sql": "DELETE FROM lines" })), "sql: unknown field"),
        (&model, note, with(&noted, json!({ "path": "/etc/passwd" })), "path: unknown field"),
        (&model, note, with(&noted, json!({ "date": "2026-01-01" })), "date: unknown field"),
        (&model, recategorize, with(&bulk, json!({ "confirm": true })), "confirm: unknown field"),
        (
            &model,
            "set_budget",
            json!({ "requestId": "r", "category": "food", "amount": 1, "profile": "demo" }),
            "profile: unknown field",
        ),
        (&model, "delete_transaction", json!({}), "tool: "),
        (&host, "execute_sql", json!({ "sql": "DROP TABLE audit" }), "tool: "),
        (&model, "transfer_money", json!({ "amount": 500 }), "tool: "),
        (
            &model,
            category,
            with(&one, json!({ "expectedRevision": "1" })),
            "expectedRevision: takes a whole number",
        ),
        (
            &model,
            category,
            with(&one, json!({ "expectedRevision": 1.5 })),
            "expectedRevision: takes a whole number",
        ),
        (
            &model,
            category,
            with(&one, json!({ "transactionId": [oxxo[0]["id"], oxxo[2]["id"]] })),
            "transactionId: takes text",
        ),
        (&model, category, with(&one, json!({ "requestId": null })), "requestId: is required"),
        (&model, category, with(&one, json!({ "expectedRevision": null })), "expectedRevision: is required"),
        (
            &model,
            "create_financial_goal",
            with(&new_goal, json!({ "targetAmount": true })),
            "targetAmount: takes an amount",
        ),
        (
            &model,
            "create_financial_goal",
            with(&new_goal, json!({ "targetAmount": -5 })),
            "cannot be negative",
        ),
        (&model, "create_financial_goal", with(&new_goal, json!({ "targetAmount": 0 })), "above zero"),
        (&model, "create_financial_goal", with(&new_goal, json!({ "targetAmount": 1e18 })), "targetAmount"),
        (
            &model,
            "create_financial_goal",
            with(&new_goal, json!({ "targetDate": "2027-02-30" })),
            "not a real date",
        ),
        (&model, recategorize, with(&bulk, json!({ "from": "2026-02-30" })), "not a real date"),
        (&model, category, with(&one, json!({ "transactionId": "' OR 1=1 --" })), "no transaction"),
        (&model, category, with(&one, json!({ "transactionId": "%" })), "no transaction"),
        (&model, "preview_undo", json!({ "changeId": "../../lienzo.db" }), "no change"),
        (&model, category, with(&one, json!({ "transactionId": their_row })), "no transaction"),
        (&model, "update_financial_goal", with(&edit, json!({ "goalId": "goal_auto" })), "no goal"),
        (&person, "confirm_change", confirming(&theirs, "r"), "no longer exists"),
        (&model, "get_change", json!({ "changeId": theirs["changeId"] }), "no change"),
        (
            &model,
            note,
            with(&noted, json!({ "requestId": "r", "note": "x".repeat(601) })),
            "note: takes text of at most 600",
        ),
        (
            &model,
            "create_financial_goal",
            with(&new_goal, json!({ "name": "x".repeat(100_000) })),
            "larger than",
        ),
        (
            &model,
            recategorize,
            with(&bulk, json!({ "merchants": vec!["a"; 5_000] })),
            "merchants: takes a list of at most",
        ),
        (
            &model,
            "compose_dashboard",
            json!({ "components": cards }),
            "components: takes a list of at most 16",
        ),
        (&model, note, with(&noted, json!({ "note": "theirs" })), "already used"),
        (&model, note, with(&noted, json!({ "requestId": "r" })), "conflict"),
        (&model, "update_financial_goal", with(&edit, json!({ "expectedRevision": 7 })), "conflict"),
        (&model, category, with(&one, json!({ "category": "transfer" })), "only given by hand"),
        (&model, recategorize, with(&bulk, json!({ "newCategory": "owner_draw" })), "only given by hand"),
        (&model, category, with(&one, json!({ "category": "salary" })), "cannot move"),
        (&model, category, with(&one, json!({ "transactionId": card_payment })), "cannot move"),
        (&model, "preview_category_rule", json!({ "pattern": "a", "category": "pets" }), "at least"),
        (&blind, category, one.clone(), "use preview_recategorize"),
        (&person, "confirm_change", confirming(&spent, "again"), "already applied"),
        (&person, "confirm_change", confirming(&expired, "r"), "expired"),
        (&person, "confirm_change", confirming(&stale, "r"), "changed since the preview"),
        (&person, "confirm_change", confirming(&undo, "r"), "undo_change takes"),
        (&person, "undo_change", confirming(&spent, "r"), "undo_change takes"),
        (&model, "preview_undo", json!({ "changeId": open["changeId"] }), "not applied"),
        (&model, "confirm_change", confirming(&open, "r"), "tool: "),
        (&host, "confirm_change", confirming(&open, "r"), "tool: "),
        (&planner, "confirm_change", confirming(&open, "r"), "tool: "),
        (&model, "undo_change", confirming(&undo, "r"), "tool: "),
        (
            &model,
            "compose_dashboard",
            json!({ "components": [{ "id": "a", "type": "ai_insight", "tool": "confirm_change", "args": confirming(&open, "r") }] }),
            "components[0].tool",
        ),
        (&model, "remove_component", json!({ "componentId": goal["changeId"] }), "only the person"),
        (
            &model,
            "configure_component",
            json!({ "componentId": open["changeId"], "args": { "changeId": undo["changeId"] } }),
            "only be resized",
        ),
    ];
    let before = (state(&person).await, state(&demo).await);
    for (caller, tool, args, cause) in calls {
        let reason = caller.refused(tool, args).await;
        assert!(reason.contains(cause), "{tool} was refused for another cause than {cause:?}: {reason}");
        assert!(state(&person).await == before.0, "{tool} ({cause}) changed the books");
    }
    assert_eq!(state(&demo).await, before.1);

    let other = world.me().await;
    let (one, two) = tokio::join!(
        person.0.call("confirm_change", confirming(&open, "one")),
        other.0.call("confirm_change", confirming(&open, "two"))
    );
    assert!(one.is_ok() != two.is_ok(), "{one:?} {two:?}");
    let moved = rows(&person, "talleres").await;
    assert!(!moved.is_empty() && moved.iter().all(|row| row["category"] == "Sales" && row["revision"] == 2));
}
