//! All that differs between SQLite and PostgreSQL.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// Run on each new connection.
    pub fn settings(self) -> &'static str {
        match self {
            Self::Sqlite => {
                "PRAGMA busy_timeout = 30000; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
            }
            Self::Postgres => "SET client_min_messages = warning",
        }
    }

    /// Run once the database is known to be ours to change.
    pub fn prepare(self) -> Option<&'static str> {
        (self == Self::Sqlite).then_some("PRAGMA journal_mode = WAL")
    }

    /// Starts a transaction whose reads all see the same moment.
    pub fn begin_read(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN",
            Self::Postgres => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        }
    }

    /// Starts a transaction that will write. SQLite takes its one lock here.
    pub fn begin_write(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN IMMEDIATE",
            Self::Postgres => "BEGIN",
        }
    }

    /// Holds a lock of the given name until the transaction ends, where `begin_write` took none.
    pub fn lock(self) -> Option<&'static str> {
        (self == Self::Postgres).then_some("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))")
    }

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
                "SELECT CAST(column_name AS TEXT), CAST(data_type AS TEXT) FROM information_schema.columns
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
            Self::Sqlite => include_str!("../migrations/0001_totals.sqlite.sql"),
            Self::Postgres => include_str!("../migrations/0001_totals.postgres.sql"),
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

    /// Our queries mark values with `?`; PostgreSQL wants them numbered.
    pub fn placeholders(self, query: String) -> String {
        if self == Self::Sqlite {
            return query;
        }
        let mut parts = query.split('?');
        let first = parts.next().unwrap_or_default().to_owned();
        parts.zip(1..).fold(first, |query, (part, number)| query + &format!("${number}{part}"))
    }
}
