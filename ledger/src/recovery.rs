//! Finding damage, and restoring over it.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    Clock, Error, Ledger, Location, Result,
    db::{
        drivers::sqlite_file::{ENDINGS, FILE},
        dump::{self, Backup},
        private_files, schema, sql,
    },
    store::ledger::{BACKUPS_FOLDER, damage},
};

pub struct NewestBackup {
    pub path: PathBuf,
    pub age: Duration,
    /// How many rows it holds, if it can be read to its end.
    pub rows: Result<u64>,
}

impl Ledger {
    /// What to say when the SQLite in a data folder turns out to be damaged. It names the newest backup.
    pub fn damage_in(folder: &Path) -> Error {
        damage(folder, folder)
    }

    pub fn newest_backup(folder: &Path) -> Option<NewestBackup> {
        let (path, written) = dump::newest_in(&folder.join(BACKUPS_FOLDER))?;
        let known = schema::newest();
        let rows = Backup::open(&path, known).and_then(Backup::check);
        Some(NewestBackup { path, age: written.elapsed().unwrap_or_default(), rows })
    }

    /// What the database finds wrong with itself, in its own words. Every table is read whole.
    pub async fn faults(&self) -> Result<Vec<String>> {
        let db = self.begin_read().await?;
        let faults = match self.dialect.faults() {
            Some(query) => db.column(sql!(query)).await?,
            None => Vec::new(),
        };
        for table in schema::tables(i64::MAX).filter(|_| faults.is_empty()) {
            // What is derived has columns of the database's own types, and `wrong_totals` reads it.
            let select = if table.is_derived { sql!("SELECT COUNT(*) FROM") } else { sql!("SELECT * FROM") };
            db.each(select.then(sql!(table.name)), |_| Ok(())).await?;
        }
        Ok(faults)
    }

    /// How many of the sums that are kept, and of the transactions' amounts, differ from what their lines add up to,
    /// and how many lines a search by text would miss.
    pub async fn wrong_totals(&self) -> Result<u32> {
        const QUERIES: [&str; 6] = [
            "SELECT profile_id FROM (
                 SELECT profile_id, date, context, kind, category_id, account_id, import_id, currency,
                        amount_minor, COALESCE(base_minor, 0) AS base_minor, line_count FROM monthly_totals
                 UNION ALL
                 SELECT profile_id, SUBSTR(date, 1, 8) || '01', context, kind, category_id, account_id, COALESCE(import_id, ''),
                        currency, -amount_minor, -COALESCE(base_minor, 0), -1 FROM lines
             ) AS both_ways GROUP BY profile_id, date, context, kind, category_id, account_id, import_id, currency
             HAVING SUM(amount_minor) <> 0 OR SUM(base_minor) <> 0 OR SUM(line_count) <> 0",
            "SELECT profile_id FROM (
                 SELECT profile_id, date, context, kind, category_id, account_id, import_id, currency, base_minor IS NULL AS apart,
                        amount_minor, COALESCE(base_minor, 0) AS base_minor, line_count, peak, peak * has_peak AS reached, 0 AS size
                 FROM daily_totals
                 UNION ALL
                 SELECT profile_id, date, context, kind, category_id, account_id, COALESCE(import_id, ''), currency, base_minor IS NULL,
                        -amount_minor, -COALESCE(base_minor, 0), -1, 0, 0, ABS(COALESCE(base_minor, amount_minor)) FROM lines
             ) AS both_ways GROUP BY profile_id, date, context, kind, category_id, account_id, import_id, currency, apart
             HAVING SUM(amount_minor) <> 0 OR SUM(base_minor) <> 0 OR SUM(line_count) <> 0
                 OR MAX(size) NOT BETWEEN MAX(reached) AND MAX(peak)",
            "SELECT profile_id FROM (
                 SELECT profile_id, merchant_key, merchant, line_count FROM merchants
                 UNION ALL SELECT profile_id, merchant_key, merchant, -1 FROM lines
             ) AS both_ways GROUP BY profile_id, merchant_key, merchant HAVING SUM(line_count) <> 0",
            "SELECT profile_id FROM (
                 SELECT profile_id, merchant_key, category_id, line_count FROM merchant_categories
                 UNION ALL SELECT profile_id, merchant_key, category_id, -1 FROM lines
             ) AS both_ways GROUP BY profile_id, merchant_key, category_id HAVING SUM(line_count) <> 0",
            "SELECT profile_id FROM (
                 SELECT profile_id, id, amount_minor FROM transactions WHERE deleted = 0
                 UNION ALL SELECT profile_id, transaction_id, -amount_minor FROM lines
             ) AS both_ways GROUP BY profile_id, id HAVING SUM(amount_minor) <> 0",
            "SELECT l.profile_id FROM lines l CROSS JOIN transactions t WHERE t.profile_id = l.profile_id AND t.id = l.transaction_id
             AND NOT EXISTS (SELECT 1 FROM wordings w WHERE w.profile_id = l.profile_id AND w.merchant_key = l.merchant_key
                 AND w.year = SUBSTR(l.date, 1, 4) AND w.wording =
                 REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(t.search,
                     '0', ''), '1', ''), '2', ''), '3', ''), '4', ''), '5', ''), '6', ''), '7', ''), '8', ''), '9', ''))",
        ];
        let (db, mut wrong) = (self.begin_read().await?, 0);
        for query in QUERIES {
            let count = sql!("SELECT COUNT(*) FROM (").then(sql!(query)).then(sql!(") AS wrong"));
            wrong += db.value::<u32>(count).await?.unwrap_or(0);
        }
        Ok(wrong)
    }

    /// If the SQLite in `folder` is damaged, puts a backup in its place and says where the damaged file went. If it is
    /// sound, or the backup is not, nothing is touched.
    pub async fn restore_if_damaged(folder: &Path, backup: &Path, clock: Clock) -> Result<Option<PathBuf>> {
        if !is_damaged(folder, &clock).await? {
            return Ok(None);
        }
        let (failed, today) = (|cause| Error::File { path: folder.to_owned(), cause }, clock.today());
        let workshop = folder.join("restoring");
        _ = fs::remove_dir_all(&workshop);
        let swapped = async {
            let fresh = Self::connect(&workshop, &Location::Folder(workshop.clone()), clock).await?;
            let restored = fresh.restore_backup(backup).await;
            fresh.close().await;
            restored?;
            let named = |copy| folder.join(format!("damaged-{today}-{copy}"));
            let aside = (1..).map(named).find(|path| !path.exists()).unwrap_or_default();
            private_files::create_folder(&aside).map_err(failed)?;
            // The file itself keeps its name until the new one takes it, so a kill meanwhile leaves no new, empty books.
            fs::copy(folder.join(FILE), aside.join(FILE)).map_err(failed)?;
            for name in ENDINGS[1..]
                .iter()
                .map(|end| format!("{FILE}{end}"))
                .filter(|name| folder.join(name).exists())
            {
                fs::rename(folder.join(&name), aside.join(&name)).map_err(failed)?;
            }
            fs::rename(workshop.join(FILE), folder.join(FILE)).map_err(failed)?;
            Ok(Some(aside))
        };
        let outcome = swapped.await;
        _ = fs::remove_dir_all(&workshop);
        outcome
    }
}

async fn is_damaged(folder: &Path, clock: &Clock) -> Result<bool> {
    let examined = async {
        let ledger = Ledger::connect(folder, &Location::Folder(folder.into()), clock.clone()).await?;
        let faults = ledger.faults().await;
        ledger.close().await;
        faults
    };
    // SQLite reports a table that is missing as it would any bad statement.
    let is_malformed = |error: &Error| match error {
        Error::Sqlite(error) => error.to_string().starts_with("no such "),
        other => matches!(other, Error::Corrupt(_)),
    };
    match examined.await {
        Err(error) if error.is_damage() || is_malformed(&error) => Ok(true),
        other => other.map(|faults| !faults.is_empty()),
    }
}
