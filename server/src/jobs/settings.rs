//! The settings of what runs by itself, and of the services that only a server uses.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{
    Lienzo,
    channels::{Channels, Mail, Push, PushFormat},
    installation::Inbox,
    oidc::OidcSettings,
    settings::secret,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub(crate) struct JobSettings {
    /// A folder whose new files are imported into your own books, by `serve` and by `sync`
    #[arg(long, env = "LIENZO_INBOX_DIR", global = true, value_name = "DIR")]
    inbox_dir: Option<PathBuf>,
    /// How alerts are posted to LIENZO_NOTIFY_URL
    #[arg(long, env = "LIENZO_NOTIFY_FORMAT", global = true, value_name = "FORMAT", default_value = "text")]
    notify_format: PushFormat,
    /// Where your own books' alerts are mailed, through LIENZO_SMTP_URL
    #[arg(long, env = "LIENZO_MAIL_TO", global = true, value_name = "ADDRESS,…", value_delimiter = ',')]
    mail_to: Vec<String>,
    /// The sender of that mail [default: the first of LIENZO_MAIL_TO]
    #[arg(long, env = "LIENZO_MAIL_FROM", global = true, value_name = "ADDRESS")]
    mail_from: Option<String>,
    /// How many daily backups `serve` keeps; 0 makes none
    #[arg(long, env = "LIENZO_BACKUPS_KEPT", global = true, value_name = "N", default_value = "7")]
    backups_kept: usize,
    #[command(flatten)]
    oidc: OidcSettings,
}

impl JobSettings {
    pub async fn apply(self, lienzo: &Lienzo) -> Result<Lienzo> {
        let profile = match &lienzo.settings.user {
            Some(name) => lienzo.ledger.find_user(name).await?.household,
            None => lienzo.settings.own_profile(),
        };
        if let Some(folder) = &self.inbox_dir {
            ensure!(folder.is_dir(), "LIENZO_INBOX_DIR: {} is not a folder", folder.display());
        }
        let channels = Channels {
            push: secret("LIENZO_NOTIFY_URL").map(|url| Push::new(&url, self.notify_format)).transpose()?,
            mail: secret("LIENZO_SMTP_URL")
                .map(|url| Mail::new(&url, self.mail_from.as_deref(), &self.mail_to))
                .transpose()?,
            own_books: Some(profile.clone()),
            web_url: lienzo.settings.public_url.clone(),
        };
        let inbox = self.inbox_dir.map(|folder| Inbox { folder, profile });
        Ok(Lienzo {
            inbox,
            provider: self.oidc.provider()?.map(Into::into),
            channels: channels.into(),
            backups_kept: self.backups_kept,
            ..lienzo.clone()
        })
    }
}
