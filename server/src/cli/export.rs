//! `lienzo export`.

use anyhow::Result;
use lienzo_ledger::Error;
use lienzo_shared::api::importing::ExportFormat;

use crate::Lienzo;

#[derive(clap::Args)]
pub(super) struct Export {
    /// `json`, or `csv`, which imports back to the same transactions
    #[arg(long)]
    format: ExportFormat,
}

impl Export {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let visit = lienzo.visit_as("cli").await?;
        match visit.books().await?.export(self.format, visit.lang, &mut tokio::io::stdout()).await {
            // As itself, so that a closed pipe is known for what it is.
            Err(Error::Output(error)) => Err(error.into()),
            other => Ok(other?),
        }
    }
}
