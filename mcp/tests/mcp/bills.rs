//! Bills, what is safe to spend, and the forecast that they feed.

use lienzo_ledger::query::balances::CardBill;
use lienzo_shared::{Money, domain::books::AccountType};
use serde_json::{Value, json};

use crate::{
    briefing::{ordinary, world_of},
    harness::{Client, World, each, entry, feed, money},
};

async fn due(client: &Client, args: Value) -> Vec<String> {
    let result = client.call("get_bills", args).await;
    let bills = result["bills"].as_array().unwrap();
    assert_eq!(bills.iter().map(|bill| money(&bill["amount"])).sum::<Money>(), money(&result["total"]));
    bills
        .iter()
        .map(|bill| ["dueDate", "name", "amount"].map(|field| bill[field].as_str().unwrap()).join(" "))
        .collect()
}

#[tokio::test]
async fn a_card_and_its_instalments_are_due_before_payday_and_leave_the_rest_safe() {
    let world = world_of(ordinary(), "20000").await;
    let mut charges = ["10", "11", "12"]
        .map(|month| entry(&format!("2026-{month}-10"), "Spotify", "-100", "subscriptions"))
        .to_vec();
    for (month, number) in [("10", 9), ("11", 10), ("12", 11)] {
        let charge = entry(&format!("2026-{month}-04"), "Laptop", "-900", "shopping");
        charges
            .push(lienzo_ledger::ingest::Entry { description: format!("LAPTOP {number} DE 12"), ..charge });
    }
    let mut card = feed("Oro", ("2026-10-01", "2026-12-15"), Some("-3400"), charges);
    card.account.account_type = AccountType::CreditCard;
    let (cut_off, due_date) = ("2026-12-04".parse().unwrap(), "2026-12-24".parse().ok());
    card.card_bill = Some(CardBill {
        cut_off,
        due_date,
        payment: Some(Money::from_units(3_000)),
        instalments: Vec::new(),
    });
    world.add(vec![card]).await;
    let me = world.me().await;

    let bills = me.call("get_bills", json!({})).await;
    assert_eq!(
        [&bills["nextPayday"], &bills["total"], &bills["safeToSpend"]],
        ["2026-12-31", "3000.00", "17000.00"]
    );
    assert_eq!(bills["verdict"], "Through Dec 30 you can spend $17,000.00, about $1,062.50 a day.");
    // The newer charges and the last instalment; then only January's music.
    let card_payments = due(&me, json!({ "merchants": ["oro"] })).await;
    assert_eq!(card_payments, ["2026-12-24 Oro 3000.00", "2027-01-24 Oro 1300.00", "2027-02-24 Oro 100.00"]);
    assert_eq!(
        each(&me.call("get_bills", json!({ "period": "2027-01" })).await["onCards"], "name"),
        json!(["Laptop", "Spotify"])
    );
}

#[tokio::test]
async fn a_person_adds_corrects_and_dismisses_bills_and_a_loan_counts_once() {
    let world = world_of(ordinary(), "20000").await;
    let (me, january) = (world.me().await, || json!({ "period": "2027-01" }));
    assert_eq!(
        due(&me, january()).await,
        ["2027-01-03 Laura Peña 7000.00", "2027-01-07 Netflix 219.00", "2027-01-09 Manejo de cuenta 150.00"]
    );
    let found =
        lienzo_analysis::bills::each_once(&world.ledger.read(&"me".into()).await.unwrap()).await.unwrap();
    let [mut rent, mut netflix, _] = [0, 1, 2].map(|at| json!(found[at].0));
    (rent["amount"], rent["due"], netflix["dismissed"]) = ("7500".into(), "2027-01-05".into(), true.into());
    let school = json!({ "key": "", "name": "Colegio", "context": "personal", "amount": "4500", "due": "2026-12-20", "cadence": "monthly", "dismissed": false });
    for bill in [rent, netflix, school] {
        world.write("me", json!({ "saveBill": bill })).await;
    }
    for (name, payment) in [("Cuota", "150"), ("Auto", "2000")] {
        let terms = json!({ "name": name, "balance": "50000", "annualRatePct": "1", "payment": payment, "prepaymentFeePct": "0", "vatPct": "0" });
        let mut loan = terms.clone();
        (loan["id"], loan["revision"], loan["context"], loan["terms"]) =
            ("".into(), 0.into(), "personal".into(), terms);
        world.write("me", json!({ "saveLoan": { "loan": loan } })).await;
    }
    assert_eq!(
        due(&me, january()).await,
        [
            "2027-01-05 Laura Peña 7500.00",
            "2027-01-09 Cuota 150.00",
            "2027-01-20 Colegio 4500.00",
            "2027-01-31 Auto 2000.00"
        ]
    );

    // Paid two days early, it is no longer due.
    assert_eq!(due(&me, json!({})).await, ["2026-12-20 Colegio 4500.00"]);
    world.wait_days(3);
    world
        .add(vec![feed(
            "Débito",
            ("2026-12-16", "2026-12-18"),
            None,
            vec![entry("2026-12-18", "Instituto", "-4500", "education")],
        )])
        .await;
    assert_eq!(due(&me, json!({})).await, [""; 0]);
}

#[tokio::test]
async fn the_days_since_the_last_statement_are_forecast_too() {
    let world = world_of(ordinary(), "20000").await;
    let me = world.me().await;
    let end = async |days| me.call("forecast_cash_flow", json!({ "days": days })).await["end"].take();
    let before = end(30).await;
    world.wait_days(20);
    assert_eq!(end(10).await, before);
}

#[tokio::test]
async fn irregular_income_is_counted_on_for_less_and_a_purchase_must_fit_the_whole_range() {
    let invoices =
        [("06-09", "4000"), ("07-21", "9000"), ("09-02", "12000"), ("10-27", "6000"), ("11-12", "90000")];
    let mut entries: Vec<_> = invoices
        .iter()
        .map(|(day, amount)| entry(&format!("2026-{day}"), day, amount, "freelance"))
        .collect();
    entries.extend(ordinary().into_iter().filter(|it| it.merchant != "Acme"));
    let world = world_of(entries, "30000").await;
    let me = world.me().await;
    let forecast = me.call("forecast_cash_flow", json!({})).await;
    let [low, end, high] = ["endLow", "end", "endHigh"].map(|field| money(&forecast[field]));
    // The last three months' average would add 36,000 a month, and the middle month adds 6,000.
    assert!(low < end && end < Money::from_units(24_000) && high > Money::from_units(40_000), "{forecast}");
    let (worst, step) = (money(&forecast["rangeLowest"]), Money::from_minor(1));
    for (price, is_yes, said) in
        [(worst, true, "You can afford"), (worst + step, false, "You cannot safely afford")]
    {
        let answer = me.call("forecast_cash_flow", json!({ "purchase": price })).await;
        assert!(
            answer["affordable"] == is_yes && answer["summary"].as_str().unwrap().starts_with(said),
            "{answer}"
        );
    }
}

#[tokio::test]
async fn a_raise_must_fit_what_the_business_usually_leaves() {
    let world = World::new().await;
    let demo = world.demo().await;
    let any = demo.call("forecast_cash_flow", json!({ "payMyself": "more" })).await;
    let room = money(&any["room"]);
    assert!(
        room.is_positive()
            && any["context"] == "business"
            && any["summary"].as_str().unwrap().starts_with("Yes"),
        "{any}"
    );
    for (how, monthly, is_yes) in [
        ("more", room, true),
        ("more", room + Money::from_units(100), false),
        ("total", room + Money::from_units(12_000), true),
    ] {
        let answer = demo.call("forecast_cash_flow", json!({ "payMyself": how, "monthly": monthly })).await;
        assert_eq!(answer["affordable"], is_yes, "{answer}");
    }
}

#[tokio::test]
async fn recurring_payments_come_a_page_at_a_time_and_the_total_is_of_all() {
    let shop = |number: u32| {
        ["09", "10", "11", "12"]
            .map(|month| entry(&format!("2026-{month}-05"), &format!("Taller {number}"), "-10", "equipment"))
    };
    let world = world_of((0..120).flat_map(shop).collect(), "0").await;
    let (me, mut names, mut offset) = (world.me().await, Vec::new(), json!(0));
    while !offset.is_null() {
        let page = me.call("get_recurring_payments", json!({ "offset": offset })).await;
        assert_eq!((&page["count"], &page["monthlyTotal"]), (&json!(120), &json!("1200.00")));
        names.push(each(&page["payments"], "merchant").as_array().unwrap().clone());
        offset = page["nextOffset"].clone();
    }
    assert_eq!(names.iter().map(Vec::len).collect::<Vec<_>>(), [50, 50, 20]);
    assert_eq!(
        names.concat().iter().map(Value::to_string).collect::<std::collections::HashSet<_>>().len(),
        120
    );
}
