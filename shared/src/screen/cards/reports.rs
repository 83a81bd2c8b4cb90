//! Props of the cards that show a query's groups: the table, the flow of money and the calendar.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain};
use crate::{Date, Lang, domain::color::Color, text::figure::Figure};

/// Groups down the side. Across the top is a second grouping, or else the sides of a comparison.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// What the rows are: "Categoría".
    pub heading: String,
    pub columns: Vec<String>,
    pub rows: Vec<TableRow>,
    /// Over all the transactions, and not only those of the rows that are shown.
    pub total: TableRow,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    pub label: String,
    /// One for each column. A cell with no transactions has no value.
    pub cells: Vec<Figure>,
}

/// Where money came from and where it went. Both sides add up to the same, and no stream is negative.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    pub sources: Vec<Stream>,
    pub uses: Vec<Stream>,
    /// Income less spending.
    pub net: Figure,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stream {
    /// Labelled with its name.
    pub amount: Figure,
    pub color: Color,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calendar {
    pub total: Figure,
    /// Every day that is shown, in order. One with no transactions has no value.
    pub days: Vec<CalendarDay>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CalendarDay {
    pub date: Date,
    /// Labelled with the date.
    pub figure: Figure,
}

impl AsText for Table {
    fn as_text(&self, lang: Lang) -> Plain {
        let header = [&self.heading].into_iter().chain(&self.columns).cloned().collect();
        let line = |row: &TableRow| {
            [row.label.clone()].into_iter().chain(row.cells.iter().map(|cell| cell.display(lang))).collect()
        };
        Plain::table([header].into_iter().chain(self.rows.iter().chain([&self.total]).map(line)))
    }
}

impl AsText for Flow {
    fn as_text(&self, lang: Lang) -> Plain {
        let line = |arrow: &str, stream: &Stream| {
            vec![format!("{arrow} {}", stream.amount.label), stream.amount.display(lang)]
        };
        let sources = self.sources.iter().map(|stream| line("+", stream));
        Plain::table(sources.chain(self.uses.iter().map(|stream| line("→", stream))))
    }
}

impl AsText for Calendar {
    fn as_text(&self, lang: Lang) -> Plain {
        let days = self.days.iter().map(|day| &day.figure).filter(|figure| figure.value.is_some());
        Plain::figures(days.chain([&self.total]), lang)
    }
}
