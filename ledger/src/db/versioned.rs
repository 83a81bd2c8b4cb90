//! Values that are stored as JSON with the version of their format: plans, screens, answers and changes.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    columns::{Column, text},
    drivers::Value,
};
use crate::{Error, Result};

const FORMAT: i64 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: i64,
    data: T,
}

pub(crate) fn pack(data: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&Versioned { version: FORMAT, data })?)
}

/// What [`pack`] stored, read back. One from a newer Lienzo is refused.
pub(crate) struct Packed<T>(pub T);

impl<T: DeserializeOwned> Column for Packed<T> {
    fn read(value: &Value) -> Result<Option<Self>> {
        let Some(stored) = text(value)? else { return Ok(None) };
        let Versioned { version, data } = serde_json::from_str::<Versioned<serde_json::Value>>(&stored)?;
        if version > FORMAT {
            return Err(Error::Newer { found: version, known: FORMAT });
        }
        Ok(Some(Self(serde_json::from_value(data)?)))
    }
}
