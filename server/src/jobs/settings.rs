//! The settings of what runs by itself.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{Lienzo, installation::Inbox};

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub(crate) struct JobSettings {
    /// A folder whose new files are imported into your own books, by `serve` and by `sync`
    #[arg(long, env = "LIENZO_INBOX_DIR", global = true, value_name = "DIR")]
    inbox_dir: Option<PathBuf>,
}

impl JobSettings {
    pub async fn apply(self, lienzo: &Lienzo) -> Result<Lienzo> {
        let Some(folder) = self.inbox_dir else { return Ok(lienzo.clone()) };
        ensure!(folder.is_dir(), "LIENZO_INBOX_DIR: {} is not a folder", folder.display());
        let visit = lienzo.visit_to(Some(lienzo.settings.own_profile()), "cli").await?;
        Ok(Lienzo { inbox: Some(Inbox { folder, profile: visit.own_books }), ..lienzo.clone() })
    }
}
