//! Bank connections and the inbox folder, at the command line and in a running server.

use std::{fs, io::Read, time::Duration};

use serde_json::json;

use crate::{
    running::Installed,
    simplefin::{PASSWORD, StandIn, account, row},
    users::Person,
};

fn bank() -> StandIn {
    StandIn::start(json!({ "accounts": [account("a", "Checking", "90", &[row("1", 10, "OXXO", "-10.00")])] }))
}

impl Installed {
    pub fn connect(&self, bank: &StandIn) {
        let output = self
            .command(&["connect", "simplefin"])
            .env("LIENZO_SIMPLEFIN_TOKEN", bank.token())
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    fn transactions(&self) -> usize {
        self.json(&["export", "--format", "json", "--profile", "me"])["transactions"]
            .as_array()
            .unwrap()
            .len()
    }
}

#[test]
fn the_access_url_is_in_no_output_export_or_backup() {
    let (lienzo, bank) = (Installed::new(), bank());
    lienzo.connect(&bank);
    assert_eq!(lienzo.json(&["sync", "--json"])["imported"], 1);
    bank.bank.lock().unwrap().failure = Some(reqwest::StatusCode::FORBIDDEN);
    let failed = lienzo.command(&["sync", "--lang", "en"]).env("RUST_LOG", "trace").output().unwrap();
    let said = String::from_utf8([failed.stdout, failed.stderr].concat()).unwrap();
    assert!(!failed.status.success() && said.contains("revoked"), "{said}");

    lienzo.print(&["backup", "all.lienzo"]);
    let mut backup = String::new();
    flate2::read::GzDecoder::new(fs::File::open(lienzo.0.path().join("all.lienzo")).unwrap())
        .read_to_string(&mut backup)
        .unwrap();
    assert!(backup.contains("bank_connections"));
    for text in [said, backup, lienzo.print(&["export", "--format", "json", "--profile", "me"])] {
        assert!(!text.contains(PASSWORD));
    }
}

#[tokio::test]
async fn two_servers_fetch_the_bank_and_read_the_inbox_once() {
    let (lienzo, bank) = (Installed::new(), bank());
    lienzo.import("Fecha,Concepto,Monto\n2026-07-20,HEB,-1\n");
    lienzo.connect(&bank);
    fs::create_dir_all(lienzo.0.path().join("inbox/Débito")).unwrap();
    let servers = [(); 2].map(|()| lienzo.serve(&["--inbox-dir", "inbox"]));
    lienzo.write("inbox/Débito/agosto.csv", "Fecha,Concepto,Monto\n2026-08-20,CFE,-3\n");
    for _ in 0..300 {
        if lienzo.transactions() < 3 {
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    }
    // The first fetch asks for its days in two parts.
    assert_eq!((lienzo.transactions(), bank.bank.lock().unwrap().requests), (3, 2), "{}", servers[0].log());
}

#[tokio::test]
async fn no_user_can_make_the_server_call_its_own_network() {
    let (lienzo, bank) = (Installed::new(), bank());
    lienzo.add_user(&["ana"]);
    lienzo.add_user(&["beto", "--household", "ana", "--role", "editor"]);
    let served = lienzo.serve(&["--lang", "en"]);
    for (name, words) in [("ana", "Only whoever runs Lienzo"), ("beto", "Only an owner")] {
        let action = json!({ "action": { "connect": { "token": bank.token() } } });
        let reply =
            Person::signed_in(&served, name).await.looking_at("me").post("/api/change_feeds", action).await;
        assert!(reply.text.contains(words), "{reply:?}");
    }
    assert!(!bank.bank.lock().unwrap().is_claimed);
}
