use std::process::Stdio;

use axum::{Json, Router, routing::get};
use rmcp::{ServiceExt, model::CallToolRequestParams};
use serde_json::{Value, json};

use crate::running::Installed;

const STATEMENT: &str = "Fecha,Concepto,Importe,Categoría\n\
    14/07/2026,PAPELERIA LUPITA,-35.00,Escuela\n\
    14/08/2026,PAPELERIA LUPITA,-240.50,Escuela\n\
    19/08/2026,TIENDA \u{1b}[2J ROJA,-1000.00,Casa\n";

#[test]
fn ask_answers_on_the_demo_until_there_are_books_and_goes_on_from_the_last_question() {
    let lienzo = Installed::new();
    assert!(lienzo.print(&["ask", "hola, muéstrame mi dashboard"]).contains("Café Nómada"));
    lienzo.import(STATEMENT);
    let printed = lienzo.print(&["ask", "¿Cuánto gasté en agosto?"]);
    assert!(printed.starts_with("En agosto de 2026 gastaste $1,240.50."), "{printed}");
    assert!(printed.contains("Escuela") && !printed.contains('\u{1b}'));

    let next = lienzo.json(&["ask", "¿y en julio?", "--json"]);
    assert_eq!(
        json!([next["mode"], next["understood"], next["components"][0]["props"]["value"]]),
        json!(["offline", true, "35.00"])
    );
    let lost = lienzo.json(&["ask", "¿quién ganó el mundial?", "--json"]);
    assert_eq!((&lost["understood"], &lost["components"]), (&json!(false), &next["components"]));
    assert_eq!(lienzo.json(&["ask", "¿quién ganó el mundial?", "--new", "--json"])["components"], json!([]));
}

#[test]
fn refusals_exit_with_1_and_wrong_usage_with_2() {
    let lienzo = Installed::new();
    for (args, status, cause) in [
        (&["ask", " "][..], 1, "Escribe una pregunta"),
        (&["ask", "hola", "--profile", "nadie"], 1, "no profile"),
        (&["serve", "--addr", "0.0.0.0:0"], 1, "lienzo user add"),
        (&["serve", "--public-url", "https://lienzo.example"], 1, "lienzo user add"),
        (&["ask", "hola", "--today", "2026-02-30"], 2, "not a real date"),
        (&["ask"], 2, "QUESTION"),
    ] {
        let output = lienzo.run(args);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && stderr.contains(cause), "{args:?}: {stderr}");
    }
}

#[test]
fn confirm_shows_a_preview_and_applies_it_only_on_a_yes() {
    let lienzo = Installed::new();
    lienzo.import(STATEMENT);
    assert_eq!(lienzo.print(&["confirm"]), "No hay cambios por confirmar.\n");
    assert!(lienzo.print(&["ask", "pon todo lo de Lupita en Educación"]).contains("lienzo confirm chg_"));
    for (typed, status, moved) in [("", 1, 0), ("no\n", 1, 0), ("sí\n", 0, 2)] {
        lienzo.write("typed", typed);
        let output = lienzo
            .command(&["confirm"])
            .stdin(std::fs::File::open(lienzo.0.path().join("typed")).unwrap())
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains("Pasar 2 movimientos de Escuela a Educación.")
        );
        assert_eq!(output.status.code(), Some(status));
        assert_eq!(lienzo.print(&["export", "--format", "csv"]).matches("Escuela").count(), 2 - moved);
    }
}

#[test]
fn the_planner_proposes_changes_in_both_languages() {
    let lienzo = Installed::new();
    for (question, effect) in [
        ("pon todo lo de OXXO en Supermercado", "de Alimentación a Supermercado."),
        ("pasa los gastos de starbucks de este año a entretenimiento", "a Entretenimiento."),
        ("de ahora en adelante Uber es Viajes", "clasificar como Viajes lo que diga «uber»"),
        ("Move all my Netflix charges to entertainment", "from Subscriptions to Entertainment."),
        ("From now on DiDi is travel", "sort whatever says “didi” as Travel"),
        ("pon todo lo de yates en Compras", "No encontré «yates»"),
        ("deshaz el último cambio", "No hay un cambio"),
    ] {
        let printed = lienzo.print(&["ask", question, "--new"]);
        assert!(printed.contains(effect), "{question}: {printed}");
    }
}

/// One call to `lienzo mcp`, as an outside host makes it.
async fn over_stdio(lienzo: &Installed, settings: &[(&str, &str)], tool: &'static str) -> Value {
    let mut command = tokio::process::Command::from(lienzo.command(&["mcp"]));
    let mut child =
        command.envs(settings.iter().copied()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let client = ().serve((child.stdout.take().unwrap(), child.stdin.take().unwrap())).await.unwrap();
    let result = client.call_tool(CallToolRequestParams::new(tool)).await.unwrap();
    client.cancel().await.unwrap();
    assert!(child.wait().await.unwrap().success());
    result.structured_content.unwrap()
}

#[tokio::test]
async fn mcp_has_its_own_conversation_and_shows_real_books_as_aggregates() {
    let lienzo = Installed::new();
    lienzo.import(STATEMENT);
    lienzo.print(&["ask", "¿Cuánto gasté en agosto?"]);
    assert_eq!(over_stdio(&lienzo, &[], "get_current_dashboard").await["revision"], 0);
    assert_eq!(
        over_stdio(&lienzo, &[("LIENZO_CONVERSATION", "cli")], "get_current_dashboard").await["revision"],
        1
    );

    let rows = over_stdio(&lienzo, &[], "get_transactions").await;
    assert_eq!((&rows["count"], rows.get("transactions")), (&json!(2), None));
    assert!(
        over_stdio(&lienzo, &[("LIENZO_MODEL_ACCESS", "full")], "get_transactions").await["transactions"]
            .is_array()
    );
}

#[tokio::test]
async fn a_token_brings_real_indicators_with_their_source_and_date() {
    let reply = json!({ "bmx": { "series": [{ "idSerie": "SP30578", "datos": [{ "fecha": "01/11/2026", "dato": "3.81" }] }] } });
    let banxico = Router::new().route("/series/{ids}/datos/oportuno", get(async move || Json(reply)));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, banxico).await });

    let lienzo = Installed::new();
    let without_token = over_stdio(&lienzo, &[("LIENZO_BANXICO_URL", &url)], "get_inflation").await;
    assert_eq!(
        json!([without_token["inflation"], without_token["provenance"]]),
        json!(["4.3", ["simulated"]])
    );
    let real =
        over_stdio(&lienzo, &[("LIENZO_BANXICO_URL", &url), ("BANXICO_TOKEN", "t")], "get_inflation").await;
    assert_eq!(real["summary"], "Inflación anual: 3.81% (INEGI, Banxico · 1 nov 2026).");
    assert_eq!(real["provenance"], json!(["real"]));
}

#[tokio::test]
async fn an_operator_can_replace_the_products() {
    let lienzo = Installed::new();
    let words = json!({ "es": "Cuenta Norte", "en": "North account" });
    let product = json!({ "category": "savings", "name": words, "provider": "Caja", "terms": words, "annualRatePct": "5" });
    lienzo.write("products.json", &json!({ "currency": "MXN", "products": [product] }).to_string());
    let products = over_stdio(&lienzo, &[], "get_savings_products").await;
    assert_eq!([&products["best"], &products["bestResult"]], ["Cuenta Norte", "500.00"]);

    lienzo.write("products.json", "{ \"currency\": \"MXN\" }");
    assert!(
        String::from_utf8_lossy(&lienzo.run(&["ask", "hola"]).stderr)
            .contains("products.json: missing field `products`")
    );
}
