//! Files in, statements out.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod formats;
mod merchants;
mod ods_file;
mod pdf_file;
mod pdfs;
mod properties;
mod tables;
mod workbooks;

use lienzo_shared::Date;
use lienzo_statements::{Cause, Options, Statement};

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
