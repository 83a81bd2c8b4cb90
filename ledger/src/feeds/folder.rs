//! Listing and reading the files of a folder that other programs write to.

use std::{
    fs,
    io::{self, Read},
    path::Path,
    time::SystemTime,
};

use lienzo_shared::limits;

/// What browsers and sync programs call a file while they write it.
const UNFINISHED: [&str; 8] =
    [".part", ".partial", ".crdownload", ".download", ".tmp", ".temp", ".filepart", "~"];

/// What differs after any change to a file, and when the last one was.
pub(super) fn stamp(path: &Path) -> io::Result<(String, SystemTime)> {
    let about = fs::symlink_metadata(path)?;
    let changed = about.modified()?;
    Ok((
        format!(
            "{} {}",
            about.len(),
            changed.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos()
        ),
        changed,
    ))
}

/// At most one byte past the limit, which is enough to be refused.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(limits::STATEMENT_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// The files under a folder, by their names within it. A link is not followed.
pub(super) fn files_in(folder: &Path, depth: usize) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (Ok(name), kind) = (entry.file_name().into_string(), entry.file_type()?) else { continue };
        if name.starts_with(['.', '~']) || UNFINISHED.iter().any(|end| name.to_lowercase().ends_with(end)) {
            continue;
        } else if kind.is_file() {
            names.push(name);
        } else if kind.is_dir() && depth > 1 {
            let inner = files_in(&entry.path(), depth - 1).unwrap_or_default();
            names.extend(inner.into_iter().map(|inner| format!("{name}/{inner}")));
        }
    }
    names.sort();
    Ok(names)
}
