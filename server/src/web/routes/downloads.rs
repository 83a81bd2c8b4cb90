//! The books going out as files: transactions, an invoice's XML, and the accountant's ZIP.

use std::io;

use axum::{
    body::{Body, Bytes},
    extract::{Path, Query},
    http::header,
    response::{IntoResponse, Response},
};
use futures::{StreamExt, stream};
use lienzo_ledger::Error;
use lienzo_shared::{api::importing::ExportFormat, domain::invoices::Uuid};
use tokio_util::io::ReaderStream;

use crate::{
    Visit,
    exporting::{Filters, for_accountant},
    web::request::reader::Reader,
};

const CHUNK_BYTES: usize = 64 * 1024;

/// No browser is to show it: an invoice's XML is someone else's markup.
fn attachment(file: lienzo_ledger::Result<(String, Vec<u8>)>, reader: Reader) -> Response {
    let headers = |name| {
        [
            (header::CONTENT_TYPE, "application/octet-stream".into()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
        ]
    };
    file.map_or_else(
        |error| reader.failed(error).into_response(),
        |(name, bytes)| (headers(name), bytes).into_response(),
    )
}

pub(crate) async fn invoice(visit: Visit, reader: Reader, Path(uuid): Path<Uuid>) -> Response {
    let read = async {
        let found = visit.books().await?.invoice_files(&[&uuid]).await?.pop();
        let (_, xml) = found.ok_or(Error::NotFound { what: "invoice", id: uuid.to_string() })?;
        Ok((format!("{uuid}.xml"), xml))
    };
    attachment(read.await, reader.speaking(visit.lang))
}

pub(crate) async fn accountant(visit: Visit, reader: Reader, Query(filters): Query<Filters>) -> Response {
    attachment(
        async { for_accountant(&visit.books().await?, &filters, visit.lang).await }.await,
        reader.speaking(visit.lang),
    )
}

/// The person's own books as a download, written as it is sent.
pub(crate) async fn export(
    visit: Visit,
    reader: Reader,
    Path(format): Path<ExportFormat>,
    Query(filters): Query<Filters>,
) -> Response {
    let chosen =
        async { filters.selection(&visit.lienzo.ledger.read(&visit.own_books).await?, visit.lang).await };
    let selection = match chosen.await {
        Ok(selection) => selection,
        Err(error) => return reader.speaking(visit.lang).failed(error).into_response(),
    };
    let (mut writer, reader) = tokio::io::duplex(CHUNK_BYTES);
    let name = format!("attachment; filename=\"lienzo-{}.{format}\"", visit.lienzo.ledger.today());
    let writing = tokio::spawn(async move {
        let books = visit.lienzo.ledger.read(&visit.own_books).await?;
        books.export_some(selection, format, visit.lang, &mut writer).await
    });
    let written = ReaderStream::with_capacity(reader, CHUNK_BYTES);
    // A failure half-way must break the download, not pass for a shorter one.
    let outcome = stream::once(async { writing.await?.map(|()| Bytes::new()).map_err(io::Error::other) });
    let (content_type, mark) = match format {
        // The mark is how a spreadsheet knows UTF-8.
        ExportFormat::Csv => ("text/csv; charset=utf-8", "\u{feff}"),
        ExportFormat::Json => ("application/json", ""),
    };
    let body = Body::from_stream(stream::iter([Ok(Bytes::from(mark))]).chain(written).chain(outcome));
    ([(header::CONTENT_TYPE, content_type.to_owned()), (header::CONTENT_DISPOSITION, name)], body)
        .into_response()
}
