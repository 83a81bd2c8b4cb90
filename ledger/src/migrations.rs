//! The schema's versions. A released step is never edited: a change is a new step.

use crate::{
    Error, Ledger, Result, backup,
    dialect::Dialect,
    sql::{Db, sql},
};

/// The scripts of one version.
pub(crate) type Step = Vec<&'static str>;

/// Step `n` takes the database from version `n` to `n + 1`.
pub(crate) fn steps(dialect: Dialect) -> Vec<Step> {
    vec![vec![
        include_str!("../migrations/0001_books.sql"),
        include_str!("../migrations/0001_users.sql"),
        include_str!("../migrations/0001_lending.sql"),
        dialect.keep_totals(),
        dialect.protect_audit(),
    ]]
}

/// The tables that the steps up to `version` create, each after those that it refers to.
pub(crate) fn tables(steps: &[Step], version: i64) -> Vec<&'static str> {
    let lines = steps.iter().take(version as usize).flatten().flat_map(|script| script.lines());
    lines.filter_map(|line| line.strip_prefix("CREATE TABLE ")?.split(' ').next()).collect()
}

/// Migrates the database, after writing a backup of it. Without that backup it is left as it was.
pub(crate) async fn run(ledger: &Ledger, steps: &[Step]) -> Result<()> {
    let known = steps.len() as i64;
    if version(&ledger.begin_read().await?, known).await? == known {
        return Ok(());
    }
    ledger.pool.prepare().await?;
    let db = ledger.begin_write("migrations").await?;
    db.script("CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT PRIMARY KEY)").await?;
    // Another process may have migrated while this one waited for the lock.
    let found = version(&db, known).await?;
    if (1..known).contains(&found) {
        let path = ledger.new_backup_path(&format!("before-version-{known}"));
        backup::write_file(&db, steps, found, &path).await?;
        tracing::info!(backup = path.to_str(), "migrating the database");
    }
    apply(&db, steps, found, known).await?;
    db.commit().await
}

pub(crate) async fn apply(db: &Db, steps: &[Step], from: i64, to: i64) -> Result<()> {
    for version in from + 1..=to {
        for script in &steps[version as usize - 1] {
            db.script(script).await?;
        }
        db.run(sql!("INSERT INTO schema_versions (version) VALUES (?)", version)).await?;
    }
    Ok(())
}

pub(crate) async fn version(db: &Db, known: i64) -> Result<i64> {
    if db.value(sql!(db.dialect.count_tables(), "schema_versions")).await? == Some(0i64) {
        return Ok(0);
    }
    match db.value(sql!("SELECT MAX(version) FROM schema_versions")).await?.unwrap_or(0) {
        found if found > known => Err(Error::Newer { found, known }),
        found => Ok(found),
    }
}

#[cfg(test)]
mod tests {
    use lienzo_shared::{Date, Lang};

    use super::*;
    use crate::{Clock, Location};

    #[tokio::test]
    async fn a_migration_first_writes_a_backup_that_restores() {
        let open = async |folder: &std::path::Path| {
            Ledger::open(&Location::Folder(folder.into()), Clock::on(Date::constant(2026, 12, 15)))
                .await
                .unwrap()
        };
        let (old, new) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let ledger = open(old.path()).await;
        ledger.create_profile(&"casa".into()).await.unwrap();
        let mut steps = steps(ledger.dialect);
        steps.push(vec!["DELETE FROM profiles"]);
        let backup = ledger.new_backup_path(&format!("before-version-{}", steps.len()));
        run(&ledger, &steps).await.unwrap();
        assert!(ledger.read(&"casa".into()).await.is_err());

        let restored = open(new.path()).await;
        restored.restore(&backup, Lang::En).await.unwrap();
        assert!(restored.read(&"casa".into()).await.is_ok());
    }
}
