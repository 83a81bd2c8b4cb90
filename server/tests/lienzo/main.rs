//! The real server, end to end.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod agent;
mod command_line;
mod gallery;
mod importing;
mod running;
mod web;
