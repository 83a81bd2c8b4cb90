//! Nobody reaches what is not theirs, by any route, server function or tool. A new one of those fails here
//! until `probes.txt` tries it, or `OPEN` lists it.

mod probe;
pub mod surface;

use probe::{Effect, Probe};
use reqwest::Method;
use serde_json::{Value, json};
use surface::Surface;

use super::{Person, Reply, Row};
use crate::{
    running::{Installed, Served},
    simplefin::{StandIn, account},
};

/// What a stranger may reach. None of it gives anything of the books.
const OPEN: &[&str] = &[
    "/healthz",
    "/theme.css",
    "/manifest.webmanifest",
    "/offline",
    "/signin",
    "/signin/code",
    "/signin/oidc",
    "/signin/oidc/callback",
    "/join",
    "/.well-known/oauth-authorization-server",
    "/.well-known/oauth-protected-resource",
    "/.well-known/oauth-protected-resource/mcp",
    "/oauth/register",
    "/oauth/token",
    "/oauth/revoke",
];
/// Found in Ana's books, in lower case.
const SECRETS: [&str; 3] = ["confidencial", "4817.29", "4,817.29"];
/// Found in her conversation and the name of her token.
const PRIVATE: &str = "privado";
const STATEMENT: &str = "Fecha,Descripción,Monto
14/08/2026,CLINICA CONFIDENCIAL,-4817.29
15/08/2026,QWERTY ZXC,-11.00
16/08/2026,ASDF JKL,-12.00
15/09/2026,NOMINA,30000.00
20/09/2026,PEMEX,-500.00
07/10/2026,PEMEX,-620.00
15/10/2026,NOMINA,30000.00
15/11/2026,NOMINA,30000.00
01/12/2026,NOMINA,30000.00
";

/// Ana's household, with Beto who edits and Vera who views, and Otto in another.
struct Town {
    lienzo: Installed,
    served: Served,
    ana: Person,
    vera: Person,
    otto: Person,
    /// Ana's, but only to read.
    reader: Person,
}

impl Town {
    async fn new() -> Self {
        let lienzo = Installed::new();
        lienzo.write("ana.csv", STATEMENT);
        lienzo.print(&["import", "ana.csv", "--account", "Cuenta CONFIDENCIAL"]);
        lienzo
            .connect(&StandIn::start(json!({ "accounts": [account("a", "Ahorro CONFIDENCIAL", "1", &[])] })));
        std::fs::create_dir(lienzo.0.path().join("inbox")).unwrap();
        lienzo.write("inbox/carta.txt", "Carta CONFIDENCIAL");
        lienzo.print(&["sync", "--inbox-dir", "inbox", "--lang", "en"]);
        lienzo.write(
            "factura.xml",
            &crate::cfdi_file::purchase(1, "2026-08-14", "CLINICA CONFIDENCIAL", "4152.84").xml(),
        );
        lienzo.print(&["import", "factura.xml", "--rfc", crate::cfdi_file::ME]);
        lienzo.add_user(&["ana"]);
        lienzo.add_user(&["beto", "--household", "ana", "--role", "editor"]);
        lienzo.add_user(&["vera", "--household", "ana", "--role", "editor"]);
        lienzo.add_user(&["otto"]);
        lienzo.write("otto.csv", "Fecha,Descripción,Monto\n14/08/2026,PANADERIA,-20.00\n");
        lienzo.print(&["import", "otto.csv", "--account", "Débito", "--user", "otto"]);
        lienzo.token(&["ana", "--name", "PRIVADO"]);
        let served = lienzo.serve(&["--requests-per-minute", "off", "--lang", "en", "--inbox-dir", "inbox"]);
        let person = async |name| {
            let token = lienzo.token(&[name, "--write", "--screens", "--access", "full"]);
            Person::signed_in(&served, name).await.with_token(&token).looking_at("me")
        };
        let (ana, vera, otto) = (person("ana").await, person("vera").await, person("otto").await);
        // Her token is from when she could write.
        lienzo.print(&["user", "role", "vera", "viewer"]);
        let reader =
            Person::stranger(&served).with_token(&lienzo.token(&["ana", "--screens", "--access", "full"]));
        ana.post("/api/ask", json!({ "question": "PRIVADO" })).await;
        ana.post("/oauth/register", json!({ "redirect_uris": ["https://assistant.example/"] })).await;
        Self { lienzo, served, ana, vera, otto, reader }
    }

    /// What is Ana's or her household's, and the one client. The others' own screens and passwords are not.
    fn anas_rows(&self) -> Vec<Row> {
        let mut rows = self.lienzo.rows();
        let id = rows.iter().find(|(table, row)| table == "users" && row["name"] == "ana").unwrap().1["id"]
            .clone();
        rows.retain(|(table, row)| {
            let conversation =
                row.get("conversation").or(row.get("name").filter(|_| table == "conversations"));
            let is_anothers = conversation.and_then(Value::as_str).is_some_and(|name| name.contains(':'));
            let mut owners = ["profile_id", "user_id", "id"].into_iter().filter_map(|column| row.get(column));
            let is_hers = owners.any(|cell| *cell == "me" || *cell == "demo" || *cell == id);
            // The job runner writes deliveries in its own time.
            (is_hers || table == "clients")
                && table != "deliveries"
                && !(is_anothers && table != "loan_applications")
        });
        for (_, row) in rows.iter_mut().filter(|(_, row)| row.get("id") != Some(&id)) {
            row.retain(|column, _| {
                !["password_hash", "used_on", "approved", "imports_then"].contains(&column.as_str())
            });
        }
        rows.sort_by_cached_key(|row| json!(row).to_string());
        rows
    }

    /// Tries a probe as everyone else, and then as Ana. Gives the rows that she leaves, and her reply.
    async fn step(&mut self, written: &Probe, before: Vec<Row>) -> (Vec<Row>, Reply) {
        let probe = written.filled_from(&before);
        let changes = !matches!(probe.effect, Effect::Reads | Effect::Own);
        // Each of Ana's credentials, in the place where the other belongs.
        let cookie = format!("lienzo_session={}", self.ana.token.as_ref().unwrap());
        let session = self.ana.cookie.split(['=', ';']).nth(1).unwrap();
        let muddled = Person { cookie, ..self.ana.with_token(session) };
        for stranger in [Person::stranger(&self.served), muddled] {
            let reply = probe.sent_by(&stranger).await;
            assert!(
                reply.status == 401 && !shows(&reply, &SECRETS, &probe),
                "a stranger: {probe:?} {reply:?}"
            );
        }

        let reply = probe.sent_by(&self.otto).await;
        assert!(
            !shows(&reply, &SECRETS, &probe) && !shows(&reply, &[PRIVATE], &probe),
            "Otto: {probe:?} {reply:?}"
        );
        assert!(reply.is_refusal() || !(changes && written.names_a_record()), "Otto: {probe:?} {reply:?}");

        let reply = probe.sent_by(&self.vera).await;
        assert!(!shows(&reply, &[PRIVATE], &probe), "Vera: {probe:?} {reply:?}");
        let cause = if probe.effect == Effect::Manages { "Only an owner" } else { "read-only" };
        assert!(!changes || reply.is_refusal() && reply.text.contains(cause), "Vera: {probe:?} {reply:?}");
        if changes && probe.is_tool() {
            let reply = probe.sent_by(&self.reader).await;
            assert!(reply.is_refusal() && reply.text.contains(cause), "a token to read: {probe:?} {reply:?}");
        }
        assert!(self.anas_rows() == before, "someone else changed Ana's rows with {probe:?}");

        // That it works for her shows that the others were refused for who they are.
        let reply = probe.sent_by(&self.ana).await;
        assert!(!reply.is_refusal(), "Ana: {probe:?} {reply:?}");
        if probe.path == "/signout" || probe.path == "/account/password" && !probe.body.is_empty() {
            for (name, person) in [("ana", &mut self.ana), ("vera", &mut self.vera), ("otto", &mut self.otto)]
            {
                person.cookie = Person::signed_in(&self.served, name).await.looking_at("me").cookie;
            }
        }
        // Were a reading to change anything, the next step would find that out.
        let after = if probe.effect == Effect::Reads { before.clone() } else { self.anas_rows() };
        assert!(
            !changes || after != before || probe.effect == Effect::Renews,
            "{probe:?} changed nothing for Ana"
        );
        (after, reply)
    }
}

/// A reply that only repeats what it was sent gives nothing away.
fn shows(reply: &Reply, secrets: &[&str], probe: &Probe) -> bool {
    let (text, sent) = (reply.text.to_lowercase(), probe.body.to_lowercase());
    secrets.iter().any(|secret| text.contains(secret) && !sent.contains(secret))
}

/// What the server answers and no probe tries.
fn untried(surface: &Surface, probes: &[Probe]) -> Vec<String> {
    let is_tried = |method: &str, path: &str| probes.iter().any(|probe| probe.tries(method, path));
    let routes = (surface.routes.iter())
        .filter(|(method, path)| {
            !OPEN.contains(&path.as_str()) && path != "/mcp" && !is_tried(method.as_str(), path)
        })
        .map(|(method, path)| format!("{method} {path}"));
    let tools = (surface.tools.iter().filter_map(|tool| tool["name"].as_str()))
        .filter(|name| !is_tried("tool", name))
        .map(str::to_owned);
    let variants = (surface.variants.iter())
        .filter(|(path, name)| !probes.iter().any(|probe| probe.path == *path && probe.body.contains(name)))
        .map(|(path, name)| format!("{path} {name}"));
    routes.chain(tools).chain(variants).collect()
}

#[tokio::test]
async fn nobody_reaches_what_is_not_theirs() {
    let mut town = Town::new().await;
    let mut surface = Surface::of(&town.ana).await;
    let probes = Probe::all(&surface, |path| OPEN.contains(&path));
    assert_eq!(untried(&surface, &probes), [""; 0], "add these to probes.txt");

    let stranger = Person::stranger(&town.served);
    surface.routes.push((Method::GET, "/nowhere".into()));
    for (method, path) in &surface.routes {
        let reply = Reply::to(stranger.request(method.clone(), path)).await;
        assert!(OPEN.contains(&path.as_str()) || reply.status == 401, "{method} {path}: {reply:?}");
        assert!(!shows(&reply, &SECRETS, &probes[0]), "{method} {path}: {reply:?}");
    }

    let (mut rows, mut secret, mut private) = (town.anas_rows(), 0, 0);
    for probe in &probes {
        let reply;
        (rows, reply) = town.step(probe, rows).await;
        secret += usize::from(shows(&reply, &SECRETS, probe));
        private += usize::from(shows(&reply, &[PRIVATE], probe));
    }
    assert!(secret > 20 && private > 2, "Ana herself saw her secrets only {secret} and {private} times");
}
