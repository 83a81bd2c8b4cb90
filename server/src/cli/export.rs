//! `lienzo export`.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use lienzo_ledger::Error;
use lienzo_shared::{api::importing::ExportFormat, messages};
use tokio::io::AsyncWriteExt;

use crate::{
    Lienzo,
    exporting::{Filters, for_accountant},
};

messages! {
    is_a_zip: "Es un archivo ZIP. Mándalo a un archivo: > contador.zip", "It is a ZIP file. Send it to a file: > accountant.zip";
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
    /// It imports back to the same transactions
    Csv,
    /// A ZIP of a month or a year: a workbook, and the invoices' XML
    Accountant,
}

#[derive(clap::Args)]
pub(super) struct Export {
    /// json, csv or accountant
    #[arg(long)]
    format: Format,
    #[command(flatten)]
    filters: Filters,
}

impl Export {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let visit = lienzo.visit_as("cli").await?;
        let (books, lang, mut out) = (visit.books().await?, visit.lang, tokio::io::stdout());
        let format = match self.format {
            Format::Json => ExportFormat::Json,
            Format::Csv => ExportFormat::Csv,
            Format::Accountant => {
                ensure!(!io::stdout().is_terminal(), "{}", is_a_zip(lang));
                out.write_all(&for_accountant(&books, &self.filters, lang).await?.1).await?;
                return Ok(out.flush().await?);
            }
        };
        match books.export_some(self.filters.selection(&books, lang).await?, format, lang, &mut out).await {
            // As itself, so that a closed pipe is known for what it is.
            Err(Error::Output(error)) => Err(error.into()),
            other => Ok(other?),
        }
    }
}
