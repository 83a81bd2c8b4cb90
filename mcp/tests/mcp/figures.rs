//! Over random books, every figure on a screen opens, and its rows add up to it to the cent.

use std::collections::BTreeSet;

use fastrand::Rng;
use lienzo_ledger::ingest::{Entry, Feed};
use lienzo_shared::{
    Currency, Decimal, Money,
    domain::{
        books::{AccountType, Context, Kind},
        calendar::add_days,
    },
    screen::explanation::{Explanation, Operator},
    text::figure::Format,
};
use serde_json::{Value, json};

use crate::harness::{Client, TODAY, World, entry, feed, money};

const SEEDS: u64 = 6;
const CATEGORIES: [&str; 8] =
    ["food", "food", "groceries", "housing", "salary", "transfer", "owner_draw", "uncategorized"];
const MERCHANTS: [&str; 5] = ["OXXO", "Oxxo", "H-E-B", "100% Natural", "=1+1"];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn random_books(rng: &mut Rng) -> Vec<Feed> {
    use AccountType::*;
    use Context::*;
    let accounts = [
        (Checking, Personal, Currency::MXN),
        (CreditCard, Personal, Currency::MXN),
        (Checking, Business, Currency::MXN),
        (Savings, Personal, Currency::USD),
    ];
    let account = |(index, (account_type, context, currency))| {
        let entries = (0..rng.u32(5..90)).map(|_| {
            let category = pick(rng, &CATEGORIES);
            let sign = if category == "salary" || rng.u8(..8) == 0 { 1 } else { -1 };
            let (date, amount) =
                (add_days(TODAY, -rng.i64(0..130)), Money::from_minor(sign * rng.i64(1..900_000)));
            let made = entry(&date.to_string(), pick(rng, &MERCHANTS), &amount.to_string(), category);
            Entry { context: (rng.u8(..10) == 0).then_some(Business), ..made }
        });
        let mut feed = feed(
            &format!("Account {index}"),
            ("2026-08-01", "2026-12-01"),
            Some("12345.67"),
            entries.collect(),
        );
        (feed.account.account_type, feed.account.context, feed.account.currency) =
            (account_type, context, currency);
        feed
    };
    accounts.into_iter().enumerate().map(account).collect()
}

fn random_plan(rng: &mut Rng) -> Value {
    let mut filtered = |mut args: Value| {
        args["period"] =
            pick(rng, &["2026-10", "this_month", "last_90_days", "all_time", "last_quincena"]).into();
        match rng.u8(..8) {
            0 => args["category"] = "food,groceries".into(),
            1 => args["merchant"] = "oxx".into(),
            2 => args["minAmount"] = "2500.50".into(),
            3 => args["text"] = "100%".into(),
            _ => {}
        }
        args
    };
    let by = |group| json!({ "groupBy": group, "limit": 2 });
    let cards = [
        ("kpi_card", "get_expenses", filtered(json!({}))),
        ("kpi_card", "get_expenses", filtered(json!({ "lead": "monthlyAverage" }))),
        ("kpi_card", "get_income", filtered(json!({ "lead": "largest" }))),
        ("line_chart", "get_expenses", filtered(json!({}))),
        ("donut_chart", "calculate_spending_by_category", filtered(json!({}))),
        ("donut_chart", "get_transaction_summary", filtered(by("merchant"))),
        ("donut_chart", "get_transaction_summary", filtered(by("account"))),
        ("comparison_chart", "get_transaction_summary", filtered(by("weekday"))),
        ("transaction_list", "get_transactions", filtered(json!({}))),
        ("cash_flow_card", "calculate_cash_flow", filtered(json!({}))),
        ("business_revenue_card", "calculate_cash_flow", filtered(json!({}))),
        ("line_chart", "calculate_savings_rate", filtered(json!({}))),
        ("kpi_card", "compare_periods", filtered(json!({}))),
        ("balance_card", "get_accounts", json!({})),
        ("emergency_fund_progress", "calculate_emergency_fund", json!({})),
    ];
    let card = |(index, (card, tool, args)): (usize, (&str, &str, Value))| json!({ "id": format!("c{index}"), "type": card, "tool": tool, "args": args });
    json!({ "activeContext": pick(rng, &["personal", "business", "all"]), "components": cards.into_iter().enumerate().map(card).collect::<Value>() })
}

/// Each openable figure in some JSON, with the value that it shows.
fn shown(json: &Value, found: &mut Vec<(String, Value)>) {
    found.extend(json["ref"].as_str().map(|reference| (reference.to_owned(), json["value"].clone())));
    let inside = json
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.values())
        .chain(json.as_array().into_iter().flatten());
    inside.for_each(|inner| shown(inner, found));
}

async fn open(client: &Client, reference: &str, offset: usize) -> Explanation {
    serde_json::from_value(
        client.call("explain_figure", json!({ "figure": reference, "offset": offset })).await,
    )
    .unwrap()
}

/// Opens every figure of the screen, and every term of each. Gives how many of them were sums of rows.
async fn check_all(client: &Client, screen: &Value) -> usize {
    let (mut waiting, mut opened, mut with_rows) = (Vec::new(), BTreeSet::new(), 0);
    shown(screen, &mut waiting);
    while let Some((reference, value)) = waiting.pop() {
        if !opened.insert(reference.clone()) {
            continue;
        }
        let explanation = open(client, &reference, 0).await;
        assert_eq!(json!(explanation.figure.value), value, "{reference}");
        shown(&json!(explanation.terms), &mut waiting);
        let Some(value) = explanation.figure.value else { continue };
        if let Some(page) = &explanation.rows {
            let mut rows = page.rows.clone();
            while rows.len() < page.count as usize {
                rows.extend(open(client, &reference, rows.len()).await.rows.unwrap().rows);
            }
            let sum = rows.iter().map(|row| row.amount).sum::<Money>().decimal();
            let counted = if explanation.figure.format == Format::Currency { sum } else { rows.len().into() };
            assert_eq!(counted, value, "the rows of {reference}");
            with_rows += 1;
        }
        if explanation.method.is_none()
            && explanation.figure.format == Format::Currency
            && !explanation.terms.is_empty()
        {
            let result = explanation.terms.iter().fold(Decimal::ZERO, |so_far, term| {
                match (term.operator, term.figure.value.unwrap()) {
                    (Operator::Given | Operator::Plus, value) => so_far + value,
                    (Operator::Minus, value) => so_far - value,
                    (Operator::Times, value) => so_far * value,
                    (Operator::Over, value) => so_far / value,
                }
            });
            assert_eq!(Money::round(result).decimal(), value, "the arithmetic of {reference}");
        }
    }
    with_rows
}

#[tokio::test]
async fn rows_add_up_to_every_figure() {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let world = World::with(random_books(&mut rng)).await;
        let client = world.me().await;
        let screen = client.compose(random_plan(&mut rng)).await;
        assert!(check_all(&client, &screen).await > 10, "seed {seed}");
    }
}

#[tokio::test]
async fn every_cell_of_a_query_opens_into_its_rows() {
    let world = World::with(random_books(&mut Rng::with_seed(1))).await;
    let client = world.me().await;
    let groupings =
        [json!(["merchant", "quincena"]), json!(["weekday", "account"]), json!(["context"]), json!([])];
    for (by, aggregate) in groupings.into_iter().zip(["sum", "count", "sum", "sum"]) {
        let against = (by == json!(["context"])).then(|| json!({ "shift": "previous" }));
        let args = json!({ "period": "2026-10", "context": "all", "exceptMerchant": "=1", "groupBy": by, "aggregate": aggregate, "against": against });
        let cards = ["data_table", "money_flow", "calendar_heatmap", "donut_chart", "line_chart", "kpi_card"]
            .map(|card| json!({ "id": card, "type": card, "source": "q" }));
        let plan = json!({ "sources": [{ "id": "q", "tool": "query_transactions", "args": args }], "components": cards });
        assert!(check_all(&client, &client.compose(plan).await).await > 20, "{args}");
    }
}

#[tokio::test]
async fn the_demos_advice_and_plans_open_too() {
    let world = World::new().await;
    let client = world.demo().await;
    let cards = [
        ("recurring_list", "get_recurring_payments"),
        ("budget_progress", "get_budgets"),
        ("ai_recommendation", "get_recommendations"),
    ];
    let components = cards.map(|(card, tool)| json!({ "id": card, "type": card, "tool": tool }));
    assert!(check_all(&client, &client.compose(json!({ "components": components })).await).await > 10);
}

#[tokio::test]
async fn spending_is_what_the_entries_say() {
    for seed in 0..SEEDS {
        let feeds = random_books(&mut Rng::with_seed(seed));
        let in_pesos = feeds.iter().filter(|feed| feed.account.currency == Currency::MXN);
        let personal = in_pesos.flat_map(|feed| {
            feed.entries
                .iter()
                .filter(|entry| entry.context.unwrap_or(feed.account.context) == Context::Personal)
        });
        let spent = personal
            .filter(|entry| entry.date.month() == 10 && matches!(entry.kind, Kind::Expense | Kind::Refund));
        let expected = -spent.map(|entry| entry.amount).sum::<Money>();
        let world = World::with(feeds).await;
        assert_eq!(
            money(&world.me().await.call("get_expenses", json!({ "period": "2026-10" })).await["total"]),
            expected,
            "seed {seed}"
        );
    }
}
