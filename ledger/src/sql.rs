//! Queries whose text is ours and whose values are always bound, and the transaction that runs them.

use std::{fmt::Display, str::FromStr};

use futures::TryStreamExt;
use lienzo_shared::{
    Currency, Date, Decimal, Lang, Money,
    books::{AccountId, AccountType, CategoryId, Context, GoalId, ImportId, Kind, ProfileId, TransactionId},
    changes::{Actor, ChangeState},
};
use sqlx::{
    Any, AssertSqlSafe, Row as _, Transaction,
    any::{AnyArguments, AnyRow},
    query::Query,
};
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::{Error, Result, dialect::Dialect};

/// A query with a `?` for each value: `sql!("SELECT name FROM goals WHERE id = ?", id)`.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::sql::Sql::new($text)$(.bind(&$value))*
    };
}
pub(crate) use sql;

#[derive(Debug, Clone)]
pub(crate) enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
}

/// Its text can only be built from string literals, so nothing that a user sends can become SQL.
#[derive(Debug, Clone, Default)]
pub(crate) struct Sql {
    text: String,
    values: Vec<Value>,
}

impl Sql {
    pub fn new(text: &'static str) -> Self {
        Self { text: text.to_owned(), values: Vec::new() }
    }

    /// The name of a column, as the database itself listed it.
    pub fn identifier(name: &str) -> Self {
        let name: String = name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_').collect();
        Self { text: format!("\"{name}\""), values: Vec::new() }
    }

    pub fn bind(mut self, value: &(impl Bind + ?Sized)) -> Self {
        self.values.push(value.value());
        self
    }

    pub fn push(&mut self, more: Self) {
        self.text.push(' ');
        self.text.push_str(&more.text);
        self.values.extend(more.values);
    }

    pub fn then(mut self, more: Self) -> Self {
        self.push(more);
        self
    }

    /// The parts, with commas between them.
    pub fn joined(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().reduce(|all, part| all.then(sql!(",")).then(part)).unwrap_or_default()
    }

    /// `(?, ?, ?)`, for a list that is not empty.
    pub fn list<T: Bind>(values: &[T]) -> Self {
        sql!("(").then(Self::joined(values.iter().map(|value| sql!("?", value)))).then(sql!(")"))
    }

    fn query(self, dialect: Dialect) -> Query<'static, Any, AnyArguments> {
        let query = sqlx::query(AssertSqlSafe(dialect.placeholders(self.text)));
        self.values.into_iter().fold(query, |query, value| match value {
            Value::Integer(integer) => query.bind(integer),
            Value::Text(text) => query.bind(text),
        })
    }
}

/// Something that can be a query's value.
pub(crate) trait Bind {
    /// PostgreSQL wants to know the type even of a NULL.
    const NULL: Value;
    fn value(&self) -> Value;
}

/// Something that can be read from a column.
pub(crate) trait Column: Sized {
    fn read(row: &AnyRow, index: usize) -> Result<Option<Self>>;
}

impl<T: Bind + ?Sized> Bind for &T {
    const NULL: Value = T::NULL;
    fn value(&self) -> Value {
        T::value(self)
    }
}

impl<T: Bind> Bind for Option<T> {
    const NULL: Value = T::NULL;
    fn value(&self) -> Value {
        self.as_ref().map_or(T::NULL, T::value)
    }
}

impl Bind for str {
    const NULL: Value = Value::Text(None);
    fn value(&self) -> Value {
        // PostgreSQL cannot store a NUL.
        Value::Text(Some(self.replace('\0', "")))
    }
}

impl<T: Column> Column for Option<T> {
    fn read(row: &AnyRow, index: usize) -> Result<Option<Self>> {
        T::read(row, index).map(Some)
    }
}

macro_rules! integer_columns {
    ($($type:ty: $store:expr, $load:expr;)+) => {$(
        impl Bind for $type {
            const NULL: Value = Value::Integer(None);
            fn value(&self) -> Value {
                Value::Integer(Some($store(*self)))
            }
        }

        impl Column for $type {
            fn read(row: &AnyRow, index: usize) -> Result<Option<Self>> {
                Ok(row.try_get::<Option<i64>, _>(index)?.map($load))
            }
        }
    )+};
}

integer_columns! {
    i64: i64::from, i64::from;
    u32: i64::from, |stored| u32::try_from(stored).unwrap_or(u32::MAX);
    bool: i64::from, |stored| stored != 0;
    Money: Money::minor, Money::from_minor;
}

macro_rules! text_columns {
    ($load:expr => $($type:ty),+) => {$(
        impl Bind for $type {
            const NULL: Value = Value::Text(None);
            fn value(&self) -> Value {
                self.to_string().as_str().value()
            }
        }

        impl Column for $type {
            fn read(row: &AnyRow, index: usize) -> Result<Option<Self>> {
                row.try_get::<Option<String>, _>(index)?.map($load).transpose()
            }
        }
    )+};
}

text_columns!(parse => String, Date, Decimal, Currency, Lang, Context, Kind, AccountType, Actor, ChangeState);
text_columns!(|id| Ok(Self(id)) => ProfileId, AccountId, TransactionId, CategoryId, GoalId, ImportId);
text_columns!(parse => lienzo_shared::conversation::AccessLevel, crate::users::HouseholdRole);

fn parse<T: FromStr<Err: Display>>(text: String) -> Result<T> {
    text.parse().map_err(|error: T::Err| Error::Corrupt(error.to_string()))
}

/// A row whose columns are taken in the order that the query lists them.
pub(crate) struct Cells {
    row: AnyRow,
    taken: usize,
}

impl Cells {
    pub fn take<T: Column>(&mut self) -> Result<T> {
        self.taken += 1;
        T::read(&self.row, self.taken - 1)?
            .ok_or_else(|| Error::Corrupt(format!("column {} is unexpectedly empty", self.taken)))
    }
}

/// An open transaction. Dropped without [`Db::commit`], it rolls back.
pub(crate) struct Db {
    pub dialect: Dialect,
    transaction: Mutex<Transaction<'static, Any>>,
    _writers_turn: Option<OwnedMutexGuard<()>>,
}

impl Db {
    pub fn new(
        dialect: Dialect,
        transaction: Transaction<'static, Any>,
        turn: Option<OwnedMutexGuard<()>>,
    ) -> Self {
        Self { dialect, transaction: Mutex::new(transaction), _writers_turn: turn }
    }

    /// Returns how many rows it changed.
    pub async fn run(&self, sql: Sql) -> Result<u64> {
        let mut transaction = self.transaction.lock().await;
        Ok(sql.query(self.dialect).execute(&mut **transaction).await?.rows_affected())
    }

    /// Runs several statements that take no values.
    pub async fn script(&self, script: &'static str) -> Result<()> {
        let mut transaction = self.transaction.lock().await;
        sqlx::Executor::execute(&mut **transaction, script).await?;
        Ok(())
    }

    pub async fn all<T>(&self, sql: Sql, read: impl Fn(&mut Cells) -> Result<T>) -> Result<Vec<T>> {
        let mut transaction = self.transaction.lock().await;
        let rows = sql.query(self.dialect).fetch_all(&mut **transaction).await?;
        rows.into_iter().map(|row| read(&mut Cells { row, taken: 0 })).collect()
    }

    /// Hands over each row as it arrives, for results too large to hold.
    pub async fn each(&self, sql: Sql, mut take: impl FnMut(&mut Cells) -> Result<()>) -> Result<()> {
        let mut transaction = self.transaction.lock().await;
        let mut rows = sql.query(self.dialect).fetch(&mut **transaction);
        while let Some(row) = rows.try_next().await? {
            take(&mut Cells { row, taken: 0 })?;
        }
        Ok(())
    }

    pub async fn first<T>(&self, sql: Sql, read: impl Fn(&mut Cells) -> Result<T>) -> Result<Option<T>> {
        Ok(self.all(sql, read).await?.into_iter().next())
    }

    /// The first column of the first row, unless there is no row or it is NULL.
    pub async fn value<T: Column>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.first(sql, Cells::take::<Option<T>>).await?.flatten())
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.transaction.into_inner().commit().await?)
    }
}
