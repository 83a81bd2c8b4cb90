//! What the figures mean.

use lienzo_shared::{Currency, Money, domain::books::Context};
use serde_json::{Value, json};

use crate::harness::{World, each_month, entry, feed, money};

const AUTUMN: (&str, &str) = ("2026-09-01", "2026-11-30");

fn keys(advice: &Value) -> Vec<&str> {
    advice["recommendations"].as_array().unwrap().iter().map(|item| item["key"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn transfers_and_loans_are_neither_income_nor_spending_and_a_refund_lowers_its_category() {
    let entries = vec![
        entry("2026-11-01", "Talleres", "10000", "salary"),
        entry("2026-11-02", "Banco", "50000", "financing"),
        entry("2026-11-03", "Tarjeta", "-3000", "card_payment"),
        entry("2026-11-04", "Liverpool", "-1500", "shopping"),
        entry("2026-11-09", "Liverpool", "400", "shopping"),
    ];
    let world = World::with(vec![feed("Débito", AUTUMN, None, entries)]).await;
    let flow = world.me().await.call("calculate_savings_rate", json!({ "period": "2026-11" })).await;
    assert_eq!([&flow["income"], &flow["expenses"], &flow["rate"]], ["10000.00", "1100.00", "89"]);
}

#[tokio::test]
async fn the_owners_draw_agrees_in_both_contexts_and_profit_comes_before_it() {
    let world = World::new().await;
    let client = world.demo().await;
    let drawn = |context| json!({ "context": context, "period": "2026", "category": "owner_draw" });
    let paid = client.call("get_expenses", drawn("business")).await;
    assert_eq!(client.call("get_income", drawn("personal")).await["total"], paid["total"]);
    assert_eq!(client.call("get_income", drawn("all")).await["count"], 0);

    let flow = async |context| {
        client.call("calculate_cash_flow", json!({ "context": context, "period": "2026" })).await
    };
    let (life, business, all) = (flow("personal").await, flow("business").await, flow("all").await);
    assert_eq!(money(&business["profit"]), money(&business["net"]) + money(&paid["total"]));
    assert_eq!(
        money(&all["income"]),
        money(&life["income"]) + money(&business["income"]) - money(&paid["total"])
    );
    assert_eq!(money(&all["net"]), money(&life["net"]) + money(&business["net"]));
}

#[tokio::test]
async fn the_demos_goal_is_at_62_percent_and_behind() {
    let world = World::new().await;
    let goal = world.demo().await.call("list_goals", json!({})).await;
    assert_eq!(
        [&goal["progress"], &goal["requiredMonthly"], &goal["goals"][0]["standing"]],
        ["62", "4275.00", "Behind"]
    );
}

#[tokio::test]
async fn old_statements_answer_with_their_latest_period_and_no_data_is_not_zero() {
    let entries =
        [entry("2026-06-10", "CFE", "-612", "utilities"), entry("2026-08-10", "CFE", "-700", "utilities")];
    let world = World::with(vec![
        feed("Débito", ("2026-06-01", "2026-06-30"), None, entries[..1].into()),
        feed("Débito", ("2026-08-01", "2026-08-31"), None, entries[1..].into()),
    ])
    .await;
    let client = world.me().await;
    let latest = client.call("get_expenses", json!({})).await;
    assert_eq!([&latest["total"], &latest["period"]["label"]], ["700.00", "August 2026"]);
    assert!(latest["notices"][0].as_str().unwrap().contains("latest period with data"));
    assert_eq!(client.call("get_expenses", json!({ "period": "2026-07" })).await["status"], "no_data");
    assert_eq!(
        client.call("get_expenses", json!({ "period": "2026-08", "category": "pets" })).await["status"],
        "no_match"
    );

    let summer = client.call("get_expenses", json!({ "from": "2026-06-01", "to": "2026-08-31" })).await;
    assert_eq!(summer["notices"], json!(["Débito has no statement in July 2026."]));
    assert_eq!((&summer["monthlyAverage"], summer["series"][1].get("total")), (&json!("656.00"), None));
}

#[tokio::test]
async fn an_average_with_no_whole_month_is_marked_partial() {
    let world = World::with(vec![feed(
        "Débito",
        ("2026-11-10", "2026-11-20"),
        Some("900"),
        vec![entry("2026-11-12", "OXXO", "-300", "food")],
    )])
    .await;
    let fund = world.me().await.call("calculate_emergency_fund", json!({})).await;
    assert_eq!(fund["monthsCovered"], "3");
    assert!(fund["notices"][0].as_str().unwrap().contains("partial average"));
}

#[tokio::test]
async fn the_emergency_fund_needs_a_balance_and_asks_more_of_a_business() {
    let costs = || each_month(&[("05", "Local", "-2000", "premises")]);
    let mut shop = feed("Negocio", AUTUMN, Some("5000"), costs());
    shop.account.context = Context::Business;
    let world = World::with(vec![shop, feed("Débito", AUTUMN, None, costs())]).await;
    let client = world.me().await;
    assert_eq!(client.call("calculate_emergency_fund", json!({})).await["status"], "no_balance");
    let fund = client.call("calculate_emergency_fund", json!({ "context": "business" })).await;
    let fields = [
        "context",
        "liquidAssets",
        "monthlyExpensesAvg",
        "monthsCovered",
        "targetMonths",
        "targetAmount",
        "gap",
    ]
    .map(|field| &fund[field]);
    assert_eq!(json!(fields), json!(["business", "5000.00", "2000.00", "2.5", 6, "12000.00", "7000.00"]));
}

#[tokio::test]
async fn a_running_month_is_compared_day_for_day() {
    let entries = ["2026-11-15", "2026-11-16", "2026-12-02"].map(|date| entry(date, "OXXO", "-100", "food"));
    let world = World::with(vec![feed("Débito", ("2026-11-01", "2026-12-15"), None, entries.into())]).await;
    let client = world.me().await;
    let compared = client.call("compare_periods", json!({})).await;
    assert_eq!(
        [&compared["current"], &compared["previous"], &compared["otherPeriod"]["to"]],
        ["100.00", "100.00", "2026-11-15"]
    );
    assert_eq!(client.call("calculate_savings_rate", json!({})).await.get("rate"), None);
}

#[tokio::test]
async fn another_currency_is_shown_apart_even_with_a_simulated_rate_at_hand() {
    let mut dollars =
        feed("Dólares", AUTUMN, Some("500"), vec![entry("2026-11-05", "Amazon", "-90", "shopping")]);
    dollars.account.currency = Currency::USD;
    let world = World::with(vec![
        dollars,
        feed("Débito", AUTUMN, Some("1000"), vec![entry("2026-11-06", "OXXO", "-50", "food")]),
    ])
    .await;
    let client = world.me().await;
    assert_eq!(client.call("get_exchange_rate", json!({})).await["simulated"], true);
    for (tool, total, apart) in
        [("get_expenses", "50.00", "US$90.00"), ("get_accounts", "1000.00", "US$500.00")]
    {
        let result = client.call(tool, json!({})).await;
        assert_eq!(result["total"], total);
        assert!(result["notices"].to_string().contains(apart), "{result}");
    }
    assert_eq!(client.call("get_expenses", json!({})).await["largest"], "50.00");
}

#[tokio::test]
async fn a_bonus_stays_out_of_what_is_usually_saved() {
    let mut entries =
        each_month(&[("15", "Talleres", "10000", "salary"), ("03", "Renta", "-9000", "housing")]);
    entries.push(entry("2026-11-20", "Talleres", "30000", "bonus"));
    let world = World::with(vec![feed("Débito", AUTUMN, None, entries)]).await;
    let client = world.me().await;
    client
        .call(
            "create_financial_goal",
            json!({ "requestId": "a", "name": "Moto", "targetAmount": 12000, "targetDate": "2027-06-15" }),
        )
        .await;
    let goal = client.call("simulate_savings_scenario", json!({})).await;
    assert_eq!(
        [&goal["actualMonthly"], &goal["requiredMonthly"], &goal["monthsToGoal"], &goal["shortfall"]],
        ["1000.00", "2000.00", "12", "6000.00"]
    );
}

#[tokio::test]
async fn different_books_get_different_advice() {
    let advice = async |rent, balance| {
        let entries = each_month(&[("15", "Talleres", "10000", "salary"), ("03", "Renta", rent, "housing")]);
        let world = World::with(vec![feed("Débito", AUTUMN, Some(balance), entries)]).await;
        let client = world.me().await;
        (
            client.call("get_recommendations", json!({})).await,
            client.call("calculate_financial_health", json!({})).await["score"].clone(),
        )
    };
    let (stretched, low) = advice("-11000", "500").await;
    assert_eq!(keys(&stretched), ["overspending", "build_fund"]);
    assert_eq!(
        stretched["recommendations"][0]["reason"],
        "In a usual month $10,000.00 comes in and $11,000.00 goes out."
    );
    let (comfortable, high) = advice("-5000", "90000").await;
    assert_eq!(keys(&comfortable), ["put_to_work"]);
    assert_eq!((low, high), (json!(40), json!(100)));
}

#[tokio::test]
async fn the_demos_recurring_payments_are_found_with_their_rise() {
    let world = World::new().await;
    let found =
        world.demo().await.call("get_recurring_payments", json!({ "category": "subscriptions" })).await;
    let netflix = found["payments"]
        .as_array()
        .unwrap()
        .iter()
        .find(|payment| payment["merchant"] == "Netflix")
        .unwrap();
    assert_eq!(
        [&netflix["cadence"], &netflix["nextDate"], &netflix["priceRisePct"]],
        ["monthly", "2027-01-07", "13.7"]
    );
    assert_eq!(
        money(&found["monthlyTotal"]),
        Money::from_units(249 + 74 + 49) + Money::from_units(899).over(12).unwrap()
    );
}
