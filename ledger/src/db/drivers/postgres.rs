//! PostgreSQL, through sqlx.

use std::{sync::Arc, time::Duration};

use futures::{TryStreamExt, future::BoxFuture};
use sqlx::{
    AssertSqlSafe, Column, ConnectOptions, Connection, Either, Executor, PgPool, Postgres, Row as _,
    TypeInfo,
    postgres::{PgArguments, PgColumn, PgConnectOptions, PgPoolOptions, PgRow},
    query::Query,
};

use super::{CONNECTIONS, Outcome, Row, Statement, Value};
use crate::{Result, Violation};

/// How long a request waits for a connection, as it does while PostgreSQL restarts.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct Pool(PgPool);

pub(crate) struct Transaction(sqlx::Transaction<'static, Postgres>);

impl Pool {
    pub fn open(url: &str) -> BoxFuture<'_, Result<Self>> {
        Box::pin(async move {
            if !url.starts_with("postgres") {
                return Err(Violation::DatabaseUrl.into());
            }
            // A backup reads whole tables, and would otherwise be reported as slow.
            let options = url.parse::<PgConnectOptions>()?.disable_statement_logging();
            // The pool would try again in silence, and then say only that its time was up.
            let first = tokio::time::timeout(PATIENCE, options.connect()).await;
            first.unwrap_or(Err(sqlx::Error::Io(std::io::ErrorKind::TimedOut.into())))?.close().await?;
            let pool = PgPoolOptions::new()
                .max_connections(CONNECTIONS)
                .acquire_timeout(PATIENCE)
                .after_connect(|connection, _| {
                    // Compiling a query takes far longer than any of ours runs.
                    const SETTINGS: &str = "SET client_min_messages = warning; SET jit = off";
                    Box::pin(async move { connection.execute(SETTINGS).await.map(drop) })
                });
            Ok(Self(pool.connect_with(options).await?))
        })
    }

    pub fn read(&self) -> BoxFuture<'_, Result<Transaction>> {
        Box::pin(async move {
            Ok(Transaction(self.0.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?))
        })
    }

    pub fn write<'a>(&'a self, lock: &'a str) -> BoxFuture<'a, Result<Transaction>> {
        Box::pin(async move {
            let mut transaction = self.0.begin().await?;
            let take = sqlx::query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))");
            take.bind(lock.replace('\0', "")).execute(&mut *transaction).await?;
            Ok(Transaction(transaction))
        })
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}

impl Transaction {
    pub fn run(&mut self, statement: Statement) -> BoxFuture<'_, Result<Outcome>> {
        Box::pin(async move {
            let mut names = None;
            let (mut results, mut outcome) = (self.0.fetch_many(query(statement)), Outcome::default());
            while let Some(result) = results.try_next().await? {
                match result {
                    Either::Left(done) => outcome.changed += done.rows_affected(),
                    Either::Right(row) => outcome.rows.push(read(&row, &mut names)?),
                }
            }
            Ok(outcome)
        })
    }

    pub async fn each(
        &mut self,
        statement: Statement,
        mut take: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let (mut rows, mut names) = (query(statement).fetch(&mut *self.0), None);
        while let Some(row) = rows.try_next().await? {
            take(read(&row, &mut names)?)?;
        }
        Ok(())
    }

    pub async fn script(&mut self, script: &'static str) -> Result<()> {
        self.0.execute(script).await?;
        Ok(())
    }

    pub fn commit(self) -> BoxFuture<'static, Result<()>> {
        Box::pin(async move { Ok(self.0.commit().await?) })
    }
}

fn query(Statement { text, values, keep_prepared, .. }: Statement) -> Query<'static, Postgres, PgArguments> {
    // PostgreSQL wants its values numbered.
    let mut parts = text.split('?');
    let first = parts.next().unwrap_or_default().to_owned();
    let numbered = parts.zip(1..).fold(first, |text, (part, number)| text + &format!("${number}{part}"));
    let query = sqlx::query(AssertSqlSafe(numbered)).persistent(keep_prepared);
    values.into_iter().fold(query, |query, value| match value {
        Value::Integer(integer) => query.bind(integer),
        Value::Text(text) => query.bind(text),
    })
}

/// `names` keeps the columns' names from one row of a result to the next.
fn read(row: &PgRow, names: &mut Option<Arc<[String]>>) -> Result<Row> {
    let names =
        names.get_or_insert_with(|| row.columns().iter().map(|column| column.name().into()).collect());
    let value = |column: &PgColumn| {
        Ok(match column.type_info().name() {
            "INT8" => Value::Integer(row.try_get(column.ordinal())?),
            "INT4" => Value::Integer(row.try_get::<Option<i32>, _>(column.ordinal())?.map(i64::from)),
            _ => Value::Text(row.try_get(column.ordinal())?),
        })
    };
    Ok(Row { names: names.clone(), values: row.columns().iter().map(value).collect::<Result<_>>()? })
}
