//! No plan puts a figure of its own on the screen.

use serde_json::{Value, json};

use crate::harness::{Client, World, card, entry, feed};

const COMPUTED: &str = "In 2026 you spent $350.00.";

async fn books() -> World {
    let entries =
        vec![entry("2026-11-03", "Toks", "-100.00", "food"), entry("2026-11-09", "Toks", "-250.00", "food")];
    World::with(vec![feed("Débito", ("2026-01-01", "2026-12-15"), Some("9000.00"), entries)]).await
}

/// The narrative, an insight and a title with these words; or nothing, if the plan is refused.
async fn shown(client: &Client, words: &str, more: Value) -> Option<Value> {
    let sources = json!([{ "id": "s", "tool": "get_expenses", "args": { "period": "2026" } }, more]);
    let cards = json!([{ "id": "total", "type": "kpi_card", "source": "s" }, { "id": "note", "type": "ai_insight", "text": words }]);
    client
        .0
        .call("compose_dashboard", json!({ "narrative": words, "sources": sources, "components": cards }))
        .await
        .ok()
}

fn goals() -> Value {
    json!({ "id": "g", "tool": "list_goals" })
}

#[tokio::test]
async fn a_sentence_that_could_pass_a_figure_gives_way_to_the_computed_one() {
    let world = books().await;
    let client = world.me().await;
    client
        .call("create_financial_goal", json!({ "requestId": "1", "name": "48500", "targetAmount": 100 }))
        .await;
    for words in [
        "You spent {s.count}{s.count}.",
        "You spent {s.count} {s.count}.",
        "You spent {s.count},{s.count}.",
        "You spent -{s.total}.",
        "You spent − {s.total}.",
        "You spent minus {s.total}.",
        "You spent ${s.count}.",
        "You spent USD {s.count}.",
        "It rose {s.count}%.",
        "It rose {s.count} per cent.",
        "You spent {s.count}k.",
        "You spent {s.count} pesos.",
        "You spent {s.total} dollars.",
        "You spent {s.count}OO.",
        "You spent fivethousand.",
        "You spent forty two.",
        "You spent 五千.",
        "You spent a thou\u{2063}sand.",
        "You spent 2026.",
        "You spent {s.period}.",
        "You have 48500.",
    ] {
        let Some(screen) = shown(&client, words, goals()).await else { continue };
        assert_eq!(screen["narrative"], COMPUTED, "{words}");
        assert!(card(&screen, "note")["props"].to_string().contains("In 2026 you spent "), "{words}");
    }
    let honest =
        "In {s.period} you spent {s.total} over {s.count} purchases ({s.average} each), for {g.name}.";
    assert_eq!(
        shown(&client, honest, goals()).await.unwrap()["narrative"],
        "In 2026 you spent $350.00 over 2 purchases ($175.00 each), for “48500”."
    );
    let titled = json!({ "id": "total", "type": "kpi_card", "title": "Spent {total.period}", "tool": "get_expenses", "args": { "period": "2026" } });
    assert_eq!(
        card(&client.compose(json!({ "components": [titled] })).await, "total")["props"]["title"],
        "Expenses"
    );
}

#[tokio::test]
async fn a_value_that_the_plan_supplied_is_shown_as_an_assumption() {
    let world = books().await;
    let client = world.me().await;
    client
        .call("create_financial_goal", json!({ "requestId": "1", "name": "Bike", "targetAmount": 90_000 }))
        .await;
    let scenario =
        json!({ "id": "x", "tool": "simulate_savings_scenario", "args": { "monthlyContribution": 7_777 } });
    let narrative =
        async |words| shown(&client, words, scenario.clone()).await.unwrap()["narrative"].to_string();
    assert!(
        narrative("You save {x.monthlyContribution} a month.")
            .await
            .contains("You save $7,777.00 (assumed) a month.")
    );
    assert!(narrative("{x.summary}").await.contains("Assumed · "));
}
