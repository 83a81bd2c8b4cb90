//! Norma 43, the Spanish banks' format of 80-column records.

use std::ops::Range;

use lienzo_shared::{Currency, Date, Money, Period, api::importing::Format, limits};

use super::{check_rows, numbered_lines, push_statement};
use crate::{
    Cause, Reason, Refusal, Row, Statement,
    cells::{self, dates::from_compact},
    facts::Facts,
    reconcile::reconcile,
};

const WIDTH: usize = 80;

/// Whether the text opens with an account's header record, perhaps after the file's own.
pub fn recognises(start: &str) -> bool {
    start.lines().take(2).any(|line| {
        line.starts_with("11")
            && line.as_bytes().get(..47).is_some_and(|head| head.iter().all(u8::is_ascii_digit))
    })
}

#[derive(Clone, Copy)]
struct Record<'a>(&'a str);

impl<'a> Record<'a> {
    /// Offsets count characters, and trailing spaces may have been trimmed.
    fn field(self, range: Range<usize>) -> &'a str {
        cells::head(self.0, range.end)[cells::head(self.0, range.start).len()..].trim()
    }

    fn date(self, at: usize) -> Result<Date, Reason> {
        let text = self.field(at..at + 6);
        let century = if text < "70" { 20 } else { 19 };
        from_compact(&format!("{century}{text}")).ok_or_else(|| Reason::BadDate(text.into()))
    }

    /// Fourteen digits, the last two of them cents.
    fn amount(self, at: usize) -> Result<Money, Reason> {
        let text = self.field(at..at + 14);
        let minor =
            text.parse().ok().filter(|minor| text.len() == 14 && (0..=limits::AMOUNT_MINOR).contains(minor));
        minor.map(Money::from_minor).ok_or_else(|| Reason::BadAmount(text.into()))
    }

    /// An amount after the digit that gives its sign.
    fn signed(self, at: usize) -> Result<Money, Reason> {
        match self.field(at..at + 1) {
            "1" => Ok(-self.amount(at + 1)?),
            "2" => self.amount(at + 1),
            other => Err(Reason::BadSign(other.into())),
        }
    }
}

pub fn read(text: &str) -> Result<Vec<Statement>, Refusal> {
    let mut statements = Vec::new();
    let mut open: Option<(Statement, Facts)> = None;
    // The text records read for the last movement, if that became a row.
    let mut texts: Option<String> = None;
    for (line, record) in records(text) {
        match (record.field(0..2), &mut open) {
            ("11", None) => open = Some(header(record)),
            ("11", Some(_)) => return Err(Cause::Truncated.into()),
            ("22", Some((statement, _))) => {
                let rows = statement.rows.len();
                let row = record
                    .date(10)
                    .and_then(|date| Ok(Row::new(line, date, record.signed(27)?, record.field(52..WIDTH))));
                statement.take(line, row);
                texts = (statement.rows.len() > rows).then(String::new);
                check_rows(statement)?;
            }
            ("23", Some((statement, _))) => {
                if let (Some(texts), Some(row)) = (&mut texts, statement.rows.last_mut()) {
                    *texts = cells::tidy(&format!("{texts} {}", record.field(4..WIDTH)));
                    row.description = texts.as_str().into();
                }
            }
            ("33", Some((statement, facts))) => {
                facts.charges.extend(record.amount(25));
                facts.credits.extend(record.amount(44));
                facts.closing = record.signed(58).ok();
                reconcile(statement, facts);
                if let Some((statement, _)) = open.take() {
                    push_statement(&mut statements, statement)?;
                }
            }
            ("" | "00" | "24" | "88" | "\u{1a}", _) => {}
            (_, Some((statement, _))) => {
                statement.leave_out(line, Reason::UnknownRecord);
                check_rows(statement)?;
            }
            (_, None) => {
                return Err(Cause::Unreadable(crate::LeftOut { line, reason: Reason::UnknownRecord }).into());
            }
        }
    }
    if open.is_some() { Err(Cause::Truncated.into()) } else { Ok(statements) }
}

/// One record a line, or all of them run together with no line ends.
fn records(text: &str) -> impl Iterator<Item = (u32, Record<'_>)> {
    numbered_lines(text).flat_map(|(line, text)| {
        let mut rest = text.trim_end();
        let is_run = rest.len() >= WIDTH * 2;
        let pieces = std::iter::from_fn(move || {
            let (record, after) =
                rest.split_at(if is_run { cells::head(rest, WIDTH).len() } else { rest.len() });
            rest = after;
            (!record.is_empty()).then_some(Record(record))
        });
        (line..).zip(pieces)
    })
}

fn header(record: Record) -> (Statement, Facts) {
    let mut statement = Statement::new(Format::Norma43);
    statement.account.last_digits = cells::last_digits(record.field(10..20));
    statement.account.currency = match record.field(47..50) {
        "978" => Some(Currency::EUR),
        "840" => Some(Currency::USD),
        "484" => Some(Currency::MXN),
        "826" => "GBP".parse().ok(),
        "756" => "CHF".parse().ok(),
        _ => None,
    };
    let period = record.date(20).and_then(|from| Ok(Period::new(from, record.date(26)?))).ok();
    (statement, Facts { period, opening: record.signed(32).ok(), ..Facts::default() })
}
