//! Invoices and taxes in the forecast, the bills and the briefing.

use serde_json::{Value, json};

use crate::{
    cfdi_file::{purchase, sale},
    harness::{World, each, each_month, entry, feed, money},
};

fn lines(list: &Value, fields: [&str; 3]) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|it| fields.map(|field| it[field].as_str().unwrap()).join(" "))
        .collect()
}

#[tokio::test]
async fn what_is_owed_falls_due_and_takes_the_place_of_the_usual_guess() {
    let rows = each_month(&[("17", "SAT", "-900", "taxes")])
        .into_iter()
        .filter(|row| row.date.to_string().as_str() < "2026-12");
    let world =
        World::with(vec![feed("Banco", ("2026-06-01", "2026-12-15"), Some("50000"), rows.collect())]).await;
    let (paid, open) = (
        sale(1, "2026-09-01", "ACME", "1000").on_credit(),
        sale(3, "2026-12-10", "ACME", "2000").on_credit(),
    );
    let (stale, owed) = (
        sale(4, "2026-06-01", "BETA", "500").on_credit(),
        purchase(5, "2026-11-25", "MOLINO", "300").on_credit(),
    );
    world
        .import_invoices(&[
            paid.paid(2, "2026-09-13", "1160"),
            paid,
            open,
            stale,
            owed,
            sale(6, "2026-11-05", "GAMA", "10000"),
        ])
        .await;
    let me = world.me().await;

    let receivable = me.call("get_receivables", json!({})).await;
    assert_eq!(each(&receivable["parties"], "usualDaysToPay"), json!([12, null]));
    assert_eq!(
        (each(&receivable["ages"], "total"), &receivable["overdue"]),
        (json!(["2320.00", "0.00", "0.00", "580.00"]), &json!("580.00"))
    );
    let forecast = me.call("forecast_cash_flow", json!({})).await;
    assert_eq!(
        lines(&forecast["upcoming"], ["date", "name", "amount"]),
        ["2026-12-17 SAT -1700.00", "2026-12-22 Acme · 3 2320.00", "2026-12-25 Molino · 5 -348.00"]
    );
    assert_eq!(
        lines(&me.call("get_bills", json!({})).await["bills"], ["dueDate", "kind", "amount"]),
        ["2026-12-17 tax 1700.00", "2026-12-25 invoice 348.00"]
    );
    let briefed = async || {
        me.call("get_briefing", json!({ "kinds": ["tax_due", "invoice_overdue", "bill_due"] })).await["items"]
            .clone()
    };
    assert_eq!(each(&briefed().await, "kind"), json!(["tax_due", "invoice_overdue"]));
    assert_eq!(
        briefed().await[0]["text"],
        "The return for November 2026 is due on Dec 17. I estimate $1,700.00 to pay."
    );
    assert_eq!(me.call("estimate_taxes", json!({})).await["period"]["from"], "2026-11-01");

    world
        .add(vec![feed(
            "Banco",
            ("2026-12-15", "2026-12-15"),
            None,
            vec![entry("2026-12-15", "SAT", "-1700", "taxes")],
        )])
        .await;
    assert_eq!(each(&briefed().await, "kind"), json!(["invoice_overdue"]));
    assert_eq!(me.call("get_bills", json!({})).await["total"], "348.00");
    assert_eq!(me.call("estimate_taxes", json!({})).await["period"]["from"], "2026-12-01");
}

#[tokio::test]
async fn a_client_who_pays_every_month_is_not_expected_twice() {
    let rows = each_month(&[("22", "Acme", "1160", "sales")])
        .into_iter()
        .filter(|row| row.date.to_string().as_str() < "2026-12");
    let world =
        World::with(vec![feed("Banco", ("2026-06-01", "2026-12-15"), Some("1000"), rows.collect())]).await;
    let me = world.me().await;
    let coming = async || {
        let upcoming = me.call("forecast_cash_flow", json!({})).await["upcoming"].clone();
        upcoming
            .as_array()
            .unwrap()
            .iter()
            .map(|it| money(&it["amount"]))
            .filter(|it| it.is_positive())
            .map(|it| it.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(coming().await, ["1160.00"]);
    world.import_invoices(&[sale(1, "2026-11-25", "ACME SA DE CV", "1500").on_credit()]).await;
    assert_eq!(coming().await, ["1740.00"]);
}

#[tokio::test]
async fn a_late_payment_is_its_own_months_however_the_bank_words_it() {
    let world = World::new().await;
    world
        .import_invoices(&[sale(1, "2026-10-05", "ACME", "1000"), sale(2, "2026-11-05", "ACME", "10000")])
        .await;
    world.import_rows("2026-12-02,PAGO DE IMPUESTOS FEDERALES,-175\n").await;
    let me = world.me().await;
    assert_eq!(me.call("get_bills", json!({})).await["total"], "1700.00");
    assert!(
        me.call("estimate_taxes", json!({ "period": "this_month" })).await["verdict"]
            .as_str()
            .unwrap()
            .contains("$1,700.00 falls due first")
    );
    world.import_rows("2026-12-10,CONTRIBUCIONES FEDERALES LINEA DE CAPTURA,-500\n").await;
    assert_eq!(me.call("get_bills", json!({})).await["total"], "1200.00");
}

#[tokio::test]
async fn rent_that_was_paid_with_no_complement_is_not_billed_again() {
    let world = World::new().await;
    let months = ["09", "10", "11", "12"];
    world
        .import_rows(
            &months.map(|month| format!("2026-{month}-03,SPEI ENVIADO INMOBILIARIA ROBLE,-11600\n")).concat(),
        )
        .await;
    let rents = (1..).zip(months).map(|(number, month)| {
        purchase(number, &format!("2026-{month}-01"), "INMOBILIARIA ROBLE SA DE CV", "10000").on_credit()
    });
    world.import_invoices(&rents.collect::<Vec<_>>()).await;
    let me = world.me().await;
    let bills = me.call("get_bills", json!({ "to": "2027-01-20" })).await;
    assert_eq!((&bills["total"], &bills["bills"][0]["kind"]), (&json!("11600.00"), &json!("recurring")));
    assert_eq!(me.call("list_invoices", json!({ "status": "needs_complement" })).await["count"], 4);
    assert_eq!(me.call("get_missing_invoices", json!({})).await["count"], 0);
}

#[tokio::test]
async fn an_expected_collection_brings_its_taxes() {
    let world = World::with(vec![feed(
        "Banco",
        ("2026-06-01", "2026-12-15"),
        Some("1000"),
        vec![entry("2026-12-01", "OXXO", "-5", "food")],
    )])
    .await;
    world
        .import_invoices(&[
            sale(1, "2026-10-05", "BETA", "10"),
            sale(2, "2026-11-20", "ACME", "100000").on_credit(),
        ])
        .await;
    let bills = world.me().await.call("get_bills", json!({ "from": "2027-01-01", "to": "2027-01-31" })).await;
    assert_eq!(lines(&bills["bills"], ["dueDate", "kind", "amount"]), ["2027-01-18 tax 18000.00"]);
}
