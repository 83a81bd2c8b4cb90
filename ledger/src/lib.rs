//! Storage and its rules. This is the only crate that knows SQL.
//!
//! A [`Ledger`] is a database. [`Ledger::read`] gives one profile's [`Books`] as they stand at one moment;
//! [`Ledger::write`] gives a [`Change`], which is locked, audited, and stored whole or not at all.

pub mod accounts;
mod backup;
mod bookkeeping;
mod books;
pub mod budgets;
pub mod categories;
mod change;
pub mod changes;
mod clock;
pub mod conversations;
pub mod coverage;
mod demo;
mod dialect;
mod drivers;
pub mod economy;
mod error;
mod export;
pub mod goals;
mod ids;
pub mod import;
pub mod lending;
pub mod loans;
pub mod merchants;
mod migrations;
mod private;
pub mod products;
pub mod profiles;
pub mod rates;
mod secrets;
pub mod selection;
mod sql;
mod store;
pub mod sums;
mod totals;
pub mod users;

pub use books::Books;
pub use change::Change;
pub use clock::Clock;
pub use error::{Error, Result};
pub use lienzo_shared::changes::Actor;
pub use store::{Ledger, Location};
