//! What a profile keeps besides its transactions, each with the rules that it must meet to be stored.

mod accounts;
mod assets;
mod bills;
pub mod budgets;
mod cards;
mod categories;
mod goals;
mod loans;
pub(crate) mod payees;
pub mod products;
pub mod rates;
pub(crate) mod rules;
