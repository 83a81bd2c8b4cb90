//! Tools that look ahead or judge: budgets, goals, the forecast, health and advice.

pub(super) mod budgets;
pub(super) mod emergency_fund;
pub(super) mod forecast;
pub(super) mod goals;
pub(super) mod health;
pub(super) mod recommendations;
