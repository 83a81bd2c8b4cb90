//! What stands above a table's rows.

use lienzo_shared::{api::importing::Role, domain::books::AccountType};

use super::{
    header::{self, Start},
    headings,
};
use crate::{
    cells::{self, amounts, dates::DateStyle},
    facts::Facts,
    grid::{Grid, Record},
};

/// Takes facts from what stands above the rows: labels beside their values, or over them.
pub fn note(grid: &Grid, start: Start, facts: &mut Facts, style: DateStyle) {
    let titles: Vec<_> = grid.from(0).take(start.header.unwrap_or(start.body)).collect();
    for (index, &record) in titles.iter().enumerate() {
        facts.note(&as_text(record), style);
        let values = titles.get(index + 1).filter(|below| below.filled().all(header::is_figure));
        for (label, value) in record.values().zip(values.into_iter().flat_map(|below| below.values())) {
            facts.note(&format!("{label} {}", with_cents(value)), style);
        }
    }
    for heading in start.header.and_then(|index| grid.get(index)).into_iter().flat_map(Record::filled) {
        let words = headings::heading_words(heading);
        if headings::meaning(heading).is_some_and(|meaning| meaning.role == Role::Amount && meaning.rank < 4)
        {
            facts.account.currency =
                facts.account.currency.or(heading.split([' ', '(', ')']).find_map(amounts::currency));
        }
        if cells::has_any(&words, &["card member", "titular de la tarjeta"]) {
            facts.account.account_type = Some(AccountType::CreditCard);
        }
    }
}

/// A row as one line of text in which facts can be looked for.
pub fn as_text(record: Record) -> String {
    record.filled().take(12).map(with_cents).collect::<Vec<_>>().join(" ")
}

/// Facts know an amount by its cents, which a spreadsheet may have left off.
fn with_cents(cell: &str) -> String {
    let is_number =
        cell.starts_with('0') && cell.len() > 4 || cell.len() > 7 && cell.bytes().all(|b| b.is_ascii_digit());
    match amounts::read_alone(cell) {
        Some(amount) if !is_number => amount.to_string(),
        _ => cells::head(cell, 200).to_owned(),
    }
}
