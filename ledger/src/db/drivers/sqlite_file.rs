//! SQLite's file: making it, and the ways of opening it.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use rusqlite::{Connection, ErrorCode, OpenFlags, ffi};

use crate::{Error, Result, db::private_files};

pub(crate) const FILE: &str = "lienzo.db";
/// The database, its log, and the log's index.
pub(crate) const ENDINGS: [&str; 3] = ["", "-wal", "-shm"];

/// Creates the folder and the file, for their owner alone; SQLite gives its side files the same mode. The file takes
/// its name only once it has a header, so an empty one is damage, although SQLite would open it as a new database.
pub(super) fn ensure(folder: &Path) -> Result<()> {
    let (file, fresh) = (folder.join(FILE), folder.join(format!("{FILE}.new")));
    let failed = |cause| Error::File { path: folder.to_owned(), cause };
    if !file.exists() {
        private_files::create_folder(folder).map_err(failed)?;
        let alone = File::open(folder).map_err(failed)?;
        alone.lock().map_err(failed)?;
        if !file.exists() {
            _ = fs::remove_file(&fresh);
            private_files::create_file(&fresh).map_err(failed)?;
            Connection::open(&fresh)?.execute_batch("PRAGMA journal_mode = WAL")?;
            fs::rename(&fresh, &file).map_err(failed)?;
        }
    }
    match fs::metadata(&file).map_err(failed)?.len() {
        0 => Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_NOTADB), None).into()),
        _ => Ok(()),
    }
}

/// In a folder that cannot be written, SQLite cannot make its side files. With no log there, nothing has the database
/// open and the file is all of it, so it is read as it stands.
pub(super) fn connect(folder: &Path) -> Result<Connection> {
    let (file, flags) = (folder.join(FILE), OpenFlags::SQLITE_OPEN_NO_MUTEX);
    let connection = Connection::open_with_flags(&file, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let cause =
        connection.execute_batch("PRAGMA schema_version").err().and_then(|error| error.sqlite_error_code());
    if !matches!(cause, Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen))
        || folder.join(format!("{FILE}-wal")).exists()
    {
        return Ok(connection);
    }
    let unnamed = |()| Error::File { path: file.clone(), cause: io::ErrorKind::InvalidFilename.into() };
    let address = format!("{}?immutable=1", reqwest::Url::from_file_path(&file).map_err(unnamed)?);
    Ok(Connection::open_with_flags(
        address,
        flags | OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
    )?)
}
