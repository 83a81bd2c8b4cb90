use reqwest::{Client, RequestBuilder, StatusCode};
use serde_json::{Value, json};

use crate::running::{Installed, Served};

pub fn get(served: &Served, path: &str) -> RequestBuilder {
    Client::builder().no_proxy().build().unwrap().get(format!("{}{path}", served.url))
}

pub fn post(served: &Served, path: &str, body: Value) -> RequestBuilder {
    Client::builder().no_proxy().build().unwrap().post(format!("{}{path}", served.url)).json(&body)
}

pub async fn text(request: RequestBuilder) -> String {
    request.send().await.unwrap().error_for_status().unwrap().text().await.unwrap()
}

pub async fn ask(served: &Served, question: &str) -> Vec<Value> {
    let stream = text(post(served, "/api/ask", json!({ "question": question }))).await;
    stream.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A tool's result over `/mcp`, for a host that has declared widgets.
pub async fn call_tool(served: &Served, name: &str, arguments: Value) -> reqwest::Result<Value> {
    let params = json!({ "name": name, "arguments": arguments });
    let request =
        post(served, "/mcp", json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }))
            .header("accept", "application/json, text/event-stream")
            .header("mcp-session-id", "widgets");
    Ok(request.send().await?.error_for_status()?.json::<Value>().await?["result"].take())
}

/// The structured result of a call that must succeed.
pub async fn tool(served: &Served, name: &str, arguments: Value) -> Value {
    let mut result = call_tool(served, name, arguments).await.unwrap();
    assert_eq!(result["isError"], false, "{name}: {result}");
    result["structuredContent"].take()
}

/// Sends a statement of `rows` purchases to a new account, all of them named after it, as the import page does.
pub fn upload(served: &Served, account: &str, rows: usize) -> RequestBuilder {
    let lines = (1..=rows).map(|row| format!("2026-08-{:02},{account},-{row}.00\n", row % 28 + 1));
    let csv: String = ["Fecha,Descripción,Monto\n".to_owned()].into_iter().chain(lines).collect();
    let file = json!({ "name": "statement.csv", "sizeBytes": csv.len(), "choices": { "account": account } });
    post(served, "/api/import", Value::Null)
        .body(format!("{}\n{csv}", json!({ "dryRun": false, "files": [file] })))
}

#[tokio::test]
async fn another_site_can_neither_read_nor_change_the_books() {
    let lienzo = Installed::new();
    let served = lienzo.serve(&[]);
    let question = || post(&served, "/api/ask", json!({ "question": "¿cuánto gasté?" }));
    for refused in [
        get(&served, "/").header("host", "rebound.example"),
        get(&served, "/").header("host", "127.0.0.1.rebound.example"),
        get(&served, "/api/cards/spent/rows.csv")
            .header("sec-fetch-site", "cross-site")
            .header("sec-fetch-dest", "script"),
        question().header("origin", "https://other.example"),
        question().header("origin", "http://127.0.0.1:1"),
        question().header("origin", "null"),
        post(&served, "/mcp", json!({})).header("origin", "https://other.example"),
        post(&served, "/mcp", json!({})).header("host", "rebound.example"),
        question().header("sec-fetch-site", "same-site"),
    ] {
        assert_eq!(refused.send().await.unwrap().status(), StatusCode::FORBIDDEN);
    }
    let canvas: Value = serde_json::from_str(&text(post(&served, "/api/canvas", json!({}))).await).unwrap();
    assert_eq!(canvas["turns"], json!([]));

    text(get(&served, "/").header("sec-fetch-site", "cross-site").header("sec-fetch-dest", "document")).await;
    text(question().header("origin", &served.url)).await;
}

#[tokio::test]
async fn progress_streams_and_the_answer_is_in_the_page_after_a_restart() {
    let lienzo = Installed::new();
    let events = ask(&lienzo.serve(&[]), "¿Cuánto gasté en agosto?").await;
    assert!(events[0]["progress"].is_object());
    let answered = &events.last().unwrap()["answered"];
    let total = answered["dashboard"]["narrative"]
        .as_str()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap()
        .trim_end_matches('.');

    let served = lienzo.serve(&[]);
    let page = text(get(&served, "/")).await;
    let markup = page.split("<body").nth(1).unwrap().split("<script").next().unwrap();
    assert!(markup.contains(total) && markup.contains("data-card-type=\"donut_chart\""), "{total}");
    assert!(ask(&served, &"a".repeat(1_001)).await[0]["failed"].as_str().unwrap().contains("1000"));
}

#[tokio::test]
async fn the_language_follows_the_browser_until_one_is_chosen() {
    let lienzo = Installed::new();
    let served = lienzo.serve(&[]);
    for (accepted, cookie, lang) in
        [("de", "", "es-MX"), ("en-GB,es", "", "en"), ("en", "a=b; lienzo_lang=es", "es-MX")]
    {
        let page = text(get(&served, "/").header("accept-language", accepted).header("cookie", cookie)).await;
        assert!(page.contains(&format!("<html lang=\"{lang}\"")), "{accepted} {cookie}");
    }
}

#[tokio::test]
async fn a_cards_rows_download_as_text_that_a_spreadsheet_will_not_run() {
    let lienzo = Installed::new();
    lienzo.import("Fecha,Descripción,Monto\n14/08/2026,=1+1,-240.50\n15/08/2026,\"TIENDA, LA\",-10.00\n");
    let served = lienzo.serve(&[]);
    ask(&served, "¿Cuánto gasté en agosto?").await;
    let file = text(get(&served, "/api/cards/spent/rows.csv")).await;
    let rows: Vec<_> = csv::Reader::from_reader(file.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(
        rows.iter().map(|row| [&row[2], &row[5]]).collect::<Vec<_>>(),
        [["'=1+1", "-240.50"], ["TIENDA, LA", "-10.00"]]
    );
    assert_eq!(
        get(&served, "/api/cards/nothing/rows.csv").send().await.unwrap().status(),
        StatusCode::NOT_FOUND
    );
}

#[tokio::test]
async fn the_binary_carries_its_files_and_reads_the_theme_from_disk() {
    let lienzo = Installed::new();
    let served = lienzo.serve(&[]);
    assert_eq!(text(get(&served, "/healthz")).await, "ok\n");
    let page = text(get(&served, "/")).await;
    let stylesheet = page.split('"').find(|url| url.starts_with("/pkg/lienzo.css?v=")).unwrap();
    let response = get(&served, stylesheet).send().await.unwrap();
    assert!(response.headers()["cache-control"].to_str().unwrap().contains("immutable"));
    let again = get(&served, "/pkg/lienzo.css").header("if-none-match", &response.headers()["etag"]);
    assert_eq!(again.send().await.unwrap().status(), StatusCode::NOT_MODIFIED);
    let font = page.split('"').find(|url| url.starts_with("/fonts/inter-latin.woff2?v=")).unwrap();
    assert!(response.text().await.unwrap().contains(font));
    for (accepted, sent) in [("gzip, br", Some("br")), ("br;q=0, gzip;q=0.5", Some("gzip")), ("zstd", None)] {
        let response = get(&served, stylesheet).header("accept-encoding", accepted).send().await.unwrap();
        assert_eq!(response.headers().get("content-encoding").map(|name| name.to_str().unwrap()), sent);
    }

    assert_eq!(text(get(&served, "/theme.css")).await, "");
    lienzo.write("theme.css", ":root { --ink: navy }");
    assert_eq!(text(get(&served, "/theme.css")).await, ":root { --ink: navy }");
    for missing in ["/lienzo.db", "/pkg/..%2Flienzo.db", "/nowhere"] {
        assert_eq!(get(&served, missing).send().await.unwrap().status(), StatusCode::NOT_FOUND, "{missing}");
    }
}
