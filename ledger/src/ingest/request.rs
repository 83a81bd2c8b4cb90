//! What an import is given.

use std::sync::Arc;

use lienzo_shared::{
    Lang,
    api::importing::{FileChoices, ImportProgress},
};

pub struct ImportFile {
    /// Only ever shown: a file is known by its content.
    pub name: String,
    pub bytes: Vec<u8>,
    pub choices: FileChoices,
}

pub struct ImportRequest {
    pub files: Vec<ImportFile>,
    pub lang: Lang,
    /// Report what would be stored, and store nothing.
    pub dry_run: bool,
    pub progress: Arc<dyn Fn(ImportProgress) + Send + Sync>,
}

impl ImportRequest {
    pub fn new(files: Vec<ImportFile>, lang: Lang) -> Self {
        Self { files, lang, dry_run: false, progress: Arc::new(drop) }
    }
}
