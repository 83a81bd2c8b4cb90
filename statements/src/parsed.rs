//! A statement with all else that reading it found out. [`Statement`] is a released type, and gains no field.

use std::sync::Arc;

use lienzo_shared::{
    Currency, Date, Decimal, Lang, Money,
    api::importing::{Corrections, Role},
    messages,
};

use crate::{
    Row, Statement,
    merchants::{self, Columns},
    problems::Excerpt,
};

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Parsed {
    pub statement: Statement,
    /// The app or the standard that wrote it, where `statement.format` does not say.
    pub dialect: Option<&'static str>,
    /// It is an app's export, whose accounts keep their names wherever the file is sent.
    pub names_account: bool,
    /// For each line that is only more of a row, such as a part of a split, the line of that row.
    pub joined: Vec<u32>,
    /// Transactions that the bank takes back, whichever file brought them.
    pub withdrawn: Vec<Withdrawn>,
    pub remarks: Vec<Remark>,
    /// What nothing in the file decides. Until it is answered, the rows are only a guess.
    pub question: Option<Question>,
    /// The exchange rates that it prints, at most one for each day and pair of currencies.
    pub rates: Vec<PrintedRate>,
    pub credit_limit: Option<Money>,
    /// In order of line.
    pub(crate) others: Vec<OtherCells>,
}

/// What a row's other columns add to its description.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct OtherCells {
    pub line: u32,
    /// In bytes: where the counterparty's cell starts and ends in the description, and the length of that.
    pub at: [u16; 3],
    /// The cell of a column of operations, such as "SPEI enviado".
    pub operation: Option<Arc<str>>,
}

/// Units of one currency for one of another, on a day.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PrintedRate {
    pub date: Date,
    pub rate: Decimal,
    pub(crate) from: Option<Currency>,
    pub(crate) to: Option<Currency>,
}

impl PrintedRate {
    /// The two currencies, where the file leaves out that of its account, or the one that the person counts in.
    pub fn currencies(&self, account: Currency, base: Currency) -> (Currency, Currency) {
        let from = self.from.unwrap_or(account);
        (from, self.to.unwrap_or(if from == account { base } else { account }))
    }
}

impl Parsed {
    /// The counterparty and the operation, where the file gives them columns of their own.
    pub fn columns_of<'a>(&'a self, row: &'a Row) -> Columns<'a> {
        let found = self
            .others
            .binary_search_by_key(&row.line, |cell| cell.line)
            .ok()
            .map(|place| &self.others[place]);
        // A fee shares its line with the row that it was charged on.
        let Some(cell) = found.filter(|cell| usize::from(cell.at[2]) == row.description.len()) else {
            return Columns::default();
        };
        let party =
            row.description.get(cell.at[0].into()..cell.at[1].into()).filter(|party| !party.is_empty());
        Columns { party, operation: cell.operation.as_deref() }
    }

    /// Adds the rates that descriptions print to those of any column.
    pub(crate) fn gather_rates(&mut self) {
        let described = self.statement.rows.iter().filter_map(|row| {
            let (rate, from) = merchants::printed_rate(&row.description)?;
            Some(PrintedRate { date: row.date, rate, from, to: None })
        });
        self.rates.extend(described);
        self.rates.sort_by_key(|it| (it.date, it.from, it.to));
        self.rates.dedup_by_key(|it| (it.date, it.from, it.to));
    }
}

impl From<Statement> for Parsed {
    fn from(statement: Statement) -> Self {
        Self {
            statement,
            dialect: None,
            names_account: false,
            joined: Vec::new(),
            withdrawn: Vec::new(),
            remarks: Vec::new(),
            question: None,
            rates: Vec::new(),
            credit_limit: None,
            others: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Withdrawn {
    pub bank_id: Box<str>,
    /// The line of the row that takes its place.
    pub replaced_by: Option<u32>,
}

/// A choice that reading made, with what decided it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Remark {
    FeeOnTop(Excerpt),
    AmountByBalances(Excerpt),
    AccountsFrom(Excerpt),
    PendingMoved { line: u32 },
    OutsideTotals { line: u32 },
}

impl Remark {
    pub fn message(&self, lang: Lang) -> String {
        match self {
            Self::FeeOnTop(column) => fee_on_top(lang, column),
            Self::AmountByBalances(column) => amount_by_balances(lang, column),
            Self::AccountsFrom(column) => accounts_from(lang, column),
            Self::PendingMoved { line } => pending_moved(lang, line),
            Self::OutsideTotals { line } => outside_totals(lang, line),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Question {
    /// Whether the fee in this column is part of the amount, with the columns of either reading.
    Fee { column: Excerpt, inside: Vec<Role>, on_top: Vec<Role> },
    /// No amount has a sign, and the row on this line reads as a purchase.
    Sign { line: u32 },
}

impl Question {
    pub fn message(&self, lang: Lang) -> String {
        match self {
            Self::Fee { column, .. } => which_fee(lang, column),
            Self::Sign { line } => which_sign(lang, line),
        }
    }

    /// Each answer in words, and as the corrections that give it.
    pub fn answers(&self, lang: Lang) -> [(&'static str, Corrections); 2] {
        let columns =
            |roles: &[Role]| Corrections { columns: Some(roles.to_vec()), ..Corrections::default() };
        let inverted = |inverted| Corrections { inverted: Some(inverted), ..Corrections::default() };
        match self {
            Self::Fee { inside, on_top, .. } => {
                [(is_inside(lang), columns(inside)), (is_on_top(lang), columns(on_top))]
            }
            Self::Sign { .. } => [(all_out(lang), inverted(true)), (all_in(lang), inverted(false))],
        }
    }
}

messages! {
    fee_on_top(column): "Lo de la columna «{column}» se cobra aparte del monto, y queda como su propio movimiento.",
        "What the column \"{column}\" holds is charged on top of the amount, and is a transaction of its own.";
    amount_by_balances(column): "El monto se tomó de la columna «{column}», que es la que mueve el saldo.",
        "The amount was taken from the column \"{column}\", which is the one that moves the balance.";
    accounts_from(column): "La columna «{column}» dice de qué cuenta es cada fila.",
        "The column \"{column}\" says which account each row belongs to.";
    pending_moved(line): "Hay filas sin completar, como la de la línea {line}, que sí movieron el saldo y se cuentan.",
        "Some rows that are not marked as completed, such as line {line}, did move the balance, and they count.";
    outside_totals(line): "Los totales del banco dejan fuera intereses y comisiones, como los de la línea {line}, que sí se cuentan.",
        "The bank's totals leave out interest and fees, such as line {line}, and they count.";
    which_fee(column): "¿Lo de la columna «{column}» ya va dentro del monto? El archivo no trae saldos que lo digan.",
        "Is what the column \"{column}\" holds already part of the amount? The file has no balances that tell.";
    is_inside: "Ya va dentro del monto", "It is part of the amount";
    is_on_top: "Se cobra aparte", "It is charged on top";
    which_sign(line): "Ningún monto trae signo, y la línea {line} parece una compra. Si hay cargos y abonos, indica qué columna los distingue.",
        "No amount has a sign, and line {line} looks like a purchase. If money goes both ways, say which column tells them apart.";
    all_out: "Todos son cargos", "All are money out";
    all_in: "Todos son abonos", "All are money in";
}
