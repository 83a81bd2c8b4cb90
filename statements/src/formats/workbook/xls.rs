//! Excel 97 workbooks.

use std::io::{Cursor, Read};

use calamine::{Reader, Xls, XlsError};

use super::{Sheet, Sheets, damaged};
use crate::{Cause, Excess, Refusal};

/// The library stores the whole rectangle between a sheet's cells. This is 65,536 rows of 64 columns.
const RECTANGLE_CELLS: u64 = 1 << 22;
const END_OF_SHEET: u16 = 0x000a;
const PASSWORD: u16 = 0x002f;
/// The records that start with a cell's row and column.
const CELL_RECORDS: [u16; 8] = [0x0006, 0x00d6, 0x00fd, 0x0203, 0x0204, 0x0205, 0x027e, RUN_OF_NUMBERS];
const RUN_OF_NUMBERS: u16 = 0x00bd;

pub fn sheets(bytes: &[u8]) -> Result<Sheets, Refusal> {
    check_size(bytes)?;
    let mut workbook = Xls::new(Cursor::new(bytes)).map_err(|error| match error {
        XlsError::Password => Cause::LockedWorkbook,
        _ => Cause::Damaged,
    })?;
    let mut sheets = Sheets::new();
    for name in workbook.sheet_names() {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut sheet = Sheet::default();
        for (row, column, value) in range.used_cells() {
            sheet.put((top + row as u32, left + column as u32), value)?;
        }
        sheet.add_to(&mut sheets, name)?;
    }
    Ok(sheets)
}

/// Measures the sheets from their records, before the library allocates them.
fn check_size(bytes: &[u8]) -> Result<(), Refusal> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    // A locked XLSX is wrapped in the same container.
    if container.exists("/EncryptedPackage") {
        return Err(Cause::LockedWorkbook.into());
    }
    let name =
        ["/Workbook", "/Book"].into_iter().find(|name| container.exists(name)).ok_or(Cause::UnknownFormat)?;
    let mut records = Vec::new();
    container
        .open_stream(name)
        .map_err(damaged)?
        .take(bytes.len() as u64)
        .read_to_end(&mut records)
        .map_err(damaged)?;
    let word = |at: usize| Some(u16::from_le_bytes(*records.get(at..)?.first_chunk()?));
    let (mut at, mut finished, mut rows, mut columns) = (0, 0, 0, 0);
    while let (Some(kind), Some(length)) = (word(at), word(at + 2)) {
        if kind == PASSWORD {
            return Err(Cause::LockedWorkbook.into());
        } else if kind == END_OF_SHEET {
            finished += std::mem::take(&mut rows) * std::mem::take(&mut columns);
        } else if let (true, Some(row), Some(column)) =
            (CELL_RECORDS.contains(&kind), word(at + 4), word(at + 6))
        {
            let run = if kind == RUN_OF_NUMBERS { u64::from(length) / 6 } else { 1 };
            (rows, columns) = (rows.max(u64::from(row) + 1), columns.max(u64::from(column) + run));
        }
        if finished + rows * columns > RECTANGLE_CELLS {
            return Err(Excess::Expansion.into());
        }
        at += 4 + usize::from(length);
    }
    Ok(())
}
