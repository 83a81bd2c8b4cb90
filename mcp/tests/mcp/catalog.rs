use lienzo_mcp::Role;
use lienzo_shared::{
    api::conversation::AccessLevel,
    screen::{cards::CardType, plan::Intent},
};
use serde_json::{Value, json};

use crate::harness::{Client, World};

/// The fields that results share and that their schemas do not repeat. docs/tools.md describes them.
const UNLISTED: [&str; 16] = [
    "dataNotice",
    "provenance",
    "notices",
    "assumptions",
    "status",
    "currency",
    "context",
    "period",
    "layouts",
    "contextLabel",
    "lang",
    "narrativeSegments",
    "sources",
    "compact",
    "canUndo",
    "omitted",
];

async fn tools(client: &Client) -> Vec<Value> {
    client.0.peer().list_all_tools().await.unwrap().iter().map(|tool| json!(tool)).collect()
}

/// The arguments that a tool cannot do without, on the demo's overview.
async fn least_arguments(client: &Client, tool: &str) -> Value {
    match tool {
        "get_account_balance" => {
            let accounts = client.call("get_accounts", json!({})).await["accounts"].clone();
            json!({ "accountId": accounts.as_array().unwrap().iter().find(|it| it["type"] == "credit_card").unwrap()["id"] })
        }
        "get_economic_indicator" => json!({ "key": "cetes_28" }),
        "compare_products" => json!({ "category": "credit" }),
        "create_financial_goal" => json!({ "requestId": "a", "name": "Viaje", "targetAmount": 20000 }),
        "update_financial_goal" => {
            json!({ "requestId": "b", "goalId": "goal_auto", "expectedRevision": 1, "currentAmount": "60000.50" })
        }
        "set_budget" => json!({ "requestId": "c", "category": "Salud", "amount": 500 }),
        "create_watch" => {
            json!({ "requestId": "w", "name": "Comida", "query": { "category": "food" }, "above": 100 })
        }
        "update_watch" => {
            let id = &client.call("list_watches", json!({})).await["watches"][0]["id"];
            json!({ "requestId": "x", "watchId": id, "state": "paused" })
        }
        "recommend_components" => json!({ "intent": "overview" }),
        "compose_dashboard" => {
            client.call("recommend_components", json!({ "intent": "overview" })).await["plan"].clone()
        }
        "save_dashboard" => json!({ "name": "Cierre" }),
        "remove_component" => json!({ "componentId": "mix" }),
        "move_component" => json!({ "componentId": "flow", "newPriority": 1 }),
        "configure_component" => json!({ "componentId": "flow", "args": { "period": "2026" } }),
        "switch_financial_context" => json!({ "context": "all" }),
        "set_transaction_category" | "set_transaction_note" => {
            let row =
                &client.call("get_transactions", json!({ "merchant": "netflix" })).await["transactions"][0];
            let field = if tool.ends_with("note") { "note" } else { "category" };
            json!({ "requestId": tool, "transactionId": row["id"], "expectedRevision": row["revision"], field: "Salud" })
        }
        "preview_recategorize" => json!({ "merchant": "oxxo", "newCategory": "groceries" }),
        "preview_category_rule" => json!({ "pattern": "uber", "category": "travel" }),
        "get_change" => {
            let preview = client
                .call("preview_category_rule", json!({ "pattern": "uber", "category": "travel" }))
                .await;
            json!({ "changeId": preview["changeId"] })
        }
        _ => json!({}),
    }
}

/// Arguments with which, and books on which, none of a result's fields is left out.
async fn arguments_for_every_field(world: &World, client: &Client, tool: &str) -> Value {
    let mut args = least_arguments(client, tool).await;
    match tool {
        "create_financial_goal" => args["targetDate"] = json!("2027-07-01"),
        "query_transactions" => {
            args = json!({ "period": "2026-08", "groupBy": ["category"], "against": { "period": "2026-07" }, "list": "largest" })
        }
        "forecast_cash_flow" => args["purchase"] = json!(500),
        "estimate_taxes" => args["period"] = json!("2026"),
        "get_recurring_payments" => args["limit"] = json!(2),
        "simulate_savings_scenario" => args["monthlyContribution"] = json!(2_000),
        "get_account_balance" => {
            let cycle = json!({ "limit": "30000", "cutOff": "2026-11-30", "minimum": "300", "toAvoidInterest": "5000" });
            world
                .write("demo", json!({ "setCardCycle": { "account": args["accountId"], "cycle": cycle } }))
                .await;
        }
        "list_changes" => {
            let person = world.demo().await;
            for number in 0..40 {
                let goal = json!({ "requestId": number.to_string(), "name": "Más de una página", "targetAmount": 1 });
                person.call("create_financial_goal", goal).await;
            }
        }
        "consultar_solicitud" => _ = world.demo().await.borrow().await,
        _ => {}
    }
    args
}

/// Where no one call gives every field.
fn arguments_for_the_other_fields(tool: &str) -> Option<Value> {
    let grows = json!({ "name": "a", "balance": 9_000, "annualRatePct": 60, "payment": 100 });
    let falls = json!({ "name": "b", "balance": 9_000, "annualRatePct": 10, "payment": 900 });
    match tool {
        "query_transactions" => Some(json!({ "groupBy": ["category"] })),
        "simulate_prepayment" => Some(json!({ "amount": 1, "loans": [grows, falls] })),
        "forecast_cash_flow" => Some(json!({ "monthly": 100 })),
        "get_bills" => Some(json!({ "context": "personal" })),
        _ => None,
    }
}

fn is_of_type(value: &Value, kind: &Value) -> bool {
    match kind.as_str().unwrap() {
        "string" => value.is_string(),
        "integer" => value.is_i64(),
        "boolean" => value.is_boolean(),
        "object" => value.is_object(),
        _ => value.as_array().is_some_and(|items| items.iter().all(Value::is_object)),
    }
}

#[tokio::test]
async fn the_catalog_is_as_published() {
    insta::assert_json_snapshot!(tools(&World::new().await.demo().await).await);
}

#[tokio::test]
async fn a_host_can_call_every_tool_and_each_result_fits_its_schema() {
    let world = World::new().await;
    let host = world.client("demo", Role::Host(AccessLevel::Full)).await;
    let listed = tools(&host).await;
    assert_eq!(listed.len(), 70);

    for tool in listed {
        let name = tool["name"].as_str().unwrap();
        let mut result = host.call(name, arguments_for_every_field(&world, &host, name).await).await;
        if let Some(args) = arguments_for_the_other_fields(name) {
            let more = host.call(name, args).await;
            result.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        }
        let fields = tool["outputSchema"]["properties"].as_object().unwrap();
        let absent: Vec<_> = fields.keys().filter(|&field| result.get(field).is_none()).collect();
        assert!(absent.is_empty(), "{name} lacks {absent:?}: {result}");
        let is_known = |field: &&String| fields.contains_key(*field) || UNLISTED.contains(&field.as_str());
        let unknown: Vec<_> = result.as_object().unwrap().keys().filter(|field| !is_known(field)).collect();
        assert!(unknown.is_empty(), "{name} gives {unknown:?}, which its schema lacks");
        for (field, schema) in fields {
            assert!(
                result.get(field).is_none_or(|value| is_of_type(value, &schema["type"])),
                "{name}.{field}: {result}"
            );
        }
        assert!(result.get("status").is_none_or(|status| status == "ok"), "{name}: {result}");
        assert!(!result["summary"].as_str().unwrap_or_default().contains(['{', '—']), "{name}: {result}");
    }
}

#[tokio::test]
async fn schemas_keep_to_what_real_clients_accept() {
    for tool in tools(&World::new().await.demo().await).await {
        let schemas = json!([tool["inputSchema"], tool["outputSchema"]]).to_string();
        for banned in [
            "$ref",
            "$schema",
            "\"type\":[",
            "\"default\":",
            "\"format\":",
            "oneOf",
            "allOf",
            ":true",
            "x-check",
        ] {
            assert!(!schemas.contains(banned), "{} has {banned}", tool["name"]);
        }
        assert_eq!(tool["inputSchema"]["additionalProperties"], false, "{}", tool["name"]);
    }
}

#[tokio::test]
async fn every_card_draws_every_source_that_it_accepts_in_both_languages() {
    let world = World::new().await;
    let client = world.demo().await;
    client.borrow().await;
    let catalog = client.call("list_components", json!({})).await;
    let (cards, sources) =
        (catalog["components"].as_array().unwrap(), catalog["sources"].as_array().unwrap());
    assert_eq!(cards.len(), CardType::ALL.len());
    for (source, lang) in sources.iter().flat_map(|source| [(source, "es"), (source, "en")]) {
        let (tool, shapes) = (source["tool"].as_str().unwrap(), source["shapes"].as_array().unwrap());
        let args = if tool == "get_transaction_summary" {
            json!({ "groupBy": "month" })
        } else {
            least_arguments(&client, tool).await
        };
        let fitting = cards
            .iter()
            .filter(|card| card["accepts"].as_array().unwrap().iter().any(|shape| shapes.contains(shape)));
        let mut components: Vec<_> =
            fitting.map(|card| json!({ "id": card["type"], "type": card["type"], "source": "it" })).collect();
        let fields = ["figures", "words"].into_iter().flat_map(|kind| source[kind].as_array().unwrap());
        let text: Vec<_> = fields
            .filter(|field| *field != "purchase")
            .map(|field| format!("{{it.{}}}", field.as_str().unwrap()))
            .collect();
        components.push(json!({ "id": "words", "type": "ai_insight", "text": text.join(" | ") }));
        let screen = client.compose(json!({ "lang": lang, "sources": [{ "id": "it", "tool": tool, "args": args }], "components": components })).await;
        for card in screen["components"].as_array().unwrap() {
            assert_ne!(card["props"]["kind"], "empty", "{tool} on {}", card["type"]);
            assert!(
                !card["props"].to_string().contains('—'),
                "{tool} leaves a field unfilled: {}",
                card["props"]
            );
        }
    }
}

#[tokio::test]
async fn every_ready_plan_is_full_on_the_demo_and_says_how_to_begin_on_empty_books() {
    let world = World::new().await;
    let (demo, empty) = (world.demo().await, world.me().await);
    for intent in Intent::ALL {
        let screen = demo.show(intent.key()).await;
        let cards = screen["components"].as_array().unwrap();
        assert!(cards.len() > 1 && cards.iter().all(|card| card["props"]["kind"] != "empty"), "{intent}");

        let screen = empty.show(intent.key()).await;
        let about_books = screen["components"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|card| !card["scope"]["context"].is_null());
        assert_ne!(about_books.clone().count(), 0, "{intent}");
        about_books.for_each(|card| assert_eq!(card["props"]["kind"], "empty", "{intent}: {card}"));
        assert!(
            !screen["narrative"].as_str().unwrap().contains(['—', '$']),
            "{intent}: {}",
            screen["narrative"]
        );
    }
}

#[tokio::test]
async fn bad_arguments_are_refused_with_the_field_and_what_it_takes() {
    let world = World::new().await;
    let client = world.demo().await;
    for (tool, args, expected) in [
        ("get_expenses", json!({ "sql": "DROP TABLE lines" }), "sql: unknown field"),
        ("get_expenses", json!({ "from": "2026-02-30" }), "from: \"2026-02-30\" is not a real date"),
        ("get_expenses", json!({ "from": "2026-03-02", "to": "2026-03-01" }), "from: is later than to"),
        (
            "get_expenses",
            json!({ "period": "agosto" }),
            "period: \"agosto\" is not a period; use one of: 2026",
        ),
        ("get_expenses", json!({ "period": "2026", "months": 3 }), "give only one of"),
        ("get_expenses", json!({ "months": "3" }), "months: takes a whole number from 1 to 600"),
        (
            "get_expenses",
            json!({ "context": "work" }),
            "context: \"work\" is not one of: personal, business, all",
        ),
        ("get_expenses", json!({ "minAmount": "1,500" }), "minAmount: \"1,500\" is not an amount"),
        ("get_expenses", json!({ "maxAmount": -1 }), "maxAmount: cannot be negative"),
        ("get_expenses", json!({ "merchant": "x".repeat(121) }), "merchant: takes text of at most 120"),
        ("get_expenses", json!({ "category": "yates" }), "category: \"yates\" is not one of: housing"),
        ("get_expenses", json!({ "accountId": "acc_0" }), "(BBVA Débito)"),
        ("get_transactions", json!({ "limit": 201 }), "limit: takes a whole number from 1 to 200"),
        ("compare_periods", json!({ "versus": { "path": "/" } }), "versus.path: unknown field"),
        ("get_account_balance", json!({}), "accountId: is required"),
        ("get_inflation", json!({ "text": "x".repeat(70_000) }), "larger than"),
        ("run_sql", json!({}), "tool: \"run_sql\" is not one of"),
    ] {
        let reason = client.refused(tool, args).await;
        assert!(reason.contains(expected), "{reason}");
    }
}

#[tokio::test]
async fn null_means_absent_and_extreme_arguments_do_no_harm() {
    let world = World::new().await;
    let client = world.demo().await;
    let plain = client.call("get_expenses", json!({})).await;
    assert_eq!(
        client.call("get_expenses", json!({ "period": null, "category": null, "lead": null })).await,
        plain
    );
    for (tool, args) in [
        ("get_expenses", json!({ "from": "1900-01-01", "to": "2200-12-31", "lead": "monthlyAverage" })),
        ("get_transaction_summary", json!({ "period": "last_600_months", "groupBy": "week" })),
        ("compare_periods", json!({ "from": "1900-01-01", "to": "2200-12-31", "periodsBack": 600 })),
        ("get_transactions", json!({ "offset": i32::MAX, "text": "'%_\0\\" })),
        ("calculate_goal_projection", json!({ "months": 600, "monthlyContribution": "99999999999.99" })),
        ("simulate_savings_scenario", json!({ "monthlyContribution": 0.01 })),
        ("get_budgets", json!({ "from": "1900-01-01", "to": "2200-12-31" })),
        ("forecast_cash_flow", json!({ "days": 90, "purchase": "99999999999.99" })),
    ] {
        assert!(client.call(tool, args).await["summary"].is_string(), "{tool}");
    }
}

#[tokio::test]
async fn a_repeated_write_returns_its_first_result() {
    let world = World::new().await;
    let client = world.me().await;
    let goal = json!({ "requestId": "r1", "name": "Viaje", "targetAmount": 20000 });
    let first = client.call("create_financial_goal", goal.clone()).await;
    assert_eq!(client.call("create_financial_goal", goal).await, first);
    let other = json!({ "requestId": "r1", "name": "Moto", "targetAmount": 20000 });
    assert!(client.refused("create_financial_goal", other).await.contains("already used"));
    assert_eq!(client.call("list_goals", json!({})).await["count"], 1);

    let planner = world.client("me", Role::Planner).await;
    let update = |request| json!({ "requestId": request, "goalId": first["id"], "expectedRevision": 1, "currentAmount": 5 });
    assert_eq!(planner.call("update_financial_goal", update("r2")).await["revision"], 2);
    assert!(planner.refused("update_financial_goal", update("r3")).await.contains("conflict"));
}
