//! CFDI invoices: keeping them, how they bear on each other, and matching them to bank rows.

mod claims;
mod links;
mod matching;
mod payees;
mod register;
mod store;

pub use claims::Seeker;
pub use links::{BankRow, Link, LinkState};
pub use register::{Entry, Instalment, Register};
pub(crate) use store::Batch;
