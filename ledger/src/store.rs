//! Opening a database, and starting transactions on it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use lienzo_shared::{Date, books::ProfileId};

use crate::{
    Clock, Result,
    dialect::Dialect,
    drivers::Pool,
    migrations,
    sql::{Db, sql},
};

const BACKUPS_FOLDER: &str = "backups";

/// Where the data lives.
#[derive(Clone)]
pub enum Location {
    /// SQLite, in this folder.
    Folder(PathBuf),
    /// PostgreSQL, at this URL.
    Postgres(String),
}

/// A database of profiles. Cheap to clone.
#[derive(Clone)]
pub struct Ledger {
    pub(crate) pool: Pool,
    pub(crate) dialect: Dialect,
    pub(crate) clock: Clock,
    /// Whom the audit names for the changes made through this handle.
    pub(crate) user_name: Option<String>,
    /// Where the backups that nobody asked for go, such as the one before a migration.
    pub(crate) backups: PathBuf,
    pub(crate) fresh_demos: Arc<crate::demo::Fresh>,
}

impl Ledger {
    /// Opens the database, creating or migrating it as needed. One from a newer Lienzo is refused untouched.
    pub async fn open(location: &Location, clock: Clock) -> Result<Self> {
        let folder = match location {
            Location::Folder(folder) => folder,
            Location::Postgres(_) => Path::new(""),
        };
        Self::open_in(folder, location, clock).await
    }

    /// The same, keeping automatic backups under `folder` wherever the database is.
    pub async fn open_in(folder: &Path, location: &Location, clock: Clock) -> Result<Self> {
        let pool = Pool::open(location).await?;
        let (dialect, backups) = (pool.dialect(), folder.join(BACKUPS_FOLDER));
        let ledger = Self { pool, dialect, clock, user_name: None, backups, fresh_demos: Arc::default() };
        migrations::run(&ledger, &migrations::steps(dialect)).await?;
        ledger.pool.restrict();
        ledger.create_profile(&ProfileId::me()).await?;
        Ok(ledger)
    }

    pub fn today(&self) -> Date {
        self.clock.today()
    }

    /// Whether the database answers.
    pub async fn ping(&self) -> Result<()> {
        self.begin_read().await?.run(sql!("SELECT 1")).await.map(drop)
    }

    /// Waits for open transactions, and leaves SQLite as one file.
    pub async fn close(&self) {
        self.pool.close().await;
    }

    pub(crate) async fn begin_read(&self) -> Result<Db> {
        Ok(Db::snapshot(self.dialect, self.pool.read().await?))
    }

    /// No other writer that names the same `lock` runs until this one ends.
    pub(crate) async fn begin_write(&self, lock: &str) -> Result<Db> {
        Ok(Db::writer(self.dialect, self.pool.write(lock).await?))
    }
}
