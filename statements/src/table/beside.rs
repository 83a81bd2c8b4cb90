//! What a table's other columns say of a row: its counterparty, its operation and an exchange rate.

use std::{collections::HashMap, sync::Arc};

use lienzo_shared::Decimal;

use super::headings::heading_words;
use crate::{
    PrintedRate, Row,
    cells::{self, amounts, has_any},
    grid::Record,
    merchants,
    parsed::OtherCells,
};

const PAYERS: &[&str] = &["ordenante", "payer", "remitente", "emisor", "sender", "auftraggeber"];
const PAYEES: &[&str] =
    &["beneficiario", "payee", "destinatario", "receptor", "recipient", "empfanger", "beguenstigter"];
const EITHER: &[&str] = &["comercio", "merchant", "establecimiento", "contraparte", "counterparty"];
const RATES: &[&str] =
    &["tipo de cambio", "tipo cambio", "exchange rate", "fx rate", "tasa de cambio", "tc", "t c"];
const FROM: &[&str] = &[
    "exchange from",
    "source currency",
    "from currency",
    "original currency",
    "foreign currency",
    "moneda origen",
    "moneda de origen",
    "moneda original",
    "moneda extranjera",
    "divisa origen",
    "divisa original",
];
const TO: &[&str] = &[
    "exchange to",
    "target currency",
    "to currency",
    "moneda destino",
    "moneda de destino",
    "divisa destino",
];

/// A column of operations has few different cells, and short ones.
const OPERATIONS: usize = 200;
const OPERATION_CHARS: usize = 80;

/// Whether a column with this heading says what sort of movement each row is.
pub fn names_operation(words: &str) -> bool {
    let is_typed = has_any(words, &["tipo", "type"])
        && has_any(words, &["movimiento", "operacion", "transaccion", "transaction"]);
    is_typed || ["type", "tipo", "typ", "movimiento", "operacion", "transaccion"].contains(&words)
}

#[derive(Default)]
pub struct Beside {
    /// The columns to try for money in, and for money out.
    parties: [Vec<usize>; 2],
    operation: Option<usize>,
    /// Each cell met in that column, if it says anything.
    operations: HashMap<String, Option<Arc<str>>>,
    rate: Option<usize>,
    from: Option<usize>,
    to: Option<usize>,
}

impl Beside {
    /// `described` holds the columns of the description.
    pub fn new(header: Record, described: &[usize]) -> Self {
        let headings: Vec<_> = header.values().map(heading_words).collect();
        let named = |names: &[&str]| -> Vec<usize> {
            let is_it = |words: &String| {
                has_any(words, names) && !has_any(words, &["banco", "bank", "id"])
                    || names == EITHER && ["name", "nombre"].contains(&words.as_str())
            };
            described.iter().copied().filter(|&at| headings.get(at).is_some_and(is_it)).collect()
        };
        let (payers, payees, either) = (named(PAYERS), named(PAYEES), named(EITHER));
        // With no column of payers, that of payees is the counterparty either way.
        let paid_by = if payers.is_empty() { payees.clone() } else { payers };
        let find = |names: &[&str]| {
            headings
                .iter()
                .position(|words| has_any(words, names) && !has_any(words, &["amount", "monto", "importe"]))
        };
        let operation =
            (0..headings.len()).find(|at| names_operation(&headings[*at]) && !described.contains(at));
        Self {
            operation,
            operations: HashMap::new(),
            parties: [[paid_by, either.clone()].concat(), [payees, either].concat()],
            rate: find(RATES),
            from: find(FROM),
            to: find(TO),
        }
    }

    pub fn cells(&mut self, record: Record, row: &Row) -> Option<OtherCells> {
        let columns = &self.parties[usize::from(row.amount.is_negative())];
        let party =
            columns.iter().map(|&column| record.value(column)).find(|cell| !cell.is_empty()).map(cells::tidy);
        let place =
            party.and_then(|party| row.description.find(&party).map(|start| [start, start + party.len()]));
        let operation = self
            .operation
            .map(|column| cells::head(record.value(column), OPERATION_CHARS))
            .and_then(|cell| {
                if !self.operations.contains_key(cell) && self.operations.len() < OPERATIONS {
                    self.operations.insert(
                        cell.to_owned(),
                        merchants::names_operation(cell).then(|| cells::tidy(cell).into()),
                    );
                }
                self.operations.get(cell)?.clone()
            });
        let [start, end] = place
            .filter(|[start, end]| end - start < row.description.len() || operation.is_some())
            .unwrap_or_default();
        let at = [start, end, row.description.len()].map(|bytes| u16::try_from(bytes).unwrap_or_default());
        (end > 0 || operation.is_some()).then_some(OtherCells { line: row.line, at, operation })
    }

    pub fn rate(&self, record: Record, row: &Row) -> Option<PrintedRate> {
        let cell = record.value(self.rate?).trim_start_matches(['$', ' ']);
        let rate: Decimal =
            if cell.contains('.') { cell.replace(',', "") } else { cell.replace(',', ".") }.parse().ok()?;
        let currency = |column: Option<usize>| amounts::currency(record.value(column?));
        (rate > Decimal::ZERO && rate != Decimal::ONE).then(|| PrintedRate {
            date: row.date,
            rate,
            from: currency(self.from),
            to: currency(self.to),
        })
    }
}
