//! Reading the folders that hold the page's files. The build script uses this too.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// Every file under a folder, with its path from there as a URL has it, in the order of those paths.
pub fn files(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            found.extend(
                files(&entry.path())?.into_iter().map(|(path, file)| (format!("/{name}{path}"), file)),
            );
        } else if !name.starts_with('.') {
            found.push((format!("/{name}"), entry.path()));
        }
    }
    found.sort();
    Ok(found)
}

/// Every `.css` file under a folder, as one.
pub fn stylesheet(folder: &Path) -> io::Result<String> {
    files(folder)?
        .into_iter()
        .filter(|(path, _)| path.ends_with(".css"))
        .map(|(_, file)| fs::read_to_string(file))
        .collect()
}
