//! A file that takes its name only once it is whole.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::private_files;

const ENDING: &str = "partial";

/// Dropped unfinished, it is deleted. It is locked meanwhile, which tells it from one that a killed process left.
pub(crate) struct Partial {
    pub file: File,
    path: PathBuf,
    name: PathBuf,
}

impl Partial {
    /// Only its owner can read it. Fails if `name` exists.
    pub fn create(name: &Path) -> io::Result<Self> {
        if name.exists() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let folder = name.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        private_files::create_folder(folder)?;
        sweep(folder);
        let path = name.with_added_extension(format!("lienzo-{}.{ENDING}", std::process::id()));
        let partial = Self { file: private_files::create_file(&path)?, path, name: name.to_owned() };
        partial.file.lock().map(|()| partial)
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.sync_all().and_then(|()| fs::rename(&self.path, &self.name))
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// Deletes those of ours that nobody is writing. The folder may be anyone's.
pub(crate) fn sweep(folder: &Path) {
    let is_ours = |path: &PathBuf| {
        let stem = path.file_name().and_then(|name| name.to_str()?.strip_suffix(ENDING)?.strip_suffix('.'));
        let name = stem.map(|stem| stem.trim_end_matches(|letter: char| letter.is_ascii_digit()));
        name.is_some_and(|name| name.ends_with(".lienzo-") || name.ends_with(".lienzo."))
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    for path in
        paths.filter(is_ours).filter(|path| File::open(path).is_ok_and(|file| file.try_lock().is_ok()))
    {
        _ = fs::remove_file(path);
    }
}
