use std::collections::HashSet;

use serde_json::{Value, json};

use crate::harness::{World, card, each, entry, feed, ids};

async fn august() -> World {
    let entries = vec![
        entry("2026-08-03", "7-Eleven", "-86.00", "food"),
        entry("2026-08-16", "H-E-B", "-1284.50", "groceries"),
    ];
    World::with(vec![feed("Débito", ("2026-08-01", "2026-08-31"), None, entries)]).await
}

fn spending(narrative: &str) -> Value {
    json!({ "lang": "es", "narrative": narrative, "components": [
        { "id": "spent", "type": "kpi_card", "tool": "get_expenses", "args": { "period": "2026-08" } },
        { "id": "rows", "type": "transaction_list", "tool": "get_transactions", "args": { "period": "2026-08" } },
    ] })
}

#[tokio::test]
async fn a_plan_becomes_a_dashboard() {
    let world = august().await;
    let client = world.me().await;
    let plan = spending("En {spent.period} gastaste {spent.total}.");
    let screen = client.compose(plan.clone()).await;
    assert_eq!(screen["narrative"], "En agosto de 2026 gastaste $1,370.50.");
    assert_eq!((&screen["revision"], &screen["activeContext"]), (&json!(1), &json!("personal")));
    let spent = card(&screen, "spent");
    for (prop, value) in
        [("title", "Gastos"), ("value", "1370.50"), ("currency", "MXN"), ("format", "currency")]
    {
        assert_eq!(spent["props"][prop], value);
    }
    assert_eq!((&spent["source"]["tool"], &spent["priority"]), (&json!("get_expenses"), &json!(1)));
    let provenance = json!({ "real": ["get_transactions"], "inferred": ["get_expenses"], "recommended": [], "simulated": [] });
    assert_eq!(screen["dataProvenance"], provenance);
    assert_eq!(
        client.compose(json!({ "uiJson": plan.to_string() })).await["components"],
        screen["components"]
    );
}

#[tokio::test]
async fn the_plan_is_what_is_stored() {
    let world = august().await;
    world.me().await.compose(spending("{spent.total}")).await;
    world
        .add(vec![feed(
            "Débito",
            ("2026-08-01", "2026-08-31"),
            None,
            vec![entry("2026-08-20", "CFE", "-612.00", "utilities")],
        )])
        .await;
    assert_eq!(world.me().await.call("get_current_dashboard", json!({})).await["narrative"], "$1,982.50");
}

#[tokio::test]
async fn literal_figures_are_refused_but_names_and_dates_of_the_results_are_not() {
    let world = august().await;
    let client = world.me().await;
    for words in [
        "Gastaste $1,370.50.",
        "Unos mil pesos.",
        "Subió diez por ciento.",
        "En 2025.",
        "{spent.total}0",
        "Fueron 2026 pesos.",
    ] {
        assert!(
            client
                .refused("compose_dashboard", spending(words))
                .await
                .starts_with("narrative: holds the literal figure"),
            "{words}"
        );
    }
    let mut titled = spending("");
    titled["components"][0]["title"] = "Top 5".into();
    assert!(client.refused("compose_dashboard", titled).await.starts_with("components[0].title: holds"));
    assert_eq!(client.call("get_current_dashboard", json!({})).await["revision"], 0);
    client.compose(spending("En 2026, el 3 de agosto fuiste a 7-Eleven.")).await;
}

#[tokio::test]
async fn a_refusal_lists_every_fault_and_changes_nothing() {
    let world = august().await;
    let client = world.me().await;
    let before = client.compose(spending("{spent.summary}")).await;
    let plan = json!({ "layout": "grid", "narrative": "Fueron 500: {a.totl} {z.total}", "components": [
        { "id": "a", "type": "pie_3d", "tool": "get_expenses", "props": { "value": 500 } },
        { "id": "b", "type": "donut_chart", "tool": "get_income", "args": { "category": "yates" } },
        { "id": "b", "type": "kpi_card", "tool": "set_budget" },
        { "id": "c", "type": "kpi_card", "source": "a", "field": "profit", "title": "{a.total}" },
        { "id": "d/e", "type": "line_chart" },
    ] });
    let refusal = client.refused("compose_dashboard", plan).await;
    let mut paths: Vec<_> = refusal.lines().map(|line| line.split_once(':').unwrap().0).collect();
    paths.sort_unstable();
    insta::assert_snapshot!(paths.join("\n"), @"
    components[0].props
    components[0].type
    components[1].args.category
    components[1].type
    components[2].id
    components[2].tool
    components[3].field
    components[3].title
    components[4].id
    components[4].tool
    layout
    narrative
    narrative
    narrative
    ");
    assert!(refusal.contains("\"pie_3d\" is not one of: kpi_card, balance_card"));
    assert_eq!(client.call("get_current_dashboard", json!({})).await, before);
}

#[tokio::test]
async fn a_card_with_no_data_says_so_and_the_rest_stands() {
    let world = august().await;
    let mut plan = spending("Gastaste {spent.total}. Hay {rows.count}.");
    plan["components"][0]["args"]["period"] = "2026-03".into();
    let screen = world.me().await.compose(plan).await;
    assert_eq!(card(&screen, "spent")["props"]["reason"], "no_data");
    assert_eq!(card(&screen, "rows")["props"]["count"], 2);
    assert_eq!(
        screen["narrative"],
        "No hay datos en marzo de 2026. Tus movimientos van del 3 ago al 16 ago 2026. Hay 2."
    );
}

#[tokio::test]
async fn labels_assumptions_and_the_disclaimer_do_not_depend_on_the_agent() {
    let world = World::new().await;
    let plan = json!({ "components": [
        { "id": "food", "type": "kpi_card", "title": "All you earn", "tool": "get_expenses", "args": { "period": "2026-08", "category": "food" } },
        { "id": "what", "type": "line_chart", "tool": "calculate_goal_projection", "args": { "monthlyContribution": 5000 } },
        { "id": "said", "type": "ai_insight", "text": "You would have {what.nominal}." },
        { "id": "tip", "type": "ai_recommendation", "text": "Cook at home." },
    ] });
    let screen = world.demo().await.compose(plan).await;
    assert_eq!(
        card(&screen, "food")["scope"]["labels"],
        json!(["My life", "August 2026", "Food and dining"])
    );
    assert_eq!(card(&screen, "food")["props"]["label"], "Expenses");
    for id in ["what", "said"] {
        assert_eq!(card(&screen, id)["assumptions"][0]["value"], "5000.00");
        assert_eq!(card(&screen, id)["provenance"], json!(["inferred", "simulated"]));
    }
    assert!(
        card(&screen, "tip")["props"]["disclaimer"]
            .as_str()
            .unwrap()
            .contains("not personalised financial advice")
    );
}

#[tokio::test]
async fn preferences_change_the_screen() {
    let world = World::new().await;
    let client = world.demo().await;
    assert_eq!(ids(&client.show("spending").await), ["spent", "mix", "largest"]);
    client.call("set_user_preference", json!({ "prefersCharts": true, "compactView": true })).await;
    let screen = client.call("get_current_dashboard", json!({})).await;
    assert_eq!((ids(&screen), &screen["compact"]), (vec!["mix", "spent", "largest"], &json!(true)));
    assert_eq!(ids(&client.show("overview").await)[..3], ["switch", "flow", "mix"]);
    client.call("set_user_preference", json!({ "prefersKpis": true })).await;
    assert_eq!(ids(&client.show("spending").await)[0], "spent");
}

#[tokio::test]
async fn no_two_merchants_in_a_chart_share_a_colour() {
    let entries = "Uber DiDi Pemex Oxxo Costco Soriana Netflix Telcel Amazon Liverpool Cinepolis Walmart"
        .split(' ')
        .map(|merchant| entry("2026-08-03", merchant, "-86.00", "food"));
    let world =
        World::with(vec![feed("Débito", ("2026-08-01", "2026-08-31"), None, entries.collect())]).await;
    let client = world.me().await;
    for (kind, tool, group_by, list, count) in [
        ("donut_chart", "get_transaction_summary", json!("merchant"), "groups", 12),
        ("donut_chart", "query_transactions", json!(["merchant"]), "groups", 12),
        ("line_chart", "query_transactions", json!(["month", "merchant"]), "lines", 6),
    ] {
        let args = json!({ "period": "2026", "groupBy": group_by, "limit": 12 });
        let chart = json!({ "id": "chart", "type": kind, "tool": tool, "args": args });
        let screen = client.compose(json!({ "lang": "es", "narrative": "", "components": [chart] })).await;
        let colors = each(&card(&screen, "chart")["props"][list], "color");
        let colors: HashSet<_> = colors.as_array().unwrap().iter().map(|it| it.as_u64().unwrap()).collect();
        assert_eq!(colors.len(), count, "{kind} of {tool}");
    }
}
