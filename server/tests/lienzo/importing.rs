//! `lienzo import`, `export`, `backup` and `restore`, as a script runs them.

use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const STATEMENT: &str =
    "Fecha,Concepto,Monto\n13/08/2026,OXXO,-86\n14/08/2026,CFE,mucho\n15/08/2026,HEB,-300\n";

/// A folder that holds the data and the files, and in which commands run.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        std::fs::write(home.0.path().join("agosto.csv"), STATEMENT).unwrap();
        home
    }

    fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lienzo"));
        command.env_clear().envs([
            ("LIENZO_DATA_DIR", "data"),
            ("LIENZO_TODAY", "2026-12-15"),
            ("LIENZO_LANG", "en"),
        ]);
        command.args(line.split(' ')).current_dir(&self.0).stdin(Stdio::null()).output().unwrap()
    }

    fn printed(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.printed(line)).unwrap()
    }

    fn stored(&self) -> usize {
        self.json("export --format json --profile me")["transactions"].as_array().unwrap().len()
    }
}

#[test]
fn an_import_reports_what_it_did_and_never_touches_the_demo() {
    let home = Home::new();
    let preview = home.printed("import agosto.csv --account Nu --type savings --dry-run");
    assert!(
        preview.contains("New account “Nu”: savings (as you asked), in MXN (from your profile)."),
        "{preview}"
    );
    assert_eq!(home.stored(), 0);

    let report = home.json("import agosto.csv --account Nu --json --profile demo");
    assert_eq!(
        (&report["imported"], &report["duplicates"], &report["warnings"]),
        (&json!(2), &json!(0), &json!([]))
    );
    assert_eq!(report["rejected"][0]["line"], 3);
    assert_eq!(home.stored(), 2);
    assert_eq!(home.json("import agosto.csv --account nu --json")["duplicates"], 2);
}

#[test]
fn a_refusal_exits_with_its_cause_and_stores_nothing() {
    let home = Home::new();
    std::fs::write(home.0.path().join("carta.txt"), "Estimado cliente").unwrap();
    for (line, status, cause) in [
        ("import agosto.csv carta.txt --account Nu", 1, "carta.txt: This does not look like a statement"),
        ("import agosto.csv falta.csv --account Nu", 1, "falta.csv"),
        ("import agosto.csv --account Nu --type cheques", 2, "credit_card"),
        ("import agosto.csv", 2, "--account"),
        ("restore agosto.csv", 1, "not a Lienzo backup"),
    ] {
        let output = home.run(line);
        assert_eq!(output.status.code(), Some(status), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{line}");
    }
    assert_eq!(home.stored(), 0);
}

#[test]
fn a_restore_can_itself_be_taken_back() {
    let home = Home::new();
    home.printed("backup empty.lienzo");
    home.printed("import agosto.csv --account Nu");
    let restored = home.printed("restore empty.lienzo");
    assert_eq!(home.stored(), 0);
    home.printed(&format!("restore {}", restored.trim_end().rsplit(' ').next().unwrap()));
    assert_eq!(home.stored(), 2);
}
