//! Bytes of a bank file in, rows and warnings out.
//!
//! The crate is pure: no I/O and no clock. A file is known by its content, never by its name. Formats that
//! are tables at heart (CSV, workbooks, HTML, QIF, PDF) become a grid of cells, and one reader works out
//! what its columns mean; the rest (OFX, CAMT, MT940, Norma 43) say it themselves. Every statement is then
//! checked against the balances and totals printed in it.

mod cells;
mod contained;
mod encoding;
pub mod export;
mod facts;
mod formats;
mod grid;
pub mod invoices;
mod markup;
pub mod merchants;
mod parsed;
mod pdf;
mod problems;
mod reconcile;
mod splits;
mod statement;
mod table;

use std::collections::HashMap;

use lienzo_shared::{
    Date,
    api::importing::{Corrections, DateOrder, Encoding},
    domain::books::AccountType,
    limits,
};

pub use crate::{
    cells::words,
    parsed::{Parsed, PrintedRate, Question, Remark, Withdrawn},
    problems::{Cause, Difference, Excess, LeftOut, Reason, Refusal, Warning},
    statement::{
        AccountFacts, Balance, CardTerms, Details, Instalment, InstalmentPlan, Part, Reconciliation, Row,
        Statement,
    },
    table::groups::account_type_named,
};

/// What a file cannot say about itself.
#[derive(Debug, Clone)]
pub struct Options {
    /// Gives a year to dates that have none, where the file prints no period.
    pub today: Date,
    /// The locale's order, for a column in which every date could be read either way.
    pub date_order: DateOrder,
    pub password: Option<String>,
    /// The type of the account that the file is for, if that is known.
    pub account_type: Option<AccountType>,
    pub corrections: Corrections,
    /// Corrections made to earlier files, by the fingerprint of their layout.
    pub remembered: HashMap<String, Corrections>,
}

impl Options {
    pub fn new(today: Date) -> Self {
        Self {
            today,
            date_order: DateOrder::default(),
            password: None,
            account_type: None,
            corrections: Corrections::default(),
            remembered: HashMap::new(),
        }
    }
}

/// Reads a file into its statements: one, unless it holds several accounts, currencies or sheets.
///
/// It takes the bytes so that it can free them before the rows are built.
pub fn parse(bytes: Vec<u8>, options: &Options) -> Result<Vec<Parsed>, Refusal> {
    if bytes.len() > limits::STATEMENT_BYTES {
        return Err(Excess::Bytes.into());
    }
    let mut parsed = formats::read(bytes, options)?;
    parsed.iter_mut().for_each(Parsed::gather_rates);
    let statements = || parsed.iter().map(|each| &each.statement);
    if statements().map(|statement| statement.rows.len()).sum::<usize>() > limits::STATEMENT_ROWS {
        return Err(Excess::Rows.into());
    }
    if statements().all(|statement| statement.rows.is_empty()) {
        if let Some(first) = statements().find_map(|statement| statement.rejected.first()) {
            return Err(Cause::Unreadable(first.clone()).into());
        }
        // A month without movements is still a statement if it gives the balance.
        if parsed.iter().all(|each| each.statement.closing.is_none() && each.withdrawn.is_empty()) {
            return Err(Cause::NoRows.into());
        }
    }
    Ok(parsed)
}

/// Only the statements of [`parse`].
pub fn read(bytes: Vec<u8>, options: &Options) -> Result<Vec<Statement>, Refusal> {
    Ok(parse(bytes, options)?.into_iter().map(|parsed| parsed.statement).collect())
}

/// A text file that the person says is in this encoding, as the UTF-8 that [`read`] cannot mistake. Workbooks and
/// PDFs name their own encoding, and are left as they are. So is a file past the limit, which `read` refuses.
pub fn recode(bytes: Vec<u8>, encoding: Option<Encoding>) -> Vec<u8> {
    let is_text =
        bytes.len() <= limits::STATEMENT_BYTES && !formats::is_workbook(&bytes) && !formats::is_pdf(&bytes);
    match encoding.filter(|_| is_text).and_then(|encoding| encoding::decode_as(&bytes, encoding)) {
        Some(text) => format!("\u{feff}{text}").into_bytes(),
        None => bytes,
    }
}
