//! The real server, end to end.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod agent;
