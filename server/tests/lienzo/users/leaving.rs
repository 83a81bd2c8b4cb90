//! An owner takes the household's data away, and erases it.

use std::io::{Cursor, Read};

use reqwest::Method;
use serde_json::json;

use super::{Person, rows_of_backup};
use crate::{cfdi_file, running::Installed};

#[tokio::test]
async fn an_owner_downloads_everything_and_erases_the_household_alone() {
    let lienzo = Installed::new();
    lienzo.import("Fecha,Concepto,Monto\n2026-08-14,PANADERIA,-20.00\n");
    lienzo.add_user(&["otto"]);
    lienzo.add_user(&["ana"]);
    lienzo.add_user(&["beto", "--household", "ana", "--role", "editor"]);
    lienzo.write("ana.csv", "Fecha,Concepto,Monto\n2026-08-14,CLINICA,-240.50\n");
    lienzo.write("factura.xml", &cfdi_file::purchase(1, "2026-08-14", "CLINICA", "207.33").xml());
    lienzo.print(&["import", "ana.csv", "--account", "Débito", "--user", "ana"]);
    lienzo.print(&["import", "factura.xml", "--rfc", cfdi_file::ME, "--user", "ana"]);
    let served = lienzo.serve(&["--backups-kept", "0"]);
    let (ana, beto) = (Person::signed_in(&served, "ana").await, Person::signed_in(&served, "beto").await);
    for person in [beto.clone(), beto.looking_at("demo")] {
        assert!(!person.post("/api/ask", json!({ "question": "PRIVADO" })).await.is_refusal());
    }

    assert!(beto.get("/api/household.zip").await.text.contains("Only an owner"));
    let bytes = ana.request(Method::GET, "/api/household.zip").send().await.unwrap().bytes().await.unwrap();
    let (mut zip, moved) = (zip::ZipArchive::new(Cursor::new(bytes)).unwrap(), Installed::new());
    let mut csv = String::new();
    zip.by_name("transactions.csv").unwrap().read_to_string(&mut csv).unwrap();
    assert!(csv.contains("CLINICA") && zip.len() == 3, "{csv}");
    zip.extract(moved.0.path()).unwrap();
    let copied = json!(rows_of_backup(&moved.0.path().join("household.lienzo"))).to_string();
    assert!(["PANADERIA", "PRIVADO", "argon2"].iter().all(|foreign| !copied.contains(foreign)));
    moved.print(&["restore", "household.lienzo"]);
    assert_eq!(
        moved.print(&["export", "--format", "csv"]),
        lienzo.print(&["export", "--format", "csv", "--user", "ana"])
    );

    let erase = async |person: &Person, name| {
        person.form("/account/household", &[("action", "erase"), ("name", name)]).await
    };
    assert!(erase(&beto, "beto").await.is_refusal() && erase(&ana, "beto").await.is_refusal());
    let before = lienzo.rows();
    let household =
        &before.iter().find(|(table, row)| table == "users" && row["name"] == "ana").unwrap().1["profile_id"];
    assert!(!erase(&ana, "Ana").await.is_refusal());
    let left = json!(lienzo.rows()).to_string();
    assert!(
        [household.as_str().unwrap(), "CLINICA", "PRIVADO", "beto"].iter().all(|gone| !left.contains(gone)),
        "{left}"
    );
    assert!(!ana.is_let_in().await && !beto.is_let_in().await);
    assert!(Person::signed_in(&served, "otto").await.get("/api/export/csv").await.text.contains("PANADERIA"));
    lienzo.print(&["backup"]);
    lienzo.print(&["doctor"]);
}
