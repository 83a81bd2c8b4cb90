//! All of a household's data, for its owner to take away.

use std::{
    fs::File,
    io::{self, Seek},
    path::Path,
};

use lienzo_ledger::{Books, Error, Ledger, Result, identity::User, query::selection::Selection};
use lienzo_shared::{Lang, Period, api::importing::ExportFormat};
use tokio::io::AsyncWriteExt;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::spool::nameless_file;

/// Invoices that are in memory at once.
const INVOICES: usize = 200;

pub(crate) async fn transactions_file(
    books: &Books,
    (selection, format, lang): (Selection, ExportFormat, Lang),
    folder: &Path,
) -> Result<File> {
    let mut file = tokio::fs::File::from_std(nameless_file(folder)?);
    if format == ExportFormat::Csv {
        // The mark is how a spreadsheet knows UTF-8.
        file.write_all("\u{feff}".as_bytes()).await.map_err(Error::Output)?;
    }
    books.export_some(selection, format, lang, &mut file).await?;
    file.flush().await.map_err(Error::Output)?;
    Ok(file.into_std().await)
}

/// A ZIP of the transactions, the invoices' XML, and a backup that holds those and all the rest.
pub(crate) async fn everything(ledger: &Ledger, owner: &User, lang: Lang, folder: &Path) -> Result<File> {
    let (backup, mut zip) = (nameless_file(folder)?, ZipWriter::new(nameless_file(folder)?));
    let options = SimpleFileOptions::default().large_file(true);
    let unwritten = |error: zip::result::ZipError| Error::Output(error.into());
    ledger.copy_household(owner, &backup).await?;
    let books = ledger.read(&owner.household).await?;
    let transactions =
        transactions_file(&books, (Selection::everything(Period::ALL_TIME), ExportFormat::Csv, lang), folder)
            .await?;
    let register = books.register().await?;
    for uuids in Vec::from_iter(register.entries.iter().map(|entry| &entry.invoice.uuid)).chunks(INVOICES) {
        for (uuid, xml) in books.invoice_files(uuids).await? {
            zip.start_file(format!("xml/{uuid}.xml"), options).map_err(unwritten)?;
            io::copy(&mut xml.as_slice(), &mut zip).map_err(Error::Output)?;
        }
    }
    let finish = move || {
        for (name, mut file) in [("household.lienzo", backup), ("transactions.csv", transactions)] {
            zip.start_file(name, options)?;
            file.rewind().and_then(|()| io::copy(&mut file, &mut zip))?;
        }
        zip.finish()
    };
    tokio::task::spawn_blocking(finish).await.map_err(|error| Error::Output(error.into()))?.map_err(unwritten)
}
