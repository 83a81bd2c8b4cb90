//! Importing statements: how a file was read, what the person may correct, and what came of it.

use serde::{Deserialize, Serialize};

use crate::{
    Currency, Date, Money, Period,
    domain::books::{AccountType, Context, ImportId},
    keyed_enum, labels,
};

keyed_enum! {
    /// What a file turned out to be, whatever its name says.
    pub enum Format {
        Delimited = "csv",
        Workbook = "workbook",
        Html = "html",
        Ofx = "ofx",
        Qif = "qif",
        Camt = "camt",
        Norma43 = "norma43",
        Pdf = "pdf",
        Export = "lienzo",
    }
}

labels!(pub Format::label {
    Delimited: "CSV", "CSV";
    Workbook: "Hoja de cálculo", "Spreadsheet";
    Html: "Tabla HTML", "HTML table";
    Ofx: "OFX", "OFX";
    Qif: "QIF", "QIF";
    Camt: "CAMT", "CAMT";
    Norma43: "Norma 43", "Norma 43";
    Pdf: "PDF", "PDF";
    Export: "Exportación de Lienzo", "Lienzo export";
});

keyed_enum! {
    /// What a column of a table holds.
    pub enum Role {
        Ignored = "ignored",
        Date = "date",
        Description = "description",
        Amount = "amount",
        Debit = "debit",
        Credit = "credit",
        Sign = "sign",
        Balance = "balance",
        Category = "category",
        Note = "note",
        Currency = "currency",
        Status = "status",
        BankId = "id",
    }
}

labels!(pub Role::label {
    Ignored: "No usar", "Not used";
    Date: "Fecha", "Date";
    Description: "Descripción", "Description";
    Amount: "Monto", "Amount";
    Debit: "Cargo", "Money out";
    Credit: "Abono", "Money in";
    Sign: "Cargo o abono", "In or out";
    Balance: "Saldo", "Balance";
    Category: "Categoría", "Category";
    Note: "Nota", "Note";
    Currency: "Moneda", "Currency";
    Status: "Estado", "Status";
    BankId: "Folio del banco", "Bank's id";
});

keyed_enum! {
    /// The order of the numbers in a date such as 03/04/26.
    #[derive(Default)]
    pub enum DateOrder {
        #[default]
        DayFirst = "dmy",
        MonthFirst = "mdy",
        YearFirst = "ymd",
    }
}

labels!(pub DateOrder::label {
    DayFirst: "día/mes/año", "day/month/year";
    MonthFirst: "mes/día/año", "month/day/year";
    YearFirst: "año/mes/día", "year/month/day";
});

keyed_enum! {
    /// How a text file's bytes stand for letters.
    pub enum Encoding {
        Utf8 = "utf-8",
        Utf16Le = "utf-16le",
        Utf16Be = "utf-16be",
        Windows = "windows-1252",
        Mac = "macintosh",
        Dos = "ibm850",
    }
}

labels!(pub Encoding::label {
    Utf8: "UTF-8", "UTF-8";
    Utf16Le: "UTF-16 (texto Unicode de Excel)", "UTF-16 (Excel's Unicode text)";
    Utf16Be: "UTF-16 BE", "UTF-16 BE";
    Windows: "Windows (ANSI, Latin-1)", "Windows (ANSI, Latin-1)";
    Mac: "Mac (Mac Roman)", "Mac (Mac Roman)";
    Dos: "MS-DOS (850)", "MS-DOS (850)";
});

/// What the person says about a table, in place of what would be worked out from it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Corrections {
    /// A role for each column, from the left.
    pub columns: Option<Vec<Role>>,
    pub date_order: Option<DateOrder>,
    /// Whether amounts mean the opposite of their sign, as where a positive amount is a charge.
    pub inverted: Option<bool>,
}

impl Corrections {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// These corrections, and `earlier` ones for what they leave open.
    pub fn or(self, earlier: &Self) -> Self {
        Self {
            columns: self.columns.or_else(|| earlier.columns.clone()),
            date_order: self.date_order.or(earlier.date_order),
            inverted: self.inverted.or(earlier.inverted),
        }
    }
}

/// How a table was understood.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TableReading {
    /// The same for every file laid out like this one; corrections are remembered under it.
    pub fingerprint: String,
    pub columns: Vec<Column>,
    pub date_order: DateOrder,
    pub inverted: bool,
    /// Whether a correction made to an earlier file was applied.
    pub remembered: bool,
}

impl TableReading {
    /// Starts the fingerprint of a PDF, which is the same for every bank's.
    pub const PDF_MARK: &str = "<pdf>";
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// Its heading; empty where the table has none.
    pub name: String,
    pub role: Role,
    /// Its cells in the first few rows.
    pub samples: Vec<String>,
}

/// What the person says about one file. Whatever is left open comes from the file, or else the profile.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FileChoices {
    /// The name of the account, which is created if it is new.
    pub account: Option<String>,
    pub account_type: Option<AccountType>,
    pub context: Option<Context>,
    pub currency: Option<Currency>,
    pub password: Option<String>,
    pub corrections: Corrections,
}

/// What an import did, or in a preview would do. Its sentences are in the person's language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportReport {
    /// `None` where nothing was stored: in a preview, or because a file was refused.
    pub id: Option<ImportId>,
    pub files: Vec<FileReport>,
    /// Transfers whose two sides were linked. A preview does not look for them.
    pub paired: usize,
}

impl ImportReport {
    pub fn statements(&self) -> impl Iterator<Item = &StatementReport> {
        self.files.iter().flat_map(|file| file.outcome.iter().flatten())
    }

    pub fn is_refused(&self) -> bool {
        self.files.iter().any(|file| file.outcome.is_err())
    }

    pub fn sum(&self, count: impl Fn(&StatementReport) -> usize) -> usize {
        self.statements().map(count).sum()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FileReport {
    pub name: String,
    /// The account that was asked for, or else the one suggested.
    pub account: Option<String>,
    pub outcome: Result<Vec<StatementReport>, FileRefusal>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileRefusal {
    pub message: String,
    pub needs_password: bool,
    /// Its columns, where saying what they are may mend it.
    pub table: Option<TableReading>,
}

/// One account's part of a file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StatementReport {
    pub format: Format,
    pub account: TargetAccount,
    pub table: Option<TableReading>,
    pub period: Option<Period>,
    pub imported: usize,
    pub duplicates: usize,
    /// New rows that nothing could sort.
    pub uncategorized: usize,
    /// Over all of its rows, as the bank's own totals are.
    pub money_in: Money,
    pub money_out: Money,
    pub opening: Option<Money>,
    pub closing: Option<Money>,
    pub check: Check,
    /// What a card's statement asks for, as sentences.
    pub card_terms: Vec<String>,
    /// Lines that may be transactions but could not be read.
    pub rejected: Vec<LineNote>,
    /// Lines that are no transactions: totals, footers, pending charges.
    pub skipped: Vec<LineNote>,
    pub warnings: Vec<String>,
    /// Its first rows, as they would be stored.
    pub sample: Vec<SampleRow>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TargetAccount {
    pub name: String,
    pub account_type: AccountType,
    pub context: Context,
    pub currency: Currency,
    /// For a new account, a sentence on where its type and currency came from.
    pub created: Option<String>,
}

keyed_enum! {
    /// How the rows stand against the bank's own balances and totals.
    pub enum Check {
        Matches = "matches",
        Differs = "differs",
        NothingToCheck = "nothing_to_check",
    }
}

labels!(pub Check::label {
    Matches: "Cuadra con las cifras del banco", "Adds up to the bank's figures";
    Differs: "No cuadra con las cifras del banco", "Does not add up to the bank's figures";
    NothingToCheck: "El archivo no trae con qué comprobarlo", "The file has no figures to check it against";
});

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LineNote {
    pub line: u32,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SampleRow {
    pub date: Date,
    pub merchant: String,
    pub description: String,
    pub category: String,
    pub amount: Money,
    pub is_duplicate: bool,
}

/// How far an import has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ImportProgress {
    /// Files.
    Reading { done: usize, of: usize },
    /// Rows.
    Storing { done: usize, of: usize },
}

/// An import that can be undone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PastImport {
    pub id: ImportId,
    pub day: Date,
    pub files: Vec<String>,
    pub accounts: Vec<String>,
    pub period: Period,
    pub rows: u32,
}

keyed_enum! {
    /// What the books can be taken out as.
    pub enum ExportFormat {
        Csv = "csv",
        Json = "json",
    }
}

/// The first line of an upload. The files' bytes follow it, one after another.
#[derive(Clone, Serialize, Deserialize)]
pub struct UploadHead {
    #[serde(flatten)]
    pub upload: Upload,
    /// For each file, the encoding that the person chose, if they did.
    #[serde(default)]
    pub encodings: Vec<Option<Encoding>>,
    #[serde(default)]
    pub whose: super::invoices::Whose,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Upload {
    pub dry_run: bool,
    pub files: Vec<UploadedFile>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct UploadedFile {
    pub name: String,
    pub size_bytes: usize,
    pub choices: FileChoices,
}

/// One line of the answer to an [`Upload`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ImportEvent {
    Progress(ImportProgress),
    Done(ImportReport),
    Failed(String),
}

/// What the import page shows before any file is chosen.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ImportOverview {
    pub accounts: Vec<String>,
    pub past: Vec<PastImport>,
}
