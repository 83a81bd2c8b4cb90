//! A first look at a table: its columns, and a few cells of each to show.

use lienzo_shared::{
    api::importing::{Column, TableReading},
    domain::untrusted::mask_account_numbers,
};

use super::{
    columns,
    header::{self, Start},
    headings,
};
use crate::{
    cells::{self, amounts},
    grid::{Grid, Record},
};

/// Rows from which the roles of columns are worked out.
pub const SAMPLE_ROWS: usize = 300;
const SHOWN_ROWS: usize = 3;

/// The first rows that may be transactions.
pub fn sample(grid: &Grid, start: Start) -> Vec<Record<'_>> {
    let is_row = |record: &Record| {
        record.filled().nth(1).is_some()
            && record.filled().any(header::is_figure)
            && !header::is_summary(*record)
    };
    grid.from(start.body).take(SAMPLE_ROWS * 4).filter(is_row).take(SAMPLE_ROWS).collect()
}

/// Works out the columns from the header and a sample of the rows.
pub fn survey(grid: &Grid, start: Start) -> TableReading {
    let header = start.header.and_then(|index| grid.get(index));
    let sample = sample(grid, start);
    let width = header.iter().chain(&sample).map(|record| record.width()).max().unwrap_or(0);
    let names: Vec<_> = (0..width).map(|column| header.map_or("", |header| header.value(column))).collect();
    let roles = columns::assign(&names, &sample);
    let shape: Vec<_> = match header {
        Some(header) => header.values().map(headings::heading_words).collect(),
        None => roles.iter().map(|role| format!("<{role}>")).collect(),
    };
    let show = |cell: &str| {
        let cell = cells::tidy(cells::head(cell, 60));
        if header::is_date(&cell) || amounts::read_with_cents(&cell).is_some() {
            cell
        } else {
            mask_account_numbers(&cell)
        }
    };
    let columns = roles.into_iter().enumerate().map(|(column, role)| Column {
        name: show(names[column]),
        role,
        samples: sample.iter().take(SHOWN_ROWS).map(|record| show(record.cell(column))).collect(),
    });
    TableReading {
        fingerprint: cells::head(&shape.join("|"), 600).to_owned(),
        columns: columns.collect(),
        ..TableReading::default()
    }
}
