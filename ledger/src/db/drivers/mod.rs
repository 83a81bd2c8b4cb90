//! Connections to either database. Statements go in and rows of values come out.

mod postgres;
mod sqlite;
pub(crate) mod sqlite_file;
mod wire;
mod writers;

use std::{path::PathBuf, sync::Arc};

pub(crate) use sqlite::unavailable;
pub(crate) use wire::{Flush, Outcome, Row, Statement, Value};
pub(crate) use writers::make_way;

use super::dialect::Dialect;
use crate::Result;

const CONNECTIONS: u32 = 8;

/// Where the data lives.
#[derive(Clone)]
pub enum Location {
    /// SQLite, in this folder.
    Folder(PathBuf),
    /// PostgreSQL, at this URL.
    Postgres(String),
}

/// Cheap to clone.
#[derive(Clone)]
pub(crate) enum Pool {
    Sqlite(Arc<sqlite::Pool>),
    Postgres(postgres::Pool),
}

/// Dropped without [`Transaction::commit`], it rolls back.
pub(crate) enum Transaction {
    Sqlite(sqlite::Transaction),
    Postgres(postgres::Transaction),
}

/// The same call on whichever database it is.
macro_rules! either {
    ($it:expr, $inner:ident => $call:expr) => {
        match $it {
            Self::Sqlite($inner) => $call,
            Self::Postgres($inner) => $call,
        }
    };
}

impl Pool {
    pub async fn open(location: &Location) -> Result<Self> {
        Ok(match location {
            Location::Folder(folder) => Self::Sqlite(Arc::new(sqlite::Pool::open(folder)?)),
            Location::Postgres(url) => Self::Postgres(postgres::Pool::open(url).await?),
        })
    }

    pub fn dialect(&self) -> Dialect {
        match self {
            Self::Sqlite(_) => Dialect::Sqlite,
            Self::Postgres(_) => Dialect::Postgres,
        }
    }

    /// Run before a migration, once the database is known to be ours to change.
    pub async fn prepare(&self) -> Result<()> {
        match self {
            Self::Sqlite(pool) => pool.use_write_ahead_log().await,
            Self::Postgres(_) => Ok(()),
        }
    }

    /// Leaves any files to their owner alone.
    pub fn restrict(&self) {
        if let Self::Sqlite(pool) = self {
            pool.restrict();
        }
    }

    /// All its reads see the same moment.
    pub async fn read(&self) -> Result<Transaction> {
        Ok(match self {
            Self::Sqlite(pool) => Transaction::Sqlite(pool.read().await?),
            Self::Postgres(pool) => Transaction::Postgres(pool.read().await?),
        })
    }

    /// No other writer that names the same `lock` runs until this one ends. SQLite has one lock for all.
    pub async fn write(&self, lock: &str, flush: Flush) -> Result<Transaction> {
        Ok(match self {
            Self::Sqlite(pool) => Transaction::Sqlite(pool.write(flush).await?),
            Self::Postgres(pool) => Transaction::Postgres(pool.write(lock).await?),
        })
    }

    pub async fn close(&self) {
        either!(self, pool => pool.close().await);
    }
}

impl Transaction {
    pub async fn run(&mut self, statement: Statement) -> Result<Outcome> {
        either!(self, transaction => transaction.run(statement).await)
    }

    pub async fn each(&mut self, statement: Statement, take: impl FnMut(Row) -> Result<()>) -> Result<()> {
        either!(self, transaction => transaction.each(statement, take).await)
    }

    pub async fn script(&mut self, script: &'static str) -> Result<()> {
        either!(self, transaction => transaction.script(script).await)
    }

    pub async fn commit(self) -> Result<()> {
        either!(self, transaction => transaction.commit().await)
    }
}
