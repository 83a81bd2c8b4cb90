//! Many rows in one insert, which stays prepared for the next as many.

use std::mem;

use crate::db::{BATCH_ROWS, Sql, drivers::Value, sql};

/// The rows of one table that wait to fill a statement. On SQLite it runs without the triggers.
pub(super) struct Batch {
    start: Sql,
    end: &'static str,
    rows: Sql,
    count: usize,
}

impl Batch {
    /// `start` goes up to `SELECT` and the values that all rows share, which are bound once, as binding is much of an
    /// insert's cost. `end` is any `ON CONFLICT`.
    pub fn new(start: Sql, end: &'static str) -> Self {
        Self { start, end, rows: Sql::default(), count: 0 }
    }

    pub fn push<const N: usize>(&mut self, row: [Value; N]) {
        self.rows.push_row(row);
        self.count += 1;
    }

    pub fn is_full(&self) -> bool {
        self.count == BATCH_ROWS
    }

    pub fn take(&mut self) -> Option<Sql> {
        let is_full = self.is_full();
        let (rows, count) = (mem::take(&mut self.rows), mem::take(&mut self.count));
        let values = sql!(", v.* FROM (VALUES").then(rows).then(sql!(") AS v WHERE true"));
        let insert = || self.start.clone().then(values).then(sql!(self.end));
        (count > 0).then(|| insert().repeated_if(is_full).without_triggers())
    }

    /// The statements that insert these rows.
    pub fn of<const N: usize>(mut self, rows: impl Iterator<Item = [Value; N]>) -> Vec<Sql> {
        let mut full = Vec::new();
        for row in rows {
            self.push(row);
            full.extend(self.is_full().then(|| self.take()).flatten());
        }
        full.into_iter().chain(self.take()).collect()
    }
}
