//! `lienzo import`, `export`, `backup` and `restore`, as a script runs them.

use serde_json::json;

use crate::running::Installed;

fn with_statement() -> Installed {
    let lienzo = Installed::new();
    lienzo.write(
        "agosto.csv",
        "Fecha,Concepto,Monto\n13/08/2026,OXXO,-86\n14/08/2026,CFE,mucho\n15/08/2026,HEB,-300\n",
    );
    lienzo
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').chain(["--lang", "en"]).collect()
}

fn stored(lienzo: &Installed) -> usize {
    lienzo.json(&words("export --format json --profile me"))["transactions"].as_array().unwrap().len()
}

#[test]
fn an_import_reports_what_it_did_and_never_touches_the_demo() {
    let lienzo = with_statement();
    let preview = lienzo.print(&words("import agosto.csv --account Nu --type savings --dry-run"));
    assert!(
        preview.contains("New account “Nu”: savings (as you asked), in MXN (from your profile)."),
        "{preview}"
    );
    assert_eq!(stored(&lienzo), 0);

    let report = lienzo.json(&words("import agosto.csv --account Nu --json --profile demo"));
    assert_eq!(
        (&report["imported"], &report["duplicates"], &report["warnings"]),
        (&json!(2), &json!(0), &json!([]))
    );
    assert_eq!(report["rejected"][0]["line"], 3);
    assert_eq!(stored(&lienzo), 2);
    assert_eq!(lienzo.json(&words("import agosto.csv --account nu --json"))["duplicates"], 2);
}

#[test]
fn a_refusal_exits_with_its_cause_and_stores_nothing() {
    let lienzo = with_statement();
    lienzo.write("carta.txt", "Estimado cliente");
    for (line, status, cause) in [
        ("import agosto.csv carta.txt --account Nu", 1, "carta.txt: This does not look like a statement"),
        ("import agosto.csv falta.csv --account Nu", 1, "falta.csv"),
        ("import agosto.csv --account Nu --type cheques", 2, "credit_card"),
        ("import --account Nu", 2, "FILE"),
        ("restore agosto.csv", 1, "not a Lienzo backup"),
    ] {
        let output = lienzo.run(&words(line));
        assert_eq!(output.status.code(), Some(status), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{line}");
    }
    assert_eq!(stored(&lienzo), 0);
}

#[test]
fn a_restore_can_itself_be_taken_back() {
    let lienzo = with_statement();
    lienzo.print(&words("backup empty.lienzo"));
    lienzo.print(&words("import agosto.csv --account Nu"));
    let restored = lienzo.print(&words("restore empty.lienzo"));
    assert_eq!(stored(&lienzo), 0);
    lienzo.print(&["restore", restored.trim_end().rsplit_once("kept in ").unwrap().1]);
    assert_eq!(stored(&lienzo), 2);
}

#[test]
fn a_named_encoding_is_obeyed_and_the_same_file_in_another_is_still_known() {
    let lienzo = Installed::new();
    let file = b"Fecha,Concepto,Monto\n13/08/2026,PA\xa5ALES Y M\xb5S,-86\n";
    std::fs::write(lienzo.0.path().join("dos.csv"), file).unwrap();
    lienzo.print(&words("import dos.csv --account Nu --encoding IBM850"));
    assert_eq!(
        lienzo.json(&words("export --format json"))["transactions"][0]["description"],
        "PAÑALES Y MÁS"
    );
    let again = lienzo.json(&words("import dos.csv --account Nu --encoding Latin-1 --json"));
    assert_eq!((&again["imported"], &again["duplicates"]), (&json!(0), &json!(1)));

    let unknown = lienzo.run(&words("import dos.csv --account Nu --encoding klingon"));
    assert_eq!(unknown.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&unknown.stderr).contains("windows-1252"));
}

#[test]
fn two_shops_named_in_another_script_are_two_transactions() {
    let lienzo = Installed::new();
    for shop in ["ALIPAY 北京", "ALIPAY 上海", "ALIPAY Озон"] {
        let file = format!("Fecha,Concepto,Monto\n13/08/2026,{shop},-86\n");
        std::fs::write(lienzo.0.path().join("trip.csv"), file).unwrap();
        assert_eq!(lienzo.json(&words("import trip.csv --account Nu --json"))["imported"], 1, "{shop}");
    }
}

#[test]
fn with_no_account_named_a_file_goes_where_it_belongs_or_the_candidates_are_listed() {
    let lienzo = with_statement();
    lienzo.print(&words("import agosto.csv --account Nu"));
    let again = lienzo.json(&words("import agosto.csv --json --rows"));
    assert_eq!(again["files"][0]["account"], "Nu");
    assert_eq!(again["lines"], json!({ "total": 3, "stored": 0, "known": 2, "skipped": 0, "rejected": 1 }));
    assert_eq!(again["statements"][0]["knownRows"][0]["line"], 2);

    lienzo.write("otro.csv", "Día,Detalle,Importe,Comisión\n2026-10-15,A,-5,1");
    for (line, advice) in [
        ("import otro.csv", "«Nu», or a new one. Name it with --account"),
        ("import otro.csv --account Nu", "on top: --columns date,description,amount,debit"),
    ] {
        let output = lienzo.run(&words(line));
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(advice), "{output:?}");
    }
    assert_eq!(stored(&lienzo), 2);
}
