//! What can go wrong in the ledger.

use lienzo_shared::{Lang, domain::books::read_only, messages};

use crate::Violation;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{0}")]
    Violation(Violation),
    /// A violation already in words. Only the functions in `released.rs` give one.
    #[doc(hidden)]
    #[error("{0}")]
    Refused(String),
    #[error("{}", read_only(Lang::En))]
    ReadOnly,
    #[error("there is no {what} with the id {id:?}")]
    NotFound { what: &'static str, id: String },
    #[error("conflict: the record is at revision {current}, not {expected}; read it again")]
    Conflict { expected: i64, current: i64 },
    #[error("this requestId was already used with other contents; use a new one")]
    RequestReused,
    #[error(
        "this data was stored by a newer Lienzo (format {found}; this one reads up to {known}); upgrade Lienzo"
    )]
    Newer { found: i64, known: i64 },
    #[error("stored data cannot be read: {0}")]
    Corrupt(String),
    #[error("the database failed: {0}")]
    Database(#[source] sqlx::Error),
    #[error("the database failed: {0}")]
    Sqlite(#[source] rusqlite::Error),
    #[error("{path}: {cause}")]
    File { path: std::path::PathBuf, cause: std::io::Error },
    #[error("the output could not be written: {0}")]
    Output(std::io::Error),
    #[error("a secret could not be made or checked: {0}")]
    Secret(String),
}

messages! {
    gone: "Ese registro ya no existe.", "That record no longer exists.";
    changed: "Ese registro cambió mientras lo editabas. Ábrelo de nuevo.",
        "That record changed while you were editing it. Open it again.";
    reused: "Esa solicitud ya se hizo con otro contenido. Inténtalo de nuevo.",
        "this requestId was already used with other contents; use a new one";
    newer(found, known): "Una versión más nueva de Lienzo guardó estos datos (formato {found}; esta lee hasta el {known}). Actualiza Lienzo.",
        "this data was stored by a newer Lienzo (format {found}; this one reads up to {known}); upgrade Lienzo";
    unexpected: "No se pudo leer o guardar en la base de datos. Inténtalo de nuevo.",
        "The database could not be read or written. Try again.";
}

impl Error {
    /// It is no fault of the request.
    pub fn is_unexpected(&self) -> bool {
        matches!(
            self,
            Self::Corrupt(_)
                | Self::Database(_)
                | Self::Sqlite(_)
                | Self::File { .. }
                | Self::Output(_)
                | Self::Secret(_)
        )
    }

    /// SQLite's file is not as it was written.
    pub fn is_damage(&self) -> bool {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
        match self {
            Self::Sqlite(error) => matches!(error.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase)),
            Self::Violation(violation) => {
                matches!(violation, Violation::Damaged { .. } | Violation::DamagedWithNoBackup { .. })
            }
            _ => false,
        }
    }

    /// What to tell a person. The unexpected is logged here, and answered plainly.
    pub fn for_person(&self, lang: Lang) -> String {
        match self {
            Self::Violation(violation) => violation.words(lang),
            Self::Refused(words) => words.clone(),
            Self::ReadOnly => read_only(lang).into(),
            Self::NotFound { .. } => gone(lang).into(),
            Self::Conflict { .. } => changed(lang).into(),
            Self::RequestReused => reused(lang).into(),
            Self::Newer { found, known } => newer(lang, found, known),
            Self::Corrupt(_)
            | Self::Database(_)
            | Self::Sqlite(_)
            | Self::File { .. }
            | Self::Output(_)
            | Self::Secret(_) => {
                tracing::error!(error = %self);
                unexpected(lang).into()
            }
        }
    }

    /// What to tell a program, a model or a terminal: a broken rule in its language, and anything else in full,
    /// with the ids and revisions that it needs to try again.
    pub fn in_detail(&self, lang: Lang) -> String {
        match self {
            Self::Violation(_) | Self::ReadOnly => self.for_person(lang),
            _ => self.to_string(),
        }
    }

    pub(crate) fn not_found(what: &'static str, id: impl ToString) -> Self {
        Self::NotFound { what, id: id.to_string() }
    }

    pub(crate) fn unless_current(expected: i64, current: i64) -> Result<()> {
        if expected == current { Ok(()) } else { Err(Self::Conflict { expected, current }) }
    }
}

pub(crate) fn require(holds: bool, otherwise: Violation) -> Result<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        Self::Violation(violation)
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        const OUT_OF_RANGE: &str = "22003";
        match error.as_database_error().and_then(|error| error.code()).as_deref() {
            Some(OUT_OF_RANGE) => Violation::SumTooLarge.into(),
            _ => Self::Database(error),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        // SQLite has no code for it.
        if error.to_string() == "integer overflow" {
            Violation::SumTooLarge.into()
        } else {
            Self::Sqlite(error)
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(error.to_string())
    }
}
