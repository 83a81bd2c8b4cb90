//! The schema's versions and its tables. A released step is never edited: a change is a new step.

use super::{Db, dialect::Dialect, sql};
use crate::{Error, Result};

/// The scripts of one version.
pub(crate) type Step = Vec<&'static str>;

/// Step `n` takes the database from version `n` to `n + 1`.
pub(crate) fn steps(dialect: Dialect) -> Vec<Step> {
    vec![
        vec![
            include_str!("../../migrations/0001_books.sql"),
            include_str!("../../migrations/0001_users.sql"),
            include_str!("../../migrations/0001_lending.sql"),
            dialect.keep_totals(),
            dialect.protect_audit(),
        ],
        vec![include_str!("../../migrations/0002_imports.sql")],
        vec![
            include_str!("../../migrations/0003_sorting.sql"),
            include_str!("../../migrations/0003_worth.sql"),
            include_str!("../../migrations/0003_jobs.sql"),
        ],
        vec![include_str!("../../migrations/0004_alerts.sql")],
        vec![include_str!("../../migrations/0005_invoices.sql")],
        vec![
            include_str!("../../migrations/0006_households.sql"),
            include_str!("../../migrations/0006_sign_in.sql"),
        ],
        vec![dialect.keep_shortcuts()],
        vec![dialect.keep_daily_totals(), dialect.keep_merchant_categories()],
    ]
}

/// The version that this Lienzo writes.
pub(crate) fn newest() -> i64 {
    steps(Dialect::Sqlite).len() as i64
}

pub(crate) struct Table {
    pub name: &'static str,
    /// The version whose step creates it.
    since: i64,
    /// Triggers fill it from other tables, so a backup leaves it out.
    pub is_derived: bool,
}

impl Table {
    const fn stored(since: i64, name: &'static str) -> Self {
        Self { name, since, is_derived: false }
    }

    const fn derived(since: i64, name: &'static str) -> Self {
        Self { name, since, is_derived: true }
    }
}

/// Every table but `schema_versions`, each after those that it refers to. A backup holds these and no others.
const TABLES: &[Table] = &[
    Table::stored(1, "profiles"),
    Table::stored(1, "accounts"),
    Table::stored(1, "categories"),
    Table::stored(1, "rules"),
    Table::stored(1, "imports"),
    Table::stored(1, "overlaps_seen"),
    Table::stored(1, "layouts"),
    Table::stored(1, "transactions"),
    Table::stored(1, "lines"),
    Table::stored(1, "balances"),
    Table::stored(1, "card_statements"),
    Table::stored(1, "instalment_plans"),
    Table::stored(1, "deferred_purchases"),
    Table::stored(1, "exchange_rates"),
    Table::stored(1, "goals"),
    Table::stored(1, "budgets"),
    Table::stored(1, "loans"),
    Table::stored(1, "requests"),
    Table::stored(1, "changes"),
    Table::stored(1, "audit"),
    Table::stored(1, "conversations"),
    Table::stored(1, "turns"),
    Table::stored(1, "saved_views"),
    Table::stored(1, "indicators"),
    Table::stored(1, "users"),
    Table::stored(1, "invitations"),
    Table::stored(1, "sign_ins"),
    Table::stored(1, "attempts"),
    Table::stored(1, "clients"),
    Table::stored(1, "grants"),
    Table::stored(1, "tokens"),
    Table::stored(1, "model_use"),
    Table::stored(1, "loan_applications"),
    Table::stored(1, "loan_pins"),
    Table::stored(2, "typed_matches"),
    Table::stored(2, "withdrawn_ids"),
    Table::stored(2, "replaced_lines"),
    Table::stored(3, "payee_names"),
    Table::stored(3, "bulk_edits"),
    Table::stored(3, "statement_rates"),
    Table::stored(3, "assets"),
    Table::stored(3, "asset_values"),
    Table::stored(3, "typed_card_terms"),
    Table::stored(3, "jobs"),
    Table::stored(3, "inbox_files"),
    Table::stored(3, "bank_connections"),
    Table::stored(3, "bank_accounts"),
    Table::stored(4, "budget_history"),
    Table::stored(4, "bills"),
    Table::stored(4, "watches"),
    Table::stored(4, "dismissals"),
    Table::stored(4, "deliveries"),
    Table::stored(4, "alert_choices"),
    Table::stored(5, "taxpayers"),
    Table::stored(5, "invoice_imports"),
    Table::stored(5, "invoices"),
    Table::stored(5, "invoice_files"),
    Table::stored(5, "invoice_sources"),
    Table::stored(5, "invoice_statuses"),
    Table::stored(5, "invoice_links"),
    Table::stored(5, "invoice_payees"),
    Table::stored(6, "discarded_views"),
    Table::stored(6, "second_factors"),
    Table::stored(6, "recovery_codes"),
    Table::stored(6, "half_sign_ins"),
    Table::stored(6, "outside_identities"),
    Table::derived(1, "monthly_totals"),
    Table::derived(1, "merchants"),
    Table::derived(7, "wordings"),
    Table::derived(7, "line_stamps"),
    Table::derived(8, "daily_totals"),
    Table::derived(8, "merchant_categories"),
];

/// SQLite's views. Each would outlast the tables that it reads, and then fail any step that renames a table.
const VIEWS: &[&str] = &["dated_lines", "filed_lines", "moved_lines", "worded_transactions"];

/// The tables of the schema at this version.
pub(crate) fn tables(version: i64) -> impl DoubleEndedIterator<Item = &'static Table> {
    TABLES.iter().filter(move |table| table.since <= version)
}

/// Takes the database back to version 0, with all its rows gone.
pub(crate) async fn clear(db: &Db) -> Result<()> {
    for table in TABLES.iter().rev() {
        db.run(sql!("DROP TABLE IF EXISTS").then(sql!(table.name))).await?;
    }
    for view in VIEWS {
        db.run(sql!("DROP VIEW IF EXISTS").then(sql!(*view))).await?;
    }
    db.run(sql!("DELETE FROM schema_versions")).await.map(drop)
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
    use super::*;
    use crate::db::drivers::{Flush, Location, Pool};

    #[tokio::test]
    async fn each_version_has_exactly_the_tables_that_are_declared_and_clearing_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let pool = Pool::open(&Location::Folder(folder.path().into())).await.unwrap();
        let (db, steps) = (
            Db::writer(Dialect::Sqlite, pool.write("", Flush::AtOnce).await.unwrap()),
            steps(Dialect::Sqlite),
        );
        db.script("CREATE TABLE schema_versions (version BIGINT)").await.unwrap();
        for version in 1..=steps.len() as i64 {
            apply(&db, &steps, version - 1, version).await.unwrap();
            let listed = sql!(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'schema_versions' ORDER BY name"
            );
            let mut declared: Vec<_> = tables(version).map(|table| table.name).collect();
            declared.sort_unstable();
            assert_eq!(db.column::<String>(listed).await.unwrap(), declared, "add the new table to TABLES");
        }
        clear(&db).await.unwrap();
        let left = db.column::<String>(sql!("SELECT name FROM sqlite_master")).await.unwrap();
        assert_eq!(left, ["schema_versions"], "add the new view to VIEWS");
    }
}
