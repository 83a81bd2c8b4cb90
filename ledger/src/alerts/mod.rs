//! What the briefing remembers: watches, the items that were dismissed, and those that were delivered.

mod choices;
mod deliveries;
mod items;
mod watches;

pub use deliveries::Alert;
pub use items::{Dismissals, ItemId};
