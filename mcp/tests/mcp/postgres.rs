//! A database of one test's own, on the PostgreSQL of `LIENZO_TEST_POSTGRES_URL`. The server's tests use this too.

use std::{
    env,
    process::{Command, Output},
};

pub struct Postgres {
    pub url: String,
    server: String,
    name: String,
}

impl Postgres {
    pub fn new() -> Self {
        let server = env::var("LIENZO_TEST_POSTGRES_URL").expect("LIENZO_TEST_POSTGRES_URL");
        let name = format!("test_{}_{}", std::process::id(), fastrand::Rng::new().u64(..));
        let database = Self { url: format!("{}/{name}", server.rsplit_once('/').unwrap().0), server, name };
        let created = database.psql(&format!("CREATE DATABASE {}", database.name));
        assert!(created.status.success(), "{created:?}");
        database
    }

    /// `LIENZO_TEST_DATABASE=postgres` moves the tests that would use SQLite.
    pub fn if_asked() -> Option<Self> {
        env::var("LIENZO_TEST_DATABASE").is_ok_and(|name| name == "postgres").then(Self::new)
    }

    fn psql(&self, statement: &str) -> Output {
        Command::new("psql")
            .args(["--no-psqlrc", "--command", statement, &self.server])
            .output()
            .expect("psql")
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.psql(&format!("DROP DATABASE {} WITH (FORCE)", self.name));
    }
}
