//! How each type is stored in a column, and read back.

use std::{fmt::Display, str::FromStr};

use lienzo_shared::{
    Currency, Date, Decimal, Lang, Money,
    api::{conversation::AccessLevel, importing::Corrections},
    domain::{
        books::{
            AccountId, AccountType, CategoryId, Context, GoalId, ImportId, Kind, ProfileId, TransactionId,
        },
        changes::{Actor, ChangeId, ChangeState},
        records::Preferences,
    },
    finance::loan_application::{ApplicationId, Stage},
};

use super::drivers::Value;
use crate::{Error, Result};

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

/// Stores these types as their text. `$load` makes one from it.
macro_rules! text_columns {
    ($load:expr => $($type:ty),+) => {$(
        impl $crate::db::Bind for $type {
            const NULL: $crate::db::Value = $crate::db::Value::Text(None);
            fn value(&self) -> $crate::db::Value {
                $crate::db::Bind::value(self.to_string().as_str())
            }
        }

        impl $crate::db::Column for $type {
            fn read(value: &$crate::db::Value) -> $crate::Result<Option<Self>> {
                $crate::db::text(value)?.map($load).transpose()
            }
        }
    )+};
}
pub(crate) use text_columns;

text_columns!(Ok => String);
text_columns!(parse => Date, Decimal, Currency, Lang, Context, Kind, AccountType, Actor, ChangeState, AccessLevel);
text_columns!(|id| Ok(Self(id)) => ProfileId, AccountId, TransactionId, CategoryId, GoalId, ImportId, ChangeId, ApplicationId);

macro_rules! json_columns {
    ($($type:ty),+) => {$(
        impl Column for $type {
            fn read(value: &Value) -> Result<Option<Self>> {
                Ok(text(value)?.as_deref().map(serde_json::from_str).transpose()?)
            }
        }
    )+};
}

json_columns!(serde_json::Value, Vec<String>, Preferences, Stage, Corrections);

fn integer(value: &Value) -> Result<Option<i64>> {
    match value {
        Value::Integer(integer) => Ok(*integer),
        Value::Text(None) => Ok(None),
        Value::Text(_) => Err(Error::Corrupt("text stands where a number should".into())),
    }
}

pub(crate) fn text(value: &Value) -> Result<Option<String>> {
    match value {
        Value::Text(text) => Ok(text.clone()),
        Value::Integer(None) => Ok(None),
        Value::Integer(_) => Err(Error::Corrupt("a number stands where text should".into())),
    }
}

pub(crate) fn parse<T: FromStr<Err: Display>>(text: String) -> Result<T> {
    text.parse().map_err(|error: T::Err| Error::Corrupt(error.to_string()))
}
