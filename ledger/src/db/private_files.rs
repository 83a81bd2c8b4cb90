//! Files and folders that only their owner can read.

use std::{fs, io, path::Path};

/// Creates it with any missing parents. One that exists keeps its mode: it may be anyone's.
pub(crate) fn create_folder(path: &Path) -> io::Result<()> {
    let mut folders = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(path)
}

/// Fails if it exists.
pub(crate) fn create_file(path: &Path) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// For a file that was copied in with a wider mode, if it exists.
pub(crate) fn restrict(path: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let is_shared = fs::metadata(path).is_ok_and(|file| file.permissions().mode() & 0o077 != 0);
        if is_shared && let Err(error) = fs::set_permissions(path, fs::Permissions::from_mode(0o600)) {
            tracing::warn!(file = path.to_str(), %error, "others can read this file, and its mode cannot be changed");
        }
    }
}
