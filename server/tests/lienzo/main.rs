//! The real server, end to end.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod agent;
mod alerts;
#[path = "../../../statements/tests/statements/cfdi_file.rs"]
mod cfdi_file;
mod command_line;
mod feeds;
mod gallery;
mod importing;
mod invoices;
mod kill;
mod layout;
mod operation;
#[path = "../../../mcp/tests/mcp/postgres.rs"]
mod postgres;
mod recovery;
mod release;
mod running;
#[path = "../../../ledger/tests/ledger/feeds/stand_in.rs"]
mod simplefin;
mod two_servers;
mod users;
mod web;
