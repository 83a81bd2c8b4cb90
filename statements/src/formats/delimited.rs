//! CSV and its kin.
//!
//! The splitting is our own because banks break the rules in ways that a strict reader turns into silent
//! loss: a quote that is never closed would swallow the rows after it, and a space before an opening quote
//! would split the cell.

use std::borrow::Cow;

use lienzo_shared::limits;

use crate::{Refusal, cells, grid::Grid, table::header};

/// The later of two that do equally well is taken, as commas also stand inside numbers and names.
const SEPARATORS: [u8; 4] = [b',', b'|', b';', b'\t'];
const SAMPLE_CHARS: usize = 32 * 1024;
const SAMPLE_ROWS: usize = 120;
/// A quoted cell that passes these was never closed.
const CELL_LINES: usize = 40;
const STRAY_QUOTES: usize = 8;

pub fn grid(text: &str) -> Result<Grid, Refusal> {
    let sample = cells::head(text.trim_start(), SAMPLE_CHARS);
    let score = |&separator: &u8| {
        let grid = split(sample, separator).unwrap_or_default();
        let rows = || grid.from(0).take(SAMPLE_ROWS);
        let has_header = rows().any(|record| header::header_score(record).is_some());
        let transactions = rows().filter(|&record| header::looks_like_transaction(record)).count();
        (has_header, transactions, rows().filter(|record| record.width() > 1).count())
    };
    split(text, SEPARATORS.into_iter().max_by_key(score).unwrap_or(b','))
}

fn split(text: &str, separator: u8) -> Result<Grid, Refusal> {
    let mut grid = Grid::default();
    grid.split_at_commas = separator == b',';
    let (mut rest, mut line, mut row_line, mut column) = (text, 1, 1, 0);
    while !rest.is_empty() {
        let quoted = (column < limits::STATEMENT_COLUMNS).then(|| quoted(rest, separator)).flatten();
        let (cell, length) = quoted.unwrap_or_else(|| {
            let end = rest.bytes().position(|byte| ends_cell(byte, separator)).unwrap_or(rest.len());
            (rest[..end].into(), end)
        });
        grid.put(column, &cell)?;
        line += cell.bytes().filter(|&byte| byte == b'\n').count() as u32;
        rest = &rest[length..];
        if rest.as_bytes().first() == Some(&separator) {
            (rest, column) = (&rest[1..], column + 1);
        } else {
            grid.end_row(row_line)?;
            rest =
                ["\r\r\n", "\r\n", "\n", "\r"].iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(rest);
            line += 1;
            (row_line, column) = (line, 0);
        }
    }
    grid.end_row(row_line)?;
    Ok(grid)
}

fn ends_cell(byte: u8, separator: u8) -> bool {
    byte == separator || byte == b'\n' || byte == b'\r'
}

/// The quoted cell that the text starts with, and the length that it takes up.
fn quoted(text: &str, separator: u8) -> Option<(Cow<'_, str>, usize)> {
    let opened = text.trim_start_matches(' ');
    if opened.starts_with('\'') {
        return between_apostrophes(text, separator);
    }
    // `="0012"` is how some exports keep a spreadsheet from dropping zeros.
    let inner = opened.strip_prefix('=').unwrap_or(opened).strip_prefix('"')?;
    let bytes = inner.as_bytes();
    let (mut at, mut lines, mut strays) = (0, 0, 0);
    while lines <= CELL_LINES && strays <= STRAY_QUOTES {
        at += bytes[at..].iter().position(|&byte| byte == b'"' || byte == b'\n')? + 1;
        let after = &inner[at..];
        if bytes[at - 1] == b'\n' {
            lines += 1;
            if starts_row(after, separator) {
                return None;
            }
        } else if after.starts_with('"') {
            at += 1;
        } else if let Some(end) = cell_end(after, separator) {
            let cell = &inner[..at - 1];
            let cell = if cell.contains('"') { cell.replace("\"\"", "\"").into() } else { cell.into() };
            return Some((cell, text.len() - after.len() + end));
        } else {
            strays += 1;
        }
    }
    None
}

/// `'PAGO, RENTA'`, kept with its apostrophes. A lone one only guards a number or a formula.
fn between_apostrophes(text: &str, separator: u8) -> Option<(Cow<'_, str>, usize)> {
    let start = text.find('\'')? + 1;
    let inner = cells::head(&text[start..], limits::DESCRIPTION_CHARS);
    let close = inner.find(['\'', '"', '\n', '\r']).filter(|&at| inner[at..].starts_with('\''))?;
    let end = start + close + 1;
    let is_guard =
        inner.starts_with(['=', '+', '-', '@', '\'']) || inner[..close].ends_with(char::from(separator));
    (!is_guard).then_some((text[..end].into(), end + cell_end(&text[end..], separator)?))
}

/// How many spaces stand before the end of the cell, if nothing else does.
fn cell_end(text: &str, separator: u8) -> Option<usize> {
    let rest = text.trim_start_matches(' ');
    rest.bytes().next().is_none_or(|byte| ends_cell(byte, separator)).then_some(text.len() - rest.len())
}

/// Whether a line is a transaction of its own rather than more of a cell.
fn starts_row(text: &str, separator: u8) -> bool {
    let line = cells::head(text, 300).lines().next().unwrap_or_default();
    let cells = || line.split(char::from(separator)).map(|cell| cell.trim_matches(['"', '\'', ' ']));
    cells().nth(2).is_some() && cells().take(3).any(header::is_date) && cells().any(header::is_amount)
}
