//! The inbox folder. A file in it is imported when its account is certain, and otherwise waits for the person. None is
//! ever changed or deleted.

mod invoices;

use std::{collections::HashMap, path::Path, time::Duration};

use lienzo_shared::{
    Lang,
    api::{
        feeds::WaitingFile,
        importing::{Check, FileChoices, Format},
        receipt::FileReceipt,
    },
    domain::books::{ImportId, ProfileId},
    keyed_enum, limits, messages,
};
use serde::Serialize;

use lienzo_statements::invoices::holds_invoices;

use self::invoices::{Pile, is_a_printed_copy};
use super::folder::{files_in, read, stamp};
use crate::{
    Books, Error, Ledger, Result,
    db::{Sql, from_row, parse, sql, text_columns},
    ingest::{ImportFile, ImportRequest},
    secrets::digest,
};

/// A file that changed more lately than this may still be being written.
const QUIET: Duration = Duration::from_secs(3);
const FOLDER_DEPTH: usize = 3;

messages! {
    new_account: "No es de ninguna de tus cuentas, así que crearía una.", "It is of none of your accounts, so it would create one.";
    is_cut: "Su última línea parece cortada.", "Its last line looks cut short.";
    has_faults: "Tiene líneas que no se pudieron leer, o no cuadra con sus saldos.", "It has lines that could not be read, or does not agree with its balances.";
}

keyed_enum! {
    #[non_exhaustive]
    pub enum Outcome {
        Imported = "imported",
        /// It waits on the import page.
        Waiting = "waiting",
        /// The person does not want it.
        Dismissed = "dismissed",
        /// It is still being written, and was not read.
        Unfinished = "unfinished",
    }
}

text_columns!(parse => Outcome);
from_row!(WaitingFile { name, digest, reason });

#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct InboxFile {
    pub name: String,
    pub outcome: Outcome,
    /// How many transactions were new.
    pub imported: usize,
    /// It held invoices, or the SAT's metadata.
    pub has_invoices: bool,
    pub reason: Option<String>,
}

from_row! {
    #[derive(Clone)]
    struct Seen {
        name: String,
        stamp: String,
        size_bytes: i64,
        digest: String,
        state: Outcome,
        reason: String,
        imports_then: i64,
        unfinished_import: Option<ImportId>,
    }
}

/// Why a file is not imported unseen, if there is a reason.
fn doubt(file: &FileReceipt, lang: Lang) -> Option<String> {
    let statements = match (&file.outcome, file.question()) {
        (Err(refusal), _) => return Some(refusal.message.clone()),
        (_, Some(question)) => return Some(question.into()),
        (Ok(statements), None) => statements,
    };
    let is_new = file.account.is_some() && statements.iter().any(|it| it.account.created.is_some());
    let is_faulty = statements.iter().any(|it| it.lines.rejected > 0 || it.check == Check::Differs);
    is_new.then(|| new_account(lang)).or(is_faulty.then(|| has_faults(lang))).map(Into::into)
}

/// Whether the last line is unended, and has fewer separators than the one before.
fn lacks_last_cells(bytes: &[u8]) -> bool {
    let separators = |line: &[u8]| line.iter().filter(|byte| b",;\t|".contains(byte)).count();
    let mut lines = bytes.rsplit(|&byte| byte == b'\n');
    lines
        .next()
        .filter(|last| last.len() > 1)
        .zip(lines.next())
        .is_some_and(|(last, before)| separators(last) < separators(before))
}

impl Books {
    async fn inbox_files(&self) -> Result<Vec<Seen>> {
        let query = sql!(
            "SELECT name, stamp, size_bytes, digest, state, reason, imports_then, unfinished_import FROM inbox_files WHERE profile_id = ?",
            self.profile.id
        );
        self.db.all(query).await
    }

    pub async fn waiting_files(&self) -> Result<Vec<WaitingFile>> {
        let query = sql!(
            "SELECT name, digest, reason FROM inbox_files WHERE profile_id = ? AND state = 'waiting'",
            self.profile.id
        );
        self.db.all(query.then(sql!("ORDER BY name LIMIT ?", limits::PAGE_ROWS))).await
    }

    /// The bytes of a file that waits, if it is still as it was.
    pub async fn waiting_file(&self, folder: &Path, wanted: &str) -> Result<Vec<u8>> {
        let file = self.waiting_files().await?.into_iter().find(|file| file.digest == wanted);
        let bytes =
            file.and_then(|file| read(&folder.join(file.name)).ok()).filter(|bytes| digest(bytes) == wanted);
        bytes.ok_or_else(|| Error::not_found("file", wanted))
    }
}

impl Ledger {
    /// Returns what came of each file that is new, and of each that waits.
    pub async fn read_inbox(&self, profile: &ProfileId, folder: &Path, lang: Lang) -> Result<Vec<InboxFile>> {
        let names =
            files_in(folder, FOLDER_DEPTH).map_err(|cause| Error::File { path: folder.into(), cause })?;
        let books = self.read(profile).await?;
        let mut imports = (books.published_imports().await?.len()
            + books.accounts().await?.len()
            + books.past_invoice_imports().await?.len()) as i64;
        let mut seen: HashMap<_, _> =
            books.inbox_files().await?.into_iter().map(|it| (it.name.clone(), it)).collect();
        drop(books);
        let (mut files, mut invoices) = (Vec::new(), Pile::default());
        let mut settled: HashMap<_, _> = seen
            .values()
            .filter(|it| it.state != Outcome::Waiting)
            .map(|it| (it.digest.clone(), it.state))
            .collect();
        for name in names.iter().filter(|name| !is_a_printed_copy(folder, name, &names)) {
            let (path, known) = (folder.join(name), seen.get(name).cloned());
            let told = |outcome, imported, reason| InboxFile {
                name: name.clone(),
                outcome,
                imported,
                has_invoices: false,
                reason,
            };
            let Ok((before, changed)) = stamp(&path) else { continue };
            // A later import may settle which account a waiting file is of.
            if let Some(known) = known.as_ref().filter(|it| {
                it.stamp == before && (it.state != Outcome::Waiting || it.imports_then == imports)
            }) {
                files.extend(
                    (known.state == Outcome::Waiting)
                        .then(|| told(known.state, 0, Some(known.reason.clone()))),
                );
                continue;
            }
            let is_quiet = changed.elapsed().map_or(true, |since| since >= QUIET);
            let bytes = match is_quiet.then(|| read(&path)).transpose() {
                Ok(bytes) => bytes.filter(|bytes| {
                    !bytes.is_empty() && stamp(&path).is_ok_and(|(after, _)| after == before)
                }),
                Err(error) => {
                    files.push(told(Outcome::Waiting, 0, Some(error.to_string())));
                    continue;
                }
            };
            let Some(bytes) = bytes else {
                files.push(told(Outcome::Unfinished, 0, None));
                continue;
            };
            let (name, size_bytes, digest) = (name.clone(), bytes.len() as i64, digest(&bytes));
            let is_new = !settled.contains_key(&digest);
            let state = settled.get(&digest).copied().unwrap_or(Outcome::Waiting);
            let mut now = Seen {
                name,
                stamp: before,
                size_bytes,
                digest,
                state,
                reason: String::new(),
                imports_then: imports,
                unfinished_import: None,
            };
            if is_new && holds_invoices(&bytes) {
                invoices.add(now, bytes);
                if invoices.is_full() {
                    files.extend(self.try_invoices(profile, std::mem::take(&mut invoices), lang).await?);
                }
                continue;
            }
            if is_new {
                self.take_back_unfinished(profile, known.as_ref(), &bytes, lang).await?;
                let imported = self.try_file(profile, &mut now, bytes, lang).await?;
                imports += i64::from(now.state == Outcome::Imported);
                files.push(told(
                    now.state,
                    imported,
                    Some(now.reason.clone()).filter(|reason| !reason.is_empty()),
                ));
            }
            self.note_files(profile, std::slice::from_ref(&now)).await?;
            settled.extend((now.state != Outcome::Waiting).then(|| (now.digest.clone(), now.state)));
            seen.insert(now.name.clone(), now);
        }
        files.extend(self.try_invoices(profile, invoices, lang).await?);
        for gone in
            seen.values().filter(|it| it.state == Outcome::Waiting && names.binary_search(&it.name).is_err())
        {
            self.on_inbox(profile, sql!("DELETE FROM inbox_files WHERE name = ?", gone.name)).await?;
        }
        Ok(files)
    }

    /// A writer may stall for longer than [`QUIET`] in the middle of a line, whose amount was then read short.
    async fn take_back_unfinished(
        &self,
        profile: &ProfileId,
        known: Option<&Seen>,
        bytes: &[u8],
        lang: Lang,
    ) -> Result<()> {
        let has_grown =
            |it: &&Seen| bytes.get(..it.size_bytes as usize).is_some_and(|start| digest(start) == it.digest);
        let Some(import) = known.filter(has_grown).and_then(|it| it.unfinished_import.as_ref()) else {
            return Ok(());
        };
        match self.undo_import(profile, import, lang).await {
            Err(Error::NotFound { .. }) => Ok(()),
            undone => undone,
        }
    }

    /// A file in a folder that is named as an account is of that account. Returns how many transactions were new.
    async fn try_file(
        &self,
        profile: &ProfileId,
        file: &mut Seen,
        bytes: Vec<u8>,
        lang: Lang,
    ) -> Result<usize> {
        let (folder, name) = file.name.rsplit_once('/').unwrap_or(("", &file.name));
        let account =
            self.read(profile).await?.account_named(folder.split('/').next().unwrap_or_default()).await?;
        let choices = FileChoices { account: account.map(|account| account.name), ..FileChoices::default() };
        let ends_in_a_line = !bytes.ends_with(b"\n");
        let request = |bytes| {
            ImportRequest::new(vec![ImportFile { name: name.into(), bytes, choices: choices.clone() }], lang)
        };
        let preview =
            self.ingest(profile, ImportRequest { dry_run: true, ..request(bytes.clone()) }, 0).await?;
        let is_text = preview.statements().all(|(_, it)| matches!(it.format, Format::Delimited));
        let cut = || (is_text && lacks_last_cells(&bytes)).then(|| is_cut(lang).into());
        if let Some(reason) = preview.files.iter().find_map(|file| doubt(file, lang)).or_else(cut) {
            file.reason = reason;
            return Ok(0);
        }
        let receipt = self.ingest(profile, request(bytes), 0).await?;
        let may_grow =
            ends_in_a_line && receipt.statements().all(|(_, it)| !matches!(it.format, Format::Pdf));
        file.state = if receipt.id.is_some() { Outcome::Imported } else { Outcome::Waiting };
        file.unfinished_import = receipt.id.clone().filter(|_| may_grow);
        Ok(receipt.sum(|statement| statement.imported))
    }

    async fn note_files(&self, profile: &ProfileId, files: &[Seen]) -> Result<()> {
        let db = self.begin_write(profile.as_str()).await?;
        for file in files {
            db.run(sql!("DELETE FROM inbox_files WHERE profile_id = ? AND name = ?", profile, file.name))
                .await?;
            let insert = sql!(
                "INSERT INTO inbox_files (profile_id, name, stamp, size_bytes, digest, state, reason, imports_then, unfinished_import)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                profile, file.name, file.stamp, file.size_bytes, file.digest, file.state, file.reason, file.imports_then, file.unfinished_import,
            );
            db.run(insert).await?;
        }
        db.commit().await
    }

    /// The files with this digest stop waiting.
    pub async fn dismiss_file(&self, profile: &ProfileId, digest: &str) -> Result<()> {
        self.on_inbox(
            profile,
            sql!("UPDATE inbox_files SET state = 'dismissed' WHERE state = 'waiting' AND digest = ?", digest),
        )
        .await
    }

    /// The digests of those of these files that wait, to dismiss once the person has imported them.
    pub async fn waiting_among(&self, profile: &ProfileId, files: &[ImportFile]) -> Result<Vec<String>> {
        let waiting = self.read(profile).await?.waiting_files().await?;
        let digests = files.iter().take_while(|_| !waiting.is_empty()).map(|file| digest(&file.bytes));
        Ok(digests.filter(|digest| waiting.iter().any(|it| it.digest == *digest)).collect())
    }

    async fn on_inbox(&self, profile: &ProfileId, statement: Sql) -> Result<()> {
        let db = self.begin_write(profile.as_str()).await?;
        db.run(statement.then(sql!("AND profile_id = ?", profile))).await?;
        db.commit().await
    }
}
