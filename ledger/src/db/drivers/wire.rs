//! What goes to either database, and what comes back.

use std::sync::Arc;

/// A null has a type, because PostgreSQL wants to know it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
}

/// When a commit reaches SQLite's disk. Either way it outlives the process, and is whole or absent after a power cut.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flush {
    AtOnce,
    /// With the next commit that is flushed at once, or when the system sees fit.
    Later,
}

pub(crate) struct Statement {
    /// With a `?` for each value.
    pub text: String,
    pub values: Vec<Value>,
    pub keep_prepared: bool,
    /// Only SQLite heeds it.
    pub skips_triggers: bool,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub rows: Vec<Row>,
    pub changed: u64,
}

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Row {
    /// Shared by all the rows of one result.
    pub(super) names: Arc<[String]>,
    pub(super) values: Arc<[Value]>,
}

impl Row {
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// `None` unless exactly one column has this name.
    pub fn named(&self, name: &str) -> Option<&Value> {
        let mut found = self.names.iter().zip(self.values()).filter(|(known, _)| *known == name);
        found.next().filter(|_| found.next().is_none()).map(|(_, value)| value)
    }
}
