//! The whole account of an import. On the wire it is an [`ImportReport`] with more fields, which that released type
//! cannot gain.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::importing::{Corrections, FileRefusal, FileReport, ImportProgress, ImportReport, StatementReport};
use super::invoices::InvoiceReceipt;
use crate::{
    Date, Lang, Money,
    domain::books::{AccountId, ImportId},
    messages,
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    /// `None` where nothing was stored: in a preview, or because a file was refused.
    pub id: Option<ImportId>,
    pub files: Vec<FileReceipt>,
    /// Transfers whose two sides were linked. A preview does not look for them.
    pub paired: usize,
    /// What came of the files that are no statements. Those are not in `files`.
    #[serde(default)]
    pub invoices: Option<InvoiceReceipt>,
    /// Transactions that were matched to invoices. A preview does not look for them.
    #[serde(default)]
    pub matched: usize,
}

impl Receipt {
    pub fn statements(&self) -> impl Iterator<Item = (&str, &StatementReceipt)> {
        self.files
            .iter()
            .flat_map(|file| file.outcome.iter().flatten().map(|each| (file.name.as_str(), each)))
    }

    pub fn sum(&self, count: impl Fn(&StatementReceipt) -> usize) -> usize {
        self.statements().map(|(_, statement)| count(statement)).sum()
    }

    /// No file is refused, or waits for an answer.
    pub fn is_ready(&self) -> bool {
        self.files.iter().all(FileReceipt::is_ready) && self.invoices.iter().all(|it| it.refusal.is_none())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileReceipt {
    pub name: String,
    /// The account that was asked for or chosen. `None` where it is in doubt, or the file names its own.
    pub account: Option<String>,
    pub outcome: Result<Vec<StatementReceipt>, FileRefusal>,
    /// Why Lienzo chose that account.
    pub reason: Option<String>,
    pub which_account: Option<WhichAccount>,
    pub which_reading: Option<WhichReading>,
}

impl FileReceipt {
    /// What must be answered before it can be stored.
    pub fn question(&self) -> Option<&str> {
        let account = self.which_account.as_ref().map(|it| it.message.as_str());
        account.or(self.which_reading.as_ref().map(|it| it.message.as_str()))
    }

    pub fn is_ready(&self) -> bool {
        self.outcome.is_ok() && self.question().is_none()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WhichAccount {
    pub message: String,
    /// The likeliest first.
    pub candidates: Vec<String>,
    /// A name for a new account.
    pub new_name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WhichReading {
    pub message: String,
    /// Each in words, and as the corrections that give it.
    pub answers: Vec<(String, Corrections)>,
}

/// One account's part of a file. It is stored with its import, so a new field needs a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StatementReceipt {
    #[serde(flatten)]
    pub report: StatementReport,
    /// The app or the standard that wrote the file, where its format does not say.
    pub dialect: Option<String>,
    pub lines: LineCounts,
    /// The first of its new rows, and of those that the books already had.
    pub stored_rows: Vec<ListedRow>,
    pub known_rows: Vec<ListedRow>,
}

impl StatementReceipt {
    pub fn format_label(&self, lang: Lang) -> &str {
        self.dialect.as_deref().unwrap_or(self.format.label(lang))
    }
}

impl Deref for StatementReceipt {
    type Target = StatementReport;

    fn deref(&self) -> &StatementReport {
        &self.report
    }
}

/// What came of the lines under a file's header. The four add up to `total`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineCounts {
    pub total: usize,
    pub stored: usize,
    pub known: usize,
    pub skipped: usize,
    pub rejected: usize,
}

impl LineCounts {
    pub fn arithmetic(self, lang: Lang) -> String {
        arithmetic(lang, self.total, self.stored, self.known, self.skipped, self.rejected)
    }
}

impl std::ops::Add for LineCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            total: self.total + other.total,
            stored: self.stored + other.stored,
            known: self.known + other.known,
            skipped: self.skipped + other.skipped,
            rejected: self.rejected + other.rejected,
        }
    }
}

messages! {
    arithmetic(total, stored, known, skipped, rejected):
        "Líneas: {total} = {stored} nuevas + {known} que ya tenías + {skipped} omitidas + {rejected} rechazadas.",
        "Lines: {total} = {stored} new + {known} already here + {skipped} skipped + {rejected} rejected.";
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ListedRow {
    pub line: u32,
    pub date: Date,
    pub description: String,
    pub amount: Money,
    /// The stored transaction that it is or replaces, where that reads differently.
    pub remark: Option<String>,
}

/// One line of the answer to an upload: an `ImportEvent` whose report is whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum UploadEvent {
    Progress(ImportProgress),
    Done(Box<Receipt>),
    Failed(String),
}

/// An account whose type has changed since files were read into it, and whose purchases look like money in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReversedAccount {
    pub id: AccountId,
    pub name: String,
    pub rows: u32,
}

impl From<Receipt> for ImportReport {
    fn from(Receipt { id, files, paired, .. }: Receipt) -> Self {
        let file = |FileReceipt { name, account, outcome, .. }| FileReport {
            name,
            account,
            outcome: outcome.map(|statements| statements.into_iter().map(|each| each.report).collect()),
        };
        Self { id, files: files.into_iter().map(file).collect(), paired }
    }
}
