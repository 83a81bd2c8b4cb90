//! XLSX, XLS and ODS workbooks.

mod ods;
mod xls;

use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Reader, Xlsx};
use lienzo_shared::{api::importing::Format, limits};

use crate::{
    Cause, Excess, Options, Parsed, Refusal, Warning, contained::contained, grid::Grid, table::Table,
};

/// The parts that are held in memory whole, unlike the sheets of an XLSX, which are streamed.
const HELD_PART_BYTES: u64 = 96 * 1024 * 1024;

const CELL_CHARS: usize = 2_000;

type Sheets = Vec<(String, Grid)>;

/// Reads the sheet with the most transactions, and any other laid out like it: some people keep one a month.
pub fn read(bytes: Vec<u8>, options: &Options) -> Result<Vec<Parsed>, Refusal> {
    let sheets = contained(|| if bytes.starts_with(b"PK") { zipped(&bytes) } else { xls::sheets(&bytes) })?;
    drop(bytes);
    let mut refusal: Option<Refusal> = None;
    let mut read = Vec::new();
    for (name, grid) in sheets.into_iter().filter(|(_, grid)| grid.len() > 0) {
        match super::read_table(Table::new(grid, Format::Workbook), options) {
            Ok(statements) => read.push((name, Some(statements))),
            Err(new) => {
                if new.table.is_some() {
                    read.push((name, None));
                }
                refusal = refusal.filter(|old| old.table.is_some() || new.table.is_none()).or(Some(new));
            }
        }
    }
    let layout =
        |statements: &[Parsed]| Some(statements.first()?.statement.table.as_ref()?.fingerprint.clone());
    let rows =
        |statements: &&Vec<Parsed>| statements.iter().map(|each| each.statement.rows.len()).sum::<usize>();
    let Some(main) =
        read.iter().rev().filter_map(|(_, sheet)| sheet.as_ref()).max_by_key(rows).map(|main| layout(main))
    else {
        return Err(refusal.unwrap_or(Cause::Empty.into()));
    };
    let (mut statements, mut skipped) = (Vec::new(), Vec::new());
    for (name, sheet) in read {
        match sheet.filter(|sheet| layout(sheet) == main) {
            Some(sheet) => statements.extend(sheet),
            None => skipped.push(Warning::SheetSkipped(name.as_str().into())),
        }
    }
    if let Some(first) = statements.first_mut() {
        first.statement.warnings.append(&mut skipped);
    }
    Ok(statements)
}

fn zipped(bytes: &[u8]) -> Result<Sheets, Refusal> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let is_ods = archive.index_for_name("content.xml").is_some();
    if !is_ods && archive.index_for_name("[Content_Types].xml").is_none() {
        return Err(Cause::UnknownFormat.into());
    }
    let mut left = limits::WORKBOOK_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let is_sheet = part.name_raw().starts_with(b"xl/worksheets/sheet");
        let allowed = if is_sheet { left } else { left.min(HELD_PART_BYTES) };
        // The size that a part declares gives a quick refusal, but only unzipping it gives the truth.
        let size = match part.size() {
            declared if declared > allowed => declared,
            _ => io::copy(&mut part.take(allowed + 1), &mut io::sink()).map_err(damaged)?,
        };
        if size > allowed {
            return Err(Excess::Expansion.into());
        }
        left -= size;
    }
    if is_ods {
        return ods::sheets(
            &io::read_to_string(archive.by_name("content.xml").map_err(damaged)?).map_err(damaged)?,
        );
    }
    streamed_sheets(Xlsx::new(Cursor::new(bytes)).map_err(|_| Cause::UnknownFormat)?)
}

/// Cell by cell, so that two cells far apart do not cost the rectangle between them.
fn streamed_sheets(mut workbook: Xlsx<Cursor<&[u8]>>) -> Result<Sheets, Refusal> {
    let mut sheets = Sheets::new();
    for name in workbook.sheet_names() {
        // A sheet that only holds a chart has no cells to read.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else {
            continue;
        };
        let mut sheet = Sheet::default();
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let value = match cell.get_value() {
                // Any number of cells may share one text, however long.
                DataRef::SharedString(text) => Data::String(crate::cells::head(text, CELL_CHARS).into()),
                other => other.clone().into(),
            };
            sheet.put(cell.get_position(), &value)?;
        }
        sheet.add_to(&mut sheets, name)?;
    }
    Ok(sheets)
}

#[derive(Default)]
struct Sheet {
    grid: Grid,
    row: u32,
}

impl Sheet {
    fn put(&mut self, (row, column): (u32, u32), value: &Data) -> Result<(), Refusal> {
        if row != self.row {
            self.grid.end_row(std::mem::replace(&mut self.row, row).saturating_add(1))?;
        }
        let column = column as usize;
        match value {
            Data::String(text) => self.grid.put(column, text),
            Data::Int(number) => self.grid.put_number(column, &number.to_string()),
            // Six decimals drop the binary noise of 0.1 + 0.2 and keep what decides the cent.
            Data::Float(number) => self
                .grid
                .put_number(column, format!("{number:.6}").trim_end_matches('0').trim_end_matches('.')),
            Data::DateTime(moment) if moment.is_datetime() && moment.as_f64() >= 1.0 => {
                let (year, month, day, ..) = moment.to_ymd_hms_milli();
                self.grid.put(column, &format!("{year:04}-{month:02}-{day:02}"))
            }
            Data::DateTime(_) | Data::Empty => Ok(()),
            other => self.grid.put(column, &other.to_string()),
        }
    }

    fn add_to(mut self, sheets: &mut Sheets, name: String) -> Result<(), Refusal> {
        self.grid.end_row(self.row.saturating_add(1))?;
        sheets.push((name, self.grid));
        let size: usize = sheets.iter().map(|(_, grid)| grid.size_bytes()).sum();
        let is_too_large = size > limits::TABLE_TEXT_BYTES || sheets.len() > limits::STATEMENT_ACCOUNTS;
        if is_too_large { Err(Excess::Expansion.into()) } else { Ok(()) }
    }
}

fn damaged<E>(_: E) -> Refusal {
    Cause::Damaged.into()
}
