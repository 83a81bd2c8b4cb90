//! Banxico, played by a stand-in on loopback that gives the documented replies and errors.

use std::sync::{Arc, Mutex};

use axum::{
    Json, Router,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    routing::get,
};
use lienzo_ledger::economy::{Banxico, Economy, Indicator, Outage, Simulated};
use serde_json::{Value, json};

use crate::database::Database;

crate::on_both_databases!(
    real_values_are_read_dated_and_kept,
    an_outage_leaves_the_last_value,
    a_bad_token_leaves_only_labelled_simulations,
);

const SEVEN_HOURS: i64 = 7 * 3600;

#[derive(Default)]
struct StandIn {
    requests: usize,
    failure: Option<(StatusCode, Value)>,
}

type Shared = Arc<Mutex<StandIn>>;

async fn series(
    State(state): State<Shared>,
    Path(ids): Path<String>,
    headers: HeaderMap,
) -> (StatusCode, Json<Value>) {
    let mut state = state.lock().unwrap();
    state.requests += 1;
    assert!(ids.split(',').count() <= 20 && ids.contains("SF43718"));
    let datum =
        |id, fecha, dato| json!({"idSerie": id, "titulo": "", "datos": [{"fecha": fecha, "dato": dato}]});
    let (status, body) = match &state.failure {
        _ if headers["Bmx-Token"] != "good" => {
            (StatusCode::BAD_REQUEST, json!({"error": {"mensaje": "Token inválido"}}))
        }
        Some(failure) => failure.clone(),
        None => (
            StatusCode::OK,
            json!({"bmx": {"series": [
                datum("SP1", "01/11/2026", "1,145.250"),
                datum("SF43718", "11/12/2026", "17.9312"),
                datum("SF46410", "11/12/2026", "N/E"),
                {"idSerie": "SF43936", "titulo": "Cetes"},
                datum("SP30578", "01/11/2026", "3.81"),
            ]}}),
        ),
    };
    (status, Json(body))
}

async fn banxico(token: &str) -> (Economy, Shared) {
    let state = Shared::default();
    let routes = Router::new().route("/series/{ids}/datos/oportuno", get(series)).with_state(state.clone());
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, routes).await });
    (Economy::new(Banxico::new(&url, token)), state)
}

async fn real_values_are_read_dated_and_kept(db: Database) {
    let (economy, stand_in) = banxico("good").await;
    let indicators = economy.indicators(&db.ledger).await.unwrap();
    let dollar = indicators.get(Indicator::Dollar);
    assert_eq!((dollar.value.to_string(), dollar.date.to_string()), ("17.9312".into(), "2026-12-11".into()));
    assert_eq!(dollar.source.as_deref(), Some("Banxico (FIX)"));
    assert_eq!(indicators.get(Indicator::PriceIndex).value.to_string(), "1145.250");
    assert_eq!(indicators.get(Indicator::Euro).source, None);
    assert_eq!(indicators.get(Indicator::Cetes28).source, None);

    economy.indicators(&db.reopen().await.unwrap()).await.unwrap();
    assert_eq!(stand_in.lock().unwrap().requests, 1);
}

async fn an_outage_leaves_the_last_value(db: Database) {
    let (economy, stand_in) = banxico("good").await;
    let first = economy.indicators(&db.ledger).await.unwrap().get(Indicator::Inflation);
    let limited = json!({"error": {"mensaje": "Límite de consultas superado.", "secondsToReset": 200}});
    for (status, body, outage) in [
        (StatusCode::SERVICE_UNAVAILABLE, json!(null), Outage::Unreachable),
        (StatusCode::OK, json!("mantenimiento"), Outage::BadReply),
        (StatusCode::BAD_REQUEST, limited, Outage::RateLimited { seconds: 200 }),
    ] {
        db.wait(SEVEN_HOURS);
        stand_in.lock().unwrap().failure = Some((status, body));
        let indicators = economy.indicators(&db.ledger).await.unwrap();
        assert_eq!((indicators.get(Indicator::Inflation), indicators.outage), (first.clone(), Some(outage)));
    }
    stand_in.lock().unwrap().failure = None;
    db.wait(199);
    assert!(economy.indicators(&db.ledger).await.unwrap().outage.is_some());
    db.wait(1);
    assert_eq!(economy.indicators(&db.ledger).await.unwrap().outage, None);
    assert_eq!(stand_in.lock().unwrap().requests, 5);
}

async fn a_bad_token_leaves_only_labelled_simulations(db: Database) {
    let simulated = Economy::new(Simulated).indicators(&db.ledger).await.unwrap().get(Indicator::Inflation);
    assert_eq!((simulated.value.to_string(), &simulated.source), ("4.30".into(), &None));
    let indicators = banxico("wrong").await.0.indicators(&db.ledger).await.unwrap();
    assert_eq!(
        (indicators.get(Indicator::Inflation), indicators.outage),
        (simulated, Some(Outage::BadToken))
    );
}
