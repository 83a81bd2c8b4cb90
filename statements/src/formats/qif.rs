//! QIF, which leaves the order of its dates and its decimal mark open, and so is read as a table.

use std::collections::HashMap;

use lienzo_shared::{Money, api::importing::Format, domain::books::AccountType, limits};

use super::{numbered_lines, push_statement};
use crate::{
    Cause, Excess, LeftOut, Options, Parsed, Reason, Refusal, Row,
    cells::{
        self,
        amounts::{self, Mark},
    },
    grid::Grid,
    splits::{self, Share, TRANSFER},
    table::{Table, notation},
};

const HEADINGS: [&str; 5] = ["Date", "Payee", "Memo", "Amount", "Category"];

#[derive(Default)]
struct Record<'a> {
    line: u32,
    /// One under each of [`HEADINGS`].
    cells: [&'a str; HEADINGS.len()],
    parts: Vec<Part<'a>>,
}

#[derive(Default)]
struct Part<'a> {
    category: &'a str,
    note: &'a str,
    amount: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Account,
    Transactions,
    Trades,
    Other,
}

/// A file's records, before their dates and amounts are read.
#[derive(Default)]
struct File<'a> {
    tables: Vec<Table>,
    /// By the line that their record starts on.
    splits: HashMap<u32, Vec<Part<'a>>>,
    trades: Vec<LeftOut>,
}

pub fn read(text: &str, options: &Options) -> Result<Vec<Parsed>, Refusal> {
    let File { mut tables, splits, trades } = File::of(text)?;
    tables.retain(|table| table.grid.len() > 1);
    // One program wrote every account's dates.
    let dates = tables.iter().flat_map(|table| table.grid.from(1)).map(|record| record.value(0));
    let (order, is_ambiguous) = notation::date_order(dates, options.date_order, options.today);
    let mut options = options.clone();
    if !is_ambiguous && tables.len() > 1 {
        options.corrections.date_order.get_or_insert(order);
    }
    let mut statements = Vec::new();
    for table in tables {
        for mut parsed in table.read(&options)? {
            let rows = std::mem::take(&mut parsed.statement.rows).into_iter();
            let split = |row: Row| match splits.get(&row.line) {
                Some(parts) => splits::rows(&row, shares(&row, parts)),
                None => vec![row],
            };
            parsed.statement.rows = rows.flat_map(split).collect();
            push_statement(&mut statements, parsed)?;
        }
    }
    match (statements.first_mut(), trades.first()) {
        (Some(first), _) => first.statement.skipped.extend(trades),
        (None, Some(trade)) => return Err(Cause::Unreadable(trade.clone()).into()),
        (None, None) => {}
    }
    Ok(statements)
}

impl<'a> File<'a> {
    fn of(text: &'a str) -> Result<Self, Refusal> {
        let (mut file, mut record) = (Self::default(), Record::default());
        let (mut section, mut name) = (Section::Other, None);
        // The end of the file also ends its last record.
        for (line, text) in numbered_lines(text).chain([(0, "^")]) {
            let mut letters = text.trim().chars();
            match (letters.next(), letters.as_str()) {
                (Some('!'), title) => {
                    file.close(section, std::mem::take(&mut record))?;
                    section = file.open(title, &mut name)?;
                }
                (Some('^'), _) => file.close(section, std::mem::take(&mut record))?,
                (Some('N'), value) if section == Section::Account => name = Some(cells::tidy(value)),
                (Some(letter), value) => record.take(line, letter, value),
                (None, _) => {}
            }
        }
        Ok(file)
    }

    fn open(&mut self, title: &str, name: &mut Option<String>) -> Result<Section, Refusal> {
        let account_type = match title.to_ascii_lowercase().replace(' ', "").as_str() {
            "type:bank" => AccountType::Checking,
            "type:cash" => AccountType::Cash,
            "type:ccard" => AccountType::CreditCard,
            "type:otha" => AccountType::Investment,
            "type:othl" => AccountType::Loan,
            "type:invst" => return Ok(Section::Trades),
            "account" => return Ok(Section::Account),
            _ => return Ok(Section::Other),
        };
        if self.tables.len() == limits::STATEMENT_ACCOUNTS {
            return Err(Excess::Accounts.into());
        }
        let mut table = Table::new(Grid::with_header(&HEADINGS)?, Format::Qif);
        table.inverted = Some(false);
        (table.facts.account.account_type, table.facts.account.name) = (Some(account_type), name.take());
        self.tables.push(table);
        Ok(Section::Transactions)
    }

    fn close(&mut self, section: Section, Record { line, cells, parts }: Record<'a>) -> Result<(), Refusal> {
        match (section, self.tables.last_mut()) {
            _ if line == 0 => {}
            (Section::Trades, _) if self.trades.len() == limits::STATEMENT_ROWS => {
                return Err(Excess::Rows.into());
            }
            (Section::Trades, _) => self.trades.push(LeftOut { line, reason: Reason::Investment }),
            (Section::Transactions, Some(table)) => {
                table
                    .grid
                    .push_row(line, &[&whole_year(cells[0]), cells[1], cells[2], cells[3], cells[4]])?;
                self.splits.extend((!parts.is_empty()).then_some((line, parts)));
            }
            _ => {}
        }
        Ok(())
    }
}

impl<'a> Record<'a> {
    fn take(&mut self, line: u32, letter: char, value: &'a str) {
        self.line = if self.line == 0 { line } else { self.line };
        // A category in brackets names the other account of a transfer.
        let category = if value.starts_with('[') { TRANSFER } else { value };
        let is_full = self.parts.len() >= limits::STATEMENT_COLUMNS;
        match (letter, self.parts.last_mut()) {
            ('D', _) => self.cells[0] = value,
            ('P', _) => self.cells[1] = value,
            ('M', _) => self.cells[2] = value,
            ('T' | 'U', _) => self.cells[3] = value,
            ('L', _) if value != "--Split--" => self.cells[4] = category,
            ('E', Some(part)) => part.note = value,
            ('$', Some(part)) if part.amount.is_empty() => part.amount = value,
            // What does not fit is counted as the rest of the split.
            ('S' | '$', _) if is_full => {}
            ('S', _) => self.parts.push(Part { category, ..Part::default() }),
            ('$', _) => self.parts.push(Part { amount: value, ..Part::default() }),
            _ => {}
        }
    }
}

/// In `1/ 4' 9`, the apostrophe means a year from 2000, and spaces pad.
fn whole_year(date: &str) -> String {
    match date.split_once('\'').and_then(|(day, year)| Some((day, year.trim().parse::<u8>().ok()?))) {
        Some((day, year)) => format!("{day}/{}", 2000 + u16::from(year)),
        None => date.to_owned(),
    }
}

/// The parts under the decimal mark that comes nearest the total. What they leave over is one more, uncategorised.
fn shares(row: &Row, parts: &[Part]) -> Vec<Share> {
    let with_mark = |mark: Mark| {
        let share = |part: &Part| Share {
            amount: amounts::read(part.amount, mark).map_or(Money::ZERO, |amount| amount.value),
            category: cells::tidy(part.category),
            note: cells::tidy(part.note),
        };
        let mut shares: Vec<_> = parts.iter().map(share).collect();
        let rest = row.amount - shares.iter().map(|share| share.amount).sum();
        shares.push(Share { amount: rest, category: String::new(), note: String::new() });
        (rest.abs(), shares)
    };
    std::cmp::min_by_key(with_mark(Mark::Point), with_mark(Mark::Comma), |(rest, _)| *rest).1
}
