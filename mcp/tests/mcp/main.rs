//! The tools and the composer, through a real MCP connection to a real database.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod access;
mod bills;
mod briefing;
mod budgets;
mod catalog;
#[path = "../../../statements/tests/statements/cfdi_file.rs"]
mod cfdi_file;
mod changes;
mod composer;
mod dangerous;
mod debts;
mod edits;
mod figures;
mod finance;
mod harness;
mod invented;
mod invoices;
mod loan_application;
mod planning;
mod postgres;
mod query;
mod reference;
mod watches;
mod worth;
