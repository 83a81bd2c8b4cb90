//! Invoices, from their files to the tools' figures.
//!
//! The two folders of `scenarios` are made up. A model wrote them, with a calculator of its own that knew the rules and
//! none of this code.

mod ahead;
mod importing;
mod matching;
mod taxes;

use std::fs;

use lienzo_ledger::ingest::{ImportFile, ImportRequest};
use lienzo_mcp::Role;
use lienzo_shared::{
    Lang,
    api::{conversation::AccessLevel, importing::FileChoices, invoices::Whose, receipt::Receipt},
};
use serde_json::{Value, json};

use crate::{
    cfdi_file::{Cfdi, ME, purchase, sale, uuid},
    harness::{Client, World, money},
};

impl World {
    async fn import_files(&self, files: Vec<(String, Vec<u8>)>, whose: Value) -> Receipt {
        let file = |(name, bytes): (String, _)| {
            let account = name.ends_with(".csv").then(|| "Banco".to_owned());
            ImportFile { name, bytes, choices: FileChoices { account, ..FileChoices::default() } }
        };
        let (request, whose) = (
            ImportRequest::new(files.into_iter().map(file).collect(), Lang::En),
            serde_json::from_value::<Whose>(whose).unwrap(),
        );
        self.ledger.ingest_as(&"me".into(), request, whose, 0).await.unwrap()
    }

    async fn import_invoices(&self, all: &[Cfdi]) -> Receipt {
        let receipt = self.import_files(named(all), json!({ "rfc": ME })).await;
        assert!(receipt.id.is_some(), "{receipt:?}");
        receipt
    }

    /// Each line is a date, a description and an amount.
    async fn import_rows(&self, lines: &str) -> Receipt {
        self.import_files(
            vec![("banco.csv".into(), format!("Fecha,Concepto,Monto\n{lines}").into())],
            json!({}),
        )
        .await
    }

    async fn undo(&self, receipt: &Receipt) {
        self.ledger.undo_import(&"me".into(), receipt.id.as_ref().unwrap(), Lang::En).await.unwrap();
    }
}

fn named(all: &[Cfdi]) -> Vec<(String, Vec<u8>)> {
    all.iter().map(|it| (format!("{}.xml", it.number), it.xml().into())).collect()
}

/// Each invoice's UUID with the date and the amount of each of its rows, sorted.
async fn matches(client: &Client) -> Vec<String> {
    let listed = client.call("list_invoices", json!({ "limit": 1000 })).await;
    let of_one = |invoice: &Value| {
        let rows = invoice["payments"].as_array().unwrap().iter();
        rows.map(|row| {
            [&invoice["uuid"], &row["date"], &row["amount"]].map(|it| it.as_str().unwrap()).join(" ")
        })
        .collect::<Vec<_>>()
    };
    let mut all: Vec<_> = listed["invoices"].as_array().unwrap().iter().flat_map(of_one).collect();
    all.sort();
    all
}

#[tokio::test]
async fn each_scenario_gives_its_figures_in_whatever_order_it_comes() {
    for (name, order) in [("resico", [0, 1, 2, 0]), ("resico", [2, 1, 0, 1]), ("business", [1, 0, 2, 2])] {
        let read = |file: &str| fs::read(format!("tests/mcp/invoices/scenarios/{name}/{file}")).unwrap();
        let (expected, world) =
            (serde_json::from_slice::<Value>(&read("expected.json")).unwrap(), World::new().await);
        for file in order.map(|place| ["xml.zip", "metadata.txt", "bank.csv"][place]) {
            world
                .import_files(
                    vec![(file.into(), read(file))],
                    json!({ "rfc": expected["rfc"], "regime": expected["regime"] }),
                )
                .await;
        }
        let me = world.me().await;
        let listed = me.call("list_invoices", json!({ "limit": 1000 })).await;
        assert_eq!(listed["count"], expected["invoices"]);
        for (month, figures) in expected["months"].as_object().unwrap() {
            let estimate = me.call("estimate_taxes", json!({ "period": month })).await;
            figures
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(key, figure)| assert_eq!(&estimate[key], figure, "{name} {month} {key}"));
        }
        assert_eq!(me.call("get_receivables", json!({})).await["total"], expected["receivable"]);
        assert_eq!(me.call("get_payables", json!({})).await["total"], expected["payable"]);
        // A payment's invoice may be missing, and is then not listed.
        let is_here = |it: &&Value| {
            listed["invoices"].as_array().unwrap().iter().any(|invoice| invoice["uuid"] == it["uuid"])
        };
        let wanted = expected["matches"].as_array().unwrap().iter().filter(is_here);
        let mut wanted: Vec<_> = wanted
            .map(|it| ["uuid", "date", "amount"].map(|key| it[key].as_str().unwrap()).join(" "))
            .collect();
        wanted.sort();
        assert_eq!(matches(&me).await, wanted);
    }
}

#[tokio::test]
async fn a_model_reads_rfcs_and_single_invoices_only_where_it_may_read_transactions() {
    let world = World::new().await;
    let late = |number, client, base| sale(number, "2026-10-01", client, base).on_credit();
    let owed = purchase(4, "2026-11-20", "MOLINO", "777").on_credit();
    world
        .import_invoices(&[
            late(1, "ACME", "1234"),
            late(2, "BETA", "100"),
            late(3, "BETA", "200"),
            owed,
            sale(5, "2026-11-02", "ACME", "10"),
            sale(6, "2026-11-03", "ACME", "20"),
        ])
        .await;
    world.import_rows("2026-12-14,OXXO,-5\n").await;
    let tools = [
        "list_invoices",
        "get_receivables",
        "get_payables",
        "estimate_taxes",
        "get_missing_invoices",
        "get_briefing",
        "get_bills",
        "get_user_financial_context",
    ];
    let secrets = [ME, "ACM010101AA1", &uuid(1), "1431.44", "1,431.44"];
    for (level, sees_secrets, sees_sums) in [
        (AccessLevel::Full, true, true),
        (AccessLevel::Aggregates, false, true),
        (AccessLevel::None, false, false),
    ] {
        let (host, mut seen) = (world.client("me", Role::Host(level)).await, String::new());
        for tool in tools {
            seen += &host.call(tool, json!({})).await.to_string();
        }
        let cards = [
            ("invoice_list", "list_invoices"),
            ("aging", "get_receivables"),
            ("invoice_list", "get_receivables"),
            ("tax_estimate", "estimate_taxes"),
        ];
        let cards: Vec<_> = cards
            .iter()
            .zip(0..)
            .map(|((card, tool), id)| json!({ "id": format!("c{id}"), "type": card, "tool": tool }))
            .collect();
        seen += &host.compose(json!({ "components": cards })).await.to_string();
        secrets
            .iter()
            .for_each(|secret| assert_eq!(seen.contains(secret), sees_secrets, "{level:?} {secret}"));
        assert_eq!(seen.contains("1779.44"), sees_sums, "{level:?}");
        assert_eq!(
            host.call("get_payables", json!({})).await.to_string().contains("901.32"),
            sees_secrets,
            "{level:?}"
        );
    }
}

#[tokio::test]
async fn the_demos_invoices_agree_with_its_bank_rows_as_its_days_go_by() {
    let world = World::new().await;
    let demo = world.demo().await;
    for days in [0, 19, 23] {
        world.wait_days(days);
        assert_eq!(demo.call("list_invoices", json!({ "status": "unmatched" })).await["count"], 0);
        let month = json!({ "period": "2026-10" });
        assert_eq!(
            demo.call("get_missing_invoices", json!({ "period": "2026-10", "direction": "issued" })).await["count"],
            0
        );
        let paid = money(
            &demo
                .call(
                    "get_expenses",
                    json!({ "period": "2026-11", "context": "business", "category": "taxes" }),
                )
                .await["total"],
        );
        let estimated = money(&demo.call("estimate_taxes", month).await["total"]);
        assert!((estimated - paid).abs().times(4) < paid, "{estimated} against {paid}");
        assert!(money(&demo.call("get_receivables", json!({})).await["overdue"]).is_positive());
    }
}
