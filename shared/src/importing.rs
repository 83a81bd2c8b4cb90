//! How a statement file was read, and what the person may correct about it.

use serde::{Deserialize, Serialize};

use crate::{keyed_enum, labels};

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
    Camt: "CAMT.053", "CAMT.053";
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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// Its heading; empty where the table has none.
    pub name: String,
    pub role: Role,
    /// Its cells in the first few rows.
    pub samples: Vec<String>,
}
