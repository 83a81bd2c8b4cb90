//! Backing up the whole database, and restoring it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use lienzo_shared::domain::calendar::parse_iso;

use crate::{
    Error, Ledger, Result,
    db::{dump, dump::Backup, schema},
    identity::void_credentials,
};

const DAILY: &str = "daily-";

impl Ledger {
    /// Writes a backup to a new file that only its owner can read, and returns how many rows it holds.
    pub async fn backup(&self, path: &Path) -> Result<u64> {
        let db = self.begin_read().await?;
        let version = schema::version(&db, schema::newest()).await?;
        dump::write_file(&db, version, path).await
    }

    /// Writes today's backup unless it is there, and then deletes all but the latest `kept` of those that it wrote. With
    /// nothing but the demo, or with none to keep, it does nothing.
    pub async fn back_up_daily(&self, kept: usize) -> Result<()> {
        let today = self.backups.join(format!("{DAILY}{}.lienzo", self.today()));
        if kept == 0 || today.exists() || self.households_in_use().await?.is_empty() {
            return Ok(());
        }
        self.backup(&today).await?;
        let failed = |cause| Error::File { path: self.backups.clone(), cause };
        let is_daily = |path: &PathBuf| {
            let day =
                path.file_name().and_then(|name| name.to_str()?.strip_prefix(DAILY)?.strip_suffix(".lienzo"));
            day.is_some_and(|day| parse_iso(day).is_ok()) && *path != today
        };
        let mut earlier: Vec<_> = fs::read_dir(&self.backups)
            .map_err(failed)?
            .flatten()
            .map(|entry| entry.path())
            .filter(is_daily)
            .collect();
        earlier.sort();
        earlier.iter().rev().skip(kept - 1).try_for_each(fs::remove_file).map_err(failed)
    }

    /// Replaces all that the database holds with a backup, in one transaction. A backup from an older Lienzo
    /// is loaded into the schema of its day and then migrated.
    pub async fn restore_backup(&self, path: &Path) -> Result<u64> {
        let steps = schema::steps(self.dialect);
        let backup = Backup::open(path, steps.len() as i64)?;
        let db = self.begin_write("migrations").await?;
        let rows = backup.replace_all(&db, &steps).await?;
        void_credentials(&db).await?;
        db.refresh_statistics().await?;
        db.commit().await?;
        self.fresh_demos.forget();
        Ok(rows)
    }
}
