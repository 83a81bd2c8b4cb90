//! What every part of Lienzo agrees on: money, periods, the plan an agent sends, the dashboard it gets
//! back, and the finance maths.
//!
//! The crate is pure (no I/O, no clock) and builds for wasm, so a slider and a tool run the same function.

pub mod bookkeeping;
pub mod books;
pub mod calendar;
pub mod canvas;
pub mod cards;
pub mod categories;
pub mod changes;
pub mod conversation;
pub mod dashboard;
pub mod debts;
pub mod disclosure;
pub mod explanation;
pub mod figure;
pub mod importing;
mod keyed;
pub mod lang;
pub mod lending;
pub mod limits;
pub mod literals;
pub mod money;
pub mod period;
pub mod plan;
pub mod records;
pub mod savings;
pub mod text;
pub mod untrusted;

pub use jiff::civil::Date;
pub use lang::Lang;
pub use money::{Currency, Money};
pub use period::Period;
pub use rust_decimal::Decimal;
