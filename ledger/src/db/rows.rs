//! Reading a row into a struct, each field from the column of its name.

use lienzo_shared::Period;

use super::{columns::Column, drivers::Row};
use crate::{Error, Result};

impl Row {
    pub fn get<T: Column>(&self, name: &str) -> Result<T> {
        let value =
            self.named(name).ok_or_else(|| Error::Corrupt(format!("a query gave no column {name}")))?;
        T::read(value)?.ok_or_else(|| Error::Corrupt(format!("the column {name} is unexpectedly empty")))
    }
}

pub(crate) trait FromRow: Sized {
    fn from_row(row: &Row) -> Result<Self>;
}

/// Implements [`FromRow`]. A field is read from the column of its own name, from the one named after `=`, or,
/// with `= ..`, as a struct of its own from the same row:
///
/// ```text
/// from_row!(Goal { id, revision, terms = .. });
/// from_row!(GoalTerms { name, target = "target_minor" });
/// ```
///
/// Given a whole struct, it declares that too.
macro_rules! from_row {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty $(= $source:tt)?),+ $(,)?
    }) => {
        $(#[$meta])*
        $vis struct $name { $($(#[$field_meta])* $field_vis $field: $type),+ }
        $crate::db::from_row!($name { $($field $(= $source)?),+ });
    };
    ($name:ident { $($field:ident $(= $source:tt)?),+ $(,)? }) => {
        impl $crate::db::FromRow for $name {
            fn from_row(row: &$crate::db::Row) -> $crate::Result<Self> {
                Ok(Self { $($field: $crate::db::from_row!(@read row, $field $($source)?)?),+ })
            }
        }
    };
    (@read $row:ident, $field:ident) => { $row.get(stringify!($field)) };
    (@read $row:ident, $field:ident ..) => { $crate::db::FromRow::from_row($row) };
    (@read $row:ident, $field:ident $column:literal) => { $row.get($column) };
}
pub(crate) use from_row;

from_row!(Period { from = "first_day", to = "last_day" });

/// Either end is NULL where there was nothing to take it from.
impl FromRow for Option<Period> {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Option::zip(row.get("first_day")?, row.get("last_day")?).map(|(from, to)| Period::new(from, to)))
    }
}
