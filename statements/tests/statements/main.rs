//! Files in, statements out.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod apps;
mod bank_formats;
mod cfdi_file;
mod formats;
mod invoices;
mod merchants;
mod ods_file;
mod pdf_file;
mod pdf_layouts;
mod pdfs;
mod properties;
mod tables;
mod wallets;
mod workbooks;

use lienzo_shared::Date;
use lienzo_statements::{Cause, Options, Parsed, Statement};

fn options() -> Options {
    Options::new(Date::constant(2026, 12, 15))
}

fn read_with(file: impl AsRef<[u8]>, options: &Options) -> Statement {
    let mut statements = lienzo_statements::read(file.as_ref().to_vec(), options).unwrap();
    assert_eq!(statements.len(), 1);
    statements.remove(0)
}

fn read(file: impl AsRef<[u8]>) -> Statement {
    read_with(file, &options())
}

fn refusal(file: impl AsRef<[u8]>) -> Cause {
    lienzo_statements::read(file.as_ref().to_vec(), &options()).unwrap_err().cause
}

/// Each row as "date amount description".
fn rows(statement: &Statement) -> Vec<String> {
    statement.rows.iter().map(|row| format!("{} {} {}", row.date, row.amount, row.description)).collect()
}

fn amounts(statement: &Statement) -> Vec<String> {
    statement.rows.iter().map(|row| row.amount.to_string()).collect()
}

fn parse(file: impl AsRef<[u8]>) -> Vec<Parsed> {
    lienzo_statements::parse(file.as_ref().to_vec(), &options()).unwrap()
}

/// Reads a table whose first line is its header, and checks that every other line is accounted for once.
fn parse_whole(file: &str) -> Vec<Parsed> {
    let parsed = parse(file);
    let lines: std::collections::HashSet<_> =
        parsed.iter().flat_map(|each| &each.statement.rows).map(|row| row.line).collect();
    let others = parsed
        .iter()
        .map(|each| each.joined.len() + each.statement.skipped.len() + each.statement.rejected.len());
    assert_eq!(lines.len() + others.sum::<usize>(), file.lines().count() - 1, "{file}");
    parsed
}

/// Each row as "account: amount description [categories] note".
fn sorted(parsed: &[Parsed]) -> Vec<String> {
    let told = |account: &str, row: &lienzo_statements::Row| {
        let details = row.details.as_deref().cloned().unwrap_or_default();
        let parts = details.parts.iter().map(|part| format!("{} {}", part.category, part.amount));
        let categories: Vec<_> =
            row.category.as_deref().map(str::to_owned).into_iter().chain(parts).collect();
        format!("{account}: {} {} [{}] {}", row.amount, row.description, categories.join(", "), details.note)
            .trim()
            .to_owned()
    };
    let statements = parsed.iter().map(|each| &each.statement);
    statements
        .flat_map(|it| it.rows.iter().map(|row| told(it.account.name.as_deref().unwrap_or_default(), row)))
        .collect()
}
