//! Damage, read-only folders, clients that stall, and the doctor.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    process::Command,
    time::Duration,
};

use serde_json::json;

use crate::{
    running::{Installed, Served},
    users::Person,
};

const STATEMENT: &str = "Fecha,Concepto,Monto\n2026-08-14,FARMACIA,-240.50\n";
const EXPORT: [&str; 3] = ["export", "--format", "csv"];
const PAGE_BYTES: usize = 4096;

fn backed_up() -> Installed {
    let lienzo = Installed::on(None);
    lienzo.import(STATEMENT);
    lienzo.print(&["backup"]);
    lienzo
}

/// All that a command which must fail prints, in English.
fn failure(command: &mut Command) -> String {
    let output = command.env("LIENZO_LANG", "en").output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_damaged_database_names_its_backup_and_is_set_aside_by_a_restore() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |file| file[..16].fill(b'x'),
        |file| file.truncate(file.len() / 2),
        |file| file.rchunks_mut(PAGE_BYTES).step_by(2).take(20).for_each(|page| page.fill(0xab)),
    ];
    for damage in damages {
        let (lienzo, backup) = (backed_up(), "backups/lienzo-2026-12-15-1.lienzo");
        let file = lienzo.0.path().join("lienzo.db");
        let mut bytes = fs::read(&file).unwrap();
        damage(&mut bytes);
        fs::write(&file, &bytes).unwrap();
        let said = failure(&mut lienzo.command(&["doctor"]));
        assert!(said.contains("is damaged") && said.contains(backup), "{said}");
        assert!(failure(&mut lienzo.command(&["restore", "statement.csv"])).contains("not a Lienzo backup"));
        assert!(fs::read(&file).unwrap() == bytes);

        lienzo.print(&["restore", backup]);
        assert!(fs::read(lienzo.0.path().join("damaged-2026-12-15-1/lienzo.db")).unwrap() == bytes);
        assert!(lienzo.print(&EXPORT).contains("FARMACIA"));
        lienzo.print(&["doctor"]);
    }
}

#[test]
fn the_doctor_finds_wrong_totals_a_cut_backup_and_services_that_are_down() {
    let lienzo = backed_up();
    let database = rusqlite::Connection::open(lienzo.0.path().join("lienzo.db")).unwrap();
    database.execute_batch("UPDATE monthly_totals SET base_minor = base_minor + 1").unwrap();
    let backup = lienzo.0.path().join("backups/lienzo-2026-12-15-1.lienzo");
    let bytes = fs::read(&backup).unwrap();
    fs::write(&backup, &bytes[..bytes.len() - 4]).unwrap();
    // A port of ours that hangs up on every caller.
    let down = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (http, smtp) =
        ["http", "smtp"].map(|scheme| format!("{scheme}://{}", down.local_addr().unwrap())).into();
    std::thread::spawn(move || down.incoming().for_each(drop));
    let mut doctor = lienzo.command(&["doctor", "--oidc-client-id", "lienzo"]);
    for setting in [
        "LIENZO_NOTIFY_URL",
        "LIENZO_OIDC_ISSUER",
        "LIENZO_PUBLIC_URL",
        "LIENZO_BANXICO_URL",
        "ANTHROPIC_BASE_URL",
    ] {
        doctor.env(setting, &http);
    }
    let said = failure(doctor.envs([
        ("LIENZO_SMTP_URL", &*smtp),
        ("BANXICO_TOKEN", "dummy"),
        ("ANTHROPIC_API_KEY", "dummy"),
    ]));
    assert!(said.contains("ok    Database"), "{said}");
    for part in ["Totals", "Backup", "Notifications", "Mail", "OIDC", "Model", "Banxico", "Public URL"] {
        assert!(said.contains(&format!("FAILS {part}: ")), "{part}: {said}");
    }
}

#[test]
fn a_read_only_folder_exports_and_an_abandoned_backup_is_swept() {
    let lienzo = backed_up();
    let folder = lienzo.0.path();
    for name in [
        "backups/daily-2026-12-14.lienzo.77.partial",
        "backups/x.lienzo-77.partial",
        "backups/theirs.partial",
    ] {
        lienzo.write(name, "");
    }
    lienzo.print(&EXPORT);
    assert_eq!(fs::read_dir(folder.join("backups")).unwrap().count(), 2);

    // Root writes anywhere, so it hands the command to a user who must then be able to reach the binary.
    let elsewhere = tempfile::tempdir().unwrap();
    let binary = elsewhere.path().join("lienzo");
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_lienzo")).arg(&binary).status().unwrap();
    let allow =
        |path: &std::path::Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    [(elsewhere.path(), 0o755), (&folder.join("lienzo.db"), 0o444), (folder, 0o555)]
        .into_iter()
        .for_each(|(path, mode)| allow(path, mode));
    let mut export = Command::new(binary);
    export.args(EXPORT).env_clear().env("LIENZO_DATA_DIR", folder);
    if fs::metadata(folder).unwrap().uid() == 0 {
        export.uid(65_534);
    }
    let output = export.output().unwrap();
    allow(folder, 0o700);
    assert!(copied.success() && String::from_utf8_lossy(&output.stdout).contains("FARMACIA"), "{output:?}");
}

fn socket(served: &Served, sent: &str) -> TcpStream {
    let mut socket = TcpStream::connect(served.url.trim_start_matches("http://")).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    socket.write_all(sent.replace('\n', "\r\n").as_bytes()).unwrap();
    socket
}

#[test]
fn a_client_that_stalls_is_hung_up_on() {
    let lienzo = Installed::new();
    let served = lienzo.serve(&["--client-timeout", "1"]);
    let post = |path| format!("POST {path} HTTP/1.1\nHost: localhost\nContent-Length: 50\n\n{{");
    let stalls = [
        (String::new(), ""),
        ("GET / HTTP/1.1\nHost: loc".into(), ""),
        ("GET /healthz HTTP/1.1\nHost: localhost\n\n".into(), "HTTP/1.1 200"),
        (post("/api/ask"), "HTTP/1.1 408"),
        (post("/api/import"), "HTTP/1.1 400"),
    ];
    for (mut socket, start) in stalls.map(|(sent, start)| (socket(&served, &sent), start)) {
        let mut received = String::new();
        socket.read_to_string(&mut received).unwrap();
        assert!(received.starts_with(start), "{received}");
    }

    // It asks for more than the sockets can hold, and reads none of it: in the end its own writes are refused.
    let request = "GET /vendor/echarts.js HTTP/1.1\r\nHost: localhost\r\n\r\n";
    let mut deaf = socket(&served, "");
    deaf.set_write_timeout(Some(Duration::from_secs(60))).unwrap();
    let refusal =
        std::iter::repeat_with(|| deaf.write_all(request.as_bytes())).find_map(Result::err).unwrap();
    assert_ne!(refusal.kind(), std::io::ErrorKind::WouldBlock);
}

#[tokio::test]
async fn downloads_that_nobody_reads_hold_no_connection_to_the_database() {
    let lienzo = Installed::new();
    let rows = (0..3_000).map(|row| format!("2026-08-14,TIENDA {row} {},-1.00\n", "LARGA ".repeat(30)));
    lienzo.import(&format!("Fecha,Concepto,Monto\n{}", rows.collect::<String>()));
    let served = lienzo.serve(&["--client-timeout", "600"]);
    let download = "GET /api/export/json HTTP/1.1\nHost: localhost\n\n";
    let stalled: Vec<_> = (0..10).map(|_| socket(&served, &download.repeat(4))).collect();
    assert!(stalled.iter().all(|socket| socket.peek(&mut [0]).unwrap() == 1));
    assert!(
        !Person::stranger(&served)
            .post("/api/ask", json!({ "question": "¿Cuánto gasté en agosto?" }))
            .await
            .is_refusal()
    );
}

#[tokio::test]
async fn a_sum_too_large_to_hold_is_refused() {
    let lienzo = Installed::on(None);
    lienzo.import("Fecha,Concepto,Monto\n2026-07-14,FARMACIA,-1.00\n2026-08-14,FARMACIA,-1.00\n");
    let served = lienzo.serve(&[]);
    let rate =
        json!({ "edit": { "setRate": { "currency": "USD", "date": "2026-08-01", "rate": "1000000" } } });
    assert!(!Person::stranger(&served).post("/api/edit_books", rate).await.is_refusal());
    lienzo.write("usd.csv", "Fecha,Concepto,Monto,Moneda\n2026-08-14,YATE,-99999999999.00,USD\n");
    assert!(
        failure(&mut lienzo.command(&["import", "usd.csv", "--account", "Dólares"]))
            .contains("beyond the largest")
    );
    assert!(!lienzo.print(&EXPORT).contains("YATE"));

    // As an earlier Lienzo could have stored them.
    let database = rusqlite::Connection::open(lienzo.0.path().join("lienzo.db")).unwrap();
    database.execute_batch("UPDATE lines SET base_minor = -5000000000000000000").unwrap();
    for question in ["How much did I spend this year?", "spending by month this year"] {
        let answer = lienzo.print(&["ask", question]);
        assert!(answer.contains("too large to hold") && !answer.contains("92,233"), "{answer}");
    }
}
