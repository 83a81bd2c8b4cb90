//! The stand-in for the Messages API as a process of its own, for the browser tests. It prints its base URL.

#![allow(clippy::unwrap_used, reason = "it is test code")]

#[path = "../tests/lienzo/agent/stand_in/mod.rs"]
mod stand_in;

#[tokio::main]
async fn main() -> std::io::Result<()> {
    println!("{}", stand_in::StandIn::default().listen().await?);
    tokio::signal::ctrl_c().await
}
