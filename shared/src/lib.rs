//! What every part of Lienzo agrees on: money, periods, the plan an agent sends, the dashboard it gets
//! back, and the finance maths.
//!
//! The crate is pure (no I/O, no clock) and builds for wasm, so a slider and a tool run the same function.

pub mod api;
pub mod domain;
pub mod finance;
mod keyed;
pub mod lang;
pub mod limits;
pub mod query;
mod released;
pub mod screen;
pub mod text;

pub use domain::{
    money::{Currency, Money},
    period::Period,
};
pub use jiff::civil::Date;
pub use lang::Lang;
#[doc(hidden)]
pub use released::*;
pub use rust_decimal::Decimal;
