//! Changing the books. A person may change anything by hand; a tool, only what its steps allow.

mod bulk;
mod by_hand;
pub mod by_tool;
mod pages;
mod writes;
