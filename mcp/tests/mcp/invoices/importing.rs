//! Whose invoices they are, and taking an import back.

use serde_json::json;

use super::named;
use crate::{
    cfdi_file::{Cfdi, ME, purchase, sale, uuid},
    harness::World,
};

#[tokio::test]
async fn the_rfc_is_given_remembered_or_plain_from_the_files() {
    let (world, one) = (World::new().await, [sale(1, "2026-09-01", "ACME", "100")]);
    let asked = world.import_files(named(&one), json!({})).await;
    assert_eq!((asked.id, asked.invoices.unwrap().candidates.len()), (None, 2));
    let mistyped = world.import_files(named(&one), json!({ "rfc": "ZZZ010101AA1" })).await;
    assert_eq!(mistyped.invoices.unwrap().refusal.unwrap(), "None of these invoices is of ZZZ010101AA1.");

    let others = Cfdi { parties: ("GAMA", "DELTA"), ..sale(4, "2026-09-01", "", "1") };
    let several = [
        one[0].clone(),
        sale(2, "2026-09-02", "BETA", "100"),
        purchase(3, "2026-09-03", "MOLINO", "50"),
        others,
    ];
    let told = world.import_files(named(&several), json!({})).await.invoices.unwrap();
    assert_eq!((told.taxpayer.unwrap().rfc.as_str(), told.is_guessed, told.imported), (ME, true, 3));
    assert_eq!(
        (told.skipped[0].file.as_str(), told.skipped[0].reason.as_str()),
        ("4.xml", "It is of another RFC: from GAM010101AA1 to DEL010101AA1.")
    );

    let again = world
        .import_files(named(&[one[0].clone(), sale(2, "2026-09-02", "BETA", "999")]), json!({}))
        .await
        .invoices
        .unwrap();
    assert!(
        (again.imported, again.duplicates) == (0, 1)
            && again.skipped[0].reason.contains("with other contents")
    );
    let another = world.import_files(named(&one), json!({ "rfc": "ACM010101AA1" })).await;
    assert!(another.id.is_none() && another.invoices.unwrap().refusal.unwrap().contains(ME));
}

#[tokio::test]
async fn an_undo_takes_back_what_only_that_import_brought() {
    let world = World::new().await;
    let all = [
        sale(1, "2026-09-01", "ACME", "100"),
        sale(2, "2026-09-02", "ACME", "200"),
        sale(3, "2026-09-03", "ACME", "400"),
    ];
    let (first, second) = (world.import_invoices(&all[..2]).await, world.import_invoices(&all[1..]).await);
    let metadata = |status| {
        vec![(
            "m.txt".into(),
            format!("Uuid~RfcEmisor~Estatus\n{}~{ME}~{status}\n{}~{ME}~1\n", uuid(3), uuid(9)).into_bytes(),
        )]
    };
    let cancelling = world.import_files(metadata(0), json!({})).await;
    let older = world.import_files(metadata(1), json!({})).await;
    let me = world.me().await;
    let september = async || me.call("estimate_taxes", json!({ "period": "2026-09" })).await;
    assert_eq!(september().await["incomeCollected"], "300.00");
    assert!(september().await["notices"].to_string().contains("have no XML here, and do not count: 1"));
    for (undone, income) in [(&cancelling, "700.00"), (&first, "600.00"), (&older, "600.00")] {
        world.undo(undone).await;
        assert_eq!(september().await["incomeCollected"], income);
    }
    assert!(september().await["notices"].to_string().contains("Cancellations are unknown"));
    world.undo(&second).await;
    assert_eq!(september().await["status"], "no_data");
    assert!(!world.ledger.read(&"me".into()).await.unwrap().has_business_or_invoices().await.unwrap());
}

#[tokio::test]
async fn invoices_and_a_statement_are_stored_and_undone_together() {
    let world = World::new().await;
    let mut files = named(&[sale(1, "2026-09-01", "ACME", "100")]);
    files.extend(
        [
            ("1.pdf", "%PDF-1.4"),
            ("leeme.txt", "Hola"),
            ("b.csv", "Fecha,Concepto,Monto\n2026-09-02,DEPOSITO,116\n"),
        ]
        .map(|(name, text)| (name.into(), text.into())),
    );
    assert_eq!(world.import_files(files.clone(), json!({})).await.id, None);
    assert!(world.ledger.read(&"me".into()).await.unwrap().accounts().await.unwrap().is_empty());
    let receipt = world.import_files(files, json!({ "rfc": ME })).await;
    assert_eq!(
        (receipt.files.len(), receipt.matched, receipt.invoices.as_ref().unwrap().skipped_files),
        (1, 1, 2)
    );
    world.undo(&receipt).await;
    let books = world.ledger.read(&"me".into()).await.unwrap();
    assert!(
        books.past_imports().await.unwrap().is_empty() && books.register().await.unwrap().entries.is_empty()
    );
}
