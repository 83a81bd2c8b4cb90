//! OpenDocument sheets. They are read here because a cell may say that it repeats a million times, and the
//! workbook library would store each copy.

use lienzo_shared::limits;

use super::{Sheet, Sheets};
use crate::{
    Refusal, cells,
    grid::Grid,
    markup::{Tag, Token, Xml},
};

pub fn sheets(content: &str) -> Result<Sheets, Refusal> {
    let (mut sheets, mut sheet) = (Sheets::new(), Sheet::default());
    // The open row's filled cells: column, text, and whether that is a number.
    let mut row: Vec<(usize, String, bool)> = Vec::new();
    let (mut column, mut row_repeats, mut text, mut cell) = (0_usize, 1, String::new(), None);
    let repeats =
        |tag: Tag, name| tag.attribute(name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1);
    let is_cell = |tag: Tag| tag.is("table-cell") || tag.is("covered-table-cell");
    for token in Xml::new(content) {
        match token?.1 {
            Token::Open(tag) if tag.is("table-row") => {
                (column, row_repeats) = (0, repeats(tag, "number-rows-repeated"))
            }
            Token::Open(tag) if is_cell(tag) => (cell, text) = (Some(tag), String::new()),
            Token::Open(tag) if tag.is("p") || tag.is("s") => text.push(' '),
            Token::Text(more) => text.push_str(&more),
            Token::Close(tag) if is_cell(tag) => {
                let Some(tag) = cell.take() else { continue };
                let number = tag.attribute("value");
                let value = number
                    .or(tag.attribute("date-value"))
                    .unwrap_or(cells::head(Grid::trimmed(&text), limits::TEXT_CHARS));
                let end = column.saturating_add(repeats(tag, "number-columns-repeated") as usize);
                let filled = (column..end.min(limits::STATEMENT_COLUMNS)).filter(|_| !value.is_empty());
                row.extend(filled.map(|at| (at, value.to_owned(), number.is_some())));
                column = end;
            }
            Token::Close(tag) if tag.is("table-row") => {
                for line in (1..=row_repeats).take_while(|_| !row.is_empty()) {
                    for (at, value, is_number) in &row {
                        if *is_number {
                            sheet.grid.put_number(*at, value)
                        } else {
                            sheet.grid.put(*at, value)
                        }?;
                    }
                    sheet.grid.end_row(sheet.row.saturating_add(line))?;
                }
                sheet.row = sheet.row.saturating_add(row_repeats);
                row.clear();
            }
            Token::Close(tag) if tag.is("table") => {
                let name = (sheets.len() + 1).to_string();
                std::mem::take(&mut sheet).add_to(&mut sheets, name)?;
            }
            _ => {}
        }
    }
    Ok(sheets)
}
