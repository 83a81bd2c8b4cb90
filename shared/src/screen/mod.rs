//! A screen: the plan that an agent sends, the cards, and the dashboard that comes of them.

mod arithmetic;
pub mod cards;
pub mod dashboard;
pub mod explanation;
pub mod plan;
