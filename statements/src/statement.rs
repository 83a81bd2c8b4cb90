//! What a file says, once it has been read.

use std::{fmt, sync::Arc};

use lienzo_shared::{
    Currency, Date, Money, Period,
    api::importing::{Format, TableReading},
    domain::books::{AccountType, Context, Kind},
};

use crate::{Difference, LeftOut, Reason, Warning, cells};

/// The movements of one account in one currency.
#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    pub format: Format,
    /// Present for what was read as a table, which the person may correct.
    pub table: Option<TableReading>,
    pub account: AccountFacts,
    /// In the bank's order, oldest first.
    pub rows: Vec<Row>,
    /// Lines that may be transactions but could not be read.
    pub rejected: Vec<LeftOut>,
    /// Lines among the rows that are no transactions: totals, footers, pending charges.
    pub skipped: Vec<LeftOut>,
    pub warnings: Vec<Warning>,
    /// The period that the bank printed.
    pub period: Option<Period>,
    /// The balance before the first row.
    pub opening: Option<Money>,
    pub closing: Option<Balance>,
    pub card: Option<CardTerms>,
    pub reconciliation: Reconciliation,
}

impl Statement {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            table: None,
            account: AccountFacts::default(),
            rows: Vec::new(),
            rejected: Vec::new(),
            skipped: Vec::new(),
            warnings: Vec::new(),
            period: None,
            opening: None,
            closing: None,
            card: None,
            reconciliation: Reconciliation::NothingToCheck,
        }
    }

    /// From the earliest row to the latest.
    pub fn span(&self) -> Option<Period> {
        let dates = || self.rows.iter().map(|row| row.date);
        Some(Period::new(dates().min()?, dates().max()?))
    }

    /// Adds a line as a row, or says why it is not one.
    pub(crate) fn take(&mut self, line: u32, row: Result<Row, Reason>) {
        match row {
            Ok(row) if row.amount == Money::ZERO => self.leave_out(line, Reason::Zero),
            Ok(row) => self.rows.push(row),
            Err(reason) => self.leave_out(line, reason),
        }
    }

    /// Takes out the rows that turned out to be no transactions.
    pub(crate) fn drop_rows(&mut self, reason: &Reason, is_dropped: impl Fn(&Row) -> bool) {
        let dropped = self.rows.extract_if(.., |row| is_dropped(row));
        self.skipped.extend(dropped.map(|row| LeftOut { line: row.line, reason: reason.clone() }));
        self.skipped.sort_by_key(|left| left.line);
    }

    pub(crate) fn leave_out(&mut self, line: u32, reason: Reason) {
        let list = if reason.is_fault() { &mut self.rejected } else { &mut self.skipped };
        list.push(LeftOut { line, reason });
    }
}

/// What the file says about its account.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AccountFacts {
    /// Given by exports, by QIF and by a column of accounts.
    pub name: Option<String>,
    /// The last four digits of its number.
    pub last_digits: Option<String>,
    pub account_type: Option<AccountType>,
    pub currency: Option<Currency>,
    pub context: Option<Context>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// Where it is in the file, counting from one.
    pub line: u32,
    pub date: Date,
    /// Signed from the owner's side: money out is negative, on a card too.
    pub amount: Money,
    pub description: Box<str>,
    pub bank_id: Option<Box<str>>,
    /// As the file wrote it.
    pub category: Option<Arc<str>>,
    /// The running balance after it, signed like the amount.
    pub balance: Option<Money>,
    pub instalment: Option<Instalment>,
    /// Boxed because few rows have any, and a file may have a million rows.
    pub details: Option<Box<Details>>,
}

impl Row {
    pub fn new(line: u32, date: Date, amount: Money, description: &str) -> Self {
        Self {
            line,
            date,
            amount,
            description: cells::tidy(description).into(),
            bank_id: None,
            category: None,
            balance: None,
            instalment: None,
            details: None,
        }
    }
}

/// What a person added to a transaction, or a format says of it beyond its wording.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Details {
    pub note: String,
    pub merchant: Option<String>,
    pub kind: Option<Kind>,
    /// Its lines, which add up to its amount.
    pub parts: Vec<Part>,
}

/// Only our own export gives a part's context. Elsewhere it is the account's, whatever this says.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub amount: Money,
    pub category: String,
    pub context: Context,
}

/// A balance at the end of a day. What is owed is negative.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Balance {
    pub date: Date,
    pub amount: Money,
}

/// Payment `number` of `count`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Instalment {
    pub number: u8,
    pub count: u8,
}

impl Instalment {
    pub fn new(number: &str, count: &str) -> Option<Self> {
        let (number, count) = (number.parse().ok()?, count.parse().ok()?);
        (number <= count && (2..=72).contains(&count)).then_some(Self { number, count })
    }
}

impl fmt::Display for Instalment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} de {}", self.number, self.count)
    }
}

/// What a credit card's statement asks for. Amounts are positive.
#[derive(Debug, Clone, PartialEq)]
pub struct CardTerms {
    pub cut_off: Date,
    pub due: Option<Date>,
    /// The "pago para no generar intereses".
    pub to_avoid_interest: Option<Money>,
    pub minimum: Option<Money>,
    pub plans: Vec<InstalmentPlan>,
}

/// A purchase that is billed month by month, as it stands at the cut-off.
#[derive(Debug, Clone, PartialEq)]
pub struct InstalmentPlan {
    pub purchased: Date,
    pub description: String,
    pub original: Money,
    /// What is still to be billed after this statement.
    pub pending: Money,
    pub payment: Money,
    /// The one billed in this statement.
    pub instalment: Instalment,
    pub interest_free: bool,
}

/// Whether the rows agree with the bank's own figures.
#[derive(Debug, Clone, PartialEq)]
pub enum Reconciliation {
    NothingToCheck,
    Matches,
    Differs(Difference),
}
