//! What Lienzo concludes from a profile's books: its usual month, recurring payments, the forecast, the bills,
//! the briefing, unpaid invoices, taxes, the emergency fund, the health score, and how budgets and goals stand.
//!
//! Each is a typed result with no sentence in it and nothing of MCP, so that a tool and a background job can call
//! the same function. Amounts are in the profile's currency unless a field says otherwise.

pub mod bills;
pub mod briefing;
pub mod budgets;
mod data_range;
pub mod emergency_fund;
pub mod forecast;
pub mod goals;
pub mod health;
pub mod history;
pub mod holdings;
pub mod invoices;
pub mod months;
pub mod net_worth;
pub mod query;
pub mod recurrence;
pub mod taxes;

pub use data_range::DataRange;
