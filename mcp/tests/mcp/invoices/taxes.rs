//! IVA and ISR, against figures worked out by hand.

use lienzo_shared::{
    Decimal, Money,
    domain::money::round_half_up,
    screen::explanation::{Explanation, Operator},
    text::figure::Format,
};
use serde_json::{Value, json};

use super::named;
use crate::{
    cfdi_file::{Cfdi, ME, purchase, sale, uuid},
    harness::{Client, World},
};

async fn figures(client: &Client, period: &str, names: &str) -> String {
    let estimate = client.call("estimate_taxes", json!({ "period": period })).await;
    names.split(' ').map(|name| estimate[name].as_str().unwrap_or("none")).collect::<Vec<_>>().join(" ")
}

/// Opens a figure and all that it opens into, checks each one's arithmetic, and gives the methods that it met.
async fn opened(client: &Client, reference: &str) -> String {
    let explanation: Explanation =
        serde_json::from_value(client.call("explain_figure", json!({ "figure": reference })).await).unwrap();
    let (mut result, mut methods) = (Decimal::ZERO, explanation.method.clone().unwrap_or_default());
    for (place, term) in explanation.terms.iter().enumerate() {
        let value = term.figure.value.unwrap()
            / Decimal::from(if term.figure.format == Format::Percent { 100 } else { 1 });
        result = match term.operator {
            Operator::Given if place > 0 => result.min(value),
            Operator::Given | Operator::Plus => result + value,
            Operator::Minus => result - value,
            Operator::Times => result * value,
            Operator::Over => result / value,
        };
        if let Some(reference) = &term.figure.reference {
            methods += &Box::pin(opened(client, reference)).await;
        }
    }
    let method = explanation.method.unwrap_or_default();
    let result = if method.contains("zero") { result.max(Decimal::ZERO) } else { result };
    assert!(
        Some(round_half_up(result, 2)) == explanation.figure.value || method.contains("of its cost"),
        "{reference}: {result}"
    );
    methods
}

async fn open_total(client: &Client, period: &str) -> String {
    client.compose(json!({ "components": [{ "id": "t", "type": "tax_estimate", "tool": "estimate_taxes", "args": { "period": period } }] })).await;
    opened(client, "t.total").await
}

#[tokio::test]
async fn iva_in_favour_is_carried_forward_and_one_rate_takes_the_whole_month() {
    let (world, on_credit) = (World::new().await, sale(6, "2026-02-01", "BETA", "9000").on_credit());
    let sales = [(2, "2026-01-20", "5000"), (4, "2026-03-20", "25000"), (5, "2026-04-20", "25000.01")]
        .map(|(number, date, base)| sale(number, date, "ACME", base));
    world
        .import_invoices(
            &[
                &sales[..],
                &[
                    purchase(1, "2026-01-10", "MOLINO", "10000"),
                    on_credit.paid(7, "2026-02-27", "3480"),
                    on_credit,
                ],
            ]
            .concat(),
        )
        .await;
    let (me, names) = (world.me().await, "ivaNet ivaDue ivaInFavour isrCaused total dueDate");
    assert_eq!(figures(&me, "2026-01", names).await, "-800.00 0.00 800.00 50.00 50.00 2026-02-17");
    assert_eq!(figures(&me, "2026-02", names).await, "480.00 0.00 320.00 30.00 30.00 2026-03-17");
    assert_eq!(figures(&me, "2026-03", names).await, "4000.00 3680.00 0.00 250.00 3930.00 2026-04-17");
    assert_eq!(figures(&me, "2026-04", names).await, "4000.00 4000.00 0.00 275.00 4275.00 2026-05-18");
    assert_eq!(figures(&me, "2026", "incomeCollected total").await, "58000.01 8285.00");
    let methods = open_total(&me, "2026-03").await;
    assert!(
        [1, 2, 4, 6].iter().all(|&number| methods.contains(&uuid(number))) && !methods.contains(&uuid(5)),
        "{methods}"
    );
    assert!(open_total(&me, "2026").await.contains(&uuid(5)));

    world.write("me", json!({ "markInvoice": { "uuid": uuid(1), "is_private": true } })).await;
    assert_eq!(figures(&me, "2026-03", "ivaDue").await, "4000.00");
}

#[tokio::test]
async fn a_credit_note_lowers_a_balance_if_it_can_and_else_its_own_month() {
    let (world, owed) = (World::new().await, sale(1, "2026-05-01", "ACME", "1000").on_credit());
    let personal = Cfdi { usage: "D01", ..purchase(5, "2026-05-02", "CLINICA", "700") };
    let notes = [
        owed.credit_note(3, "2026-06-01", "400"),
        owed.credit_note(4, "2026-07-01", "200"),
        personal.credit_note(6, "2026-07-02", "100"),
    ];
    world.import_invoices(&[&notes[..], &[owed.paid(2, "2026-05-20", "580"), owed, personal]].concat()).await;
    let me = world.me().await;
    assert_eq!(me.call("get_receivables", json!({})).await["total"], "116.00");
    assert_eq!(figures(&me, "2026-06", "incomeCollected").await, "0.00");
    assert_eq!(figures(&me, "2026-07", "incomeCollected ivaCreditable isrCaused").await, "-200.00 0.00 0.00");
}

#[tokio::test]
async fn business_activity_is_cumulative_and_depreciates_its_equipment() {
    let world = World::new().await;
    let all = [
        sale(1, "2026-01-05", "ACME", "50000"),
        purchase(2, "2026-01-06", "MOLINO", "10000"),
        Cfdi { usage: "I04", ..purchase(3, "2026-01-10", "COMPUTO", "36000") },
        Cfdi { isr_withheld: Money::from_units(2_000), ..sale(4, "2026-02-05", "ACME", "20000") },
        Cfdi { form: "01", ..purchase(5, "2026-02-06", "MOLINO", "1724.15") },
    ];
    world.import_files(named(&all), json!({ "rfc": ME, "regime": "612" })).await;
    let me = world.me().await;
    assert_eq!(figures(&me, "2026-01", "isrCaused isrDue ivaCreditable").await, "6755.82 6755.82 7360.00");
    assert_eq!(
        figures(&me, "2026-02", "isrCaused isrWithheld isrDue ivaCreditable").await,
        "8847.07 2000.00 91.25 0.00"
    );
    assert_eq!(figures(&me, "2026-03", "isrDue").await, "0.00");
    assert!(open_total(&me, "2026-02").await.contains("30% of its cost"));
    world.write("me", json!({ "setRegime": null })).await;
    assert_eq!(figures(&me, "2026-02", "regime isrCaused").await, "626 200.00");
}

#[tokio::test]
async fn a_refund_is_treated_as_its_purchase_was() {
    let world = World::new().await;
    let (computer, goods) = (
        Cfdi { usage: "I04", ..purchase(2, "2026-01-06", "COMPUTO", "36000") },
        purchase(3, "2026-01-07", "MOLINO", "20000"),
    );
    let refunds = [
        computer.credit_note(4, "2026-01-20", "36000"),
        Cfdi { form: "01", ..goods.credit_note(5, "2026-01-21", "10000") },
    ];
    let all = [&refunds[..], &[sale(1, "2026-01-05", "ACME", "50000"), computer, goods]].concat();
    world.import_files(named(&all), json!({ "rfc": ME, "regime": "612" })).await;
    let me = world.me().await;
    assert_eq!(figures(&me, "2026-01", "isrCaused ivaCreditable").await, "6755.82 1600.00");
    assert!(!open_total(&me, "2026-02").await.contains("of its cost"));
}

#[tokio::test]
async fn it_says_what_it_cannot_estimate_and_warns_near_the_ceiling() {
    let world = World::new().await;
    world
        .import_invoices(&[
            sale(1, "2021-06-05", "ACME", "100"),
            sale(2, "2026-01-05", "ACME", "800000"),
            sale(3, "2026-04-05", "ACME", "400000"),
            sale(4, "2026-11-05", "ACME", "2300000.01"),
        ])
        .await;
    let me = world.me().await;
    let said = async |period: &str| {
        me.call("estimate_taxes", json!({ "period": period })).await["notices"].to_string()
    };
    for period in ["2021-06", "2027-01"] {
        assert!(said(period).await.contains(&format!("There is no ISR table for {}", &period[..4])));
        assert_eq!(figures(&me, period, "isrCaused").await, "none");
    }
    assert_eq!(figures(&me, "2021-06", "total").await, "16.00");
    for (period, warning) in [
        ("2026-01", None),
        ("2026-04", Some("on course")),
        ("2026-10", None),
        ("2026-11", Some("above RESICO's ceiling")),
    ] {
        let notices = said(period).await;
        assert!(
            notices.contains("This is an estimate")
                && notices.contains(warning.unwrap_or("RESICO")) == warning.is_some(),
            "{period}: {notices}"
        );
    }
    world.write("me", json!({ "setRegime": "606" })).await;
    assert!(said("2026-11").await.contains("your regime is 606"));
    assert!(me.refused("estimate_taxes", json!({ "period": "all_time" })).await.contains("60 months"));
}

#[tokio::test]
async fn a_year_lists_its_personal_deductions_against_their_cap() {
    let world = World::new().await;
    let personal =
        |number, usage, form, base| Cfdi { usage, form, ..purchase(number, "2026-03-01", "CLINICA", base) };
    let pay = Cfdi { kind: "N", ..purchase(6, "2026-03-15", "PATRON", "20000") };
    world
        .import_invoices(&[
            sale(1, "2026-02-01", "ACME", "10000"),
            personal(2, "D01", "03", "3000"),
            personal(3, "D01", "01", "500"),
            personal(4, "D07", "03", "2000"),
            personal(5, "D10", "03", "1000"),
            pay,
        ])
        .await;
    let year: Value = world.me().await.call("estimate_taxes", json!({ "period": "2026" })).await;
    let expected = json!({ "byUse": { "D01": "3480.00", "D07": "2320.00", "D10": "1160.00" }, "underCap": "5800.00", "cap": "4500.00", "apart": "1160.00" });
    assert_eq!(
        (&year["personalDeductions"], &year["incomeCollected"], &year["ivaCreditable"]),
        (&expected, &json!("10000.00"), &json!("0.00"))
    );
}
