//! Either database behind one interface: statements, rows, the schema and backup files. It knows nothing of the
//! rest of this crate but its errors.

mod columns;
pub(crate) mod dialect;
pub(crate) mod drivers;
pub(crate) mod dump;
pub(crate) mod partial;
pub(crate) mod private_files;
mod rows;
pub(crate) mod schema;
mod statement;
mod transaction;
mod versioned;

pub(crate) use columns::{Bind, Column, parse, text, text_columns};
pub(crate) use drivers::{Row, Value};
pub(crate) use rows::{FromRow, from_row};
pub(crate) use statement::{BATCH_ROWS, Sql, sql};
pub(crate) use transaction::Db;
pub(crate) use versioned::{Packed, pack};
