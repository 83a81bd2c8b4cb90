//! The server is killed in the middle of imports and confirmations, again and again. After each restart, all
//! that it acknowledged is there, and nothing is there in part.

use std::{cell::RefCell, collections::HashMap, time::Instant};

use serde_json::{Value, json};

use crate::{
    running::{Installed, Served},
    web::{call_tool, get, text, tool, upload},
};

/// More than one transaction stores, so that an import can be cut between two of them.
const IMPORT_ROWS: usize = 2_200;
const BATCH_ROWS: usize = 300;
const BATCH: &str = "TIENDA";
const CATEGORIES: [&str; 3] = ["travel", "health", "education"];

/// What the server has said is done, and what it has been asked since.
#[derive(Default)]
struct Acknowledged {
    imported: Vec<String>,
    confirmed: Vec<Value>,
    /// The categories that the batch may have: the last one confirmed, then one that was being confirmed.
    categories: Vec<String>,
}

/// Moves the whole batch to another category, as the person does from a preview.
async fn move_batch(served: &Served, acknowledged: &RefCell<Acknowledged>, about_to_confirm: impl Fn()) {
    let category = CATEGORIES.into_iter().find(|it| *it != acknowledged.borrow().categories[0]).unwrap();
    let preview =
        tool(served, "preview_recategorize", json!({ "text": BATCH, "newCategory": category })).await;
    let id = &preview["changeId"];
    acknowledged.borrow_mut().categories.push(category.into());
    about_to_confirm();
    tool(served, "confirm_change", json!({ "requestId": id, "changeId": id })).await;
    let mut acknowledged = acknowledged.borrow_mut();
    acknowledged.categories = vec![category.into()];
    acknowledged.confirmed.push(id.clone());
}

/// Starts an import, and gives the events that it has sent once one of them holds `mark`.
async fn import_until(served: &Served, account: &str, mark: &str) -> String {
    let (mut response, mut events) =
        (upload(served, account, IMPORT_ROWS).send().await.unwrap(), String::new());
    while !events.contains(mark) {
        events += &String::from_utf8_lossy(&response.chunk().await.unwrap().expect(&events));
    }
    events
}

/// Checks the books against what was acknowledged, and says how many imports they hold.
async fn check(served: &Served, acknowledged: &RefCell<Acknowledged>) -> usize {
    let books: Value = serde_json::from_str(&text(get(served, "/api/export/json")).await).unwrap();
    let mut by_account = HashMap::<_, Vec<_>>::new();
    for row in books["transactions"].as_array().unwrap() {
        let category = row["lines"][0]["categoryId"].as_str().unwrap();
        by_account.entry(row["account"].as_str().unwrap()).or_default().push(category);
    }
    assert_eq!(books["accounts"].as_array().unwrap().len(), by_account.len(), "an account with no rows");
    let batch = by_account.remove(BATCH).unwrap();
    assert_eq!(batch, [batch[0]; BATCH_ROWS], "a confirmation was applied in part");
    assert!(by_account.values().all(|rows| rows.len() == IMPORT_ROWS), "an import was stored in part");

    let sum = |rows: usize| rows * (rows + 1) / 2;
    let spent = tool(served, "get_expenses", json!({ "period": "all_time" })).await;
    assert_eq!(spent["total"], format!("{}.00", sum(BATCH_ROWS) + by_account.len() * sum(IMPORT_ROWS)));
    let confirmed = acknowledged.borrow().confirmed.clone();
    for id in confirmed {
        let change = call_tool(served, "get_change", json!({ "changeId": id })).await.unwrap();
        assert_eq!(change["structuredContent"]["state"], "applied", "{change}");
    }
    let mut acknowledged = acknowledged.borrow_mut();
    assert!(
        acknowledged.imported.iter().all(|account| by_account.contains_key(account.as_str())),
        "an import was lost"
    );
    assert!(
        acknowledged.categories.is_empty() || acknowledged.categories.iter().any(|it| it == batch[0]),
        "a confirmation was lost"
    );
    acknowledged.categories = vec![batch[0].into()];
    by_account.len()
}

#[tokio::test]
async fn a_killed_server_loses_nothing_acknowledged_and_leaves_nothing_half_done() {
    let (lienzo, acknowledged) = (Installed::new(), RefCell::<Acknowledged>::default());
    // Dropping a server kills it with SIGKILL.
    let start = || lienzo.serve(&["--profile", "me"]);
    let mut served = start();
    text(upload(&served, BATCH, BATCH_ROWS)).await;
    check(&served, &acknowledged).await;

    // How long a confirmation takes here only spreads the kills over one; no assertion depends on it.
    let began = RefCell::new(Instant::now());
    move_batch(&served, &acknowledged, || *began.borrow_mut() = Instant::now()).await;
    let takes = began.borrow().elapsed();
    for tenths in [1, 3, 5, 7, 9, 30] {
        let confirming = tokio::sync::Notify::new();
        tokio::select! {
            () = move_batch(&served, &acknowledged, || confirming.notify_one()) => {}
            () = async { confirming.notified().await; tokio::time::sleep(takes * tenths / 10).await } => {}
        }
        drop(served);
        served = start();
        check(&served, &acknowledged).await;
    }

    // Each import is cut at a later stage, with confirmations going on beside it.
    const DONE: &str = "{\"done\":{";
    for (account, mark) in [("LEYENDO", "reading"), ("GUARDANDO", "storing"), ("TERMINADA", DONE)] {
        let events = tokio::select! {
            events = import_until(&served, account, mark) => events,
            _ = async { loop { move_batch(&served, &acknowledged, || {}).await } } => unreachable!(),
        };
        acknowledged.borrow_mut().imported.extend(events.contains(DONE).then(|| account.to_owned()));
        drop(served);
        served = start();
        check(&served, &acknowledged).await;
    }

    // What a killed import left behind does not get in the way of making it again.
    let before = check(&served, &acknowledged).await;
    import_until(&served, "GUARDANDO", DONE).await;
    acknowledged.borrow_mut().imported.push("GUARDANDO".into());
    assert!(check(&served, &acknowledged).await <= before + 1);
}
