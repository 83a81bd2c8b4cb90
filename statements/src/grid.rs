//! A table of text, held in one buffer so that a million rows cost little more than their file.

use lienzo_shared::limits;

use crate::{Excess, Refusal};

/// Room for the titles and totals around the largest table.
const SPARE_ROWS: usize = 1_000;
/// Set in a cell's end where the workbook held a number, whose decimal mark is then a point.
const NUMBER: u32 = 1 << 31;

#[derive(Debug, Default)]
pub struct Grid {
    text: String,
    /// Where each cell ends in `text`.
    cells: Vec<u32>,
    /// Each row's line in the file and where it ends in `cells`. Blank rows are not kept.
    rows: Vec<(u32, u32)>,
    /// The column of the open row that comes next.
    column: usize,
    /// Cells were split at commas, so a comma in an amount may have split it too.
    pub split_at_commas: bool,
}

/// One row of a grid.
#[derive(Debug, Clone, Copy)]
pub struct Record<'a> {
    pub line: u32,
    text: &'a str,
    start: u32,
    ends: &'a [u32],
}

impl Grid {
    /// Growing would leave the smaller buffers behind it.
    pub fn with_room(text_bytes: usize, cells: usize, rows: usize) -> Self {
        Self {
            text: String::with_capacity(text_bytes.min(limits::TABLE_TEXT_BYTES)),
            cells: Vec::with_capacity(cells.min(limits::STATEMENT_CELLS) + 1),
            rows: Vec::with_capacity(rows.min(limits::STATEMENT_ROWS + SPARE_ROWS) + 1),
            ..Self::default()
        }
    }

    /// A grid under headings that the table reader knows, for formats that name their own fields.
    pub fn with_header(names: &[&str]) -> Result<Self, Refusal> {
        let mut grid = Self::default();
        grid.push_row(0, names)?;
        Ok(grid)
    }

    pub fn push_row(&mut self, line: u32, cells: &[impl AsRef<str>]) -> Result<(), Refusal> {
        for (column, cell) in cells.iter().enumerate() {
            self.put(column, cell.as_ref())?;
        }
        self.end_row(line)
    }

    /// Fills a cell of the open row. Cells come from left to right.
    pub fn put(&mut self, column: usize, text: &str) -> Result<(), Refusal> {
        self.put_flagged(column, text, 0)
    }

    pub fn put_number(&mut self, column: usize, number: &str) -> Result<(), Refusal> {
        self.put_flagged(column, number, NUMBER)
    }

    /// A cell without what pads it.
    pub fn trimmed(text: &str) -> &str {
        text.trim_matches(|c: char| {
            c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{feff}' | '\u{200b}')
        })
    }

    fn put_flagged(&mut self, column: usize, text: &str, flag: u32) -> Result<(), Refusal> {
        let text = Self::trimmed(text);
        if text.is_empty() || column < self.column || column >= limits::STATEMENT_COLUMNS {
            return Ok(());
        }
        if self.cells.len() >= limits::STATEMENT_CELLS
            || self.text.len() + text.len() > limits::TABLE_TEXT_BYTES
        {
            return Err(Excess::Expansion.into());
        }
        self.cells.resize(self.cells.len() + column - self.column, self.text.len() as u32);
        self.text.push_str(text);
        self.cells.push(self.text.len() as u32 | flag);
        self.column = column + 1;
        Ok(())
    }

    pub fn end_row(&mut self, line: u32) -> Result<(), Refusal> {
        if std::mem::take(&mut self.column) > 0 {
            self.rows.push((line, self.cells.len() as u32));
        }
        if self.rows.len() > limits::STATEMENT_ROWS + SPARE_ROWS { Err(Excess::Rows.into()) } else { Ok(()) }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Roughly the memory that it takes.
    pub fn size_bytes(&self) -> usize {
        self.text.len() + self.cells.len() * 4
    }

    pub fn get(&self, index: usize) -> Option<Record<'_>> {
        let &(line, end) = self.rows.get(index)?;
        let first = index.checked_sub(1).map_or(0, |before| self.rows[before].1) as usize;
        let start = first.checked_sub(1).map_or(0, |before| self.cells[before] & !NUMBER);
        Some(Record { line, text: &self.text, start, ends: &self.cells[first..end as usize] })
    }

    /// The rows from this index on.
    pub fn from(&self, first: usize) -> impl Iterator<Item = Record<'_>> + Clone {
        (first..self.len()).filter_map(|index| self.get(index))
    }
}

impl<'a> Record<'a> {
    /// The columns up to its last filled one.
    pub fn width(self) -> usize {
        self.ends.len()
    }

    /// A cell exactly as it was written.
    pub fn raw(self, column: usize) -> &'a str {
        let Some(end) = self.ends.get(column) else {
            return "";
        };
        let start = column.checked_sub(1).map_or(self.start, |before| self.ends[before] & !NUMBER);
        &self.text[start as usize..(end & !NUMBER) as usize]
    }

    /// A cell without the apostrophes that keep a spreadsheet from reading it as a number.
    pub fn cell(self, column: usize) -> &'a str {
        let raw = self.raw(column);
        raw.strip_prefix('\'').map_or(raw, |inner| inner.strip_suffix('\'').unwrap_or(inner).trim())
    }

    /// A cell, or nothing where it only holds the dash that stands for an empty one.
    pub fn value(self, column: usize) -> &'a str {
        let cell = self.cell(column);
        let is_dash = cell.chars().all(|c| matches!(c, '-' | '–' | '—' | '$' | '€' | ' '));
        if is_dash { "" } else { cell }
    }

    pub fn is_number(self, column: usize) -> bool {
        self.ends.get(column).is_some_and(|end| end & NUMBER != 0)
    }

    pub fn values(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |column| self.value(column))
    }

    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.values().filter(|value| !value.is_empty())
    }
}
