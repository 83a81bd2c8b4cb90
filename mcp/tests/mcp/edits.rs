use lienzo_mcp::Role;
use serde_json::json;

use crate::harness::{World, card, ids};

#[tokio::test]
async fn edits_are_stored_and_undone_one_by_one() {
    let world = World::new().await;
    let client = world.demo().await;
    let first = client.show("spending").await;
    client.call("move_component", json!({ "componentId": "largest", "newPriority": 1 })).await;
    let removed = client.call("remove_component", json!({ "componentId": "spent" })).await;
    assert_eq!((ids(&removed), &removed["narrative"]), (vec!["largest", "mix"], &first["narrative"]));

    let other = world.demo().await;
    assert_eq!(ids(&other.call("restore_dashboard", json!({})).await), ["largest", "spent", "mix"]);
    assert_eq!(other.call("restore_dashboard", json!({})).await["components"], first["components"]);
    assert_eq!(other.refused("restore_dashboard", json!({})).await, "There is nothing to undo.");
    assert!(
        client
            .refused("remove_component", json!({ "componentId": "pie" }))
            .await
            .contains("spent, mix, largest")
    );
}

#[tokio::test]
async fn a_removed_card_stays_away_until_it_is_asked_for() {
    let world = World::new().await;
    let client = world.demo().await;
    client.show("spending").await;
    client.call("remove_component", json!({ "componentId": "mix" })).await;
    let again = client.show("spending").await;
    assert_eq!((ids(&again), &again["omitted"]), (vec!["spent", "largest"], &json!(["mix"])));
    assert!(ids(&client.show("business").await).contains(&"costs"));

    let donut = json!({ "id": "d", "type": "donut_chart", "tool": "calculate_spending_by_category", "requested": true });
    client.compose(json!({ "activeContext": "personal", "components": [donut] })).await;
    assert_eq!(ids(&client.show("spending").await), ["spent", "mix", "largest"]);
}

#[tokio::test]
async fn a_pinned_card_keeps_its_own_context_through_changes_of_subject() {
    let world = World::new().await;
    let client = world.demo().await;
    client.show("savings_goal").await;
    let pinned = client.call("configure_component", json!({ "componentId": "flow", "pinned": true })).await;
    let mut plan =
        client.call("recommend_components", json!({ "intent": "cash_flow" })).await["plan"].clone();
    plan["activeContext"] = "business".into();
    let next = client.compose(plan).await;
    assert_eq!(ids(&next), ["flow", "sources", "mix", "pinned1"]);
    assert_eq!(card(&next, "flow")["scope"]["context"], "business");
    assert_eq!(
        card(&next, "pinned1")["props"]["net"]["value"],
        card(&pinned, "flow")["props"]["net"]["value"]
    );
    assert_eq!(ids(&client.show("emergency_fund").await).last(), Some(&"pinned1"));
}

#[tokio::test]
async fn configuring_changes_arguments_type_and_size_or_is_refused_whole() {
    let world = World::new().await;
    let client = world.demo().await;
    client.show("overview").await;
    let patch = json!({ "componentId": "mix", "args": { "period": "2026-08" }, "type": "comparison_chart", "size": "full" });
    let screen = client.call("configure_component", patch).await;
    let mix = card(&screen, "mix");
    assert_eq!(
        (&mix["type"], &mix["size"], &mix["source"]["args"]),
        (&json!("comparison_chart"), &json!("full"), &json!({ "period": "2026-08" }))
    );

    for (patch, expected) in [
        (json!({ "componentId": "mix", "args": { "period": "soon" }, "pinned": true }), "args.period"),
        (json!({ "componentId": "mix", "args": { "amount": 5 } }), "args.amount: unknown field"),
        (json!({ "componentId": "mix", "type": "health_score" }), "cannot show"),
        (json!({ "componentId": "switch", "args": { "period": "2026" } }), "no source"),
    ] {
        assert!(client.refused("configure_component", patch).await.contains(expected), "{expected}");
    }
    assert_eq!(client.call("get_current_dashboard", json!({})).await, screen);
}

#[tokio::test]
async fn switching_context_moves_only_the_cards_that_name_none() {
    let world = World::new().await;
    let client = world.demo().await;
    client.show("overview").await;
    let screen = client.call("switch_financial_context", json!({ "context": "business" })).await;
    assert_eq!(screen["contextLabel"], "My business · Café Nómada");
    assert_eq!(
        (&card(&screen, "life")["scope"]["context"], &card(&screen, "flow")["scope"]["context"]),
        (&json!("personal"), &json!("business"))
    );
    assert_eq!(client.call("get_expenses", json!({})).await["context"], "business");
}

#[tokio::test]
async fn only_a_screen_without_wording_of_its_own_is_translated() {
    let world = World::new().await;
    let client = world.demo().await;
    client.show("spending").await;
    assert!(
        client.call("translate_dashboard", json!({ "lang": "es" })).await["narrative"]
            .as_str()
            .unwrap()
            .starts_with("En diciembre")
    );
    client.compose(json!({ "lang": "es", "narrative": "Fue en {a.period}.", "components": [{ "id": "a", "type": "kpi_card", "tool": "get_income" }] })).await;
    assert_eq!(
        client.call("translate_dashboard", json!({ "lang": "en" })).await["narrative"],
        "Fue en diciembre de 2026."
    );
}

#[tokio::test]
async fn edits_made_at_once_are_all_kept() {
    let world = World::new().await;
    world.demo().await.show("overview").await;
    let world = &world;
    let remove = |id| async move {
        world.client("demo", Role::Planner).await.call("remove_component", json!({ "componentId": id })).await
    };
    futures::future::join_all(["life", "rate", "mix", "health", "accounts"].map(remove)).await;
    assert_eq!(
        ids(&world.demo().await.call("get_current_dashboard", json!({})).await),
        ["switch", "business", "flow"]
    );
}
