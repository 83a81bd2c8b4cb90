//! Our own CSV, which reads back to the same transactions.
//!
//! A split transaction takes one line for each of its parts, under one id, so that a spreadsheet's sums by
//! category and context are right.

use std::io;

use lienzo_shared::{
    Currency, Date, Money,
    domain::{
        books::{AccountType, Context, Kind},
        untrusted::spreadsheet_text,
    },
};

pub(crate) const HEADER: [&str; 13] = [
    "date",
    "description",
    "amount",
    "currency",
    "category",
    "account",
    "merchant",
    "kind",
    "context",
    "note",
    "account_type",
    "account_context",
    "id",
];

/// One line of the export: a transaction, or one part of a split one.
pub struct Line<'a> {
    pub id: &'a str,
    pub date: Date,
    pub description: &'a str,
    pub merchant: &'a str,
    pub amount: Money,
    pub currency: Currency,
    pub kind: Kind,
    /// Its label, in either language.
    pub category: &'a str,
    pub context: Context,
    pub note: &'a str,
    pub account: &'a str,
    pub account_type: AccountType,
    pub account_context: Context,
}

pub fn header() -> String {
    HEADER.join(",") + "\n"
}

impl Line<'_> {
    pub fn write(&self, out: impl io::Write) -> io::Result<()> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(out);
        writer.write_record([
            self.date.to_string().as_str(),
            &spreadsheet_text(self.description),
            &self.amount.to_string(),
            self.currency.as_str(),
            &spreadsheet_text(self.category),
            &spreadsheet_text(self.account),
            &spreadsheet_text(self.merchant),
            self.kind.key(),
            self.context.key(),
            &spreadsheet_text(self.note),
            self.account_type.key(),
            self.account_context.key(),
            self.id,
        ])?;
        writer.flush()
    }
}
