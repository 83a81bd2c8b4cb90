//! A new database for each test, and a clock that the test can move.

use std::sync::{Arc, Mutex};

use jiff::{SignedDuration, Timestamp};
use lienzo_ledger::{Clock, Ledger, Location};
use lienzo_shared::Date;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;

pub const TODAY: Date = Date::constant(2026, 12, 15);

/// Runs each `async fn(Database)` as a test on SQLite, and again on PostgreSQL. The second is ignored unless
/// asked for, as `scripts/test` does after starting a server.
#[macro_export]
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {
        mod sqlite {$(
            #[tokio::test]
            async fn $test() {
                super::$test($crate::database::Database::sqlite().await).await;
            }
        )+}
        mod postgres {$(
            #[tokio::test]
            #[ignore = "needs LIENZO_TEST_POSTGRES_URL"]
            async fn $test() {
                super::$test($crate::database::Database::postgres().await).await;
            }
        )+}
    };
}

pub struct Database {
    pub ledger: Ledger,
    pub location: Location,
    time: Arc<Mutex<(Timestamp, Date)>>,
    _folder: Option<TempDir>,
}

impl Database {
    pub async fn sqlite() -> Self {
        // Characters that a URL would misread.
        let folder = tempfile::Builder::new().prefix("mis datos #1 ñ?%41").tempdir().unwrap();
        Self::at(Location::Folder(folder.path().to_owned()), Some(folder)).await
    }

    pub async fn postgres() -> Self {
        sqlx::any::install_default_drivers();
        let url = std::env::var("LIENZO_TEST_POSTGRES_URL").expect("LIENZO_TEST_POSTGRES_URL");
        let name = format!("test_{}", uuid::Uuid::new_v4().simple());
        let mut server = AnyConnection::connect(&url).await.unwrap();
        server.execute(AssertSqlSafe(format!("CREATE DATABASE {name}"))).await.unwrap();
        Self::at(Location::Postgres(format!("{}/{name}", url.rsplit_once('/').unwrap().0)), None).await
    }

    async fn at(location: Location, folder: Option<TempDir>) -> Self {
        let time = Arc::new(Mutex::new((Timestamp::now(), TODAY)));
        let ledger = Ledger::open(&location, clock(&time)).await.unwrap();
        Self { ledger, location, time, _folder: folder }
    }

    /// As another process would.
    pub async fn reopen(&self) -> lienzo_ledger::Result<Ledger> {
        Ledger::open(&self.location, clock(&self.time)).await
    }

    pub fn set_today(&self, today: Date) {
        self.time.lock().unwrap().1 = today;
    }

    pub fn wait(&self, seconds: i64) {
        self.time.lock().unwrap().0 += SignedDuration::from_secs(seconds);
    }

    /// Runs SQL behind the ledger's back.
    pub async fn execute(&self, sql: &'static str) -> Result<u64, sqlx::Error> {
        use sqlx::{ConnectOptions, sqlite::SqliteConnectOptions};
        Ok(match &self.location {
            Location::Folder(folder) => {
                let file = SqliteConnectOptions::new().filename(folder.join("lienzo.db"));
                file.connect().await?.execute(sql).await?.rows_affected()
            }
            Location::Postgres(url) => AnyConnection::connect(url).await?.execute(sql).await?.rows_affected(),
        })
    }
}

fn clock(time: &Arc<Mutex<(Timestamp, Date)>>) -> Clock {
    let time = time.clone();
    Clock::new(move || *time.lock().unwrap())
}
