//! Opening a database, and starting transactions on it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use lienzo_shared::{Date, books::ProfileId};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::{
    AnyPool, ConnectOptions, Connection, Executor,
    any::{AnyConnectOptions, AnyPoolOptions},
};

use crate::{
    Clock, Error, Result,
    dialect::Dialect,
    migrations, private,
    sql::{Db, sql},
    writers::Writers,
};

const SQLITE_FILE: &str = "lienzo.db";
const BACKUPS_FOLDER: &str = "backups";
const CONNECTIONS: u32 = 8;
/// How long a request waits for a connection, as it does while PostgreSQL restarts.
const POSTGRES_PATIENCE: Duration = Duration::from_secs(10);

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
    pool: AnyPool,
    pub(crate) dialect: Dialect,
    pub(crate) clock: Clock,
    /// Whom the audit names for the changes made through this handle.
    pub(crate) user_name: Option<String>,
    /// Where the backups that nobody asked for go, such as the one before a migration.
    pub(crate) backups: PathBuf,
    pub(crate) fresh_demos: Arc<crate::demo::Fresh>,
    /// For SQLite.
    writers: Option<Writers>,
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
        sqlx::any::install_default_drivers();
        let (dialect, url) = match location {
            Location::Folder(folder) => (Dialect::Sqlite, sqlite_url(folder)?),
            Location::Postgres(url) if url.starts_with("postgres") => (Dialect::Postgres, url.clone()),
            Location::Postgres(_) => {
                return Err(Error::Refused("the database URL must start with postgres://".into()));
            }
        };
        // A backup reads whole tables, and would otherwise be reported as slow.
        let options = url.parse::<AnyConnectOptions>()?.disable_statement_logging();
        let mut pool = AnyPoolOptions::new();
        if dialect == Dialect::Postgres {
            // The pool would try again in silence, and then say only that its time was up.
            let first = tokio::time::timeout(POSTGRES_PATIENCE, options.connect()).await;
            first.unwrap_or(Err(sqlx::Error::Io(std::io::ErrorKind::TimedOut.into())))?.close().await?;
            pool = pool.acquire_timeout(POSTGRES_PATIENCE);
        }
        let pool = pool
            .max_connections(CONNECTIONS)
            .test_before_acquire(dialect == Dialect::Postgres)
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(dialect.settings()).await.map(drop) })
            })
            .connect_with(options)
            .await?;
        let ledger = Self {
            pool,
            dialect,
            clock,
            user_name: None,
            backups: folder.join(BACKUPS_FOLDER),
            fresh_demos: Arc::default(),
            writers: match location {
                Location::Folder(folder) => Some(Writers::of(folder)),
                Location::Postgres(_) => None,
            },
        };
        migrations::run(&ledger, &migrations::steps(dialect)).await?;
        if let Location::Folder(folder) = location {
            ["", "-wal", "-shm"]
                .iter()
                .for_each(|end| private::restrict(&folder.join(format!("{SQLITE_FILE}{end}"))));
        }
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

    /// Runs a statement that may not be inside a transaction.
    pub(crate) async fn run_alone(&self, statement: &'static str) -> Result<()> {
        self.pool.execute(statement).await?;
        Ok(())
    }

    pub(crate) async fn begin_read(&self) -> Result<Db> {
        Ok(Db::snapshot(self.dialect, self.pool.begin_with(self.dialect.begin_read()).await?))
    }

    /// No other writer that names the same `lock` runs until this one ends.
    pub(crate) async fn begin_write(&self, lock: &str) -> Result<Db> {
        let turn = match &self.writers {
            Some(writers) => Some(writers.turn().await),
            None => None,
        };
        let db = Db::writer(self.dialect, self.pool.begin_with(self.dialect.begin_write()).await?, turn);
        if let Some(take) = self.dialect.lock() {
            db.run(sql!(take, lock)).await?;
        }
        Ok(db)
    }
}

/// Creates the folder and the file, for their owner alone. SQLite gives its side files the same mode.
fn sqlite_url(folder: &Path) -> Result<String> {
    let create = || {
        let path = std::path::absolute(folder.join(SQLITE_FILE))?;
        private::create_folder(folder)?;
        // Closing a file drops this process's locks on it, so one that exists is left alone.
        match private::create_file(&path) {
            Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error),
            _ => Ok(path),
        }
    };
    let path = create().map_err(|cause| Error::File { path: folder.to_owned(), cause })?;
    Ok(format!("sqlite:{}", percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC)))
}
