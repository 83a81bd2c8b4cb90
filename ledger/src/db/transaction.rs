//! An open transaction, which runs queries and reads their rows.

use std::collections::HashMap;

use tokio::sync::Mutex;

use super::{
    Sql,
    columns::Column,
    dialect::Dialect,
    drivers::{Row, Transaction},
    rows::FromRow,
};
use crate::{Error, Result};

/// How many rows a snapshot remembers, of all its queries together.
const REMEMBERED_ROWS: usize = 5_000;

/// An open transaction. Dropped without [`Db::commit`], it rolls back.
pub(crate) struct Db {
    pub dialect: Dialect,
    transaction: Mutex<Transaction>,
    /// A snapshot cannot change, so it runs no query twice. A screen's cards ask much the same things.
    answers: Option<Mutex<Answers>>,
}

#[derive(Default)]
struct Answers {
    by_query: HashMap<Sql, Vec<Row>>,
    rows: usize,
}

impl Db {
    pub fn snapshot(dialect: Dialect, transaction: Transaction) -> Self {
        Self { answers: Some(Mutex::default()), ..Self::writer(dialect, transaction) }
    }

    pub fn writer(dialect: Dialect, transaction: Transaction) -> Self {
        Self { dialect, transaction: Mutex::new(transaction), answers: None }
    }

    /// Returns how many rows it changed.
    pub async fn run(&self, sql: Sql) -> Result<u64> {
        Ok(self.transaction.lock().await.run(sql.statement()).await?.changed)
    }

    /// `into` is a table with its columns, and each row is its values in brackets. A row that is there already stays.
    pub async fn insert_all(&self, into: &'static str, rows: Vec<Sql>) -> Result<()> {
        for insert in Sql::inserts(into, rows) {
            self.run(insert).await?;
        }
        Ok(())
    }

    /// Runs several statements that take no values.
    pub async fn script(&self, script: &'static str) -> Result<()> {
        self.transaction.lock().await.script(script).await
    }

    /// Run after many rows come in at once.
    pub async fn refresh_statistics(&self) -> Result<()> {
        match self.dialect.refresh_statistics() {
            Some(script) => self.script(script).await,
            None => Ok(()),
        }
    }

    pub async fn all<T: FromRow>(&self, sql: Sql) -> Result<Vec<T>> {
        self.rows(sql).await?.iter().map(T::from_row).collect()
    }

    /// For rows that take more than themselves to read.
    pub async fn rows(&self, sql: Sql) -> Result<Vec<Row>> {
        let Some(answers) = &self.answers else { return self.fetch(sql).await };
        let mut answers = answers.lock().await;
        if let Some(rows) = answers.by_query.get(&sql) {
            return Ok(rows.clone());
        }
        let rows = self.fetch(sql.clone()).await?;
        let remembered = answers.rows + rows.len().max(1);
        if remembered <= REMEMBERED_ROWS {
            answers.rows = remembered;
            answers.by_query.insert(sql, rows.clone());
        }
        Ok(rows)
    }

    async fn fetch(&self, sql: Sql) -> Result<Vec<Row>> {
        Ok(self.transaction.lock().await.run(sql.statement()).await?.rows)
    }

    /// Hands over each row as it arrives, for results too large to hold.
    pub async fn each(&self, sql: Sql, take: impl FnMut(Row) -> Result<()>) -> Result<()> {
        self.transaction.lock().await.each(sql.statement(), take).await
    }

    pub async fn first<T: FromRow>(&self, sql: Sql) -> Result<Option<T>> {
        self.rows(sql).await?.first().map(T::from_row).transpose()
    }

    /// The values of a query that has one column.
    pub async fn column<T: Column>(&self, sql: Sql) -> Result<Vec<T>> {
        let only = |row: &Row| match row.values() {
            [value] => T::read(value)?.ok_or_else(|| Error::Corrupt("a value is unexpectedly empty".into())),
            _ => Err(Error::Corrupt("a query for one column gave several".into())),
        };
        self.rows(sql).await?.iter().map(only).collect()
    }

    /// The first of them, unless there is none or it is NULL.
    pub async fn value<T: Column>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.column::<Option<T>>(sql).await?.into_iter().next().flatten())
    }

    pub async fn commit(self) -> Result<()> {
        self.transaction.into_inner().commit().await
    }
}
