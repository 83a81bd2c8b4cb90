//! Opening a database, and starting transactions on it.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use lienzo_shared::{Date, domain::books::ProfileId};

use super::profile;
use crate::{
    Clock, Error, Result, Violation,
    db::{
        Db,
        dialect::Dialect,
        drivers::{Flush, Location, Pool, sqlite_file},
        dump, partial, schema, sql,
    },
};

pub(crate) const BACKUPS_FOLDER: &str = "backups";

/// What to say of a damaged SQLite in the folder `database`, whose backups are under `folder`.
pub(crate) fn damage(database: &Path, folder: &Path) -> Error {
    let file = database.join(sqlite_file::FILE);
    match dump::newest_in(&folder.join(BACKUPS_FOLDER)) {
        Some((backup, _)) => Violation::Damaged { file, backup }.into(),
        None => Violation::DamagedWithNoBackup { file }.into(),
    }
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
    pub(crate) fresh_demos: Arc<FreshDemos>,
}

/// The day on which each demo was last found up to date.
#[derive(Default)]
pub(crate) struct FreshDemos(Mutex<HashMap<ProfileId, Date>>);

impl FreshDemos {
    pub fn days(&self) -> MutexGuard<'_, HashMap<ProfileId, Date>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget(&self) {
        self.days().clear();
    }
}

impl Ledger {
    /// Opens the database, creating or migrating it as needed. One from a newer Lienzo is refused untouched.
    /// Automatic backups go under `folder`, wherever the database is.
    pub async fn connect(folder: &Path, location: &Location, clock: Clock) -> Result<Self> {
        let opened = Box::pin(Self::connect_as_is(folder, location, clock)).await;
        opened.map_err(|error| match location {
            Location::Folder(its) if error.is_damage() => damage(its, folder),
            _ => error,
        })
    }

    async fn connect_as_is(folder: &Path, location: &Location, clock: Clock) -> Result<Self> {
        let pool = Pool::open(location).await?;
        let (dialect, backups) = (pool.dialect(), folder.join(BACKUPS_FOLDER));
        let ledger = Self { pool, dialect, clock, user_name: None, backups, fresh_demos: Arc::default() };
        ledger.migrate(&schema::steps(dialect)).await?;
        ledger.pool.restrict();
        partial::sweep(&ledger.backups);
        ledger.create_profile(&ProfileId::me()).await?;
        Ok(ledger)
    }

    /// Migrates the database, after writing a backup of it. Without that backup it is left as it was.
    async fn migrate(&self, steps: &[schema::Step]) -> Result<()> {
        let known = steps.len() as i64;
        if schema::version(&self.begin_read().await?, known).await? == known {
            return Ok(());
        }
        self.pool.prepare().await?;
        let db = self.begin_write("migrations").await?;
        db.script("CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT PRIMARY KEY)").await?;
        // Another process may have migrated while this one waited for the lock.
        let found = schema::version(&db, known).await?;
        if (1..known).contains(&found) {
            let path = self.new_backup_path(&format!("before-version-{known}"));
            dump::write_file(&db, found, &path).await?;
            tracing::info!(backup = path.to_str(), "migrating the database");
        }
        schema::apply(&db, steps, found, known).await?;
        db.commit().await
    }

    /// A file in the folder of backups that does not exist yet.
    pub fn new_backup_path(&self, purpose: &str) -> PathBuf {
        let name = |copy| self.backups.join(format!("{purpose}-{}-{copy}.lienzo", self.today()));
        (1..).map(name).find(|path| !path.exists()).unwrap_or_default()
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
        self.begin_write_with(lock, Flush::AtOnce).await
    }

    pub(crate) async fn begin_write_with(&self, lock: &str, flush: Flush) -> Result<Db> {
        Ok(Db::writer(self.dialect, self.pool.write(lock, flush).await?))
    }

    /// Starts empty books under this id, unless they exist.
    pub async fn create_profile(&self, id: &ProfileId) -> Result<()> {
        let exists = sql!("SELECT id FROM profiles WHERE id = ?", id);
        if self.begin_read().await?.value::<String>(exists).await?.is_some() {
            return Ok(());
        }
        let db = self.begin_write(id.as_str()).await?;
        profile::insert(&db, id).await?;
        db.commit().await
    }

    /// Whether these books hold an account or an invoice yet.
    pub async fn is_in_use(&self, id: &ProfileId) -> Result<bool> {
        let any = sql!(
            "SELECT id FROM accounts WHERE profile_id = ? UNION ALL SELECT rfc FROM taxpayers WHERE profile_id = ? LIMIT 1",
            id,
            id
        );
        Ok(self.begin_read().await?.value::<String>(any).await?.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_migration_first_writes_a_backup_that_restores() {
        let open = async |folder: &std::path::Path| {
            Ledger::connect(folder, &Location::Folder(folder.into()), Clock::on(Date::constant(2026, 12, 15)))
                .await
                .unwrap()
        };
        let (old, new) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let ledger = open(old.path()).await;
        ledger.create_profile(&"casa".into()).await.unwrap();
        let mut steps = schema::steps(ledger.dialect);
        steps.push(vec!["DELETE FROM profiles"]);
        let backup = ledger.new_backup_path(&format!("before-version-{}", steps.len()));
        ledger.migrate(&steps).await.unwrap();
        assert!(ledger.read(&"casa".into()).await.is_err());

        let restored = open(new.path()).await;
        restored.restore_backup(&backup).await.unwrap();
        assert!(restored.read(&"casa".into()).await.is_ok());
    }
}
