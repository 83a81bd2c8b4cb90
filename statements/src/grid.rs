//! A table of text, held in a few buffers so that a million rows cost little more than their file.

use std::sync::Arc;

use lienzo_shared::limits;

use crate::{Excess, Refusal};

/// Room for the titles and totals around the largest table.
const SPARE_ROWS: usize = 1_000;
/// Set in a cell's end where the workbook held a number, whose decimal mark is then a point.
const NUMBER: u32 = 1 << 31;

const BLOCK_ROWS: usize = 4_096;

/// Its copies share all but the last rows.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    full: Vec<Arc<Block>>,
    last: Block,
    text_bytes: usize,
    cell_count: usize,
    /// The column of the open row that comes next.
    column: usize,
    /// Cells were split at commas, so a comma in an amount may have split it too.
    pub split_at_commas: bool,
}

/// Some rows of a grid, which can be freed apart from the others.
#[derive(Debug, Clone, Default)]
struct Block {
    text: String,
    /// Where each cell ends in `text`.
    cells: Vec<u32>,
    /// Each row's line in the file and where it ends in `cells`. Blank rows are not kept.
    rows: Vec<(u32, u32)>,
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
        if self.cell_count >= limits::STATEMENT_CELLS
            || self.text_bytes + text.len() > limits::TABLE_TEXT_BYTES
        {
            return Err(Excess::Expansion.into());
        }
        let (Block { text: all, cells, .. }, skipped) = (&mut self.last, column - self.column);
        cells.resize(cells.len() + skipped, all.len() as u32);
        all.push_str(text);
        cells.push(all.len() as u32 | flag);
        self.text_bytes += text.len();
        self.cell_count += skipped + 1;
        self.column = column + 1;
        Ok(())
    }

    pub fn end_row(&mut self, line: u32) -> Result<(), Refusal> {
        if std::mem::take(&mut self.column) > 0 {
            self.last.rows.push((line, self.last.cells.len() as u32));
        }
        if self.last.rows.len() == BLOCK_ROWS {
            // A copy has no room to spare.
            self.full.push(Arc::new(self.last.clone()));
            self.last = Block::default();
        }
        if self.len() > limits::STATEMENT_ROWS + SPARE_ROWS { Err(Excess::Rows.into()) } else { Ok(()) }
    }

    pub fn len(&self) -> usize {
        self.full.len() * BLOCK_ROWS + self.last.rows.len()
    }

    /// Roughly the memory that it takes.
    pub fn size_bytes(&self) -> usize {
        self.text_bytes + self.cell_count * 4
    }

    pub fn get(&self, index: usize) -> Option<Record<'_>> {
        match self.full.get(index / BLOCK_ROWS) {
            Some(block) => block.get(index % BLOCK_ROWS),
            None => self.last.get(index - self.full.len() * BLOCK_ROWS),
        }
    }

    /// The rows from this index on.
    pub fn from(&self, first: usize) -> impl Iterator<Item = Record<'_>> + Clone {
        (first..self.len()).filter_map(|index| self.get(index))
    }

    /// A copy that has at least the rows before this index.
    pub fn head(&self, end: usize) -> Self {
        match self.full.get(..end.div_ceil(BLOCK_ROWS)) {
            Some(full) => {
                Self { full: full.to_vec(), split_at_commas: self.split_at_commas, ..Self::default() }
            }
            None => self.clone(),
        }
    }

    /// Hands over the rows from this index on, and frees them as it goes.
    pub fn drain(self, first: usize, mut take: impl FnMut(Record)) {
        for (start, block) in
            (0..).step_by(BLOCK_ROWS).zip(self.full.into_iter().chain([Arc::new(self.last)]))
        {
            let indexes = first.saturating_sub(start)..block.rows.len();
            indexes.filter_map(|index| block.get(index)).for_each(&mut take);
        }
    }
}

impl Block {
    fn get(&self, index: usize) -> Option<Record<'_>> {
        let &(line, end) = self.rows.get(index)?;
        let first = index.checked_sub(1).map_or(0, |before| self.rows[before].1) as usize;
        let start = first.checked_sub(1).map_or(0, |before| self.cells[before] & !NUMBER);
        Some(Record { line, text: &self.text, start, ends: &self.cells[first..end as usize] })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_the_same_on_either_side_of_a_block() {
        for count in [0, 1, BLOCK_ROWS - 1, BLOCK_ROWS, BLOCK_ROWS + 1, BLOCK_ROWS * 2 + 5] {
            let mut grid = Grid::default();
            for line in 0..count {
                assert!(grid.push_row(line as u32, &["", &line.to_string()]).is_ok());
            }
            let read = |record: Record| (record.line as usize, record.raw(1).parse().ok());
            for first in [0, 1, BLOCK_ROWS, BLOCK_ROWS + 1] {
                let expected =
                    |lines: std::ops::Range<usize>| Vec::from_iter(lines.map(|line| (line, Some(line))));
                let mut drained = Vec::new();
                grid.clone().drain(first, |record| drained.push(read(record)));
                assert_eq!(drained, expected(first..count));
                assert_eq!(Vec::from_iter(grid.from(first).map(read)), drained);
                let head = grid.head(first);
                assert_eq!(Vec::from_iter(head.from(0).take(first).map(read)), expected(0..first.min(count)));
            }
        }
    }
}
