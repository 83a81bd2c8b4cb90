//! What a sum is grouped by, and what it comes to.

use lienzo_shared::Money;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Total {
    pub amount: Money,
    /// Of lines: a split transaction counts once for each that is selected.
    pub count: u32,
}

/// What lines can be grouped by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    Category,
    Merchant,
    Account,
    /// The key is an ISO date.
    Day,
    /// The key is `YYYY-MM`.
    Month,
    /// The key counts from "0" for Sunday.
    Weekday,
}
