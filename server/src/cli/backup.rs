//! `lienzo backup` and `lienzo restore`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};
use lienzo_ledger::Ledger;
use lienzo_shared::{Lang, messages};

use super::signals::Signals;
use crate::{Lienzo, Settings};

#[derive(clap::Args)]
pub(super) struct Backup {
    /// A file that does not exist yet [default: a new one under `backups` in the data folder]
    file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct Restore {
    /// Written by `lienzo backup`, from SQLite or PostgreSQL
    file: PathBuf,
}

messages! {
    saved(path): "Respaldo guardado en {path}", "Backup saved to {path}";
    kept(path): "Lo que había antes quedó en {path}", "What was there before is kept in {path}";
    restored(path): "Se restauró {path}", "Restored {path}";
    signed_out: "Los usuarios y sus contraseñas son los del respaldo. Se cerraron todas las sesiones, conexiones e invitaciones.",
        "Users and their passwords are the backup's. Every sign-in, connection and invitation has ended.";
    no_users: "El respaldo no tiene usuarios: Lienzo solo responderá en esta máquina, y sin pedir contraseña, hasta que crees uno.",
        "The backup has no users: Lienzo will answer only on this machine, and with no password, until you add one.";
    no_file(path): "No existe el archivo {path}", "There is no file {path}";
    interrupted: "Se interrumpió el respaldo, y no quedó ningún archivo.", "The backup was interrupted, and left no file.";
    set_aside(path): "La base de datos estaba dañada, y quedó en {path}. Reinicia todo Lienzo que siga abierto.",
        "The database was damaged, and is kept in {path}. Restart any Lienzo that is still running.";
}

/// These commands are about every profile, so no profile's language applies.
fn lang(lienzo: &Lienzo) -> Lang {
    lienzo.settings.lang.unwrap_or_default()
}

impl Backup {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let path = self.file.unwrap_or_else(|| lienzo.ledger.new_backup_path("lienzo"));
        let mut signals = Signals::listen()?;
        // Dropped, the backup deletes what it had written.
        tokio::select! {
            written = lienzo.ledger.backup(&path) => written?,
            () = signals.next() => bail!("{}", interrupted(lang(lienzo))),
        };
        Ok(writeln!(io::stdout(), "{}", saved(lang(lienzo), path.display()))?)
    }
}

impl Restore {
    /// Before the database is opened, which damage may prevent. Says whether it has done the whole job.
    pub async fn over_damage(&self, settings: &Settings) -> Result<bool> {
        let lang = settings.lang.unwrap_or_default();
        ensure!(self.file.is_file(), "{}", no_file(lang, self.file.display()));
        if settings.database_url.is_some() {
            return Ok(false);
        }
        let aside = Ledger::restore_if_damaged(&settings.folder()?, &self.file, settings.clock()).await?;
        if let Some(aside) = &aside {
            writeln!(
                io::stdout(),
                "{}\n{}",
                restored(lang, self.file.display()),
                set_aside(lang, aside.display())
            )?;
        }
        Ok(aside.is_some())
    }

    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let lang = lang(lienzo);
        // Restoring the wrong file must be something that can be taken back.
        let before = lienzo.ledger.new_backup_path("before-restore");
        lienzo.ledger.backup(&before).await?;
        let had_users = lienzo.ledger.has_users().await?;
        if let Err(error) = lienzo.ledger.restore_backup(&self.file).await {
            std::fs::remove_file(&before)?;
            return Err(error.into());
        }
        let mut lines = vec![restored(lang, self.file.display()), kept(lang, before.display())];
        match lienzo.ledger.has_users().await? {
            true => lines.push(signed_out(lang).into()),
            false if had_users => lines.push(no_users(lang).into()),
            false => {}
        }
        Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
    }
}
