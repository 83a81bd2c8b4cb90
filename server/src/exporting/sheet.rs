//! A sheet of typed cells. A text is stored as a text, so no spreadsheet runs it.

use lienzo_shared::{Date, Decimal, Money};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, XlsxError};

const WIDEST_PIXELS: u32 = 360;

pub(super) enum Cell {
    Blank,
    Text(String),
    Day(Date),
    Amount(Money),
    Number(Decimal),
}

macro_rules! cells_from {
    ($($type:ty => $variant:ident),+) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

cells_from!(&str => Text, String => Text, Date => Day, Money => Amount, Decimal => Number);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Blank, Into::into)
    }
}

/// A row of cells, from values of any of their types.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { vec![$($crate::exporting::sheet::Cell::from($value)),*] };
}
pub(super) use cells;

/// `notes` go under the table, and do not widen its columns.
pub(super) fn add(
    book: &mut Workbook,
    name: &str,
    headings: &[&str],
    rows: Vec<Vec<Cell>>,
    notes: &[String],
) -> Result<(), XlsxError> {
    let sheet = book.add_worksheet().set_name(name)?.set_freeze_panes(1, 0)?;
    let [day, amount] = ["yyyy-mm-dd", "#,##0.00"].map(|code| Format::new().set_num_format(code));
    sheet.write_row_with_format(0, 0, headings.iter().copied(), &Format::new().set_bold())?;
    let below = rows.len() as u32 + 2;
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Blank => continue,
                Cell::Text(text) => sheet.write_string(row, column, text),
                Cell::Day(date) => sheet.write_with_format(
                    row,
                    column,
                    &ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8)?,
                    &day,
                ),
                Cell::Amount(money) => sheet.write_with_format(row, column, money.decimal(), &amount),
                Cell::Number(number) => sheet.write(row, column, number),
            }?;
        }
    }
    sheet.set_autofit_max_width(WIDEST_PIXELS).autofit();
    sheet.write_column(below, 0, notes).map(drop)
}
