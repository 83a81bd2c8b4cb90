//! Reading transactions: which lines a figure is about, and their sums, groups and rows.

pub mod balances;
pub mod charges;
pub mod coverage;
mod grouping;
pub mod instalments;
mod kept;
pub mod merchants;
mod monthly_totals;
mod peaks;
pub(crate) mod search;
pub mod selection;
pub mod sums;
mod tags;
pub mod tally;
pub(crate) mod wordings;

pub use grouping::{Dimension, Total};
