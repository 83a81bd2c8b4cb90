//! The ledger against real databases: SQLite always, and PostgreSQL where `LIENZO_TEST_POSTGRES_URL` is set.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bookkeeping;
mod changes;
mod choosing;
mod database;
mod demo;
mod economy;
mod feeds;
mod importing;
mod jobs;
mod leaving;
mod loan_application;
mod matching;
mod shortcuts;
mod sorting;
mod statements;
mod storage;
mod transfers;
mod undoing;
mod users;
mod years;
