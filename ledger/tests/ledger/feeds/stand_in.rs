//! A SimpleFIN server on loopback, written from the protocol.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    extract::{Query, State},
    http::{HeaderMap, StatusCode, header::AUTHORIZATION},
    routing::{get, post},
};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

pub const PASSWORD: &str = "s3cret-of-the-bank";
const DAY_SECONDS: i64 = 24 * 60 * 60;

#[derive(Default)]
pub struct Bank {
    /// All that it knows. A request gets the transactions of its days.
    pub reply: Value,
    pub failure: Option<StatusCode>,
    pub requests: usize,
    pub is_claimed: bool,
}

#[derive(Clone)]
pub struct StandIn {
    pub address: String,
    pub bank: Arc<Mutex<Bank>>,
}

impl StandIn {
    /// On a thread of its own, so that a test may wait for a command that calls it.
    pub fn start(reply: Value) -> Self {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let bank = Arc::new(Mutex::new(Bank { reply, ..Bank::default() }));
        let this = Self { address: listener.local_addr().unwrap().to_string(), bank };
        let routes = Router::new().route("/claim/1", post(claim)).route("/simplefin/accounts", get(accounts));
        let routes = routes.with_state(this.clone());
        let serving =
            async { axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), routes).await };
        std::thread::spawn(|| tokio::runtime::Runtime::new().unwrap().block_on(serving));
        this
    }

    pub fn token(&self) -> String {
        BASE64_STANDARD.encode(format!("http://{}/claim/1", self.address))
    }
}

async fn claim(State(server): State<StandIn>) -> Result<String, StatusCode> {
    match std::mem::replace(&mut server.bank.lock().unwrap().is_claimed, true) {
        true => Err(StatusCode::FORBIDDEN),
        false => Ok(format!("http://user:{PASSWORD}@{}/simplefin", server.address)),
    }
}

async fn accounts(
    State(server): State<StandIn>,
    Query(query): Query<HashMap<String, i64>>,
    headers: HeaderMap,
) -> Result<Json<Value>, StatusCode> {
    let mut bank = server.bank.lock().unwrap();
    bank.requests += 1;
    let expected = format!("Basic {}", BASE64_STANDARD.encode(format!("user:{PASSWORD}")));
    if headers.get(AUTHORIZATION).is_none_or(|given| *given != expected) {
        return Err(StatusCode::FORBIDDEN);
    }
    let days = query["start-date"]..query["end-date"];
    if days.end - days.start > 45 * DAY_SECONDS {
        return Err(StatusCode::BAD_REQUEST);
    }
    let mut reply = bank.reply.clone();
    for account in reply["accounts"].as_array_mut().unwrap() {
        // Some servers list pending rows unasked.
        let rows = account["transactions"].as_array_mut().unwrap();
        rows.retain(|row| row["pending"] == true || days.contains(&row["posted"].as_i64().unwrap()));
    }
    bank.failure.map_or(Ok(Json(reply)), Err)
}

/// Noon of a day of December 2026.
fn noon(day: i64) -> i64 {
    1_796_126_400 + (day - 1) * DAY_SECONDS
}

pub fn row(id: &str, day: i64, description: &str, amount: &str) -> Value {
    json!({ "id": id, "posted": noon(day), "description": description, "amount": amount })
}

/// As version 1 writes it, with its balance on the 15th.
pub fn account(id: &str, name: &str, balance: &str, rows: &[Value]) -> Value {
    json!({
        "org": { "name": "Norte", "id": "norte" }, "id": id, "name": name, "currency": "MXN",
        "balance": balance, "balance-date": noon(15), "transactions": rows,
    })
}
