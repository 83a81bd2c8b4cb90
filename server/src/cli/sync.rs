//! `lienzo sync` and `lienzo connect`.

use std::{
    io::{self, IsTerminal, Write},
    time::Duration,
};

use anyhow::{Result, ensure};
use lienzo_ledger::feeds::{InboxFile, Outcome, Reach};
use lienzo_shared::{Lang, domain::untrusted::printable, messages};
use serde_json::json;

use crate::{Lienzo, feeds::in_words, jobs::Done, settings::secret};

/// Long enough for a file that has just been written to count as finished.
const SETTLING: Duration = Duration::from_millis(3_100);

#[derive(clap::Args)]
pub(super) struct Sync {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
pub(super) enum Connect {
    /// Claim a SimpleFIN setup token. It is asked for, or read from LIENZO_SIMPLEFIN_TOKEN or standard input
    Simplefin,
}

messages! {
    ask_token: "Token de configuración de SimpleFIN: ", "SimpleFIN setup token: ";
    connected: "Conectado. `lienzo sync` trae los movimientos, y `lienzo serve` lo hace solo. SimpleFIN atiende sobre todo a bancos de Estados Unidos y Canadá, y Lienzo nunca se ha probado con el servicio real.",
        "Connected. `lienzo sync` fetches the transactions, and `lienzo serve` does so by itself. SimpleFIN serves mostly US and Canadian banks, and Lienzo has never met the hosted service.";
    nothing_set: "No hay bancos conectados ni carpeta de entrada. Usa `lienzo connect simplefin` o LIENZO_INBOX_DIR.",
        "There is no bank connection and no inbox folder. Use `lienzo connect simplefin` or LIENZO_INBOX_DIR.";
    nothing_new: "La carpeta de entrada no tiene archivos nuevos.", "The inbox folder has no new files.";
    imported(name, count): "{name}: movimientos importados, {count}.", "{name}: transactions imported, {count}.";
    waits(name, reason): "{name} espera en la página Importar: {reason}", "{name} waits on the import page: {reason}";
    of_invoices(name, skipped): "{name}: importado en Facturas. {skipped}", "{name}: imported into Invoices. {skipped}";
    unfinished(name): "{name} está vacío o aún se está escribiendo, y no se leyó.", "{name} is empty or still being written, and was not read.";
    some_failed: "No se pudieron consultar todas las conexiones.", "Not every connection could be fetched.";
}

fn told(file: &InboxFile, lang: Lang) -> String {
    match file.outcome {
        Outcome::Imported if file.has_invoices => {
            printable(&of_invoices(lang, &file.name, file.reason.as_deref().unwrap_or_default()))
        }
        Outcome::Imported => imported(lang, &file.name, file.imported),
        Outcome::Unfinished => unfinished(lang, &file.name),
        _ => waits(lang, &file.name, file.reason.as_deref().unwrap_or_default()),
    }
}

impl Sync {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let visit = lienzo.visit_to(Some(lienzo.settings.own_profile()), "cli").await?;
        let (lang, profile) = (visit.lang, visit.writable(&visit.own_books)?);
        let (connections, mut banks) =
            (lienzo.ledger.read(profile).await?.bank_connections().await?, Vec::new());
        for connection in connections {
            banks.push(visit.fetch_bank(connection.id).await?);
        }
        let mut files = Vec::<InboxFile>::new();
        if let Some(job) = lienzo.inbox_job() {
            let read = async || match visit.lienzo.run_now(&job, profile, lang).await? {
                Done::Inbox(found) => anyhow::Ok(found),
                _ => Ok(Vec::new()),
            };
            files = read().await?;
            if files.iter().any(|file| file.outcome == Outcome::Unfinished) {
                tokio::time::sleep(SETTLING).await;
                files.retain(|file| file.outcome == Outcome::Imported);
                files.extend(read().await?);
            }
        }
        let mut lines = Vec::new();
        for bank in &banks {
            lines.extend(
                [in_words(bank, lang)]
                    .into_iter()
                    .chain(bank.notices.iter().map(|notice| format!("! {notice}"))),
            );
        }
        lines.extend(files.iter().map(|file| told(file, lang)));
        lines.extend((lienzo.inbox.is_some() && files.is_empty()).then(|| nothing_new(lang).into()));
        lines.extend(lines.is_empty().then(|| nothing_set(lang).into()));
        let text = match self.json {
            true => {
                let imported: usize = banks
                    .iter()
                    .map(|bank| bank.imported)
                    .chain(files.iter().map(|file| file.imported))
                    .sum();
                serde_json::to_string_pretty(
                    &json!({ "imported": imported, "connections": banks, "inbox": files }),
                )?
            }
            false => lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"),
        };
        writeln!(io::stdout(), "{text}")?;
        let errors: Vec<_> = banks.iter().filter_map(|bank| bank.error.as_deref()).collect();
        ensure!(errors.is_empty(), "{} {}", some_failed(lang), errors.join(" "));
        Ok(())
    }
}

impl Connect {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let visit = lienzo.visit_to(Some(lienzo.settings.own_profile()), "cli").await?;
        let token = match secret("LIENZO_SIMPLEFIN_TOKEN") {
            Some(token) => token,
            None if io::stdin().is_terminal() => rpassword::prompt_password(ask_token(visit.lang))?,
            None => io::read_to_string(io::stdin())?,
        };
        visit.connect_bank(&token, Reach::Anywhere).await?;
        Ok(writeln!(io::stdout(), "{}", connected(visit.lang))?)
    }
}
