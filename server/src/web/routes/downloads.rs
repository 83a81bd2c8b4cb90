//! The books going out as files: transactions, an invoice's XML, the accountant's ZIP, and a whole household.

use std::fs::File;

use axum::{
    extract::{Path, Query},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use lienzo_ledger::Error;
use lienzo_shared::{api::importing::ExportFormat, domain::invoices::Uuid, messages};

use crate::{
    Visit,
    exporting::{Filters, everything, for_accountant, transactions_file},
    web::{auth::admission::no_users, refusal::Refused, request::reader::Reader},
};

pub(crate) const HOUSEHOLD: &str = "/api/household.zip";

messages! {
    too_many: "Hay demasiadas descargas en curso. Inténtalo de nuevo en un minuto.", "Too many downloads are under way. Try again in a minute.";
}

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

async fn spooled(
    visit: &Visit,
    reader: Reader,
    (extension, content_type): (&str, &str),
    write: impl Future<Output = lienzo_ledger::Result<File>>,
) -> Result<Response, Refused> {
    let reader = reader.speaking(visit.lang);
    let spooled = visit.lienzo.downloads.spool(write).await.map_err(|error| reader.failed(error))?;
    let busy = || {
        reader
            .refuse(StatusCode::TOO_MANY_REQUESTS, too_many(reader.lang))
            .retry_after(visit.lienzo.patience.as_secs())
    };
    let (body, length) = spooled.ok_or_else(busy)?;
    let name = format!("attachment; filename=\"lienzo-{}.{extension}\"", visit.lienzo.ledger.today());
    let headers = [
        (header::CONTENT_TYPE, content_type.into()),
        (header::CONTENT_DISPOSITION, name),
        (header::CONTENT_LENGTH, length.to_string()),
    ];
    Ok((headers, body).into_response())
}

/// The person's own transactions.
pub(crate) async fn export(
    visit: Visit,
    reader: Reader,
    Path(format): Path<ExportFormat>,
    Query(filters): Query<Filters>,
) -> Result<Response, Refused> {
    let content_type = match format {
        ExportFormat::Csv => "text/csv; charset=utf-8",
        ExportFormat::Json => "application/json",
    };
    let write = async {
        let books = visit.lienzo.ledger.read(&visit.own_books).await?;
        let selection = filters.selection(&books, visit.lang).await?;
        transactions_file(&books, (selection, format, visit.lang), &visit.lienzo.folder).await
    };
    spooled(&visit, reader, (format.key(), content_type), write).await
}

pub(crate) async fn household(visit: Visit, reader: Reader) -> Result<Response, Refused> {
    let owner =
        visit.user.as_ref().ok_or_else(|| reader.refuse(StatusCode::NOT_FOUND, no_users(reader.lang)))?;
    let write = everything(&visit.lienzo.ledger, owner, visit.lang, &visit.lienzo.folder);
    spooled(&visit, reader, ("zip", "application/zip"), write).await
}
