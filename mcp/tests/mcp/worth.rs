//! What a person owns and owes.

use lienzo_shared::domain::books::{AccountType, ProfileId};
use serde_json::{Value, json};

use crate::harness::{World, entry, feed};

const AUTUMN: (&str, &str) = ("2026-10-01", "2026-12-15");

async fn with_a_card() -> (World, Value) {
    let debit = feed("Débito", AUTUMN, Some("10000"), vec![entry("2026-12-01", "Nómina", "4000", "salary")]);
    let mut card = feed(
        "Oro",
        AUTUMN,
        Some("-500"),
        vec![entry("2026-12-02", "Elektra 01 de 12 MSI", "-500", "shopping")],
    );
    card.account.account_type = AccountType::CreditCard;
    let world = World::with(vec![debit, card]).await;
    let card =
        world.ledger.read(&ProfileId::me()).await.unwrap().account_named("Oro").await.unwrap().unwrap();
    (world, json!(card.id))
}

#[tokio::test]
async fn net_worth_has_loans_instalments_and_assets_month_by_month() {
    let (world, _) = with_a_card().await;
    let values =
        json!([{ "date": "2026-11-10", "amount": "200000" }, { "date": "2026-12-10", "amount": "190000" }]);
    world.write("me", json!({ "saveAsset": { "revision": 0, "name": "Auto", "kind": "vehicle", "context": "personal", "values": values } })).await;
    let terms = json!({ "name": "Crédito", "balance": "68400", "annualRatePct": "10", "payment": "3000", "prepaymentFeePct": "0", "vatPct": "0" });
    world.write("me", json!({ "edit": { "addLoan": { "context": "personal", "terms": terms } } })).await;

    let client = world.me().await;
    let worth = client.call("get_net_worth", json!({})).await;
    assert_eq!(
        [&worth["assets"], &worth["liabilities"], &worth["total"]],
        ["200000.00", "74400.00", "125600.00"]
    );
    assert_eq!(worth["notices"].as_array().unwrap().len(), 1, "only that the loan's past is assumed");
    let series: Vec<_> = worth["series"].as_array().unwrap().iter().map(|month| &month["value"]).collect();
    assert_eq!(series, ["-62400.00", "137600.00", "125600.00"]);
    assert_eq!(client.call("get_net_worth", json!({ "period": "2026-11" })).await["total"], "137600.00");
    assert_eq!(client.call("get_net_worth", json!({ "context": "business" })).await["total"], "0.00");
}

#[tokio::test]
async fn a_cards_typed_terms_are_answered() {
    let (world, card) = with_a_card().await;
    let cycle = json!({ "limit": "20000", "cutOff": "2026-12-05", "due": "2026-12-25", "minimum": "120", "toAvoidInterest": "500" });
    world.write("me", json!({ "setCardCycle": { "account": card, "cycle": cycle } })).await;
    let balance =
        world.me().await.call("get_account_balance", json!({ "accountId": card })).await.to_string();
    for figure in ["20000.00", "14000.00", "120.00", "5,500.00", "Dec 25", "Dec 5"] {
        assert!(balance.contains(figure), "{figure} is not in {balance}");
    }
    let shown = json!({ "id": "oro", "type": "kpi_card", "tool": "get_account_balance", "args": { "accountId": card } });
    let plan =
        json!({ "narrative": "{oro.credit} {oro.minimumDue} {oro.instalments}", "components": [shown] });
    let said = world.me().await.compose(plan).await["narrative"].to_string();
    assert!(said.contains("$14,000.00") && said.contains("$120.00") && !said.contains('“'), "{said}");
}

#[tokio::test]
async fn spending_says_when_a_card_is_paid_whose_statement_is_missing() {
    let paid = vec![
        entry("2026-11-03", "Pago Oro", "-3000", "card_payment"),
        entry("2026-11-04", "HEB", "-90", "groceries"),
    ];
    let world = World::with(vec![feed("Débito", AUTUMN, None, paid)]).await;
    let client = world.me().await;
    let notices =
        async |period| client.call("get_expenses", json!({ "period": period })).await["notices"].to_string();
    assert!(notices("2026-11").await.contains("card"), "{}", notices("2026-11").await);
    assert!(!notices("2026-10").await.contains("card"));
}

#[tokio::test]
async fn net_worth_says_what_it_may_lack() {
    let mut dollars = feed("Chase", AUTUMN, Some("10"), Vec::new());
    dollars.account.currency = "USD".parse().unwrap();
    let world = World::with(vec![dollars]).await;
    let client = world.me().await;
    let worth = async || client.call("get_net_worth", json!({})).await.to_string();
    assert!(worth().await.contains("exchange rate of Chase is missing"), "{}", worth().await);

    let rows = vec![
        entry("2026-11-01", "Konfío", "68400", "financing"),
        entry("2026-11-02", "Cetes", "-3000", "transfer"),
    ];
    let mut card = feed("Oro", ("2026-10-01", "2026-10-20"), Some("-500"), Vec::new());
    card.account.account_type = AccountType::CreditCard;
    world.add(vec![feed("Débito", AUTUMN, Some("70000"), rows), card]).await;
    for words in ["You received a loan", "not in Lienzo", "latest data of Oro is from Oct 20"] {
        assert!(worth().await.contains(words), "{words}: {}", worth().await);
    }
}
