//! What a profile keeps besides its transactions, each with the rules that it must meet to be stored.

mod accounts;
pub mod budgets;
mod categories;
mod goals;
mod loans;
pub mod products;
pub mod rates;
mod rules;
