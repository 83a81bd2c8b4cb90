//! The files that `lienzo import` is given, with those in its folders.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use anyhow::{Result, anyhow, ensure};
use lienzo_shared::{Lang, limits, messages};
use lienzo_statements::invoices::{HEAD_BYTES, TooMuch, may_hold_invoices};
use walkdir::WalkDir;

messages! {
    is_empty(folder): "{folder}: la carpeta no tiene archivos.", "{folder}: the folder has no files.";
}

pub(super) struct Found {
    path: PathBuf,
    /// One that was found in a folder begins with that folder's name.
    pub name: String,
}

/// A link within a folder is followed only to a file.
pub(super) fn listed(given: &[PathBuf], lang: Lang) -> Result<Vec<Found>> {
    let mut all = Vec::new();
    for path in given {
        let (name, before) = (path.file_name().unwrap_or(path.as_os_str()).to_string_lossy(), all.len());
        if !path.is_dir() {
            all.push(Found { path: path.clone(), name: name.into_owned() });
            continue;
        }
        for entry in WalkDir::new(path).sort_by_file_name() {
            let inner = entry?.into_path();
            let parts = inner.strip_prefix(path)?.iter().map(|part| format!("/{}", part.to_string_lossy()));
            let name = format!("{name}{}", parts.collect::<String>());
            all.extend(inner.is_file().then_some(Found { path: inner, name }));
            ensure!(all.len() <= limits::INVOICE_FILES, "{}", TooMuch::Files.message(lang));
        }
        ensure!(all.len() > before, "{}", is_empty(lang, path.display()));
    }
    Ok(all)
}

impl Found {
    pub fn is_in_folder(&self) -> bool {
        self.name.contains('/')
    }

    /// At most one byte past the limit, which is enough to be refused. In a folder, only the head of what is no invoice.
    pub fn read(&self) -> Result<Vec<u8>> {
        let read = || -> io::Result<Vec<u8>> {
            let (mut file, mut bytes, most) =
                (File::open(&self.path)?, Vec::new(), limits::STATEMENT_BYTES as u64 + 1);
            (&mut file).take(HEAD_BYTES as u64).read_to_end(&mut bytes)?;
            if !self.is_in_folder() || may_hold_invoices(&bytes) {
                bytes.reserve_exact((file.metadata()?.len().min(most) as usize).saturating_sub(bytes.len()));
                file.take(most - bytes.len() as u64).read_to_end(&mut bytes)?;
            }
            bytes.shrink_to_fit();
            Ok(bytes)
        };
        read().map_err(|error| anyhow!("{}: {error}", self.path.display()))
    }
}
