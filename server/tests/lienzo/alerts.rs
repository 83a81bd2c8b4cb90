//! `lienzo brief`, delivery, and scheduled backups.

use std::{
    net::TcpListener,
    process::Output,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::http::{HeaderMap, StatusCode};
use serde_json::{Value, json};

use crate::{
    running::Installed,
    web::{post, text},
};

/// Two duplicates, one from a payee whose name tries to be a header.
const STATEMENT: &str = "Fecha,Descripción,Monto
01/12/2026,NOMINA,30000.00
04/12/2026,LIVERPOOL POLANCO,-1299.00
04/12/2026,LIVERPOOL POLANCO,-1299.00
10/12/2026,\"ÑANDÚ <b>\r\nBcc: otro@example.com\",-777.00
11/12/2026,\"ÑANDÚ <b>\r\nBcc: otro@example.com\",-777.00
";

fn installed() -> Installed {
    let lienzo = Installed::new();
    lienzo.import(STATEMENT);
    lienzo
}

fn send(lienzo: &Installed, settings: &[(&str, &str)], more: &[&str]) -> Output {
    lienzo
        .command(&[&["brief", "--send", "--lang", "en"], more].concat())
        .envs(settings.iter().copied())
        .output()
        .unwrap()
}

fn complaint(output: &Output) -> String {
    assert!(!output.status.success());
    String::from_utf8_lossy(&output.stderr).into()
}

async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    for _ in 0..600 {
        if holds().await {
            return;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    panic!("it never happened");
}

/// A webhook that keeps what it takes, and answers as it is told to.
#[derive(Clone)]
struct Hook {
    url: String,
    taken: Arc<Mutex<Vec<(HeaderMap, String)>>>,
    status: Arc<Mutex<StatusCode>>,
}

impl Hook {
    async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/secret-topic", listener.local_addr().unwrap());
        let hook = Self { url, taken: Arc::default(), status: Arc::new(Mutex::new(StatusCode::OK)) };
        let its = hook.clone();
        let take = move |headers: HeaderMap, body: String| async move {
            let status = *its.status.lock().unwrap();
            its.taken.lock().unwrap().extend(status.is_success().then_some((headers, body)));
            (status, [("location", its.url.clone())])
        };
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(take)).into_future());
        hook
    }

    fn bodies(&self) -> Vec<String> {
        self.taken.lock().unwrap().iter().map(|(_, body)| body.clone()).collect()
    }
}

#[test]
fn brief_prints_the_briefing_and_dismisses() {
    let lienzo = installed();
    let items = lienzo.json(&["brief", "--json"])["items"].take();
    let printed = lienzo.print(&["brief", "--dismiss", items[1]["id"].as_str().unwrap()]);
    assert!(
        printed.starts_with("Una cosa merece tu atención hoy.\n\n1. Posible cargo duplicado: Liverpool\n"),
        "{printed}"
    );
    assert!(complaint(&send(&lienzo, &[], &[])).contains("LIENZO_NOTIFY_URL"));
    assert!(
        complaint(&send(&lienzo, &[("LIENZO_NOTIFY_URL", "file:///secret")], &[]))
            .contains("use a URL such as")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn each_item_goes_once_without_amounts_and_a_failure_is_shown_and_retried() {
    let (lienzo, hook) = (installed(), Hook::start().await);
    let settings = [("LIENZO_NOTIFY_URL", hook.url.as_str())];
    for status in [StatusCode::SERVICE_UNAVAILABLE, StatusCode::TEMPORARY_REDIRECT] {
        *hook.status.lock().unwrap() = status;
        let said = complaint(&send(&lienzo, &settings, &[]));
        assert!(said.contains(status.as_str()) && !said.contains("secret-topic"), "{said}");
    }
    let page = text(post(&lienzo.serve(&[]), "/api/read_page", json!({ "topic": "alerts" }))).await;
    let first = serde_json::from_str::<Value>(&page).unwrap()["more"]["alerts"]["deliveries"][0].take();
    assert_eq!(json!([first["state"], first["attempts"], first["channel"]]), json!(["pending", 2, "push"]));

    *hook.status.lock().unwrap() = StatusCode::OK;
    for _ in 0..2 {
        assert!(send(&lienzo, &settings, &[]).status.success());
    }
    let bodies = hook.bodies();
    assert_eq!(
        (bodies.len(), bodies[0].as_str()),
        (2, "Possible duplicate charge: Liverpool. The details are in Lienzo.")
    );
    assert!(
        hook.taken
            .lock()
            .unwrap()
            .iter()
            .all(|(headers, _)| headers.get("bcc").is_none() && headers["title"] == "Lienzo")
    );

    lienzo.print(&["ask", "Avísame si gasto más de 3 mil este mes"]);
    let json = [settings[0], ("LIENZO_NOTIFY_FORMAT", "json")];
    assert!(send(&lienzo, &json, &["--amounts", "on", "--weekly", "on"]).status.success());
    let texts: Vec<_> = hook.bodies()[2..]
        .iter()
        .map(|body| serde_json::from_str::<Value>(body).unwrap()["text"].to_string())
        .collect();
    assert!(
        texts.len() == 2 && texts[0].contains("$4,152.00") && texts[1].contains("$1,554.00"),
        "{texts:?}"
    );
    assert!(send(&lienzo, &settings, &["--amounts", "off", "--today", "2026-12-21"]).status.success());
    let later = &hook.bodies()[4..];
    assert!(
        later.len() == 1 && later[0].starts_with("Your weekly summary") && !later[0].contains('$'),
        "{later:?}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn two_servers_and_a_restart_deliver_each_item_once_and_only_the_operators() {
    let (lienzo, hook) = (installed(), Hook::start().await);
    lienzo.add_user(&["ana"]);
    lienzo.add_user(&["otto"]);
    lienzo.write("otto.csv", &STATEMENT.replace("LIVERPOOL", "SEARS"));
    lienzo.print(&["import", "otto.csv", "--account", "Débito", "--user", "otto"]);
    let settings = [("LIENZO_NOTIFY_URL", hook.url.as_str())];
    let start = || [(); 2].map(|()| lienzo.serve_with(&[], &settings));
    let sent = |channel: &str| {
        lienzo
            .rows()
            .iter()
            .filter(|(table, row)| {
                table == "deliveries" && row["state"] == "sent" && row["channel"] == channel
            })
            .count()
    };

    let servers = start();
    eventually(async || (sent("push"), sent("app")) == (2, 4)).await;
    // Stopped as a service manager would, so that neither keeps its lease.
    for mut served in servers {
        assert!(
            std::process::Command::new("kill")
                .arg(served.process.id().to_string())
                .status()
                .unwrap()
                .success()
        );
        served.process.wait().unwrap();
    }
    let _servers = start();
    lienzo.import("Fecha,Descripción,Monto\n14/12/2026,ZARA,-900.00\n14/12/2026,ZARA,-900.00\n");
    eventually(async || sent("push") == 3).await;
    assert_eq!(hook.bodies().len(), 3);
    assert!(!hook.bodies().concat().contains("Sears"));
}

#[tokio::test]
async fn a_backup_is_made_each_day_and_only_the_latest_are_kept() {
    let lienzo = installed();
    let folder = lienzo.0.path().join("backups");
    std::fs::create_dir_all(&folder).unwrap();
    for name in [
        "daily-2026-12-01.lienzo",
        "daily-2026-12-09.lienzo",
        "lienzo-2026-11-01-1.lienzo",
        "daily-mine.lienzo",
    ] {
        std::fs::write(folder.join(name), "older").unwrap();
    }
    let served = lienzo.serve(&["--backups-kept", "2"]);
    eventually(async || !folder.join("daily-2026-12-01.lienzo").exists()).await;
    drop(served);
    let mut names: Vec<_> = std::fs::read_dir(&folder)
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    assert_eq!(
        names,
        [
            "daily-2026-12-09.lienzo",
            "daily-2026-12-15.lienzo",
            "daily-mine.lienzo",
            "lienzo-2026-11-01-1.lienzo"
        ]
    );
    let other = Installed::new();
    other.print(&["restore", folder.join("daily-2026-12-15.lienzo").to_str().unwrap()]);
    assert_eq!(other.json(&["brief", "--json"])["count"], 2);
}

/// The real ntfy and Mailpit, which `scripts/test` runs these with where it finds them.
mod receivers {
    use std::process::{Child, Command, Stdio};

    use super::*;

    struct Running(Child);

    impl Drop for Running {
        fn drop(&mut self) {
            self.0.kill().unwrap();
            self.0.wait().unwrap();
        }
    }

    fn free_address() -> String {
        TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
    }

    async fn run(program: &str, args: &[&str], address: &str) -> Running {
        let running = Running(
            Command::new(program).args(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(),
        );
        eventually(async || std::net::TcpStream::connect(address).is_ok()).await;
        running
    }

    async fn get(url: String) -> String {
        reqwest::Client::builder()
            .no_proxy()
            .build()
            .unwrap()
            .get(url)
            .send()
            .await
            .unwrap()
            .text()
            .await
            .unwrap()
    }

    #[tokio::test]
    #[ignore = "needs ntfy"]
    async fn ntfy_shows_each_item() {
        let (lienzo, address) = (installed(), free_address());
        let _ntfy = run("ntfy", &["serve", "--listen-http", &address], &address).await;
        let topic = format!("http://{address}/casa");
        assert!(
            send(
                &lienzo,
                &[("LIENZO_NOTIFY_URL", &topic), ("LIENZO_PUBLIC_URL", "https://lienzo.example")],
                &[]
            )
            .status
            .success()
        );
        let polled = get(format!("{topic}/json?poll=1")).await;
        let messages: Vec<Value> = polled.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(
            json!([messages.len(), messages[1]["title"], messages[1]["click"]]),
            json!([2, "Lienzo", "https://lienzo.example"])
        );
        assert!(messages[1]["message"].as_str().unwrap().contains("Ñandú"), "{polled}");
    }

    #[tokio::test]
    #[ignore = "needs Mailpit"]
    async fn one_mail_holds_the_items_as_plain_text_once_the_server_is_up() {
        let (lienzo, smtp, web) = (installed(), free_address(), free_address());
        let url = format!("smtp://lienzo:secreto@{smtp}");
        let settings = [("LIENZO_SMTP_URL", url.as_str()), ("LIENZO_MAIL_TO", "casa@example.com")];
        let said = complaint(&send(&lienzo, &settings, &[]));
        assert!(said.contains("could not be reached") && !said.contains("secreto"), "{said}");

        let open = [
            "--smtp-auth-accept-any",
            "--smtp-auth-allow-insecure",
            "--smtp-disable-rdns",
            "--disable-version-check",
        ];
        let _mailpit =
            run("mailpit", &[&["--smtp", &smtp, "--listen", &web][..], &open].concat(), &web).await;
        eventually(async || send(&lienzo, &settings, &[]).status.success()).await;
        assert!(send(&lienzo, &settings, &[]).status.success());
        let read = async |path: &str| {
            serde_json::from_str::<Value>(&get(format!("http://{web}/api/v1/{path}")).await).unwrap()
        };
        let mail = read("message/latest").await;
        assert_eq!(
            json!([
                read("messages").await["total"],
                mail["Subject"],
                mail["To"][0]["Address"],
                mail["Bcc"],
                mail["HTML"]
            ]),
            json!([1, "Lienzo: 2 alerts", "casa@example.com", [], ""])
        );
        let body = mail["Text"].as_str().unwrap();
        assert!(body.contains("Liverpool") && body.contains("Ñandú") && !body.contains("299"), "{body}");
    }
}
