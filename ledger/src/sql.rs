//! Queries whose text is ours and whose values are always bound, and the transaction that runs them.

use std::{collections::HashMap, fmt::Display, str::FromStr};

use lienzo_shared::{
    Currency, Date, Decimal, Lang, Money,
    books::{AccountId, AccountType, CategoryId, Context, GoalId, ImportId, Kind, ProfileId, TransactionId},
    changes::{Actor, ChangeState},
};
use tokio::sync::Mutex;

use crate::{
    Error, Result,
    dialect::Dialect,
    drivers::{Row, Statement, Transaction, Value},
};

/// A query with a `?` for each value: `sql!("SELECT name FROM goals WHERE id = ?", id)`.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::sql::Sql::new($text)$(.bind(&$value))*
    };
}
pub(crate) use sql;

/// A statement with more values is a list of some length that will hardly come again, so it is not kept prepared.
const PREPARED_VALUES: usize = 100;
/// How many rows a snapshot remembers, of all its queries together.
const REMEMBERED_ROWS: usize = 5_000;

/// Its text can only be built from string literals, so nothing that a user sends can become SQL.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sql {
    text: String,
    values: Vec<Value>,
    is_repeated: bool,
}

impl Sql {
    pub fn new(text: &'static str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    /// The name of a column, as the database itself listed it.
    pub fn identifier(name: &str) -> Self {
        let name: String = name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_').collect();
        Self { text: format!("\"{name}\""), ..Self::default() }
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

    /// Keeps it prepared however long it is, because this very text is about to run again.
    pub fn repeated_if(self, is_repeated: bool) -> Self {
        Self { is_repeated, ..self }
    }

    /// The parts, with commas between them.
    pub fn joined(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::separated(parts, ",")
    }

    pub fn separated(parts: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        let join = |mut all: Self, part| {
            all.text.push_str(separator);
            all.then(part)
        };
        parts.into_iter().reduce(join).unwrap_or_default()
    }

    /// `(?, ?, ?)`, for a list that is not empty.
    pub fn list<T: Bind>(values: &[T]) -> Self {
        sql!("(").then(Self::joined(values.iter().map(|value| sql!("?", value)))).then(sql!(")"))
    }

    fn statement(self) -> Statement {
        let keep_prepared = self.is_repeated || self.values.len() <= PREPARED_VALUES;
        Statement { text: self.text, values: self.values, keep_prepared }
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
    fn read(value: &Value) -> Result<Option<Self>>;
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
        Value::Text(Some(if self.contains('\0') { self.replace('\0', "") } else { self.to_owned() }))
    }
}

impl<T: Column> Column for Option<T> {
    fn read(value: &Value) -> Result<Option<Self>> {
        T::read(value).map(Some)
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
            fn read(value: &Value) -> Result<Option<Self>> {
                Ok(integer(value)?.map($load))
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
            fn read(value: &Value) -> Result<Option<Self>> {
                text(value)?.map($load).transpose()
            }
        }
    )+};
}

text_columns!(parse => String, Date, Decimal, Currency, Lang, Context, Kind, AccountType, Actor, ChangeState);
text_columns!(|id| Ok(Self(id)) => ProfileId, AccountId, TransactionId, CategoryId, GoalId, ImportId);
text_columns!(parse => lienzo_shared::conversation::AccessLevel, crate::users::HouseholdRole);

fn integer(value: &Value) -> Result<Option<i64>> {
    match value {
        Value::Integer(integer) => Ok(*integer),
        Value::Text(None) => Ok(None),
        Value::Text(_) => Err(Error::Corrupt("text stands where a number should".into())),
    }
}

fn text(value: &Value) -> Result<Option<String>> {
    match value {
        Value::Text(text) => Ok(text.clone()),
        Value::Integer(None) => Ok(None),
        Value::Integer(_) => Err(Error::Corrupt("a number stands where text should".into())),
    }
}

fn parse<T: FromStr<Err: Display>>(text: String) -> Result<T> {
    text.parse().map_err(|error: T::Err| Error::Corrupt(error.to_string()))
}

/// A row whose columns are taken in the order that the query lists them.
pub(crate) struct Cells {
    row: Row,
    taken: usize,
}

impl Cells {
    pub fn take<T: Column>(&mut self) -> Result<T> {
        self.taken += 1;
        T::read(self.row.get(self.taken - 1).unwrap_or(&Value::Text(None)))?
            .ok_or_else(|| Error::Corrupt(format!("column {} is unexpectedly empty", self.taken)))
    }
}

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

    /// Runs each statement while the next is being made, so that the database and this thread work at once.
    pub async fn run_each(&self, statements: &mut (dyn Iterator<Item = Sql> + Send)) -> Result<()> {
        let mut next = statements.next();
        while let Some(statement) = next {
            let (outcome, following) = futures::join!(self.run(statement), async { statements.next() });
            outcome?;
            next = following;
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

    pub async fn all<T>(&self, sql: Sql, read: impl Fn(&mut Cells) -> Result<T>) -> Result<Vec<T>> {
        let rows = self.rows(sql).await?;
        rows.into_iter().map(|row| read(&mut Cells { row, taken: 0 })).collect()
    }

    async fn rows(&self, sql: Sql) -> Result<Vec<Row>> {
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
    pub async fn each(&self, sql: Sql, mut take: impl FnMut(&mut Cells) -> Result<()>) -> Result<()> {
        self.transaction.lock().await.each(sql.statement(), |row| take(&mut Cells { row, taken: 0 })).await
    }

    pub async fn first<T>(&self, sql: Sql, read: impl Fn(&mut Cells) -> Result<T>) -> Result<Option<T>> {
        Ok(self.all(sql, read).await?.into_iter().next())
    }

    /// The first column of the first row, unless there is no row or it is NULL.
    pub async fn value<T: Column>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.first(sql, Cells::take::<Option<T>>).await?.flatten())
    }

    pub async fn commit(self) -> Result<()> {
        self.transaction.into_inner().commit().await
    }
}
