//! Statements coming in from the page, and the books going out to it.

use std::{io, sync::Arc};

use axum::{
    body::{Body, Bytes},
    extract::Path,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures::{StreamExt, TryStreamExt, channel::mpsc, stream};
use lienzo_ledger::ingest::{ImportFile, ImportRequest};
use lienzo_shared::{
    Lang,
    api::{
        importing::{ExportFormat, ImportOverview, UploadHead},
        receipt::{Receipt, ReversedAccount, StatementReceipt, UploadEvent},
    },
    domain::books::{AccountId, ImportId},
    limits, messages,
};
use tokio::io::{AsyncBufReadExt, AsyncReadExt};
use tokio_util::io::{ReaderStream, StreamReader};

use crate::Visit;

const CHUNK_BYTES: usize = 64 * 1024;

messages! {
    bad_upload: "Los archivos no llegaron completos. Inténtalo de nuevo.", "The files did not arrive whole. Try again.";
    too_much(limit): "Entre todos, los archivos pasan de {limit} MB. Impórtalos por partes.",
        "Together the files are past {limit} MB. Import them a few at a time.";
}

impl Visit {
    pub(crate) async fn imports(&self) -> lienzo_ledger::Result<ImportOverview> {
        let books = self.lienzo.ledger.read(&self.own_books).await?;
        let open = books.accounts().await?.into_iter().filter(|account| !account.closed);
        Ok(ImportOverview {
            accounts: open.map(|account| account.name).collect(),
            past: books.past_imports().await?,
        })
    }

    pub(crate) async fn receipts(
        &self,
        id: ImportId,
    ) -> lienzo_ledger::Result<Vec<(String, StatementReceipt)>> {
        self.lienzo.ledger.read(&self.own_books).await?.receipts(&id).await
    }

    pub(crate) async fn reversed(&self) -> lienzo_ledger::Result<Vec<ReversedAccount>> {
        self.lienzo.ledger.read(&self.own_books).await?.reversed_accounts().await
    }

    pub(crate) async fn turn_signs(&self, account: AccountId, turn: bool) -> lienzo_ledger::Result<()> {
        self.lienzo.ledger.mend_signs(self.writable(&self.own_books)?, &account, turn, self.lang).await
    }

    /// A file that waited in the inbox folder stops waiting once it is imported.
    async fn ingest(&self, request: ImportRequest) -> lienzo_ledger::Result<Receipt> {
        let (ledger, books) = (&self.lienzo.ledger, &self.own_books);
        let waiting = ledger.waiting_among(books, &request.files).await?;
        let receipt = ledger.ingest(books, request, limits::LISTED_ROWS).await?;
        for digest in waiting.iter().filter(|_| receipt.id.is_some()) {
            ledger.dismiss_file(books, digest).await?;
        }
        Ok(receipt)
    }

    pub(crate) async fn take_back(&self, id: ImportId) -> lienzo_ledger::Result<()> {
        self.lienzo.ledger.undo_import(self.writable(&self.own_books)?, &id, self.lang).await
    }
}

/// Takes an [`UploadHead`] and its files, and answers with [`UploadEvent`]s, one a line.
pub(crate) async fn import(visit: Visit, body: Body) -> Result<Response, (StatusCode, String)> {
    let mut request = receive(body, visit.lang).await?;
    visit
        .writable(&visit.own_books)
        .map_err(|error| (StatusCode::FORBIDDEN, error.for_person(visit.lang)))?;
    let (sender, events) = mpsc::unbounded();
    let send = move |event| drop(sender.unbounded_send(event));
    let tell = send.clone();
    request.progress = Arc::new(move |progress| tell(UploadEvent::Progress(progress)));
    // On its own task, an import runs to its end even if the page goes away.
    visit.lienzo.tasks.clone().spawn(async move {
        send(match visit.stored(visit.ingest(request)).await {
            Ok(report) => UploadEvent::Done(report),
            Err(refusal) => UploadEvent::Failed(refusal.0),
        });
    });
    Ok(super::json_lines(events))
}

/// The sizes come first, so too much is refused before it is read.
async fn receive(body: Body, lang: Lang) -> Result<ImportRequest, (StatusCode, String)> {
    let bad = || (StatusCode::BAD_REQUEST, bad_upload(lang).to_owned());
    let mut body = StreamReader::new(body.into_data_stream().map_err(io::Error::other));
    let mut head = Vec::new();
    (&mut body)
        .take(limits::UPLOAD_HEAD_BYTES as u64)
        .read_until(b'\n', &mut head)
        .await
        .map_err(|_| bad())?;
    let UploadHead { upload, encodings } = serde_json::from_slice(&head).map_err(|_| bad())?;
    if upload.files.iter().fold(0_usize, |sum, file| sum.saturating_add(file.size_bytes))
        > limits::UPLOAD_BYTES
    {
        return Err((StatusCode::PAYLOAD_TOO_LARGE, too_much(lang, limits::UPLOAD_BYTES >> 20)));
    }
    let mut files = Vec::new();
    for (index, file) in upload.files.into_iter().enumerate() {
        let mut bytes = vec![0; file.size_bytes];
        body.read_exact(&mut bytes).await.map_err(|_| bad())?;
        let bytes = lienzo_statements::recode(bytes, encodings.get(index).copied().flatten());
        files.push(ImportFile { name: file.name, bytes, choices: file.choices });
    }
    Ok(ImportRequest { dry_run: upload.dry_run, ..ImportRequest::new(files, lang) })
}

/// The person's own books as a download, written as it is sent.
pub(crate) async fn export(visit: Visit, Path(format): Path<ExportFormat>) -> Response {
    let (mut writer, reader) = tokio::io::duplex(CHUNK_BYTES);
    let name = format!("attachment; filename=\"lienzo-{}.{format}\"", visit.lienzo.ledger.today());
    let writing = tokio::spawn(async move {
        let books = visit.lienzo.ledger.read(&visit.own_books).await?;
        books.export(format, visit.lang, &mut writer).await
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
