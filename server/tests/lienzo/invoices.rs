//! Invoices at the command line: folders, the inbox, backups, and the accountant's download.

use std::{
    fs,
    io::{Cursor, Read},
};

use calamine::{Data, Reader, Xlsx};
use serde_json::json;

use crate::{
    cfdi_file::{ME, purchase, sale, uuid, zipped},
    running::Installed,
};

const FORMULA: &str = "=HYPERLINK(\"x\") <b>";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').chain(["--lang", "en"]).collect()
}

/// A folder with an invoice, its PDF, and a ZIP of two more.
fn with_folder(name: &str) -> Installed {
    let (lienzo, owed) = (Installed::new(), sale(2, "2026-08-20", "BETA", "2000").on_credit());
    fs::create_dir_all(lienzo.0.path().join(name).join("sep")).unwrap();
    lienzo.write(
        &format!("{name}/sep/a.xml"),
        &format!("\u{feff}{}", purchase(1, "2026-09-03", FORMULA, "100").xml()),
    );
    lienzo.write(&format!("{name}/sep/a.pdf"), "%PDF-1.4");
    let zip = zipped(&[
        ("b.xml", owed.xml().as_bytes()),
        ("c.xml", owed.paid(3, "2026-09-10", "1160").xml().as_bytes()),
        ("nota.txt", b"Hola"),
    ]);
    fs::write(lienzo.0.path().join(name).join("sat.zip"), zip).unwrap();
    lienzo.write(
        "banco.csv",
        "Fecha,Concepto,Monto\n2026-08-30,OXXO,-9\n2026-09-04,COMPRA QWE,-116\n2026-09-10,SPEI BETA,1160\n",
    );
    lienzo
}

fn accountants(lienzo: &Installed, period: &str) -> zip::ZipArchive<Cursor<Vec<u8>>> {
    zip::ZipArchive::new(Cursor::new(
        lienzo.run(&words(&format!("export --format accountant --period {period}"))).stdout,
    ))
    .unwrap()
}

fn part(zip: &mut zip::ZipArchive<Cursor<Vec<u8>>>, name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_folder_becomes_a_workbook_and_its_own_xml_also_after_a_restore() {
    let lienzo = with_folder("cfdi");
    let asked = lienzo.run(&words("import cfdi/sep"));
    assert!(
        asked.status.code() == Some(1)
            && String::from_utf8_lossy(&asked.stderr).contains(&format!("--rfc '{ME}'"))
    );
    let report = lienzo.json(&words(&format!("import cfdi --rfc {} --regime 626 --json", ME.to_lowercase())));
    assert_eq!((&report["imported"], &report["invoices"]["rfc"]), (&json!(3), &json!(ME)));
    assert_eq!(
        Vec::from_iter(report["skipped"].as_array().unwrap().iter().map(|it| &it["file"])),
        ["cfdi/sat.zip/nota.txt", "cfdi/sep/a.pdf"]
    );
    assert!(lienzo.print(&["ask", "Who owes me?"]).contains("You are owed $1,160.00"));
    assert_eq!(lienzo.json(&words("import banco.csv --account Nu --context business --json"))["matched"], 2);

    lienzo.print(&["backup", "copy.lienzo"]);
    let restored = Installed::new();
    restored.print(&["restore", lienzo.0.path().join("copy.lienzo").to_str().unwrap()]);
    let mut zip = accountants(&restored, "2026-09");
    assert_eq!(zip.len(), 4, "August's invoice counts in September");
    assert_eq!(
        part(&mut zip, &format!("xml/received/{}.xml", uuid(1))),
        fs::read(lienzo.0.path().join("cfdi/sep/a.xml")).unwrap()
    );
    let mut book = Xlsx::new(Cursor::new(part(&mut zip, "lienzo-2026-09.xlsx"))).unwrap();
    let mut rows = |sheet: &str| {
        assert!(book.worksheet_formula(sheet).unwrap().is_empty());
        book.worksheet_range(sheet).unwrap().rows().map(<[Data]>::to_vec).collect::<Vec<_>>()
    };
    assert_eq!(
        [rows("Income").len(), rows("Spending").len(), rows("Invoices").len(), rows("Matches").len()],
        [2, 2, 4, 3]
    );
    assert!(rows("Invoices").concat().contains(&Data::String(FORMULA.into())));
    assert_eq!(rows("Spending")[1][5..], [Data::Float(-116.0), "MXN".into(), Data::Empty, uuid(1).into()]);
    let taxes = rows("Taxes");
    assert!(
        taxes.contains(&vec!["Net IVA".into(), Data::Float(144.0)])
            && format!("{taxes:?}").contains("This is an estimate")
    );
}

#[test]
fn the_inbox_takes_its_invoices_as_one_import_and_says_what_it_skips() {
    let lienzo = with_folder("inbox");
    lienzo.write(
        "inbox/draft.xml",
        &sale(9, "2026-09-01", "ACME", "1").xml().replace("TimbreFiscalDigital ", "Otro "),
    );
    let synced = lienzo.json(&words("sync --inbox-dir inbox --json"));
    let told: Vec<_> = synced["inbox"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["name"], it["outcome"], it["reason"]]))
        .collect();
    let expected = [
        json!(["draft.xml", "waiting", "It has no fiscal stamp: it is a draft."]),
        json!(["sat.zip", "imported", "sat.zip/nota.txt: It is no CFDI."]),
        json!(["sep/a.xml", "imported", null]),
    ];
    assert!(expected.iter().all(|it| told.contains(it)) && told.len() == 3, "{told:?}");
    assert_eq!(accountants(&lienzo, "2026").len(), 4);
}

#[test]
fn an_export_keeps_to_its_filters_and_names_a_wrong_one() {
    let lienzo = with_folder("cfdi");
    lienzo.print(&words("import banco.csv --account Nu --context business"));
    lienzo.write("casa.csv", "Fecha,Concepto,Monto\n2026-09-15,HEB,-300\n");
    lienzo.print(&words("import casa.csv --account Casa"));
    for (filters, rows) in [
        ("--period 2026-09", 3),
        ("--context business", 3),
        ("--account casa", 1),
        ("--from 2026-09-05 --context business", 1),
        ("--to 2026-08-01", 0),
    ] {
        assert_eq!(
            lienzo.json(&words(&format!("export --format json {filters}")))["transactions"]
                .as_array()
                .unwrap()
                .len(),
            rows,
            "{filters}"
        );
    }
    for (line, cause) in [
        ("csv --account Otra", "There are: "),
        ("csv --period ayer", "is no period"),
        ("csv --context x", "is no context"),
        ("accountant", "Name a month or a year"),
    ] {
        let output = lienzo.run(&words(&format!("export --format {line}")));
        assert!(
            output.stdout.is_empty() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{line}"
        );
    }
}
