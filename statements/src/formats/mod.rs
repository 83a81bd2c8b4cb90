//! Knowing a file by its content, and the formats other than PDF.

mod camt;
mod delimited;
mod html;
mod mt940;
mod norma43;
mod ofx;
mod qif;
mod workbook;

use lienzo_shared::{api::importing::Format, limits};

use crate::{Cause, Excess, Options, Parsed, Refusal, Statement, cells, encoding, pdf, table::Table};

/// How far into a file its signature is looked for.
const SIGNATURE_CHARS: usize = 4096;

pub fn read(bytes: Vec<u8>, options: &Options) -> Result<Vec<Parsed>, Refusal> {
    if is_workbook(&bytes) {
        return workbook::read(bytes, options);
    }
    if is_pdf(&bytes) {
        return pdf::read(bytes, options);
    }
    let text = encoding::decode(bytes).ok_or(Cause::UnknownFormat)?;
    let start = cells::head(text.trim_start(), SIGNATURE_CHARS).to_ascii_lowercase();
    let is_markup = start.starts_with('<');
    let plain = |statements: Vec<Statement>| statements.into_iter().map(Parsed::from).collect();
    // Some banks leave out the first line of the header, or all of it.
    let is_ofx =
        start.starts_with("ofxheader") || start.lines().any(|line| line.trim_start().starts_with("<ofx"));
    if is_ofx || start.contains("<ofx") && (is_markup || start.contains("ofxsgml")) {
        ofx::read(&text)
    } else if is_markup && ["bktocstmr", "xsd:camt."].iter().any(|mark| start.contains(mark)) {
        camt::read(&text).map(plain)
    } else if ["!type:", "!account", "!option:"].iter().any(|mark| start.starts_with(mark)) {
        qif::read(&text, options)
    } else if norma43::recognises(&start) {
        norma43::read(&text).map(plain)
    } else if mt940::recognises(&start) {
        mt940::read(&text)
    } else {
        let is_html = is_markup || start.contains("<table");
        let table = match is_html.then(|| html::grid(&text)).transpose()? {
            Some(grid) if grid.len() > 0 => Table::new(grid, Format::Html),
            _ => Table::new(delimited::grid(&text)?, Format::Delimited),
        };
        drop(text);
        read_table(table, options)
    }
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub fn is_pdf(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"%PDF-") || bytes.starts_with(b"\xef\xbb\xbf%PDF-")
}

/// A spreadsheet that opened a CSV with the wrong separator saves each whole line in one cell.
fn read_table(mut table: Table, options: &Options) -> Result<Vec<Parsed>, Refusal> {
    if table.grid.from(0).all(|record| record.width() == 1) {
        let mut text = String::new();
        let mut line = 1;
        for record in table.grid.from(0) {
            text.extend((line..record.line.min(line + 100)).map(|_| '\n'));
            text.push_str(record.raw(0));
            line = record.line;
        }
        table.grid = delimited::grid(&text)?;
    }
    table.read(options)
}

/// Adds the statement of one more account to those of a file.
fn push_statement<T>(statements: &mut Vec<T>, statement: T) -> Result<(), Refusal> {
    // Some banks write one statement a day for the same account.
    if statements.len() >= limits::STATEMENT_ACCOUNTS * 20 {
        return Err(Excess::Accounts.into());
    }
    statements.push(statement);
    Ok(())
}

/// Refuses as soon as a statement has read too many lines.
fn check_rows(statement: &Statement) -> Result<(), Refusal> {
    let lines = statement.rows.len() + statement.rejected.len() + statement.skipped.len();
    if lines > limits::STATEMENT_ROWS { Err(Excess::Rows.into()) } else { Ok(()) }
}

/// Each line with its number, whichever of the three line ends it has.
fn numbered_lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}
