//! Tools that list or add up what is in the books.

pub(super) mod accounts;
pub(super) mod any;
pub(super) mod breakdown;
pub(super) mod cash_flow;
pub(super) mod comparison;
pub(super) mod flows;
pub(super) mod net_worth;
pub(super) mod recurring;
pub(super) mod transactions;
