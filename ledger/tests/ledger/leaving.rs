//! No lock-in: exports and backups come back as the same books.

use lienzo_ledger::{Error, Ledger, Violation};
use lienzo_shared::{Currency, Lang, api::importing::ExportFormat};
use serde_json::Value;

use crate::{
    database::Database,
    statements::{august, export, file, import, new_and_repeated, stored, transactions},
};

crate::on_both_databases!(
    the_csv_imports_back_to_the_same_transactions,
    a_backup_restores_into_the_other_database,
    a_damaged_backup_changes_nothing,
);

async fn fill(db: &Database) {
    let mut dollars = august("Viaje", &["20,HOTEL,-30"]);
    dollars.choices.currency = Some(Currency::USD);
    let debit = [
        "13,\"=SUMA(1,2)\",-100,Antojos",
        "14,'Café' \"Sol\",-5",
        "15,SPEI RECIBIDO,800",
        "16,COSTCO,-90",
        "16,COSTCO,-90",
    ];
    import(&db.ledger, [august("Débito", &debit), august("Negocio", &["15,SPEI ENVIADO,-800"]), dollars])
        .await;
    for edit in [
        "UPDATE transactions SET note = '@nota, con\ndos líneas' WHERE amount_minor = -10000",
        "INSERT INTO lines SELECT profile_id, transaction_id, 1, account_id, import_id, date, 'business', kind, 'supplies', 1,
                merchant, merchant_key, currency, -4000, -4000 FROM lines WHERE amount_minor = -10000",
        "UPDATE lines SET amount_minor = -6000, base_minor = -6000 WHERE amount_minor = -10000",
    ] {
        db.execute(edit).await.unwrap();
    }
}

/// Every transaction, less the ids that a new database gives anew.
async fn without_ids(ledger: &Ledger) -> Vec<String> {
    let strip = |mut row: Value| {
        row["pairId"] = row["pairId"].is_string().into();
        (row["id"], row["accountId"]) = (Value::Null, Value::Null);
        row["lines"].as_array_mut().unwrap().iter_mut().for_each(|line| line["categoryId"] = Value::Null);
        row.to_string()
    };
    let mut rows: Vec<_> = transactions(ledger).await.into_iter().map(strip).collect();
    rows.sort();
    rows
}

async fn the_csv_imports_back_to_the_same_transactions(db: Database) {
    fill(&db).await;
    let csv = export(&db.ledger, ExportFormat::Csv).await;
    assert!(csv.contains("\"'=SUMA(1,2)\""), "{csv}");
    let other = Database::sqlite().await;
    assert_eq!(new_and_repeated(&import(&other.ledger, [file("Cualquiera", csv.clone())]).await), (7, 0));
    assert_eq!(without_ids(&other.ledger).await, without_ids(&db.ledger).await);
    assert_eq!(new_and_repeated(&import(&db.ledger, [file("Cualquiera", csv)]).await), (0, 7));
}

async fn a_backup_restores_into_the_other_database(db: Database) {
    let (sqlite, folder) = (Database::sqlite().await, tempfile::tempdir().unwrap());
    fill(&sqlite).await;
    import(&db.ledger, [august("Vieja", &["13,A,-1"])]).await;
    let (there, back) = (folder.path().join("there"), folder.path().join("back"));
    let rows = sqlite.ledger.backup(&there).await.unwrap();
    assert_eq!(db.ledger.restore(&there, Lang::En).await.unwrap(), rows);
    assert_eq!(
        export(&db.ledger, ExportFormat::Json).await,
        export(&sqlite.ledger, ExportFormat::Json).await
    );
    assert!(db.execute("DELETE FROM audit").await.is_err());
    assert!(matches!(db.ledger.backup(&there).await, Err(Error::File { .. })));
    assert_eq!(db.ledger.backup(&back).await.unwrap(), rows);
    assert_eq!(sqlite.ledger.restore(&back, Lang::En).await.unwrap(), rows);
}

async fn a_damaged_backup_changes_nothing(db: Database) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("backup");
    fill(&db).await;
    db.ledger.backup(&path).await.unwrap();
    import(&db.ledger, [august("Nueva", &["13,A,-1"])]).await;
    let whole = std::fs::read(&path).unwrap();
    for damaged in [&whole[..whole.len() / 2], &whole[..whole.len() - 4], b"hola"] {
        std::fs::write(&path, damaged).unwrap();
        assert!(matches!(db.ledger.restore(&path, Lang::En).await, Err(Error::Refused(_))));
        assert!(matches!(
            db.ledger.restore_backup(&path).await,
            Err(Error::Violation(Violation::NotABackup))
        ));
        assert_eq!(stored(&db.ledger, &["id"]).await.len(), 8);
    }
}
