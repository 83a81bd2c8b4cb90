//! Queries whose text is ours and whose values are always bound.

use super::{
    columns::Bind,
    drivers::{Statement, Value},
};

/// A query with a `?` for each value: `sql!("SELECT name FROM goals WHERE id = ?", id)`.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::db::Sql::new($text)$(.bind(&$value))*
    };
}
pub(crate) use sql;

/// How many rows or ids one statement names.
pub(crate) const BATCH_ROWS: usize = 500;
/// A statement with more values is a list of some length that will hardly come again, so it is not kept prepared.
const PREPARED_VALUES: usize = 100;

/// Its text can only be built from string literals, so nothing that a user sends can become SQL.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sql {
    text: String,
    values: Vec<Value>,
    is_repeated: bool,
    skips_triggers: bool,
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

    /// On SQLite, whoever runs it then does the triggers' work.
    pub fn without_triggers(self) -> Self {
        Self { skips_triggers: true, ..self }
    }

    /// Adds a row of values, after a comma unless it is the first.
    pub fn push_row<const N: usize>(&mut self, values: [Value; N]) {
        self.text.push_str(if self.text.is_empty() { "(?" } else { ",(?" });
        (1..N).for_each(|_| self.text.push_str(",?"));
        self.text.push(')');
        self.values.extend(values);
    }

    /// As few statements as will insert the rows. `into` is a table, with any columns, and each row is its values in
    /// brackets. A row that is there already stays.
    pub fn inserts(into: &'static str, mut rows: Vec<Self>) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = (!rows.is_empty()).then(|| rows.len().saturating_sub(BATCH_ROWS))?;
            let insert = sql!("INSERT INTO")
                .then(sql!(into))
                .then(sql!("VALUES"))
                .then(Self::joined(rows.drain(first..)));
            Some(insert.then(sql!("ON CONFLICT DO NOTHING")))
        })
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

    pub(super) fn statement(self) -> Statement {
        let keep_prepared = self.is_repeated || self.values.len() <= PREPARED_VALUES;
        Statement { text: self.text, values: self.values, keep_prepared, skips_triggers: self.skips_triggers }
    }
}
