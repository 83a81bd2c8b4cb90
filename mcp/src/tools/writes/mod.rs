//! Tools that change the books, preview a change, or tell of one.

pub(super) mod alerts;
pub(super) mod budgets;
mod described;
mod effects;
pub(super) mod goals;
pub(super) mod history;
pub(super) mod one_change;
pub(super) mod previews;
pub(super) mod transactions;
mod vocabulary;
mod write;
