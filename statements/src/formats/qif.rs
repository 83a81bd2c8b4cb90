//! QIF, which leaves the order of its dates and its decimal mark open, and so is read as a table.

use lienzo_shared::{api::importing::Format, domain::books::AccountType, limits};

use super::{numbered_lines, push_statement};
use crate::{Cause, Excess, Options, Refusal, Statement, cells, grid::Grid, table::Table};

/// The letter of each field that is read, and the heading it goes under.
const FIELDS: [(char, &str); 5] =
    [('D', "Date"), ('P', "Payee"), ('M', "Memo"), ('T', "Amount"), ('L', "Category")];

pub fn read(text: &str, options: &Options) -> Result<Vec<Statement>, Refusal> {
    let mut tables: Vec<Table> = Vec::new();
    let (mut record, mut first_line) = ([""; FIELDS.len()], 0);
    let (mut in_transactions, mut in_account, mut name) = (false, false, None);
    // The end of the file also ends its last record.
    for (line, text) in numbered_lines(text).chain([(0, "^")]) {
        let mut letters = text.trim().chars();
        match (letters.next(), letters.as_str()) {
            (Some('!'), section) => {
                let section = section.to_ascii_lowercase().replace(' ', "");
                let account_type = account_type(&section);
                if section == "type:invst" {
                    return Err(Cause::Unreadable(crate::LeftOut {
                        line,
                        reason: crate::Reason::Investment,
                    })
                    .into());
                }
                (in_account, in_transactions) = (section == "account", account_type.is_some());
                if in_transactions {
                    let mut table =
                        Table::new(Grid::with_header(&FIELDS.map(|(_, heading)| heading))?, Format::Qif);
                    table.inverted = Some(false);
                    table.facts.account.account_type = account_type;
                    table.facts.account.name = name.take();
                    tables.push(table);
                }
                if tables.len() > limits::STATEMENT_ACCOUNTS {
                    return Err(Excess::Accounts.into());
                }
            }
            (Some('N'), value) if in_account => name = Some(cells::tidy(value)),
            (Some('^'), _) => {
                if let Some(table) = tables.last_mut().filter(|_| in_transactions) {
                    table.grid.push_row(first_line, &record)?;
                }
                (record, first_line) = ([""; FIELDS.len()], 0);
            }
            (Some(letter), value) if in_transactions => {
                first_line = if first_line == 0 { line } else { first_line };
                let letter = if letter == 'U' { 'T' } else { letter };
                if let Some(field) = FIELDS.iter().position(|&(known, _)| known == letter) {
                    // A category in brackets names the other account of a transfer.
                    record[field] = if letter == 'L' && value.starts_with('[') { "transfer" } else { value };
                }
            }
            _ => {}
        }
    }
    let mut statements = Vec::new();
    for table in tables.into_iter().filter(|table| table.grid.len() > 1) {
        for statement in table.read(options)? {
            push_statement(&mut statements, statement)?;
        }
    }
    Ok(statements)
}

fn account_type(section: &str) -> Option<AccountType> {
    match section.strip_prefix("type:")? {
        "bank" => Some(AccountType::Checking),
        "cash" => Some(AccountType::Cash),
        "ccard" => Some(AccountType::CreditCard),
        "otha" => Some(AccountType::Investment),
        "othl" => Some(AccountType::Loan),
        _ => None,
    }
}
