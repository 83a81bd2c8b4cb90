//! Importing files written in a test, and looking at what was stored.

#[path = "../../../statements/tests/statements/pdf_file.rs"]
pub mod pdf_file;

use lienzo_ledger::{
    Ledger,
    ingest::{ImportFile, ImportRequest},
};
use lienzo_shared::{
    Lang,
    api::importing::{ExportFormat, FileChoices, ImportReport},
    domain::books::{AccountType, Context, ProfileId},
};
use serde_json::Value;

pub fn file(account: &str, bytes: impl Into<Vec<u8>>) -> ImportFile {
    let choices = FileChoices { account: Some(account.into()), ..FileChoices::default() };
    ImportFile { name: "estado.csv".into(), bytes: bytes.into(), choices }
}

/// Rows of "day of August, description, amount". An account's name gives its type and context.
pub fn august(account: &str, rows: &[&str]) -> ImportFile {
    let rows: String = rows.iter().map(|row| format!("2026-08-{row}\n")).collect();
    let mut file = file(account, format!("Fecha,Concepto,Monto,Categoría\n{rows}"));
    file.choices.context = (account == "Negocio").then_some(Context::Business);
    file.choices.account_type = match account {
        "Tarjeta" => Some(AccountType::CreditCard),
        "Efectivo" => Some(AccountType::Cash),
        _ => None,
    };
    file
}

pub async fn import<const N: usize>(ledger: &Ledger, files: [ImportFile; N]) -> ImportReport {
    let (ledger, request) = (ledger.clone(), ImportRequest::new(files.into(), Lang::En));
    // As a server would run it.
    tokio::spawn(async move { ledger.import(&ProfileId::me(), request).await }).await.unwrap().unwrap()
}

pub async fn undo(ledger: &Ledger, report: &ImportReport) {
    ledger.undo_import(&ProfileId::me(), report.id.as_ref().unwrap(), Lang::En).await.unwrap();
}

pub fn new_and_repeated(report: &ImportReport) -> (usize, usize) {
    (report.sum(|each| each.imported), report.sum(|each| each.duplicates))
}

pub async fn export(ledger: &Ledger, format: ExportFormat) -> String {
    let mut out = Vec::new();
    ledger.read(&ProfileId::me()).await.unwrap().export(format, Lang::En, &mut out).await.unwrap();
    String::from_utf8(out).unwrap()
}

pub async fn transactions(ledger: &Ledger) -> Vec<Value> {
    let mut books: Value = serde_json::from_str(&export(ledger, ExportFormat::Json).await).unwrap();
    serde_json::from_value(books["transactions"].take()).unwrap()
}

/// These fields of every transaction, sorted.
pub async fn stored(ledger: &Ledger, fields: &[&str]) -> Vec<String> {
    let line = |row: &Value| {
        fields.iter().map(|&field| row[field].as_str().unwrap_or("-")).collect::<Vec<_>>().join(" | ")
    };
    let mut lines: Vec<_> = transactions(ledger).await.iter().map(line).collect();
    lines.sort();
    lines
}
