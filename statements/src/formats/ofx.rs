//! OFX and QFX, in their SGML and XML forms.

use lienzo_shared::{Period, api::importing::Format, domain::books::AccountType};

use super::{check_rows, push_statement};
use crate::{
    Cause, Reason, Refusal, Row, Statement,
    cells::{self, amounts, dates::from_compact},
    facts::Facts,
    markup::{Lenient, Token},
    reconcile::reconcile,
};

const STATEMENTS: [&str; 3] = ["STMTRS", "CCSTMTRS", "INVSTMTRS"];
const DEBITS: [&str; 4] = ["DEBIT", "DIRECTDEBIT", "FEE", "SRVCHG"];
const TRADES: [&str; 3] = ["INVBUY", "INVSELL", "REINVEST"];

/// The fields of one transaction, or of the statement around them, by tag.
#[derive(Default)]
struct Fields(Vec<(&'static str, String)>);

impl Fields {
    const KNOWN: [&'static str; 13] = [
        "DTPOSTED", "TRNAMT", "TRNTYPE", "FITID", "NAME", "MEMO", "CURDEF", "ACCTID", "ACCTTYPE", "DTSTART",
        "DTEND", "BALAMT", "DTASOF",
    ];

    /// The first value of each field stands, so the ledger balance wins over the available one.
    fn set(&mut self, tag: &str, value: &str) {
        let name = Self::KNOWN.into_iter().find(|name| name.eq_ignore_ascii_case(tag));
        if let Some(name) = name.filter(|name| self.get(name).is_empty() && !value.trim().is_empty()) {
            self.0.push((name, value.trim().to_owned()));
        }
    }

    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(known, _)| *known == name).map_or("", |(_, value)| value)
    }
}

pub fn read(text: &str) -> Result<Vec<Statement>, Refusal> {
    let mut statements = Vec::new();
    let (mut statement, mut about) = (Statement::new(Format::Ofx), Fields::default());
    let mut debits = Vec::new();
    let mut transaction: Option<(u32, Fields)> = None;
    let (mut field, mut is_open, mut is_available) = ("", false, false);
    for (line, token) in Lenient::new(text) {
        let (tag, opens) = match token {
            Token::Text(value) if !is_available => {
                transaction.as_mut().map_or(&mut about, |(_, fields)| fields).set(field, &value);
                continue;
            }
            Token::Text(_) => continue,
            Token::Open(tag) => (tag, true),
            Token::Close(tag) => (tag, false),
        };
        field = if opens { tag.name } else { "" };
        let is_statement = STATEMENTS.iter().any(|name| tag.is(name));
        if (is_statement || tag.is("STMTTRN") || tag.is("BANKTRANLIST"))
            && let Some((line, fields)) = transaction.take()
        {
            let index = statement.rows.len();
            statement.take(line, row(line, &fields));
            let is_debit = DEBITS.iter().any(|name| fields.get("TRNTYPE").eq_ignore_ascii_case(name));
            debits.extend((is_debit && statement.rows.len() > index).then_some(index));
            check_rows(&statement)?;
        }
        if tag.is("STMTTRN") && opens {
            transaction = Some((line, Fields::default()));
        } else if tag.is("AVAILBAL") {
            is_available = opens;
        } else if opens && TRADES.iter().any(|name| tag.is(name)) {
            statement.leave_out(line, Reason::Investment);
            check_rows(&statement)?;
        } else if is_statement {
            is_open = opens;
            if tag.is("CCSTMTRS") {
                statement.account.account_type = Some(AccountType::CreditCard);
            }
            if !opens {
                let done = std::mem::replace(&mut statement, Statement::new(Format::Ofx));
                push_statement(
                    &mut statements,
                    finish(done, &std::mem::take(&mut about), &std::mem::take(&mut debits)),
                )?;
            }
        }
    }
    if is_open || transaction.is_some() {
        return Err(Cause::Truncated.into());
    }
    if !statement.rows.is_empty() {
        statements.push(finish(statement, &about, &debits));
    }
    Ok(statements)
}

fn row(line: u32, fields: &Fields) -> Result<Row, Reason> {
    let date = match fields.get("DTPOSTED") {
        "" => Err(Reason::NoDate),
        text => from_compact(&text.replacen('-', "", 2)).ok_or_else(|| Reason::BadDate(text.into())),
    }?;
    let amount = match fields.get("TRNAMT") {
        "" => Err(Reason::NoAmount),
        text => amounts::read_plain(text).ok_or_else(|| Reason::BadAmount(text.into())),
    }?;

    let mut row = Row::new(line, date, amount, &cells::describe([fields.get("NAME"), fields.get("MEMO")]));
    row.bank_id = Some(cells::tidy(fields.get("FITID")).into_boxed_str()).filter(|id| !id.is_empty());
    Ok(row)
}

/// `debits` are the rows whose type says that money went out.
fn finish(mut statement: Statement, about: &Fields, debits: &[usize]) -> Statement {
    // Some banks leave the sign to the type. Where amounts are signed, a positive debit is a reversal.
    if !statement.rows.iter().any(|row| row.amount.is_negative()) {
        for &index in debits {
            statement.rows[index].amount = -statement.rows[index].amount;
        }
    }
    let date = |name| from_compact(about.get(name));
    let account = &mut statement.account;
    account.currency = about.get("CURDEF").parse().ok();
    account.last_digits = cells::last_digits(about.get("ACCTID"));
    account.account_type = account.account_type.or(match about.get("ACCTTYPE") {
        "CHECKING" => Some(AccountType::Checking),
        "SAVINGS" | "MONEYMRKT" => Some(AccountType::Savings),
        "CREDITLINE" => Some(AccountType::CreditCard),
        "CD" => Some(AccountType::Investment),
        _ => None,
    });
    statement.rows.sort_by_key(|row| row.date);
    let facts = Facts {
        period: date("DTSTART").zip(date("DTEND")).map(|(from, to)| Period::new(from, to)),
        closing: amounts::read_plain(about.get("BALAMT")),
        closing_date: date("DTASOF"),
        ..Facts::default()
    };
    reconcile(&mut statement, &facts);
    statement
}
