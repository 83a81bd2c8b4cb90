//! Finding where a table starts, under whatever titles the bank put above it.

use lienzo_shared::{
    Date,
    api::importing::{DateOrder, Role},
};

use super::headings::{heading_words, meaning};
use crate::{
    cells::{self, amounts, dates::DateStyle},
    facts,
    grid::{Grid, Record},
};

const SEARCHED_ROWS: usize = 200;
/// For telling whether a cell is a date at all. A leap year, so that 29 February is one.
pub const ANY_DATE: DateStyle =
    DateStyle { order: DateOrder::DayFirst, latest: Date::constant(2028, 12, 31), certain: false };

/// The parts of a grid, as indexes of its rows.
#[derive(Debug, Clone, Copy)]
pub struct Start {
    pub header: Option<usize>,
    pub body: usize,
}

pub fn find(grid: &Grid) -> Option<Start> {
    let rows = || grid.from(0).take(SEARCHED_ROWS).enumerate();
    let best_header = rows()
        .filter_map(|(index, record)| Some((header_score(record)?, std::cmp::Reverse(index))))
        .max()
        .map(|(_, index)| index.0);
    if let Some(index) = best_header {
        return Some(Start { header: Some(index), body: index + 1 });
    }
    let (body, first) = rows().find(|&(_, record)| looks_like_transaction(record) && !is_summary(record))?;
    let header = body.checked_sub(1).filter(|&above| {
        grid.get(above).is_some_and(|above| {
            above.filled().count() >= first.filled().count().max(3) - 1 && !above.filled().any(is_figure)
        })
    });
    // With no header to mark the start, a first row that is only faulty must not pass for a title.
    let is_faulty_row = |index: &usize| {
        grid.get(*index)
            .is_some_and(|record| record.width() == first.width() && record.filled().any(is_figure))
    };
    let body = (0..body).rev().take_while(is_faulty_row).last().unwrap_or(body);
    Some(Start { header, body })
}

/// How many roles a row names, if it names a date and an amount and holds neither.
pub fn header_score(record: Record) -> Option<usize> {
    if record.filled().any(is_figure) {
        return None;
    }
    let mut roles: Vec<_> = record.filled().filter_map(meaning).map(|meaning| meaning.role).collect();
    roles.sort();
    roles.dedup();
    let has_amount = roles.iter().any(|role| matches!(role, Role::Amount | Role::Debit | Role::Credit));
    (has_amount && roles.contains(&Role::Date)).then_some(roles.len())
}

pub fn same_headings(one: Record, other: Record) -> bool {
    one.values().map(heading_words).eq(other.values().map(heading_words))
}

pub fn is_date(cell: &str) -> bool {
    ANY_DATE.read_either_way(cell).is_some()
}

pub fn is_amount(cell: &str) -> bool {
    amounts::read_alone(cell).is_some()
}

pub fn is_figure(cell: &str) -> bool {
    is_amount(cell) || is_date(cell)
}

pub fn looks_like_transaction(record: Record) -> bool {
    record.values().position(is_date).is_some_and(|date| {
        record.values().enumerate().any(|(column, cell)| column != date && is_amount(cell))
    })
}

/// Whether a row is labelled as a total or a balance.
pub fn is_summary(record: Record) -> bool {
    record.filled().any(|cell| {
        let words = cells::words(cells::head(cell, 60));
        let first = words.split(' ').next().unwrap_or_default();
        let is_total =
            ["total", "totales", "totals", "subtotal", "suma", "sumas", "saldo", "balance"].contains(&first);
        is_total && !words.starts_with("total play") || is_balance_label(&words) || words == "grand total"
    })
}

/// Stricter than [`is_summary`], for a row that has a date: shops are called "Total" too.
pub fn is_balance_label(words: &str) -> bool {
    facts::OPENING
        .iter()
        .chain(facts::CLOSING)
        .chain(&["saldo revolvente"])
        .any(|label| words.starts_with(label))
}
