//! The inbox folder.

use std::{
    fs::{self, File},
    path::Path,
    time::{Duration, SystemTime},
};

use lienzo_shared::{Lang, domain::books::ProfileId};

use crate::{
    database::Database,
    statements::{file, import, stored},
};

crate::on_both_databases!(
    a_file_is_imported_when_its_account_is_certain_and_otherwise_waits,
    a_half_written_file_does_no_harm
);

const HEADER: &str = "Fecha,Concepto,Monto\n";

/// A settled file was last written a minute ago.
fn drop_in(folder: &Path, name: &str, rows: &str, is_settled: bool) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, format!("{HEADER}{rows}")).unwrap();
    let ago = Duration::from_secs(if is_settled { 60 } else { 0 });
    File::options().write(true).open(path).unwrap().set_modified(SystemTime::now() - ago).unwrap();
}

async fn read(db: &Database, folder: &Path) -> Vec<String> {
    let files = db.ledger.read_inbox(&ProfileId::me(), folder, Lang::En).await.unwrap();
    files.iter().map(|file| format!("{} {} {}", file.name, file.outcome.key(), file.imported)).collect()
}

async fn a_file_is_imported_when_its_account_is_certain_and_otherwise_waits(db: Database) {
    let inbox = tempfile::tempdir().unwrap();
    let folder = inbox.path();
    for (account, row) in [("Nu", "2026-07-20,OXXO,-1\n"), ("Otra", "2026-07-21,HEB,-2\n")] {
        import(&db.ledger, [file(account, format!("{HEADER}{row}"))]).await;
    }
    drop_in(folder, "nu/agosto.csv", "2026-08-20,CFE,-3\n", true);
    drop_in(folder, "nu/mala.csv", "2026-08-21,CFE,-5\n2026-08-22,CFE,mucho\n", true);
    drop_in(folder, "suelto.csv", "2026-09-20,TELCEL,-4\n", true);
    assert_eq!(
        read(&db, folder).await,
        ["nu/agosto.csv imported 1", "nu/mala.csv waiting 0", "suelto.csv waiting 0"]
    );

    let books = db.ledger.read(&ProfileId::me()).await.unwrap();
    let waiting = books.waiting_files().await.unwrap();
    assert_eq!(
        books.waiting_file(folder, &waiting[1].digest).await.unwrap(),
        fs::read(folder.join("suelto.csv")).unwrap()
    );
    drop(books);
    db.ledger.dismiss_file(&ProfileId::me(), &waiting[0].digest).await.unwrap();
    assert_eq!(read(&db, folder).await, ["suelto.csv waiting 0"]);
    assert_eq!(stored(&db.ledger, &["amount"]).await, ["-1.00", "-2.00", "-3.00"]);
    assert!(["nu/agosto.csv", "nu/mala.csv", "suelto.csv"].iter().all(|name| folder.join(name).exists()));
}

async fn a_half_written_file_does_no_harm(db: Database) {
    let inbox = tempfile::tempdir().unwrap();
    let folder = inbox.path();
    import(&db.ledger, [file("Nu", format!("{HEADER}2026-07-20,OXXO,-1\n"))]).await;
    drop_in(folder, "Nu/a.csv.crdownload", "2026-08-19,HEB,-9\n", true);
    drop_in(folder, "Nu/b.csv", "2026-08-20,CFE,-3", false);
    assert_eq!(read(&db, folder).await, ["Nu/b.csv unfinished 0"]);

    drop_in(folder, "Nu/b.csv", "2026-08-20,CFE,-300,Servicios\n2026-08-21,HEB,-4", true);
    assert_eq!(read(&db, folder).await, ["Nu/b.csv waiting 0"]);

    // Its writer stalls in the middle of an amount, and then goes on.
    drop_in(folder, "Nu/b.csv", "2026-08-20,CFE,-3", true);
    read(&db, folder).await;
    drop_in(folder, "Nu/b.csv", "2026-08-20,CFE,-300\n2026-08-21,HEB,-4\n", true);
    assert_eq!(read(&db, folder).await, ["Nu/b.csv imported 2"]);
    assert_eq!(stored(&db.ledger, &["amount"]).await, ["-1.00", "-300.00", "-4.00"]);
}
