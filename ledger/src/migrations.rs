//! The schema's versions. A released step is never edited: a change is a new step.

use crate::{
    Error, Ledger, Result,
    dialect::Dialect,
    sql::{Db, sql},
};

/// Step `n` takes the database from version `n` to `n + 1`.
fn steps(dialect: Dialect) -> Vec<Vec<&'static str>> {
    vec![vec![include_str!("../migrations/0001_books.sql"), dialect.protect_audit()]]
}

pub(crate) async fn run(ledger: &Ledger) -> Result<()> {
    let steps = steps(ledger.dialect);
    let known = steps.len() as i64;
    if version(&ledger.begin_read().await?, known).await? == known {
        return Ok(());
    }
    if let Some(prepare) = ledger.dialect.prepare() {
        ledger.run_alone(prepare).await?;
    }
    let db = ledger.begin_write("migrations").await?;
    db.script("CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT PRIMARY KEY)").await?;
    // Another process may have migrated while this one waited for the lock.
    let found = version(&db, known).await?;
    for (scripts, version) in steps.into_iter().zip(1i64..).filter(|&(_, version)| version > found) {
        for script in scripts {
            db.script(script).await?;
        }
        db.run(sql!("INSERT INTO schema_versions (version) VALUES (?)", version)).await?;
    }
    db.commit().await
}

async fn version(db: &Db, known: i64) -> Result<i64> {
    if db.value(sql!(db.dialect.count_tables(), "schema_versions")).await? == Some(0i64) {
        return Ok(0);
    }
    match db.value(sql!("SELECT MAX(version) FROM schema_versions")).await?.unwrap_or(0) {
        found if found > known => Err(Error::Newer { found, known }),
        found => Ok(found),
    }
}
