//! What people stored with the release opens whole.

use std::fs;

use serde_json::{Value, json};

use super::{fixture, lost, unzipped};
use crate::{
    postgres::Postgres,
    running::Installed,
    users::{Person, rows_of_backup},
};

/// A restore ends every sign-in, connection and invitation, so that an old backup lets nobody back in.
const ENDED_BY_RESTORE: [&str; 4] = ["sign_ins", "grants", "tokens", "invitations"];
/// The release counted each part of a split as a transaction.
const CORRECTED: [&str; 2] =
    ["get_transactions.count: was 25, is 24", "get_transaction_summary.count: was 17, is 16"];

#[tokio::test]
async fn its_sqlite_database_opens_whole() {
    let lienzo = Installed::on(None);
    fs::write(lienzo.0.path().join("lienzo.db"), unzipped("lienzo.db.gz")).unwrap();
    is_whole(&lienzo, &[]).await;
}

#[tokio::test]
async fn its_backup_restores_whole() {
    restores_whole(Installed::on(None)).await;
}

mod postgres {
    use std::{
        io::Write,
        process::{Command, Stdio},
    };

    use super::*;

    #[tokio::test]
    #[ignore = "needs LIENZO_TEST_POSTGRES_URL"]
    async fn its_database_opens_whole() {
        let database = Postgres::new();
        let mut psql = Command::new("psql");
        psql.args(["--no-psqlrc", "--set", "ON_ERROR_STOP=1", &database.url])
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        let mut psql = psql.spawn().unwrap();
        psql.stdin.take().unwrap().write_all(&unzipped("postgres.sql.gz")).unwrap();
        assert!(psql.wait().unwrap().success());
        is_whole(&Installed::on(Some(database)), &ENDED_BY_RESTORE).await;
    }

    #[tokio::test]
    #[ignore = "needs LIENZO_TEST_POSTGRES_URL"]
    async fn its_backup_restores_whole() {
        restores_whole(Installed::on(Some(Postgres::new()))).await;
    }
}

async fn restores_whole(lienzo: Installed) {
    lienzo.print(&["restore", fixture("backup.lienzo").to_str().unwrap()]);
    is_whole(&lienzo, &ENDED_BY_RESTORE).await;
}

/// It has every row that the release backed up, gives the answers that the release gave, and knows its files.
async fn is_whole(lienzo: &Installed, but_for: &[&str]) {
    let (released, rows) = (rows_of_backup(&fixture("backup.lienzo")), lienzo.rows());
    for table in ["users", "imports", "lines", "rules", "goals", "loans", "saved_views", "turns", "audit"] {
        assert!(released.iter().any(|(name, _)| name == table), "the fixture has no {table}");
    }
    for (table, row) in released.iter().filter(|(table, _)| !but_for.contains(&table.as_str())) {
        let is_it =
            |(name, now): &(String, _)| name == table && lost(&json!(row), &json!(now), "").is_empty();
        assert!(rows.iter().any(is_it), "{table} lost {row:?}");
    }

    let (served, token) =
        (lienzo.serve(&[]), lienzo.token(&["ana", "--write", "--access", "full", "--screens"]));
    let ana = Person::signed_in(&served, "ana").await.with_token(&token);
    let answers: Vec<Value> = serde_json::from_slice(&unzipped("answers.json.gz")).unwrap();
    for answer in answers {
        let (asked, args) = (answer["to"].as_str().unwrap(), answer["with"].clone());
        let now = match asked.starts_with('/') {
            true => ana.post(asked, args).await.json(),
            false => ana.call(asked, args).await.json()["result"]["structuredContent"].take(),
        };
        let mut lost = lost(&answer["gave"], &now, asked);
        // History has the same entries, and says more of each.
        let is_reworded = |it: &str| {
            it.contains("changes[") && (it.contains("].details") || it.contains("].subject: was null"))
        };
        lost.retain(|it| !CORRECTED.contains(&it.as_str()) && !is_reworded(it));
        assert_eq!(lost, [""; 0]);
    }

    for entry in fs::read_dir(fixture("statements")).unwrap() {
        let file = entry.unwrap().path();
        let account = file.file_stem().unwrap().to_str().unwrap();
        let report =
            lienzo.json(&["import", file.to_str().unwrap(), "--account", account, "--user", "ana", "--json"]);
        assert_eq!(report["imported"], 0, "{account}: {report}");
        assert_ne!(report["duplicates"], 0, "{account}");
    }
}
