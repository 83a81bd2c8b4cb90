//! `query_transactions` against plain arithmetic on the rows, and what it tells a model.

use std::collections::BTreeMap;

use fastrand::Rng;
use lienzo_ledger::ingest::{Entry, Feed};
use lienzo_mcp::Role;
use lienzo_shared::{
    Date, Decimal, Money, Period,
    api::conversation::AccessLevel,
    domain::{
        books::{Context, Kind},
        calendar::add_days,
        categories::BuiltIn,
        money::round_half_up,
    },
    query::Query,
    screen::plan::Source,
};
use serde_json::{Value, json};

use crate::harness::{TODAY, World, card, entry, feed, ids};

const FIRST_DAY: Date = Date::constant(2025, 11, 10);
const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

fn random_books(rng: &mut Rng) -> Vec<Feed> {
    let account = |(name, context)| {
        let entries = (0..150).map(|_| {
            let category = pick(rng, &["food", "food", "groceries", "housing", "salary", "transfer"]);
            let sign = if category == "salary" || rng.u8(..9) == 0 { 1 } else { -1 };
            let (date, amount) =
                (add_days(FIRST_DAY, rng.i64(0..400)), Money::from_minor(sign * rng.i64(1..200_000)));
            entry(
                &date.to_string(),
                pick(rng, &["OXXO", "Oxxo Gas", "H-E-B", "100% Natural"]),
                &amount.to_string(),
                category,
            )
        });
        let mut feed = feed(name, ("2025-11-10", "2026-12-15"), None, entries.collect());
        feed.account.context = context;
        feed
    };
    [("Débito", Context::Personal), ("Crédito", Context::Personal), ("Taller", Context::Business)]
        .map(account)
        .into()
}

fn random_filter(rng: &mut Rng) -> Value {
    let periods = ["2026", "2025", "2026-Q3", "2026-02", "this_month", "last_6_months"];
    let mut filter =
        json!({ "period": pick(rng, &periods), "context": pick(rng, &["personal", "business", "all"]) });
    let parts = [
        ("category", json!("food,housing")),
        ("exceptCategory", json!("food")),
        ("merchant", json!("oxxo")),
        ("exceptMerchant", json!("gas, 100%")),
        ("weekdays", json!(["fri", "sat", "sun"])),
        ("minAmount", json!("400.50")),
        ("maxAmount", json!(1500)),
    ];
    for (name, value) in parts.into_iter().filter(|_| rng.u8(..5) == 0) {
        filter[name] = value;
    }
    filter["measure"] = pick(rng, &["spending", "spending", "income", "net"]).into();
    filter
}

fn weekday(date: Date) -> &'static str {
    DAYS[date.weekday().to_monday_zero_offset() as usize]
}

/// The key of a row's group, and that group's days if it is a run of them.
fn group(by: &str, feed: &Feed, row: &Entry) -> (String, Option<Period>) {
    let (day, starting) = (row.date.to_string(), |days: Period| (days.from.to_string(), Some(days)));
    match by {
        "category" => (BuiltIn::find(&row.category).unwrap().label(lienzo_shared::Lang::En).into(), None),
        "merchant" => (row.merchant.clone(), None),
        "account" => (feed.account.name.clone(), None),
        "context" => (feed.account.context.to_string(), None),
        "weekday" => (weekday(row.date).into(), None),
        "day" => starting(Period::day(row.date)),
        "week" => starting(Period::week_of(row.date)),
        "quincena" => starting(Period::quincena_of(row.date)),
        "month" => (day[..7].into(), Some(Period::month_of(row.date))),
        "quarter" => {
            (format!("{}-Q{}", &day[..4], (row.date.month() + 2) / 3), Some(Period::quarter_of(row.date)))
        }
        _ => (day[..4].into(), Some(Period::year_of(row.date))),
    }
}

/// Each group's value, as a numerator and a denominator.
fn by_hand(feeds: &[Feed], query: &Value, by: &[&str]) -> BTreeMap<Vec<String>, (Decimal, Decimal)> {
    let (aggregate, measure) = (query["aggregate"].as_str().unwrap(), query["measure"].as_str().unwrap());
    let period = Period::named(query["period"].as_str().unwrap(), TODAY).unwrap();
    let mut groups = BTreeMap::<_, (Vec<Decimal>, Period)>::new();
    for (feed, row) in feeds.iter().flat_map(|feed| feed.entries.iter().map(move |row| (feed, row))) {
        let (size, name) = (row.amount.abs().minor(), row.merchant.to_lowercase());
        let passes = |(part, _): (&String, &Value)| match part.as_str() {
            "context" => ["all", feed.account.context.key()].contains(&query["context"].as_str().unwrap()),
            "category" => ["food", "housing"].contains(&row.category.as_str()),
            "exceptCategory" => row.category != "food",
            "merchant" => name.contains("oxxo"),
            "exceptMerchant" => !name.contains("gas") && !name.contains("100%"),
            "weekdays" => DAYS[4..].contains(&weekday(row.date)),
            "minAmount" => size >= 40_050,
            "maxAmount" => size <= 150_000,
            _ => true,
        };
        let counts = match (row.kind, measure) {
            (Kind::Refund, "spending") => !["min", "max"].contains(&aggregate),
            (Kind::Expense | Kind::Refund, _) => measure != "income",
            (Kind::Income, _) => measure != "spending",
            _ => false,
        };
        if counts && period.contains(row.date) && query.as_object().unwrap().iter().all(passes) {
            let (keys, days): (Vec<_>, Vec<_>) = by.iter().map(|by| group(by, feed, row)).unzip();
            let days = days
                .into_iter()
                .flatten()
                .chain([Period::new(FIRST_DAY, TODAY)])
                .fold(period, |all, it| all.intersect(it).unwrap());
            let amount = if measure == "spending" { -row.amount } else { row.amount };
            groups.entry(keys).or_insert((Vec::new(), days)).0.push(amount.decimal());
        }
    }
    let value = |(mut amounts, days): (Vec<Decimal>, Period)| {
        amounts.sort();
        let (sum, count) = (amounts.iter().sum::<Decimal>(), amounts.len());
        match aggregate {
            "sum" => (sum, 1.into()),
            "count" => (count.into(), 1.into()),
            "average" => (sum, count.into()),
            "median" => (amounts[(count - 1) / 2] + amounts[count / 2], 2.into()),
            "min" => (amounts[0], 1.into()),
            "max" => (amounts[count - 1], 1.into()),
            "per_day" => (sum, days.days().into()),
            _ => (sum, days.months().count().into()),
        }
    };
    groups.into_iter().map(|(keys, group)| (keys, value(group))).collect()
}

fn expected(feeds: &[Feed], query: &Value, by: &[&str]) -> BTreeMap<Vec<String>, Option<Decimal>> {
    let this = by_hand(feeds, query, by);
    let Some(against) = query["against"].as_object() else {
        return this
            .into_iter()
            .map(|(keys, (top, bottom))| (keys, Some(round_half_up(top / bottom, 2))))
            .collect();
    };
    let mut second = query.clone();
    second.as_object_mut().unwrap().extend(against.clone());
    let other = by_hand(feeds, &second, by);
    let combined = |keys: &Vec<String>| {
        let [(a, b), (c, d)] =
            [&this, &other].map(|side| side.get(keys).copied().unwrap_or((0.into(), 1.into())));
        let percent = |top: Decimal| {
            (c > Decimal::ZERO).then(|| round_half_up(top * Decimal::ONE_HUNDRED / (b * c), 1))
        };
        match query["combine"].as_str().unwrap() {
            "difference" => Some(round_half_up((a * d - c * b) / (b * d), 2)),
            "change_pct" => percent(a * d - c * b),
            _ => percent(a * d),
        }
    };
    this.keys().chain(other.keys()).map(|keys| (keys.clone(), combined(keys))).collect()
}

fn number(value: &Value) -> Option<Decimal> {
    value.as_str().map(|text| text.parse().unwrap())
}

#[tokio::test]
async fn random_queries_give_what_plain_arithmetic_does() {
    let aggregates = ["sum", "count", "average", "median", "min", "max", "per_day", "per_month"];
    let groupings = [
        "category", "merchant", "account", "context", "weekday", "month", "quarter", "year", "day", "week",
        "quincena",
    ];
    let mut compared = 0;
    for seed in 0..3 {
        let mut rng = Rng::with_seed(seed);
        let feeds = random_books(&mut rng);
        let world = World::with(feeds.clone()).await;
        let client = world.me().await;
        for _ in 0..150 {
            let (mut query, aggregate) = (random_filter(&mut rng), pick(&mut rng, &aggregates));
            // Part of a month is a fraction of one, which has a test of its own.
            let groupings = &groupings[..if aggregate == "per_month" { 8 } else { 11 }];
            let mut by: Vec<_> = (0..rng.u8(..3)).map(|_| pick(&mut rng, groupings)).collect();
            by.dedup();
            (query["aggregate"], query["groupBy"]) = (aggregate.into(), json!(by));
            query["sort"] = pick(&mut rng, &["highest", "lowest"]).into();
            if rng.u8(..3) == 0 {
                query["against"] = random_filter(&mut rng);
                query["combine"] = pick(&mut rng, &["difference", "change_pct", "share_pct"]).into();
            }
            let result = client.call("query_transactions", query.clone()).await;
            if let Some(whole) = expected(&feeds, &query, &[]).get(&Vec::new()) {
                assert_eq!(number(&result["value"]), *whole, "{query}");
            }
            let (Some(rows), all) = (result["rows"].as_array(), expected(&feeds, &query, &by)) else {
                continue;
            };
            let mut ranked: Vec<_> = all.values().copied().flatten().collect();
            ranked.sort_by(
                |one, other| if query["sort"] == "lowest" { one.cmp(other) } else { other.cmp(one) },
            );
            ranked.truncate(200);
            assert_eq!(rows.len(), all.len().min(200), "{query}");
            assert_eq!(
                rows.iter().filter_map(|row| number(&row["value"])).collect::<Vec<_>>(),
                ranked,
                "{query}"
            );
            for row in rows {
                let keys: Vec<String> = serde_json::from_value(row["keys"].clone()).unwrap();
                assert_eq!(number(&row["value"]), all[&keys], "{keys:?} of {query}");
                compared += 1;
            }
        }
    }
    assert!(compared > 1_500, "{compared}");
}

#[tokio::test]
async fn each_sum_tool_gives_what_its_query_does() {
    let world = World::new().await;
    let client = world.demo().await;
    for (tool, field, args) in [
        (
            "get_expenses",
            "total",
            json!({ "period": "2026-Q3", "exceptMerchant": "uber", "weekdays": ["sat"] }),
        ),
        ("get_expenses", "average", json!({ "period": "2026", "merchant": "oxxo", "lead": "average" })),
        ("get_expenses", "share", json!({ "period": "2026-10", "category": "food", "lead": "share" })),
        (
            "get_income",
            "monthlyAverage",
            json!({ "period": "2026-Q2", "context": "business", "lead": "monthlyAverage" }),
        ),
        ("get_transaction_summary", "total", json!({ "period": "2026-08", "groupBy": "merchant" })),
        ("get_transactions", "total", json!({ "period": "2026-08", "kind": "expense", "minAmount": 300 })),
        ("compare_periods", "change", json!({ "period": "this_month", "category": "food" })),
    ] {
        let query = Query::of_source(&Source::new("", tool, args.clone())).unwrap();
        let (preset, general) =
            (client.call(tool, args).await, client.call("query_transactions", json!(query)).await);
        assert!(preset[field].is_string() && preset[field] == general["value"], "{tool}: {preset} {general}");
    }
}

async fn small_books() -> World {
    let entries = vec![
        entry("2025-11-20", "Toks", "-900.00", "food"),
        entry("2025-12-02", "Toks", "-100.00", "food"),
        entry("2025-12-20", "Toks", "-700.00", "food"),
        entry("2026-11-03", "Renta", "-5000.00", "housing"),
        entry("2026-11-07", "Toks", "-250.00", "food"),
        entry("2026-11-08", "Toks", "-50.00", "food"),
        entry("2026-11-15", "Talleres", "9000.00", "salary"),
        entry("2026-11-20", "Clínica Luz", "-431.17", "health"),
        entry("2026-12-04", "Toks", "-160.00", "food"),
    ];
    World::with(vec![feed("Débito", ("2025-11-01", "2026-12-15"), None, entries)]).await
}

#[tokio::test]
async fn the_sentence_leads_with_what_was_asked_and_owns_up_to_unequal_periods() {
    let world = small_books().await;
    let client = world.me().await;
    let november = |mut query: Value| {
        query["period"] = "2026-11".into();
        query
    };
    for (query, sentence) in [
        (
            november(json!({ "groupBy": ["merchant"], "rank": 2 })),
            "Clínica Luz was number 2, counting from the highest,",
        ),
        (november(json!({ "groupBy": ["merchant"], "aggregate": "count" })), "Toks was the most frequent"),
        (november(json!({ "category": "food", "above": 300 })), "No. In November 2026 you spent $300.00"),
        (
            november(json!({ "aggregate": "max", "exceptCategory": "housing" })),
            "Clínica Luz, at $431.17 on Nov 20",
        ),
        (
            november(
                json!({ "category": "housing", "against": { "measure": "income", "clearFilter": true }, "combine": "share_pct" }),
            ),
            "55.6% in November 2026",
        ),
        (
            json!({ "from": "2026-11-01", "to": "2026-11-15", "aggregate": "per_month" }),
            "From Nov 1 to Nov 15, 2026 you spent $10,600.00 a month",
        ),
    ] {
        let summary = client.call("query_transactions", query).await["summary"].clone();
        assert!(summary.as_str().unwrap().starts_with(sentence), "{summary}");
    }
    let whole = client
        .call("query_transactions", json!({ "period": "this_month", "against": { "period": "2025-12" } }))
        .await;
    assert!(
        whole["value"] == "-640.00"
            && whole["summary"].as_str().unwrap().ends_with("15 days with data against 31.")
    );
    let against = json!({ "shift": "year_before", "sameDays": true });
    let cut = client.call("query_transactions", json!({ "period": "this_month", "against": against })).await;
    assert!(
        cut["value"] == "60.00" && cut["summary"].as_str().unwrap().ends_with("comes to $800.00."),
        "{cut}"
    );
}

#[tokio::test]
async fn a_bound_names_the_groups_past_it_and_a_cut_ranking_adds_up_what_it_lists() {
    let world = small_books().await;
    let client = world.me().await;
    for (mut query, words) in [
        (json!({ "groupBy": ["merchant"], "above": 400 }), "2 of 3 come above $400.00"),
        (json!({ "groupBy": ["merchant"], "below": 400 }), ": Toks ($300.00)."),
        (json!({ "groupBy": ["merchant"], "aggregate": "count", "above": 1 }), ": Toks (2)."),
        (json!({ "groupBy": ["merchant"], "limit": 2 }), "The 2 that are listed add up to $5,431.17."),
        (json!({ "list": "smallest", "limit": 2 }), "The 2 that are listed add up to $300.00."),
    ] {
        query["period"] = "2026-11".into();
        let summary = client.call("query_transactions", query).await["summary"].clone();
        assert!(summary.as_str().unwrap().contains(words), "{summary}");
    }
}

#[tokio::test]
async fn a_tag_is_a_whole_word_of_a_note() {
    let world = small_books().await;
    let client = world.me().await;
    let rows = client
        .call("get_transactions", json!({ "period": "2026", "merchant": "toks", "sort": "largest" }))
        .await;
    for (row, note) in
        rows["transactions"].as_array().unwrap().iter().zip(["Cena #Viaje #amigos", "#viaje", "#viajes"])
    {
        let write = json!({ "requestId": note, "transactionId": row["id"], "expectedRevision": row["revision"], "note": note });
        client.call("set_transaction_note", write).await;
    }
    assert_eq!(
        client.call("get_expenses", json!({ "period": "2026", "tag": "#VIAJE" })).await["total"],
        "410.00"
    );
    let by_tag = client.call("query_transactions", json!({ "period": "2026", "groupBy": ["tag"] })).await;
    let rows: Vec<_> =
        by_tag["rows"].as_array().unwrap().iter().map(|row| json!([row["keys"][0], row["value"]])).collect();
    assert_eq!(json!(rows), json!([["viaje", "410.00"], ["amigos", "250.00"], ["viajes", "50.00"]]));
}

#[tokio::test]
async fn at_aggregates_no_query_gives_away_a_single_transaction() {
    let world = small_books().await;
    for query in [
        json!({ "aggregate": "max", "exceptCategory": "housing" }),
        json!({ "aggregate": "min", "minAmount": 400 }),
        json!({ "aggregate": "median", "groupBy": ["category"] }),
        json!({ "groupBy": ["day", "merchant"] }),
        json!({ "groupBy": ["merchant"], "rank": 2 }),
        json!({ "merchant": "clínica", "aggregate": "average" }),
        json!({ "period": "2026-11-20" }),
        json!({ "list": "newest", "limit": 1 }),
    ] {
        let mut query: Query = serde_json::from_value(query).unwrap();
        query.filter.period.get_or_insert("2026-11".into());
        let mut seen = Vec::new();
        for level in [AccessLevel::Full, AccessLevel::Aggregates] {
            let host = world.client("me", Role::Host(level)).await;
            seen.push(
                json!([
                    host.call("query_transactions", json!(query)).await,
                    host.compose(json!(query.plan())).await
                ])
                .to_string(),
            );
        }
        assert!(
            seen[0].contains("431.17")
                && !seen[1].replace("5431.17", "").replace("5,431.17", "").contains("431.17")
                && !seen[1].contains("Luz"),
            "{query:?}: {}",
            seen[1]
        );
    }
    let model = world.client("me", Role::Model(AccessLevel::Aggregates)).await;
    let shops =
        model.call("query_transactions", json!({ "period": "2026-11", "groupBy": ["merchant"] })).await;
    assert_eq!(
        (&shops["value"], &shops["rows"]),
        (&json!("5731.17"), &json!([{ "keys": ["Toks"], "value": "300.00", "count": 2 }]))
    );
}

#[tokio::test]
async fn a_changed_query_takes_the_cards_and_the_sentence_that_suit_it() {
    let world = small_books().await;
    let client = world.me().await;
    let cards = json!([{ "id": "food", "type": "kpi_card", "title": "Food", "tool": "query_transactions", "args": { "period": "2026", "category": "food" } }]);
    client.compose(json!({ "narrative": "You ate {food.value}.", "components": cards })).await;
    let args = json!({ "category": null, "groupBy": ["category", "month"] });
    let screen = client.call("configure_component", json!({ "componentId": "food", "args": args })).await;
    assert_eq!(ids(&screen), ["data_table"]);
    assert!(screen["narrative"].as_str().unwrap().contains("Housing · November 2026"));
    let table = card(&screen, "data_table")["props"].to_string();
    assert!(
        table.contains(r#""columns":["Nov 2026","Dec 2026","Total"]"#) && table.contains("5891.17"),
        "{table}"
    );
    assert!(
        client
            .refused(
                "configure_component",
                json!({ "componentId": "data_table", "args": { "groupBy": ["day", "day"] } })
            )
            .await
            .contains("twice")
    );
    assert_eq!(ids(&client.call("restore_dashboard", json!({})).await), ["food"]);
}
