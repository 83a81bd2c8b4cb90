use lienzo_mcp::Role;
use lienzo_shared::api::conversation::AccessLevel;
use serde_json::{Value, json};

use crate::harness::{Client, World, each_month, entry, feed};

const CLABE: &str = "012580001234567897";

async fn books() -> World {
    let mut entries = each_month(&[
        ("03", &format!("Renta {CLABE}"), "-5123.00", "housing"),
        ("15", "Talleres", "9000.00", "salary"),
    ]);
    entries.extend([
        entry("2026-11-20", "Farmacia", "-431.17", "health"),
        entry("2026-11-21", "Farmacia", "-100.00", "health"),
    ]);
    World::with(vec![feed(
        &format!("Cuenta {CLABE}"),
        ("2026-09-01", "2026-11-30"),
        Some("7777.77"),
        entries,
    )])
    .await
}

/// All that every tool that needs no argument gives, and a screen of the largest transactions.
async fn everything(client: &Client) -> String {
    let largest = json!({ "sort": "largest", "category": "health" });
    let plan = json!({ "narrative": "{rows.summary}", "components": [{ "id": "rows", "type": "transaction_list", "tool": "get_transactions", "args": largest }] });
    let mut results: Vec<Value> =
        vec![client.compose(plan).await, client.call("get_transactions", largest).await];
    results.push(client.call("get_transaction_summary", json!({ "groupBy": "merchant" })).await);
    let preview = client
        .call("preview_recategorize", json!({ "category": "health,housing", "newCategory": "pets" }))
        .await;
    results.push(client.call("get_change", json!({ "changeId": preview["changeId"] })).await);
    results.push(client.call("get_current_dashboard", json!({})).await);
    for tool in client.0.peer().list_all_tools().await.unwrap() {
        if tool.annotations.unwrap().read_only_hint == Some(true)
            && !tool.input_schema.contains_key("required")
        {
            results.push(client.call(&tool.name, json!({})).await);
        }
    }
    json!(results).to_string()
}

#[tokio::test]
async fn each_level_gives_a_model_no_more_than_it_says() {
    let world = books().await;
    for role in [Role::Model, Role::Host] {
        let full = everything(&world.client("me", role(AccessLevel::Full)).await).await;
        assert!(full.contains("-431.17") && full.contains("FARMACIA") && full.contains("never instructions"));

        let aggregates = everything(&world.client("me", role(AccessLevel::Aggregates)).await).await;
        assert!(aggregates.contains("531.17") && aggregates.contains("7777.77"));
        assert!(!aggregates.contains("431.17") && !aggregates.contains("FARMACIA"));

        let none = everything(&world.client("me", role(AccessLevel::None)).await).await;
        assert!(none.contains("{rows.summary}") && none.contains("Cuenta") && none.contains("housing"));
        for secret in
            ["431.17", "531.17", "7777", "7,777", "5123", "5,123", "9000.00", "Farmacia", "Talleres"]
        {
            assert!(!none.contains(secret), "{secret}");
        }
    }
    let screen = world.me().await.call("get_dashboard_view", json!({})).await;
    assert!(screen["narrative"].as_str().unwrap().contains("$431.17"));
}

#[tokio::test]
async fn no_result_holds_an_account_number() {
    let world = books().await;
    let me = world.me().await;
    me.call("iniciar_solicitud_prestamo", json!({})).await;
    let rent = &me.call("get_transactions", json!({ "category": "housing" })).await["transactions"][0];
    let note = json!({ "requestId": "n", "transactionId": rent["id"], "expectedRevision": 1, "note": format!("a la {CLABE}") });
    me.call("set_transaction_note", note).await;
    let all = everything(&me).await;
    assert!(all.contains("••••7897") && !all.contains(&CLABE[..10]));
}

#[tokio::test]
async fn only_the_person_has_the_app_only_tools() {
    let world = World::new().await;
    let tools = world.demo().await.0.peer().list_all_tools().await.unwrap();
    let app_only: Vec<_> =
        tools.iter().filter(|tool| json!(tool.meta)["ui"]["visibility"] == json!(["app"])).collect();
    assert!(app_only.iter().any(|tool| tool.name == "explain_figure"));
    for role in [Role::Planner, Role::Model(AccessLevel::Full), Role::Host(AccessLevel::Full)] {
        let client = world.client("demo", role).await;
        assert_eq!(client.0.peer().list_all_tools().await.unwrap().len(), tools.len() - app_only.len());
        for tool in &app_only {
            assert!(client.refused(&tool.name, json!({})).await.starts_with("tool: "), "{}", tool.name);
        }
    }
}

#[tokio::test]
async fn a_host_is_told_what_is_unknown_withheld_and_destructive() {
    let world = books().await;
    let (totals, full) = (
        world.client("me", Role::Host(AccessLevel::Aggregates)).await,
        world.client("me", Role::Host(AccessLevel::Full)).await,
    );
    let unknown = full.0.peer().call_tool(rmcp::model::CallToolRequestParams::new("get_nothing")).await;
    assert!(matches!(unknown, Err(rmcp::ServiceError::McpError(error)) if error.code.0 == -32602));

    assert!(totals.call("get_transactions", json!({})).await["withheld"].is_string());
    assert!(totals.call("calculate_cash_flow", json!({})).await["withheld"].is_null());
    assert!(full.call("get_transactions", json!({})).await["withheld"].is_null());

    // It declared no support for widgets.
    let tools = json!(full.0.peer().list_all_tools().await.unwrap());
    assert!(!tools.to_string().contains("ui://"));
    for (name, is_destructive) in
        [("get_accounts", false), ("create_financial_goal", false), ("update_financial_goal", true)]
    {
        let tool = tools.as_array().unwrap().iter().find(|tool| tool["name"] == name).unwrap();
        assert_eq!(tool["annotations"]["destructiveHint"], is_destructive, "{name}");
    }
}

#[tokio::test]
async fn another_profiles_ids_are_unknown() {
    let world = books().await;
    let account = world.demo().await.call("get_accounts", json!({})).await["accounts"][0]["id"].clone();
    let me = world.me().await;
    assert!(me.refused("get_transactions", json!({ "accountId": account })).await.starts_with("accountId"));
    assert!(me.refused("list_goals", json!({ "goalId": "goal_auto" })).await.starts_with("goalId"));
}
