//! Importing files written in a test, and looking at what was stored.

#[path = "../../../statements/tests/statements/pdf_file.rs"]
pub mod pdf_file;

use lienzo_ledger::{
    Actor, Ledger,
    ingest::{ImportFile, ImportRequest},
};
use lienzo_shared::{
    Lang,
    api::{
        bookkeeping::Edit,
        importing::{ExportFormat, FileChoices, ImportReport},
        receipt::Receipt,
    },
    domain::{
        books::{AccountType, Context, Kind, ProfileId},
        records::{Line, TransactionTerms},
    },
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

/// A file that is sent to no account.
pub fn unsent(name: &str, bytes: impl Into<Vec<u8>>) -> ImportFile {
    ImportFile { name: name.into(), bytes: bytes.into(), choices: FileChoices::default() }
}

pub async fn ingest<const N: usize>(ledger: &Ledger, files: [ImportFile; N]) -> Receipt {
    ledger.ingest(&ProfileId::me(), ImportRequest::new(files.into(), Lang::En), 10).await.unwrap()
}

pub async fn edit(ledger: &Ledger, edit: Edit) {
    let mut writer = ledger.writer(&ProfileId::me(), Actor::Person, Lang::En).await.unwrap();
    writer.apply(edit).await.unwrap();
    writer.commit().await.unwrap();
}

/// Types in a gift bought on a day of August: in the account of this name, or else in cash.
pub async fn type_in(ledger: &Ledger, account: &str, day: i8, merchant: &str, pesos: i64) {
    let books = ledger.read(&ProfileId::me()).await.unwrap();
    let account = books.account_named(account).await.unwrap().map(|account| account.id);
    drop(books);
    let amount = lienzo_shared::Money::from_units(-pesos);
    let terms = TransactionTerms {
        date: lienzo_shared::Date::new(2026, 8, day).unwrap(),
        amount,
        kind: Kind::Expense,
        merchant: merchant.into(),
        description: String::new(),
        note: "for Ana".into(),
        lines: vec![Line { amount, category: "gifts".into(), context: Context::Personal }],
    };
    edit(ledger, Edit::AddTransaction { account, terms }).await;
}
