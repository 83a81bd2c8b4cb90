//! Matching invoices to bank rows.

use lienzo_analysis::invoices::{Why, suggestions};
use lienzo_shared::api::invoices::Match;
use serde_json::json;

use super::matches;
use crate::{
    cfdi_file::{purchase, sale, uuid},
    harness::{World, each},
};

/// For each document that waits: its folio, and each offer's reason, row and match.
async fn offered(world: &World) -> Vec<(String, Vec<(Why, String, Match)>)> {
    let books = world.ledger.read(&"me".into()).await.unwrap();
    let register = books.register().await.unwrap();
    let all = suggestions(&books, &register).await.unwrap().into_iter().map(|it| {
        let offers = it
            .offers
            .into_iter()
            .map(|it| (it.why, it.row.description(), Match { claims: it.claims, transaction: it.row.id }));
        (it.entry.invoice.folio.clone(), offers.collect())
    });
    all.collect()
}

async fn decide(world: &World, pair: &Match, matched: bool) {
    world.write("me", json!({ "matchInvoices": { "pair": pair, "matched": matched } })).await;
}

async fn payees(world: &World) -> serde_json::Value {
    each(
        &world.me().await.call("get_transactions", json!({ "period": "2026", "sort": "oldest" })).await["transactions"],
        "merchant",
    )
}

#[tokio::test]
async fn a_match_gives_its_row_a_payee_until_it_is_undone() {
    let world = World::new().await;
    world.import_rows("2026-09-02,DEPOSITO XQZ,116\n").await;
    let before = payees(&world).await;
    let invoices =
        world.import_invoices(&[sale(1, "2026-09-20", "EDITORIAL LA CEIBA SA DE CV", "100")]).await;
    assert_eq!((invoices.matched, payees(&world).await), (1, json!(["Editorial la Ceiba"])));

    let row = &world.me().await.call("list_invoices", json!({})).await["invoices"][0]["payments"][0]["transactionId"];
    let pair = serde_json::from_value(
        json!({ "claims": [{ "document": uuid(1), "payment": 0 }], "transaction": row }),
    )
    .unwrap();
    decide(&world, &pair, false).await;
    world.import_rows("2026-10-02,OXXO,-5\n").await;
    assert_eq!((matches(&world.me().await).await.len(), &payees(&world).await[0]), (0, &before[0]));
    decide(&world, &pair, true).await;
    assert_eq!(payees(&world).await[0], "Editorial la Ceiba");
    world.undo(&invoices).await;
    assert_eq!(payees(&world).await[0], before[0]);
}

#[tokio::test]
async fn a_second_candidate_turns_a_match_into_suggestions_and_one_click_settles_both() {
    let world = World::new().await;
    world.import_invoices(&[sale(1, "2026-09-10", "ACME", "100")]).await;
    world.import_rows("2026-09-10,SPEI RECIBIDO BETA,116\n").await;
    assert_eq!(matches(&world.me().await).await.len(), 1);
    world.import_invoices(&[sale(2, "2026-09-12", "BETA", "100")]).await;
    world.import_rows("2026-09-20,SPEI RECIBIDO ACME,116\n").await;
    assert_eq!(matches(&world.me().await).await.len(), 0);

    let offers = offered(&world).await;
    let best: Vec<_> =
        offers.iter().map(|(folio, offers)| (folio.as_str(), offers.len(), offers[0].1.as_str())).collect();
    assert_eq!(best, [("2", 2, "SPEI RECIBIDO BETA"), ("1", 2, "SPEI RECIBIDO ACME")]);
    decide(&world, &offers[0].1[0].2, true).await;
    assert_eq!(
        matches(&world.me().await).await,
        [format!("{} 2026-09-20 116.00", uuid(1)), format!("{} 2026-09-10 116.00", uuid(2))]
    );
}

#[tokio::test]
async fn near_late_and_grouped_payments_are_only_suggested() {
    let world = World::new().await;
    let grouped = [sale(3, "2026-09-03", "GAMA", "300"), sale(4, "2026-09-05", "GAMA", "400")];
    world
        .import_invoices(
            &[
                &[purchase(1, "2026-09-01", "FONDA LUPITA", "500"), sale(2, "2026-09-02", "BETA", "200")],
                &grouped[..],
            ]
            .concat(),
        )
        .await;
    world.import_rows("2026-09-01,FONDA LUPITA,-638\n2026-10-06,SPEI BETA,232\n2026-09-09,DEPOSITO,812\n2026-09-09,OTRO,-638\n").await;
    let offers = offered(&world).await;
    let all: Vec<_> = offers
        .iter()
        .flat_map(|(folio, offers)| offers.iter().map(move |it| (folio.as_str(), it.0, it.2.claims.len())))
        .collect();
    assert_eq!(all, [("3", Why::Grouped, 2), ("2", Why::Late, 1), ("1", Why::Near, 1)]);
    let me = world.me().await;
    let spending = me.call("get_missing_invoices", json!({})).await;
    assert_eq!(
        (matches(&me).await.len(), &spending["total"], &spending["ivaAtMost"]),
        (0, &json!("1276.00"), &json!("176.00"))
    );
    let deposits =
        async || me.call("get_missing_invoices", json!({ "direction": "issued" })).await["total"].clone();
    assert_eq!(deposits().await, "1044.00");
    decide(&world, &offers[0].1[0].2, true).await;
    assert_eq!((matches(&me).await.len(), deposits().await), (2, json!("232.00")));
}

#[tokio::test]
async fn a_payment_on_credit_needs_its_complement_and_a_match_changes_no_tax() {
    let (world, invoice) = (World::new().await, sale(1, "2026-09-01", "ACME", "1000").on_credit());
    world.import_invoices(std::slice::from_ref(&invoice)).await;
    world.import_rows("2026-10-20,SPEI RECIBIDO ACME,1160\n").await;
    let me = world.me().await;
    let standing = async || {
        let (owed, lacking) = (
            me.call("get_receivables", json!({})).await,
            me.call("list_invoices", json!({ "status": "needs_complement" })).await,
        );
        let income = &me.call("estimate_taxes", json!({ "period": "2026-10" })).await["incomeCollected"];
        json!([owed["total"], owed["overdue"], lacking["count"], income, matches(&me).await.len()])
    };
    assert_eq!(standing().await, json!(["1160.00", "0.00", 1, "0.00", 0]));
    decide(&world, &offered(&world).await[0].1[0].2, true).await;
    assert_eq!(standing().await, json!(["1160.00", "0.00", 1, "0.00", 1]));
    world.import_invoices(&[invoice.paid(2, "2026-10-20", "1160")]).await;
    assert_eq!(standing().await, json!(["0.00", "0.00", 0, "1000.00", 1]));
    assert!(offered(&world).await.is_empty());
}
