//! The SQL that differs between SQLite and PostgreSQL.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// Counts the tables of the given name.
    pub fn count_tables(self) -> &'static str {
        match self {
            Self::Sqlite => "SELECT COUNT(*) FROM sqlite_master WHERE type = 'table' AND name = ?",
            Self::Postgres => {
                "SELECT COUNT(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?"
            }
        }
    }

    /// Lists the name and type of each column of the given table.
    pub fn columns(self) -> &'static str {
        match self {
            Self::Sqlite => "SELECT name, type FROM pragma_table_info(?) ORDER BY cid",
            Self::Postgres => {
                "SELECT CAST(column_name AS TEXT) AS name, CAST(data_type AS TEXT) AS type
                 FROM information_schema.columns
                 WHERE table_schema = current_schema() AND table_name = ? ORDER BY ordinal_position"
            }
        }
    }

    /// The weekday of a line as text, from "0" for Sunday.
    pub fn weekday(self) -> &'static str {
        match self {
            Self::Sqlite => "strftime('%w', l.date)",
            Self::Postgres => "CAST(EXTRACT(DOW FROM CAST(l.date AS DATE)) AS TEXT)",
        }
    }

    /// The tables that are summed from `lines`, and the triggers that keep them.
    pub fn keep_totals(self) -> &'static str {
        match self {
            Self::Sqlite => include_str!("../../migrations/0001_totals.sqlite.sql"),
            Self::Postgres => include_str!("../../migrations/0001_totals.postgres.sql"),
        }
    }

    /// The tables that spare a read most of the lines, and the triggers that keep them.
    pub fn keep_shortcuts(self) -> &'static str {
        match self {
            Self::Sqlite => include_str!("../../migrations/0007_shortcuts.sqlite.sql"),
            Self::Postgres => include_str!("../../migrations/0007_shortcuts.postgres.sql"),
        }
    }

    pub fn keep_daily_totals(self) -> &'static str {
        match self {
            Self::Sqlite => include_str!("../../migrations/0008_days.sqlite.sql"),
            Self::Postgres => include_str!("../../migrations/0008_days.postgres.sql"),
        }
    }

    pub fn keep_merchant_categories(self) -> &'static str {
        match self {
            Self::Sqlite => include_str!("../../migrations/0008_merchant_categories.sqlite.sql"),
            Self::Postgres => include_str!("../../migrations/0008_merchant_categories.postgres.sql"),
        }
    }

    /// SQLite's triggers run once a row, which doubles an import's time. PostgreSQL's run once a statement.
    pub fn has_slow_triggers(self) -> bool {
        self == Self::Sqlite
    }

    /// Given a list of days, SQLite would read all of `lines_by_merchant`, while a range for each makes it go by date.
    /// PostgreSQL is the other way round: it takes such ranges for wide ones, and compares each with every line.
    pub fn needs_days_as_ranges(self) -> bool {
        self == Self::Sqlite
    }

    /// Starts an insert after whose failure the transaction must be given up. SQLite then keeps no journal to undo the statement alone.
    pub fn insert_or_give_up(self) -> &'static str {
        match self {
            Self::Sqlite => "INSERT OR FAIL INTO",
            Self::Postgres => "INSERT INTO",
        }
    }

    /// Until it has seen new rows, PostgreSQL plans some queries fifty times slower, and by itself it may take a
    /// minute to look.
    pub fn refresh_statistics(self) -> Option<&'static str> {
        (self == Self::Postgres)
            .then_some("ANALYZE transactions, lines, monthly_totals, daily_totals, merchants, merchant_categories, wordings")
    }

    /// Lists what is wrong with the database's own structure. PostgreSQL has no such check without an extension.
    pub fn faults(self) -> Option<&'static str> {
        (self == Self::Sqlite).then_some(
            "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok' UNION ALL
             SELECT DISTINCT \"table\" || ' refers to a missing row of ' || parent FROM pragma_foreign_key_check LIMIT 5",
        )
    }

    /// Undoes [`Self::protect_audit`], to erase a household. SQLite then overwrites what it deletes.
    pub fn unprotect_audit(self) -> &'static str {
        match self {
            Self::Sqlite => {
                "PRAGMA secure_delete = ON; DROP TRIGGER audit_no_update; DROP TRIGGER audit_no_delete"
            }
            Self::Postgres => "DROP TRIGGER audit_insert_only ON audit",
        }
    }

    /// Makes the database itself refuse to alter the audit.
    pub fn protect_audit(self) -> &'static str {
        match self {
            Self::Sqlite => {
                "CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit
                     BEGIN SELECT RAISE(ABORT, 'the audit is insert-only'); END;
                 CREATE TRIGGER audit_no_delete BEFORE DELETE ON audit
                     BEGIN SELECT RAISE(ABORT, 'the audit is insert-only'); END;"
            }
            Self::Postgres => {
                "CREATE OR REPLACE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql
                     AS $$ BEGIN RAISE EXCEPTION 'the audit is insert-only'; END $$;
                 CREATE TRIGGER audit_insert_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit
                     FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();"
            }
        }
    }
}
