//! What an operator relies on: headers, limits, logs, metrics, stopping, and the database going away.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use reqwest::{Client, StatusCode};
use serde_json::{Value, json};

use crate::{
    running::{Installed, Served},
    web::{ask, call_tool, get, post, text, tool, upload},
};

const STATEMENT: &str = "Fecha,Descripción,Monto\n14/08/2026,FARMACIA </script>,-7431.17\n";

fn log_lines(served: &Served) -> Vec<Value> {
    served.log().lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

#[tokio::test]
async fn a_page_has_no_inline_script_and_its_policy_allows_none() {
    let lienzo = Installed::new();
    lienzo.import(STATEMENT);
    let response =
        get(&lienzo.serve(&[]), "/nowhere").header("host", "rebound.example").send().await.unwrap();
    assert_eq!(response.headers()["x-content-type-options"], "nosniff");

    let served = lienzo.serve(&[]);
    let response = get(&served, "/transactions").send().await.unwrap();
    let policy = response.headers()["content-security-policy"].to_str().unwrap();
    assert!(policy.contains("default-src 'none'; script-src 'self' 'wasm-unsafe-eval';"), "{policy}");
    let page = response.text().await.unwrap();
    assert!(page.contains("7,431.17"));
    let tags: Vec<_> = page.split("<script").skip(1).map(|rest| rest.split('>').next().unwrap()).collect();
    assert!(tags.iter().any(|tag| tag.contains("data-wasm")), "{tags:?}");
    assert!(tags.iter().all(|tag| tag.contains(" src=") || tag.contains("application/json")), "{tags:?}");
    assert_eq!(page.matches("</script>").count(), tags.len());
}

#[tokio::test]
async fn a_body_past_the_limit_is_refused_in_words() {
    let lienzo = Installed::new();
    let served = lienzo.serve(&[]);
    for path in ["/api/ask", "/api/save_view", "/mcp"] {
        let response = post(&served, path, json!("a".repeat(1 << 20))).send().await.unwrap();
        assert_eq!(response.status(), StatusCode::PAYLOAD_TOO_LARGE, "{path}");
        assert_eq!(response.text().await.unwrap(), "La solicitud pasa de 1 MB.");
    }
}

#[tokio::test]
async fn the_log_and_the_metrics_tell_what_happened_and_nothing_from_the_books() {
    let lienzo = Installed::new();
    lienzo.import(STATEMENT);
    let served = lienzo.serve(&["--log", "trace", "--metrics-addr", "127.0.0.1:0", "--model-access", "full"]);
    ask(&served, "¿Cuánto gasté en farmacia en agosto?").await;
    text(get(&served, "/transactions?text=farmacia").header("cookie", "other=hunter2")).await;
    get(&served, "/farmacia").send().await.unwrap();
    assert!(
        tool(&served, "get_transactions", json!({ "period": "2026-08" }))
            .await
            .to_string()
            .contains("7431.17")
    );
    call_tool(&served, "get_expenses", json!({ "period": "farmacia 7431.17" })).await.unwrap();
    call_tool(&served, "farmacia", json!({})).await.unwrap();
    post(&served, "/api/edit", json!({ "edit": "farmacia" })).send().await.unwrap();
    assert_eq!(get(&served, "/metrics").send().await.unwrap().status(), StatusCode::NOT_FOUND);

    let lines = log_lines(&served);
    assert!(lines.iter().any(|line| line["route"] == "/api/edit" && line["method"] == "POST"));
    assert!(lines.iter().any(|line| line["tool"] == "get_expenses" && line["outcome"] == "refused"));
    let addr =
        lines.iter().find(|line| line["message"] == "serving metrics").unwrap()["addr"].as_str().unwrap();
    let metrics =
        text(Client::builder().no_proxy().build().unwrap().get(format!("http://{addr}/metrics"))).await;
    for sample in [
        "lienzo_database_up 1",
        r#"lienzo_http_request_duration_seconds_count{route="/mcp",status="200"} 3"#,
        r#"lienzo_tool_call_duration_seconds_count{tool="get_expenses",outcome="refused"} 1"#,
        r#"lienzo_question_duration_seconds_count{mode="offline",outcome="answered"} 1"#,
    ] {
        assert!(metrics.lines().any(|line| line == sample), "{sample}\n{metrics}");
    }
    let written = (served.log() + &metrics).to_lowercase();
    for private in ["farmacia", "7431.17", "7,431", "hunter2"] {
        assert!(!written.contains(private), "{private}");
    }
}

#[tokio::test]
async fn asked_to_stop_it_finishes_an_import_that_nobody_is_waiting_for() {
    let lienzo = Installed::new();
    let mut served = lienzo.serve(&["--profile", "me"]);
    let mut response = upload(&served, "TIENDA", 2_500).send().await.unwrap();
    response.chunk().await.unwrap();
    drop(response);
    // Lets the client close its connection.
    tokio::task::yield_now().await;
    let pid = served.process.id().to_string();
    assert!(Command::new("sh").args(["-c", "kill -TERM $0", &pid]).status().unwrap().success());
    assert!(served.process.wait().unwrap().success(), "{}", served.log());
    let books = lienzo.json(&["export", "--format", "json", "--profile", "me"]);
    assert_eq!(books["transactions"].as_array().unwrap().len(), 2_500);
}

#[test]
fn only_their_owner_can_read_the_data_files() {
    let lienzo = Installed::on(None);
    let folder = lienzo.0.path().join("data");
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    lienzo.print(&["backup", "--data-dir", "data"]);
    // As after copying it from another machine.
    fs::set_permissions(folder.join("lienzo.db"), fs::Permissions::from_mode(0o644)).unwrap();
    let _served = lienzo.serve(&["--data-dir", "data"]);
    let folders = [folder.join("backups"), folder];
    assert_eq!(folders.each_ref().map(|folder| mode(folder)), [0o700; 2]);
    let entries = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    assert_eq!(files.iter().map(|file| mode(file)).collect::<Vec<_>>(), [0o600; 4], "{files:?}");
}

#[test]
fn introspection_lists_visibility_and_finds_a_widget_that_a_host_could_not_show() {
    let lienzo = Installed::new();
    let listing = lienzo.print(&["mcp", "--introspect"]);
    let line = |name| {
        listing
            .lines()
            .map(str::split_whitespace)
            .find_map(|mut words| (words.next()? == name).then(|| words.collect::<Vec<_>>()))
    };
    assert_eq!(line("confirm_change").unwrap(), ["app", r#"{"ui":{"visibility":["app"]}}"#]);
    assert!(line("compose_dashboard").unwrap()[1].contains("ui://lienzo/dashboard"));
    assert_eq!(line("ui://lienzo/dashboard").unwrap().last(), Some(&"valid"));

    lienzo.write("theme.css", "@import url(fonts.css);");
    let output = lienzo.run(&["mcp", "--introspect"]);
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("theme.css"));
}

mod postgres {
    use std::net::SocketAddr;

    use tokio::{
        net::{TcpSocket, TcpStream},
        task::{JoinHandle, JoinSet},
    };
    use url::Url;

    use super::*;
    use crate::postgres::Postgres;

    /// Passes connections on to the database. Aborting it cuts them all and refuses new ones, as a database
    /// that has stopped does.
    fn relay(from: SocketAddr, database: &Url) -> (SocketAddr, JoinHandle<()>) {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        socket.bind(from).unwrap();
        let (listener, to) = (socket.listen(64).unwrap(), database.socket_addrs(|| Some(5432)).unwrap());
        let addr = listener.local_addr().unwrap();
        let relay = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((mut client, _)) = listener.accept().await {
                let mut server = TcpStream::connect(&*to).await.unwrap();
                connections
                    .spawn(async move { tokio::io::copy_bidirectional(&mut client, &mut server).await });
            }
        });
        (addr, relay)
    }

    #[tokio::test(flavor = "multi_thread")]
    #[ignore = "needs LIENZO_TEST_POSTGRES_URL"]
    async fn it_says_when_the_database_is_away_and_goes_on_when_it_is_back() {
        let (lienzo, postgres) = (Installed::on(None), Postgres::new());
        let database = Url::parse(&postgres.url).unwrap();
        let (addr, running) = relay(([127, 0, 0, 1], 0).into(), &database);
        let mut url = database.clone();
        url.set_ip_host(addr.ip()).and(url.set_port(Some(addr.port()))).unwrap();
        url.set_password(url.password().is_none().then_some("hunter2").or(database.password())).unwrap();
        let served = lienzo.serve(&["--database-url", url.as_str(), "--log", "trace"]);
        ask(&served, "¿Cuánto gasté en agosto?").await;

        running.abort();
        running.await.unwrap_err();
        let (health, page) = tokio::join!(get(&served, "/healthz").send(), get(&served, "/").send());
        let page = page.unwrap();
        assert_eq!([health.unwrap().status(), page.status()], [StatusCode::SERVICE_UNAVAILABLE; 2]);
        assert!(page.text().await.unwrap().contains("base de datos"));
        let refused =
            String::from_utf8(lienzo.run(&["ask", "hola", "--database-url", url.as_str()]).stderr).unwrap();
        assert!(refused.contains("refused"), "{refused}");

        let _running = relay(addr, &database);
        assert_eq!(text(get(&served, "/healthz")).await, "ok\n");
        assert!(ask(&served, "¿y en julio?").await.last().unwrap()["answered"].to_string().contains("julio"));
        assert!(log_lines(&served).iter().any(|line| line["level"] == "ERROR"));
        assert!(!(served.log() + &refused).contains(url.password().unwrap()));
    }

    #[test]
    #[ignore = "needs LIENZO_TEST_POSTGRES_URL"]
    fn a_backup_from_sqlite_restores_with_its_books_and_its_conversation() {
        let (sqlite, postgres) = (Installed::on(None), Installed::on(Some(Postgres::new())));
        sqlite.import(STATEMENT);
        sqlite.print(&["ask", "¿Cuánto gasté en julio?"]);
        sqlite.print(&["backup", "books.lienzo"]);
        postgres.print(&["restore", sqlite.0.path().join("books.lienzo").to_str().unwrap()]);
        assert!(postgres.print(&["ask", "¿y en agosto?"]).contains("7,431.17"));
        let export = ["export", "--format", "json"];
        assert_eq!(postgres.json(&export), sqlite.json(&export));
        assert!(!postgres.0.path().join("lienzo.db").exists());
    }
}
