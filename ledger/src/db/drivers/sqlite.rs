//! SQLite, through rusqlite.
//!
//! Most reads take less time than waking another thread would, so each is first tried on the caller's. One
//! that proves long starts again on a thread that may block, where it goes straight from then on, and where every
//! write runs too.

use std::{
    collections::HashSet,
    mem,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use rusqlite::{Connection, ErrorCode, config::DbConfig, types::ValueRef};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::{
    CONNECTIONS, Flush, Outcome, Row, Statement, Value,
    sqlite_file::{self, ENDINGS, FILE},
    writers::{Writers, WritersTurn},
};
use crate::{Error, Result, db::private_files};

const SETTINGS: &str = "PRAGMA foreign_keys = ON";
/// For a connection, or for another process's lock.
const PATIENCE: Duration = Duration::from_secs(30);
const PREPARED_STATEMENTS: usize = 150;
/// Steps of SQLite's virtual machine that a read may take on the caller's thread: about two milliseconds.
const QUICK_STEPS: i32 = 100_000;
const STREAMED_ROWS: usize = 256;

pub(crate) struct Pool {
    folder: PathBuf,
    /// The last one back is the first out, so a quiet server opens few and finds them warm.
    idle: Mutex<Vec<Connection>>,
    places: Arc<Semaphore>,
    writers: Writers,
    /// The texts of the reads that have proved long.
    long_reads: Mutex<HashSet<String>>,
}

/// A connection out of the pool. It goes back when this is dropped, with its transaction undone.
struct Lease {
    connection: Option<Connection>,
    pool: Arc<Pool>,
    _place: OwnedSemaphorePermit,
    turn: Option<WritersTurn>,
}

/// The lease is shared with the thread that runs a statement, which outlives a caller who gives up.
pub(crate) struct Transaction(Arc<Mutex<Lease>>);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn unavailable() -> Error {
    sqlx::Error::PoolTimedOut.into()
}

impl Pool {
    pub fn open(folder: &Path) -> Result<Self> {
        sqlite_file::ensure(folder)?;
        let folder =
            std::path::absolute(folder).map_err(|cause| Error::File { path: folder.to_owned(), cause })?;
        let places = Arc::new(Semaphore::new(CONNECTIONS as usize));
        Ok(Self {
            writers: Writers::of(&folder),
            folder,
            idle: Mutex::default(),
            places,
            long_reads: Mutex::default(),
        })
    }

    pub fn restrict(&self) {
        for end in ENDINGS {
            private_files::restrict(&self.folder.join(format!("{FILE}{end}")));
        }
    }

    pub async fn use_write_ahead_log(self: &Arc<Self>) -> Result<()> {
        self.lease(Some(self.writers.turn().await)).await?.script("PRAGMA journal_mode = WAL").await
    }

    pub async fn read(self: &Arc<Self>) -> Result<Transaction> {
        let transaction = self.lease(None).await?;
        locked(&transaction.0).connection()?.execute_batch("BEGIN")?;
        Ok(transaction)
    }

    pub async fn write(self: &Arc<Self>, flush: Flush) -> Result<Transaction> {
        let transaction = self.lease(Some(self.writers.turn().await)).await?;
        let begin = match flush {
            Flush::AtOnce => "PRAGMA synchronous = FULL; BEGIN IMMEDIATE",
            Flush::Later => "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE",
        };
        transaction.script(begin).await?;
        Ok(transaction)
    }

    async fn lease(self: &Arc<Self>, turn: Option<WritersTurn>) -> Result<Transaction> {
        let place = tokio::time::timeout(PATIENCE, self.places.clone().acquire_owned()).await;
        let place = place.ok().and_then(Result::ok).ok_or_else(unavailable)?;
        let idle = locked(&self.idle).pop();
        let connection = Some(idle.map_or_else(|| self.connect(), Ok)?);
        Ok(Transaction(Arc::new(Mutex::new(Lease { connection, pool: self.clone(), _place: place, turn }))))
    }

    fn connect(&self) -> Result<Connection> {
        let connection = sqlite_file::connect(&self.folder)?;
        connection.busy_timeout(PATIENCE)?;
        connection.set_prepared_statement_cache_capacity(PREPARED_STATEMENTS);
        // Otherwise a statement with a bound LIMIT or LIKE is planned again each time that it runs.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.execute_batch(SETTINGS)?;
        Ok(connection)
    }

    /// Waits for open transactions. The last connection to close folds the log into the file.
    pub async fn close(&self) {
        let _all = self.places.acquire_many(CONNECTIONS).await;
        self.places.close();
        drop(mem::take(&mut *locked(&self.idle)));
    }
}

impl Lease {
    fn connection(&mut self) -> Result<&mut Connection> {
        self.connection.as_mut().ok_or_else(unavailable)
    }

    /// `None` if it is not a read, or would take long.
    fn try_quickly(&mut self, statement: &Statement) -> Result<Option<Outcome>> {
        if self.turn.is_some() || locked(&self.pool.long_reads).contains(&statement.text) {
            return Ok(None);
        }
        let connection = self.connection()?;
        // SQLite counts a prepared statement's steps across its runs, so the first call can come at once.
        let mut calls = 0..10;
        connection.progress_handler(QUICK_STEPS / 10, Some(move || calls.next().is_none()))?;
        let outcome = run(connection, statement);
        connection.progress_handler(0, None::<fn() -> bool>)?;
        match outcome {
            Err(Error::Sqlite(error))
                if error.sqlite_error_code() == Some(ErrorCode::OperationInterrupted) =>
            {
                let mut long_reads = locked(&self.pool.long_reads);
                if long_reads.len() < PREPARED_STATEMENTS {
                    long_reads.insert(statement.text.clone());
                }
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // One that cannot roll back is closed, which does.
        let is_clean = |connection: &Connection| {
            connection.is_autocommit() || connection.execute_batch("ROLLBACK").is_ok()
        };
        let clean = self.connection.take().filter(is_clean);
        locked(&self.pool.idle).extend(clean);
    }
}

impl Transaction {
    /// The work starts at once, awaited or not.
    fn in_background<T: Send + 'static, Work: FnOnce(&Connection) -> Result<T> + Send + 'static>(
        &self,
        work: Work,
    ) -> impl Future<Output = Result<T>> + use<T, Work> {
        let lease = self.0.clone();
        let working = tokio::task::spawn_blocking(move || work(locked(&lease).connection()?));
        async { working.await.unwrap_or_else(|_| Err(unavailable())) }
    }

    pub async fn run(&self, statement: Statement) -> Result<Outcome> {
        // So that many quick reads in a row let other tasks in.
        tokio::task::consume_budget().await;
        let quick = locked(&self.0).try_quickly(&statement)?;
        match quick {
            Some(outcome) => Ok(outcome),
            None => self.in_background(move |connection| run(connection, &statement)).await,
        }
    }

    pub async fn each(&self, statement: Statement, mut take: impl FnMut(Row) -> Result<()>) -> Result<()> {
        let (sender, mut rows) = mpsc::channel(STREAMED_ROWS);
        let reading = self.in_background(move |connection| {
            step(connection, &statement, &mut |row| sender.blocking_send(row).map_err(|_| unavailable()))
        });
        while let Some(row) = rows.recv().await {
            take(row)?;
        }
        reading.await
    }

    pub async fn script(&self, script: &'static str) -> Result<()> {
        self.in_background(move |connection| {
            use_triggers(connection, true)?;
            Ok(connection.execute_batch(script)?)
        })
        .await
    }

    pub async fn commit(self) -> Result<()> {
        self.script("COMMIT").await
    }
}

fn run(connection: &Connection, statement: &Statement) -> Result<Outcome> {
    let mut rows = Vec::new();
    step(connection, statement, &mut |row| {
        rows.push(row);
        Ok(())
    })?;
    Ok(Outcome { rows, changed: connection.changes() })
}

fn step(
    connection: &Connection,
    statement: &Statement,
    take: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<()> {
    use_triggers(connection, !statement.skips_triggers)?;
    let started = Instant::now();
    let (mut kept, mut fresh);
    let prepared: &mut rusqlite::Statement = if statement.keep_prepared {
        kept = connection.prepare_cached(&statement.text)?;
        &mut kept
    } else {
        fresh = connection.prepare(&statement.text)?;
        &mut fresh
    };
    for (number, value) in (1_usize..).zip(&statement.values) {
        match value {
            Value::Integer(integer) => prepared.raw_bind_parameter(number, integer)?,
            Value::Text(text) => prepared.raw_bind_parameter(number, text)?,
        }
    }
    let (mut rows, mut names) = (prepared.raw_query(), None::<Arc<[String]>>);
    while let Some(row) = rows.next()? {
        let names = names.get_or_insert_with(|| row.as_ref().column_names().map(String::from).collect());
        let values = (0..names.len()).map(|index| value(row.get_ref(index)?)).collect::<Result<_>>()?;
        take(Row { names: names.clone(), values })?;
    }
    tracing::trace!(
        micros = started.elapsed().as_micros() as u64,
        sql = statement.text.as_str(),
        "statement"
    );
    Ok(())
}

/// Said before every statement, so that none inherits it from another. A change makes SQLite plan them all again.
fn use_triggers(connection: &Connection, are_on: bool) -> Result<()> {
    const TRIGGERS: DbConfig = DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER;
    if connection.db_config(TRIGGERS)? != are_on {
        connection.set_db_config(TRIGGERS, are_on)?;
        // Only an import does without them, and its turns dirty more pages than the usual cache holds.
        connection.pragma_update(None, "cache_size", if are_on { -2_000 } else { -8_000 })?;
    }
    Ok(())
}

fn value(stored: ValueRef) -> Result<Value> {
    match stored {
        ValueRef::Null => Ok(Value::Text(None)),
        ValueRef::Integer(integer) => Ok(Value::Integer(Some(integer))),
        ValueRef::Text(text) => Ok(Value::Text(Some(String::from_utf8_lossy(text).into_owned()))),
        ValueRef::Real(_) | ValueRef::Blob(_) => {
            Err(Error::Corrupt("a value is neither text nor a whole number".into()))
        }
    }
}
