//! The real binary, on a data folder of its own.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

use crate::postgres::Postgres;

pub struct Installed(pub TempDir, pub Option<Postgres>);

/// A `lienzo serve`, which ends with the test.
pub struct Served {
    pub url: String,
    pub process: Child,
    log: NamedTempFile,
}

impl Installed {
    pub fn new() -> Self {
        Self::on(Postgres::if_asked())
    }

    /// With no PostgreSQL it is on SQLite.
    pub fn on(postgres: Option<Postgres>) -> Self {
        Self(tempfile::tempdir().unwrap(), postgres)
    }

    /// It sees none of the test's own environment.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lienzo"));
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null()).env_clear();
        command.env("LIENZO_DATA_DIR", self.0.path()).env("LIENZO_TODAY", "2026-12-15");
        command.envs(self.1.iter().map(|database| ("LIENZO_DATABASE_URL", &database.url)));
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap()
    }

    /// What a command that must succeed prints.
    pub fn print(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.print(args)).unwrap()
    }

    pub fn write(&self, name: &str, contents: &str) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub fn import(&self, csv: &str) {
        self.write("statement.csv", csv);
        self.print(&["import", "statement.csv", "--account", "Débito"]);
    }

    pub fn serve(&self, args: &[&str]) -> Served {
        self.serve_with(args, &[])
    }

    pub fn serve_with(&self, args: &[&str], settings: &[(&str, &str)]) -> Served {
        let mut command = self.command(&[&["serve", "--addr", "127.0.0.1:0"], args].concat());
        command.envs(settings.iter().copied());
        let log = NamedTempFile::new().unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let mut served = Served { url: String::new(), process, log };
        let line = line.unwrap_or_else(|| panic!("it did not start: {}", served.log())).unwrap();
        served.url = line.rsplit(' ').next().unwrap().to_owned();
        served
    }
}

impl Served {
    /// All that it has written to standard error.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
