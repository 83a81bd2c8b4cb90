//! Invoices, as the import and the Invoices page exchange them.

use serde::{Deserialize, Serialize};

use crate::{
    Date, Lang, Period,
    domain::{
        books::TransactionId,
        invoices::{Regime, Rfc, Side, Taxpayer, Uuid},
    },
    keyed_enum, labels, messages,
    screen::cards::{InvoiceLine, Row},
    text::figure::Figure,
};

messages! {
    of_whom(rfc): "Facturas de {rfc}.", "Invoices of {rfc}.";
    guessed(rfc): "Facturas de {rfc}, el RFC que se repite en ellas.", "Invoices of {rfc}, the RFC that they have in common.";
    in_regime(code): "Régimen {code}.", "Regime {code}.";
    counts(all, new, known, skipped): "Archivos: {all}. CFDI nuevos: {new}; repetidos: {known}; omitidos: {skipped}.",
        "Files: {all}. New CFDI: {new}; repeated: {known}; skipped: {skipped}.";
    listed(count, cancelled): "Comprobantes en los metadatos del SAT: {count}; cancelados: {cancelled}.", "Documents in the SAT's metadata: {count}; cancelled: {cancelled}.";
    absent(count): "Vigentes en el SAT, pero sin su XML aquí: {count}.", "Valid at the SAT, but with no XML here: {count}.";
    unchecked(count): "Sin metadatos del SAT no se sabe si están cancelados: {count}.", "With no metadata from the SAT, it is not known whether these are cancelled: {count}.";
    pub matched(count): "Movimientos ligados a su factura: {count}.", "Transactions matched to their invoice: {count}.";
}

/// What the person says of the invoices that they import. What they leave out is remembered, or else worked out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Whose {
    pub rfc: Option<Rfc>,
    pub regime: Option<Regime>,
}

/// What came of an import's invoices. It is stored with the import, so a new field needs a default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct InvoiceReceipt {
    /// Which of the import's files these are, by their places.
    pub places: Vec<usize>,
    pub taxpayer: Option<Taxpayer>,
    pub is_guessed: bool,
    /// Why nothing can be stored.
    pub refusal: Option<String>,
    /// The RFCs that may be the person's, likeliest first, each with its name.
    pub candidates: Vec<(Rfc, String)>,
    pub imported: usize,
    pub duplicates: usize,
    /// How many files were skipped. `skipped` also has lines of metadata, and a page is sent only its start.
    pub skipped_files: usize,
    pub skipped: Vec<Skipped>,
    /// The person's documents in the metadata, how many are cancelled, and how many valid ones have no XML.
    pub listed: usize,
    pub cancelled: usize,
    pub absent: usize,
    /// Documents that no metadata lists.
    pub unchecked: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}

impl InvoiceReceipt {
    pub fn sentences(&self, lang: Lang) -> Vec<String> {
        let Some(Taxpayer { rfc, regime }) = &self.taxpayer else { return Vec::new() };
        let whose = if self.is_guessed { guessed(lang, rfc) } else { of_whom(lang, rfc) };
        let files = self.imported + self.duplicates + self.skipped_files;
        let all = [
            Some(regime.iter().fold(whose, |whose, code| format!("{whose} {}", in_regime(lang, code)))),
            (files > 0).then(|| counts(lang, files, self.imported, self.duplicates, self.skipped_files)),
            (self.listed > 0).then(|| listed(lang, self.listed, self.cancelled)),
            (self.absent > 0).then(|| absent(lang, self.absent)),
            (self.unchecked > 0).then(|| unchecked(lang, self.unchecked)),
        ];
        all.into_iter().flatten().collect()
    }
}

/// What a bank row can be matched to: a document, or, from one up, a payment of a complement.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Claim {
    pub document: Uuid,
    pub payment: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub claims: Vec<Claim>,
    pub transaction: TransactionId,
}

keyed_enum! {
    #[derive(Default)]
    pub enum InvoiceTab {
        #[default]
        All = "all",
        ToMatch = "match",
        Missing = "missing",
    }
}

keyed_enum! {
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum InvoiceStatus {
        Unpaid = "unpaid",
        Overdue = "overdue",
        Unmatched = "unmatched",
        NeedsComplement = "needs_complement",
        Cancelled = "cancelled",
    }
}

labels!(pub InvoiceStatus::label {
    Unpaid: "Con saldo", "Unpaid";
    Overdue: "Vencida", "Overdue";
    Unmatched: "Sin movimiento", "No bank row";
    NeedsComplement: "Falta el complemento", "Needs its complement";
    Cancelled: "Cancelada", "Cancelled";
});

/// What is left out does not narrow the list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InvoiceSearch {
    pub side: Option<Side>,
    pub period: Option<Period>,
    pub status: Option<InvoiceStatus>,
    /// Words of a name, an RFC, a folio, a UUID, a total or the first concept.
    pub text: String,
}

/// Only what its tab shows is filled in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InvoicesPage {
    pub taxpayer: Option<Taxpayer>,
    /// The periods that can be chosen, each by its name and in words.
    pub periods: Vec<(String, String)>,
    /// How many the search finds, on all pages.
    pub count: u32,
    pub page: u32,
    pub invoices: Vec<ShownInvoice>,
    pub suggestions: Vec<Suggested>,
    pub missing: Vec<MissingRows>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShownInvoice {
    pub line: InvoiceLine,
    pub facts: Vec<(String, String)>,
    pub figures: Vec<Figure>,
    /// The rows that it is matched to.
    pub rows: Vec<Candidate>,
    /// `None` where that cannot be said of it.
    pub is_private: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Suggested {
    pub line: InvoiceLine,
    /// Best first.
    pub rows: Vec<Candidate>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub date: Date,
    /// Labelled with the bank's words.
    pub amount: Figure,
    pub why: String,
    pub is_refused: bool,
    pub pair: Match,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MissingRows {
    pub title: String,
    pub figures: Vec<Figure>,
    pub note: String,
    pub rows: Vec<Row>,
}
