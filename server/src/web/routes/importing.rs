//! Statements and invoices coming in from the page.

use std::{io, sync::Arc};

use axum::{body::Body, http::StatusCode, response::Response};
use futures::{TryStreamExt, channel::mpsc};
use lienzo_ledger::ingest::{ImportFile, ImportRequest};
use lienzo_shared::{
    api::{
        importing::{ImportOverview, UploadHead},
        invoices::Whose,
        receipt::{Receipt, ReversedAccount, StatementReceipt, UploadEvent},
    },
    domain::books::{AccountId, ImportId},
    limits, messages,
};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt},
    time::timeout,
};
use tokio_util::io::StreamReader;

use crate::{
    Visit,
    web::{refusal::Refused, request::reader::Reader},
};

/// A whole upload may take this many times as long as any other request.
const UPLOAD_PATIENCES: u32 = 30;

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
    async fn ingest(&self, request: ImportRequest, whose: Whose) -> lienzo_ledger::Result<Receipt> {
        let (ledger, books) = (&self.lienzo.ledger, &self.own_books);
        let waiting = ledger.waiting_among(books, &request.files).await?;
        let mut receipt = ledger.ingest_as(books, request, whose, limits::LISTED_ROWS).await?;
        receipt.invoices.iter_mut().for_each(|it| it.skipped.truncate(limits::LISTED_ROWS));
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
pub(crate) async fn import(visit: Visit, reader: Reader, body: Body) -> Result<Response, Refused> {
    let receiving =
        timeout(visit.lienzo.patience * UPLOAD_PATIENCES, receive(body, reader.speaking(visit.lang)));
    let (mut request, whose) =
        receiving.await.map_err(|_| reader.refuse(StatusCode::REQUEST_TIMEOUT, bad_upload(visit.lang)))??;
    visit
        .writable(&visit.own_books)
        .map_err(|error| reader.refuse(StatusCode::FORBIDDEN, error.for_person(visit.lang)))?;
    let (sender, events) = mpsc::unbounded();
    let send = move |event| drop(sender.unbounded_send(event));
    let tell = send.clone();
    request.progress = Arc::new(move |progress| tell(UploadEvent::Progress(progress)));
    // On its own task, an import runs to its end even if the page goes away.
    visit.lienzo.tasks.clone().spawn(async move {
        send(match visit.stored(visit.ingest(request, whose)).await {
            Ok(report) => UploadEvent::Done(report.into()),
            Err(refusal) => UploadEvent::Failed(refusal.0),
        });
    });
    Ok(super::json_lines(events))
}

/// The sizes come first, so too much is refused before it is read.
async fn receive(body: Body, reader: Reader) -> Result<(ImportRequest, Whose), Refused> {
    let lang = reader.lang;
    let bad = || reader.refuse(StatusCode::BAD_REQUEST, bad_upload(lang));
    let mut body = StreamReader::new(body.into_data_stream().map_err(io::Error::other));
    let mut head = Vec::new();
    (&mut body)
        .take(limits::UPLOAD_HEAD_BYTES as u64)
        .read_until(b'\n', &mut head)
        .await
        .map_err(|_| bad())?;
    let UploadHead { upload, encodings, whose } = serde_json::from_slice(&head).map_err(|_| bad())?;
    if upload.files.iter().fold(0_usize, |sum, file| sum.saturating_add(file.size_bytes))
        > limits::UPLOAD_BYTES
    {
        return Err(reader.refuse(StatusCode::PAYLOAD_TOO_LARGE, too_much(lang, limits::UPLOAD_BYTES >> 20)));
    }
    let mut files = Vec::new();
    for (index, file) in upload.files.into_iter().enumerate() {
        let mut bytes = vec![0; file.size_bytes];
        body.read_exact(&mut bytes).await.map_err(|_| bad())?;
        let bytes = lienzo_statements::recode(bytes, encodings.get(index).copied().flatten());
        files.push(ImportFile { name: file.name, bytes, choices: file.choices });
    }
    Ok((ImportRequest { dry_run: upload.dry_run, ..ImportRequest::new(files, lang) }, whose))
}
