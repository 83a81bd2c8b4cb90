//! The tables that banks save under an `.xls` name: HTML, and Excel 2003's XML.

use lienzo_shared::limits;

use crate::{
    Refusal,
    grid::Grid,
    markup::{Lenient, Tag, Token},
};

/// The rows of every table in a page, one after another. A row's line is its place among them, which is
/// what a spreadsheet shows.
pub fn grid(text: &str) -> Result<Grid, Refusal> {
    let mut table = Builder::default();
    let mut hidden = false;
    for (_, token) in Lenient::new(text) {
        match token {
            Token::Open(tag) | Token::Close(tag) if tag.is("style") || tag.is("script") => {
                hidden = matches!(token, Token::Open(_));
            }
            Token::Open(tag) if is_row(tag) => {
                table.end_row()?;
                table.line += 1;
            }
            Token::Close(tag) if is_row(tag) => table.end_row()?,
            Token::Open(tag) if is_cell(tag) => table.start_cell(tag)?,
            Token::Close(tag) if is_cell(tag) => table.end_cell()?,
            Token::Open(tag) if tag.is("data") => table.is_number = tag.attribute("type") == Some("Number"),
            Token::Open(tag) if tag.is("br") || tag.is("p") || tag.is("div") => table.push(" "),
            Token::Text(text) if !hidden => table.push(&text),
            _ => {}
        }
    }
    table.end_row()?;
    Ok(table.grid)
}

fn is_row(tag: Tag) -> bool {
    tag.is("tr") || tag.is("row")
}

fn is_cell(tag: Tag) -> bool {
    tag.is("td") || tag.is("th") || tag.is("cell")
}

#[derive(Default)]
struct Builder {
    grid: Grid,
    line: u32,
    next_column: usize,
    /// The open cell's column and text.
    cell: Option<(usize, String)>,
    is_number: bool,
    /// For each column, the last line that a cell from above reaches down to.
    covered_until: Vec<u32>,
}

impl Builder {
    fn push(&mut self, more: &str) {
        if let Some((_, text)) = &mut self.cell {
            text.push_str(more);
        }
    }

    fn start_cell(&mut self, tag: Tag) -> Result<(), Refusal> {
        self.end_cell()?;
        let number = |name| tag.attribute(name).and_then(|value| value.parse::<u8>().ok());
        let mut column =
            number("index").map_or(self.next_column, |index| usize::from(index.saturating_sub(1)));
        while self.covered_until.get(column).is_some_and(|&line| line >= self.line) {
            column += 1;
        }
        let across = number("mergeacross").or(number("colspan").map(|span| span.saturating_sub(1)));
        self.next_column = column + 1 + usize::from(across.unwrap_or(0));
        if let Some(span) = number("rowspan").filter(|&span| span > 1 && column < limits::STATEMENT_COLUMNS) {
            self.covered_until.resize(self.covered_until.len().max(self.next_column), 0);
            self.covered_until[column..self.next_column].fill(self.line + u32::from(span) - 1);
        }
        self.cell = Some((column, String::new()));
        Ok(())
    }

    fn end_cell(&mut self) -> Result<(), Refusal> {
        match (self.cell.take(), std::mem::take(&mut self.is_number)) {
            (Some((column, text)), true) => self.grid.put_number(column, &text),
            (Some((column, text)), false) => self.grid.put(column, &text),
            (None, _) => Ok(()),
        }
    }

    fn end_row(&mut self) -> Result<(), Refusal> {
        self.end_cell()?;
        self.next_column = 0;
        self.grid.end_row(self.line)
    }
}
