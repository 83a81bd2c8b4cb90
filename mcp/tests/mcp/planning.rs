//! Budgets and the forecast.

use lienzo_shared::domain::books::AccountType;
use serde_json::json;

use crate::harness::{World, each_month, entry, feed};

#[tokio::test]
async fn budgets_are_judged_against_the_calendar() {
    let entries = [("OXXO", "-900", "food"), ("H-E-B", "-500", "groceries"), ("Uber", "-650", "transport")];
    let entries = entries.map(|(merchant, amount, category)| entry("2026-12-05", merchant, amount, category));
    let world = World::with(vec![feed("Débito", ("2026-12-01", "2026-12-15"), None, entries.into())]).await;
    let client = world.me().await;
    assert_eq!(client.call("get_budgets", json!({})).await["status"], "no_budget");
    for (category, amount) in [("food", 1000), ("Supermercado", 2000), ("transport", 600)] {
        client
            .call("set_budget", json!({ "requestId": category, "category": category, "amount": amount }))
            .await;
    }
    let budgets = client.call("get_budgets", json!({})).await;
    assert_eq!(
        [&budgets["spent"], &budgets["limit"], &budgets["verdict"]],
        ["2050.00", "3600.00", "You are over in Transport."]
    );
    assert_eq!(
        [0, 1, 2].map(|index| &budgets["budgets"][index]["standing"]),
        ["Ahead of pace", "On pace", "Over"]
    );

    let raise = |request, revision| json!({ "requestId": request, "category": "transport", "amount": 0, "expectedRevision": revision });
    assert!(client.refused("set_budget", raise("stale", 0)).await.contains("changed"));
    client.call("set_budget", raise("lift", 1)).await;
    assert_eq!(client.call("get_budgets", json!({ "period": "2026-Q4" })).await["limit"], "9000.00");
    assert!(
        client
            .refused("set_budget", json!({ "requestId": "x", "category": "salary", "amount": 1 }))
            .await
            .contains("not a spending category")
    );
}

#[tokio::test]
async fn the_forecast_finds_the_lowest_balance_and_its_date() {
    let mut entries =
        each_month(&[("20", "Renta", "-6000", "housing"), ("28", "Talleres", "9000", "salary")]);
    entries.push(entry("2026-10-07", "Liverpool", "-910", "shopping"));
    let world = World::with(vec![feed("Débito", ("2026-09-01", "2026-12-15"), Some("6100"), entries)]).await;
    let client = world.me().await;

    // The rent leaves on the 20th and 10 pesos each day, until pay comes on the 28th.
    let forecast = client.call("forecast_cash_flow", json!({ "until": "quincena" })).await;
    assert_eq!(
        [&forecast["lowest"], &forecast["lowestDate"], &forecast["end"]],
        ["-20.00", "2026-12-27", "8940.00"]
    );
    assert_eq!(
        forecast["summary"],
        "You will not make it to Dec 31: the money would run out on Dec 26, and you would be $20.00 short."
    );

    let soon = |purchase| json!({ "days": 4, "purchase": purchase });
    for (purchase, answer) in
        [(5000, "You can afford $5,000.00"), (6060, "You cannot safely afford $6,060.00")]
    {
        let forecast = client.call("forecast_cash_flow", soon(purchase)).await;
        assert!(forecast["summary"].as_str().unwrap().starts_with(answer), "{}", forecast["summary"]);
        assert_eq!(forecast["staysPositive"], true);
    }
    assert_eq!(client.call("forecast_cash_flow", soon(6061)).await["staysPositive"], false);
}

#[tokio::test]
async fn the_demos_card_leaves_on_its_due_date() {
    let world = World::new().await;
    let client = world.demo().await;
    let upcoming = client.call("forecast_cash_flow", json!({})).await["upcoming"].clone();
    let card = upcoming.as_array().unwrap().iter().find(|flow| flow["name"] == "Tarjeta Banorte").unwrap();
    let account = client.call("get_accounts", json!({})).await["accounts"][2]["id"].clone();
    let november = client
        .call("get_expenses", json!({ "context": "all", "period": "2026-11", "accountId": account }))
        .await;
    assert_eq!(
        json!([card["date"], card["amount"]]),
        json!(["2026-12-20", format!("-{}", november["total"].as_str().unwrap())])
    );
}

#[tokio::test]
async fn the_latest_month_is_the_one_before_during_a_first_week() {
    let rent = |date| entry(date, "Renta", "-5000", "housing");
    for (days, shown, says_why) in [
        (["2026-11-02", "2026-12-07"], "2026-11-01", true),
        (["2026-11-02", "2026-12-08"], "2026-12-01", false),
        (["2026-12-01", "2026-12-02"], "2026-12-01", false),
        (["2026-07-02", "2026-08-02"], "2026-08-01", false),
    ] {
        let world = World::with(vec![feed("Débito", days.into(), None, days.map(rent).into())]).await;
        let spent = world.me().await.call("get_expenses", json!({ "period": "latest_month" })).await;
        assert_eq!(spent["period"]["from"], shown);
        assert_eq!(spent["notices"].to_string().contains("barely begun"), says_why, "{days:?}");
    }
}

#[tokio::test]
async fn a_card_with_no_balance_still_has_to_be_paid() {
    let days = ("2026-10-01", "2026-12-15");
    let charges =
        [entry("2026-10-09", "Zara", "-700", "shopping"), entry("2026-11-20", "Volaris", "-4000", "travel")];
    let payment = entry("2026-12-10", "Pago", "4000", "card_payment");
    for (paid, lowest) in [(None, "6000.00"), (Some(payment), "10000.00")] {
        let mut card = feed("Nu", days, None, charges.iter().cloned().chain(paid).collect());
        card.account.account_type = AccountType::CreditCard;
        let world = World::with(vec![feed("Débito", days, Some("10000"), Vec::new()), card]).await;
        let forecast = world.me().await.call("forecast_cash_flow", json!({ "until": "month_end" })).await;
        assert_eq!(forecast["lowest"], lowest);
        assert!(forecast["notices"].to_string().contains("taken to owe"));
    }
}
