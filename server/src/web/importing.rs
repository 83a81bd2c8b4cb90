//! Statements coming in from the page, and the books going out to it.

use std::{io, sync::Arc};

use axum::{
    body::{Body, Bytes},
    extract::Path,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures::{StreamExt, channel::mpsc, stream};
use lienzo_ledger::import::{ImportFile, ImportRequest};
use lienzo_shared::{
    Lang,
    books::ImportId,
    importing::{ExportFormat, ImportEvent, ImportOverview, Upload},
    limits, messages,
};
use tokio::io::AsyncReadExt;

use crate::Visit;

const CHUNK_BYTES: usize = 64 * 1024;

messages! {
    bad_upload: "Los archivos no llegaron completos. Inténtalo de nuevo.", "The files did not arrive whole. Try again.";
    too_much(limit): "Entre todos, los archivos pasan de {limit} MB. Impórtalos por partes.",
        "Together the files are past {limit} MB. Import them a few at a time.";
}

impl Visit {
    pub(super) async fn imports(&self) -> lienzo_ledger::Result<ImportOverview> {
        let books = self.lienzo.ledger.read(&self.own_books).await?;
        let open = books.accounts().await?.into_iter().filter(|account| !account.closed);
        Ok(ImportOverview {
            accounts: open.map(|account| account.name).collect(),
            past: books.past_imports().await?,
        })
    }

    pub(super) async fn take_back(&self, id: ImportId) -> lienzo_ledger::Result<()> {
        self.lienzo.ledger.undo_import(self.writable(&self.own_books)?, &id, self.lang).await
    }
}

/// Takes an [`Upload`], and answers with [`ImportEvent`]s, one a line.
pub(super) async fn import(visit: Visit, body: Body) -> Result<Response, (StatusCode, String)> {
    let mut request = receive(body, visit.lang).await?;
    visit
        .writable(&visit.own_books)
        .map_err(|error| (StatusCode::FORBIDDEN, error.for_person(visit.lang)))?;
    let (sender, events) = mpsc::unbounded();
    let send = move |event| drop(sender.unbounded_send(event));
    let tell = send.clone();
    request.progress = Arc::new(move |progress| tell(ImportEvent::Progress(progress)));
    // On its own task, an import runs to its end even if the page goes away.
    visit.lienzo.tasks.clone().spawn(async move {
        send(match visit.stored(visit.lienzo.ledger.import(&visit.own_books, request)).await {
            Ok(report) => ImportEvent::Done(report),
            Err(refusal) => ImportEvent::Failed(refusal.0),
        });
    });
    Ok(super::json_lines(events))
}

/// The sizes come first, so too much is refused before it is read.
async fn receive(body: Body, lang: Lang) -> Result<ImportRequest, (StatusCode, String)> {
    let bad = || (StatusCode::BAD_REQUEST, bad_upload(lang).to_owned());
    let mut chunks = body.into_data_stream();
    let (mut head, mut rest) = (Vec::new(), Bytes::new());
    while !head.ends_with(b"\n") {
        rest = chunks
            .next()
            .await
            .and_then(Result::ok)
            .filter(|_| head.len() < limits::UPLOAD_HEAD_BYTES)
            .ok_or_else(bad)?;
        let end = rest.iter().position(|&byte| byte == b'\n').map_or(rest.len(), |at| at + 1);
        head.extend(rest.split_to(end));
    }
    let upload: Upload = serde_json::from_slice(&head).map_err(|_| bad())?;
    if upload.files.iter().fold(0_usize, |sum, file| sum.saturating_add(file.size_bytes))
        > limits::UPLOAD_BYTES
    {
        return Err((StatusCode::PAYLOAD_TOO_LARGE, too_much(lang, limits::UPLOAD_BYTES >> 20)));
    }
    let mut files = Vec::new();
    for file in upload.files {
        let mut bytes = Vec::with_capacity(file.size_bytes);
        while bytes.len() < file.size_bytes {
            if rest.is_empty() {
                rest = chunks.next().await.and_then(Result::ok).ok_or_else(bad)?;
            }
            bytes.extend_from_slice(&rest.split_to(rest.len().min(file.size_bytes - bytes.len())));
        }
        files.push(ImportFile { name: file.name, bytes, choices: file.choices });
    }
    Ok(ImportRequest { dry_run: upload.dry_run, ..ImportRequest::new(files, lang) })
}

/// The person's own books as a download, written as it is sent.
pub(super) async fn export(visit: Visit, Path(format): Path<ExportFormat>) -> Response {
    let (mut writer, reader) = tokio::io::duplex(CHUNK_BYTES);
    let name = format!("attachment; filename=\"lienzo-{}.{format}\"", visit.lienzo.ledger.today());
    let writing = tokio::spawn(async move {
        let books = visit.lienzo.ledger.read(&visit.own_books).await?;
        books.export(format, visit.lang, &mut writer).await
    });
    let written = stream::try_unfold(reader, async |mut reader| {
        let mut chunk = Vec::with_capacity(CHUNK_BYTES);
        io::Result::Ok((reader.read_buf(&mut chunk).await? > 0).then_some((chunk, reader)))
    });
    // A failure half-way must break the download, not pass for a shorter one.
    let outcome = stream::once(async { writing.await?.map(|()| Vec::new()).map_err(io::Error::other) });
    let (content_type, mark) = match format {
        // The mark is how a spreadsheet knows UTF-8.
        ExportFormat::Csv => ("text/csv; charset=utf-8", "\u{feff}"),
        ExportFormat::Json => ("application/json", ""),
    };
    let body = Body::from_stream(stream::iter([Ok(Vec::from(mark))]).chain(written).chain(outcome));
    ([(header::CONTENT_TYPE, content_type.to_owned()), (header::CONTENT_DISPOSITION, name)], body)
        .into_response()
}
