//! Backing up the whole database, and restoring it.

use std::path::Path;

use crate::{
    Ledger, Result,
    db::{dump, dump::Backup, schema},
    identity::void_credentials,
};

impl Ledger {
    /// Writes a backup to a new file that only its owner can read, and returns how many rows it holds.
    pub async fn backup(&self, path: &Path) -> Result<u64> {
        let db = self.begin_read().await?;
        let version = schema::version(&db, schema::steps(self.dialect).len() as i64).await?;
        dump::write_file(&db, version, path).await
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
