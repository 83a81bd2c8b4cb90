use std::{io::Write, process::Stdio};

use reqwest::Method;
use serde_json::{Value, json};

use super::{PASSWORD, Person, Reply};
use crate::running::Installed;

const STATEMENT: &str = "Fecha,Descripción,Monto\n14/08/2026,FARMACIA,-240.50\n";
const NEW_PASSWORD: &str = "un trigal con trigo";

async fn questions(person: &Person) -> Vec<Value> {
    let canvas = person.post("/api/canvas", json!({})).await.json();
    canvas["turns"].as_array().unwrap().iter().map(|turn| turn["question"].clone()).collect()
}

#[tokio::test]
async fn the_first_user_closes_the_door_and_keeps_what_was_there() {
    let lienzo = Installed::new();
    lienzo.import(STATEMENT);
    let served = lienzo.serve(&[]);
    let stranger = Person::stranger(&served);
    stranger.post("/api/ask", json!({ "question": "¿Cuánto gasté en agosto?" })).await;
    assert!(stranger.get("/signin").await.text.contains("lienzo user add"));

    let mut add =
        lienzo.command(&["user", "add", "Ána"]).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    writeln!(add.stdin.take().unwrap(), "{PASSWORD}").unwrap();
    assert!(add.wait().unwrap().success());
    assert!(!stranger.is_let_in().await);
    let sent = Reply::to(stranger.request(Method::GET, "/goals?a=b").header("accept", "text/html")).await;
    assert_eq!(sent.header("location"), "/signin?next=%2Fgoals%3Fa%3Db");
    let back = stranger.form(sent.header("location"), &[("name", " ANA "), ("password", PASSWORD)]).await;
    assert_eq!(back.header("location"), "/goals?a=b");
    assert_eq!(
        back.header("set-cookie").split_once("; ").unwrap().1,
        "HttpOnly; SameSite=Lax; Path=/; Max-Age=2592000"
    );

    let ana = stranger.with_cookie_of(&back);
    assert_eq!(questions(&ana).await, ["¿Cuánto gasté en agosto?"]);
    assert!(ana.get("/api/export/csv").await.text.contains("FARMACIA"));
    assert!(ana.form("/signout", &[]).await.header("set-cookie").contains("Max-Age=0"));
    assert!(!ana.is_let_in().await, "a copy of the cookie is no good either");

    for elsewhere in ["//other.example", "/%5Cother.example", "/%09/other.example", "https://other.example"] {
        let fields = [("name", "ana"), ("password", PASSWORD)];
        assert_eq!(
            stranger.form(&format!("/signin?next={elsewhere}"), &fields).await.header("location"),
            "/"
        );
    }
}

#[tokio::test]
async fn with_no_users_nothing_that_a_proxy_passes_on_is_answered() {
    let lienzo = Installed::new();
    lienzo.print(&["backup", "no-users.lienzo"]);
    let served = lienzo.serve(&[]);
    for (name, value) in
        [("x-forwarded-for", "203.0.113.9"), ("forwarded", "for=x"), ("host", "192.0.2.1:3000")]
    {
        for (method, path) in [(Method::GET, "/api/export/csv"), (Method::POST, "/mcp")] {
            let reply = Reply::to(Person::stranger(&served).request(method, path).header(name, value)).await;
            assert!(reply.status == 403 && reply.text.contains("lienzo user add"), "{reply:?}");
        }
    }

    lienzo.add_user(&["ana"]);
    let public = lienzo.serve(&["--public-url", "https://lienzo.example"]);
    let stranger = Person::stranger(&public);
    let signed_in = stranger.sign_in("ana", PASSWORD).await;
    let cookie = signed_in.header("set-cookie");
    let proxied = |origin| {
        let request =
            stranger.with_cookie_of(&signed_in).request(Method::POST, "/api/imports").json(&json!({}));
        Reply::to(request.header("host", "lienzo.example").header("origin", origin))
    };
    assert_eq!(
        [proxied("https://lienzo.example").await.status, proxied("http://lienzo.example").await.status],
        [200, 403]
    );
    assert!(cookie.starts_with("__Host-") && cookie.contains("; Secure;"), "{cookie}");
    assert!(lienzo.print(&["restore", "no-users.lienzo"]).contains("no tiene usuarios"));
    assert_eq!(stranger.with_cookie_of(&signed_in).get("/").await.status, 403);
}

#[tokio::test]
async fn guessing_is_throttled_on_every_server_and_tells_no_names() {
    let lienzo = Installed::new();
    lienzo.add_user(&["ana"]);
    let servers = [lienzo.serve(&[]), lienzo.serve(&[])];
    let at = |turn: usize| Person::stranger(&servers[turn % 2]);
    let (known, unknown) = (at(0).sign_in("ana", "x").await, at(0).sign_in("eva", "x").await);
    assert_eq!((known.status.as_u16(), known.text.replace("\"ana\"", "\"eva\"")), (401, unknown.text));

    let guesses = (0..12).map(async |turn| at(turn).sign_in("ana", "otra cosa").await.status.as_u16());
    let checked = futures::future::join_all(guesses).await.into_iter().filter(|&status| status == 401);
    assert_eq!(checked.count(), 4);
    let right = at(1).sign_in("ana", PASSWORD).await;
    assert!(right.status == 429 && right.text.contains("Try again in 15 min"), "{right:?}");
    assert!(right.header("retry-after").parse::<u32>().unwrap() > 800);

    let elsewhere = at(0).request(Method::POST, "/signin").header("x-forwarded-for", "203.0.113.9");
    assert_eq!(Reply::to(elsewhere.form(&[("name", "ana"), ("password", PASSWORD)])).await.status, 303);
    let reset = lienzo.command(&["user", "reset", "ana"]).env("LIENZO_PASSWORD", NEW_PASSWORD).output();
    assert!(reset.unwrap().status.success());
    let ana = at(0).with_cookie_of(&at(0).sign_in("ana", NEW_PASSWORD).await);
    assert!(ana.at(&servers[1]).is_let_in().await);
}

#[tokio::test]
async fn a_new_password_ends_other_sign_ins_and_a_reset_or_a_restore_ends_everything() {
    let lienzo = Installed::new();
    lienzo.add_user(&["ana"]);
    let served = lienzo.serve(&[]);
    let (laptop, phone) = (Person::signed_in(&served, "ana").await, Person::signed_in(&served, "ana").await);
    let change = async |current, password, again| {
        let fields = [("action", "change"), ("current", current), ("password", password), ("again", again)];
        laptop.form("/account/password", &fields).await
    };
    for (reply, cause) in [
        (change("not the password", NEW_PASSWORD, NEW_PASSWORD).await, "current password is wrong"),
        (change(PASSWORD, NEW_PASSWORD, "another").await, "differ"),
        (change(PASSWORD, "short", "short").await, "12 to 256"),
        (change(PASSWORD, "abababababab", "abababababab").await, "easy to guess"),
    ] {
        assert!(reply.is_refusal() && reply.text.contains(cause), "{cause}: {reply:?}");
    }
    assert!(phone.is_let_in().await);
    let changed = laptop.with_cookie_of(&change(PASSWORD, NEW_PASSWORD, NEW_PASSWORD).await);
    assert_eq!(
        [changed.is_let_in().await, laptop.is_let_in().await, phone.is_let_in().await],
        [true, false, false]
    );
    assert_eq!(phone.sign_in("ana", PASSWORD).await.status, 401);

    let mut ana = changed;
    for args in [["user", "reset", "ana"], ["restore", "now.lienzo", "--lang=en"]] {
        ana = ana.with_token(&lienzo.token(&["ana"]));
        assert!(ana.is_let_in().await && !ana.call("list_goals", json!({})).await.is_refusal());
        std::fs::remove_file(lienzo.0.path().join("now.lienzo")).ok();
        lienzo.print(&["backup", "now.lienzo"]);
        assert!(lienzo.command(&args).env("LIENZO_PASSWORD", PASSWORD).output().unwrap().status.success());
        assert!(!ana.is_let_in().await && ana.call("list_goals", json!({})).await.status == 401, "{args:?}");
        ana = Person::signed_in(&served, "ana").await;
    }
}

#[tokio::test]
async fn an_invitation_makes_one_user_whose_role_applies_at_once() {
    let lienzo = Installed::new();
    lienzo.import(STATEMENT);
    lienzo.add_user(&["ana"]);
    let served = lienzo.serve(&[]);
    let (ana, stranger) = (Person::signed_in(&served, "ana").await, Person::stranger(&served));
    assert!(ana.form("/account/household", &[("action", "invite"), ("role", "owner")]).await.is_refusal());
    let invited = ana.form("/account/household", &[("action", "invite"), ("role", "editor")]).await;
    let link = format!("/join?code={}", invited.after("/join?code="));
    let join = async |name| {
        stranger.form(&link, &[("name", name), ("password", PASSWORD), ("again", PASSWORD)]).await
    };
    assert!(join("ana").await.text.contains("already exists"));
    assert!(!join("\"><b>").await.text.contains("<b>"));
    let (first, second) = tokio::join!(join("beto"), join("beto"));
    let (joined, late) = if first.status == 303 { (first, second) } else { (second, first) };
    assert!(late.text.contains("has been used"), "{late:?}");
    assert_eq!(lienzo.print(&["user", "list"]), "ana\towner\tme\nbeto\teditor\tme\n");

    let beto = stranger.with_cookie_of(&joined).with_token(&lienzo.token(&["beto", "--write"]));
    let goal = |id| json!({ "requestId": id, "name": id, "targetAmount": 100 });
    assert!(!beto.call("create_financial_goal", goal("viaje")).await.is_refusal());
    lienzo.print(&["user", "role", "beto", "viewer"]);
    assert!(beto.call("create_financial_goal", goal("moto")).await.is_refusal());
    assert!(
        lienzo
            .refusal(&["import", "statement.csv", "--account", "Otra", "--user", "beto"])
            .contains("read-only")
    );
    assert!(lienzo.print(&["export", "--format", "csv", "--user", "beto"]).contains("FARMACIA"));
    assert!(lienzo.refusal(&["token", "add", "beto", "--write"]).contains("read-only"));

    assert!(lienzo.refusal(&["user", "remove", "ana"]).contains("no owner"));
    assert!(lienzo.refusal(&["user", "role", "ana", "viewer"]).contains("no owner"));
    beto.post("/api/ask", json!({ "question": "¿Cuánto gasté en agosto?" })).await;
    lienzo.print(&["user", "remove", "beto"]);
    assert!(!beto.is_let_in().await && beto.call("list_goals", json!({})).await.status == 401);
    assert!(lienzo.rows().iter().all(|(table, _)| table != "turns"));
    let history = ana.post("/api/history", json!({})).await.json();
    assert_eq!(
        [&history["changes"][0]["user"], &history["changes"][1]["user"]],
        [&json!("beto"), &Value::Null]
    );
    assert!(lienzo.refusal(&["user", "remove", "ana"]).contains("last user"));
    assert!(
        lienzo.refusal(&["user", "add", "eva", "--household", "demo", "--role", "owner"]).contains("no user")
    );
}

#[tokio::test]
async fn each_person_has_a_demo_of_their_own_made_when_they_first_open_it() {
    let lienzo = Installed::new();
    lienzo.import(STATEMENT);
    lienzo.add_user(&["ana"]);
    lienzo.add_user(&["vera", "--household", "ana", "--role", "viewer"]);
    let served = lienzo.serve(&[]);
    let (ana, vera) = (Person::signed_in(&served, "ana").await, Person::signed_in(&served, "vera").await);
    assert_eq!(questions(&vera).await, [""; 0]);
    assert_eq!(lienzo.rows().iter().filter(|(table, _)| table == "profiles").count(), 1);

    let demo = vera.looking_at("demo");
    let goal = json!({ "context": "personal", "name": "Telescopio", "target": "10", "saved": "0" });
    assert!(!demo.post("/api/edit_books", json!({ "edit": { "addGoal": goal } })).await.is_refusal());
    let hers = demo.post("/api/canvas", json!({})).await.json()["profile"].as_str().unwrap().to_owned();
    let has_goal = async |person: &Person| {
        person.post("/api/read_books", json!({ "section": "goals" })).await.text.contains("Telescopio")
    };
    assert!(!has_goal(&ana.looking_at(&hers)).await, "a cookie cannot name another's demo");
    assert!(!ana.looking_at(&hers).post("/api/reset_demo", json!({})).await.is_refusal());
    assert!(has_goal(&demo).await && !has_goal(&vera).await);
}

#[tokio::test]
async fn no_secret_is_stored_as_it_is() {
    let lienzo = Installed::new();
    lienzo.add_user(&["ana"]);
    let served = lienzo.serve(&[]);
    let ana = Person::signed_in(&served, "ana").await;
    ana.sign_in(NEW_PASSWORD, "typed in the wrong box").await;
    let (token, link) =
        (lienzo.token(&["ana"]), lienzo.print(&["user", "invite", "ana", "--role", "viewer"]));
    let stored = json!(lienzo.rows()).to_string();
    assert!(stored.contains("$argon2id$"));
    for secret in [PASSWORD, NEW_PASSWORD, &token, &ana.cookie, link.trim()] {
        assert!(!stored.contains(secret.rsplit('=').next().unwrap()), "{secret}");
    }
}
