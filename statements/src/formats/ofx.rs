//! OFX and QFX, in their SGML and XML forms.

use std::collections::HashMap;

use lienzo_shared::{Decimal, Money, Period, api::importing::Format, domain::books::AccountType, limits};

use super::{check_rows, push_statement};
use crate::{
    Cause, Parsed, Reason, Refusal, Row, Statement, Withdrawn,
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
    const KNOWN: [&'static str; 17] = [
        "DTPOSTED",
        "TRNAMT",
        "TRNTYPE",
        "FITID",
        "NAME",
        "MEMO",
        "CURDEF",
        "ACCTID",
        "ACCTTYPE",
        "DTSTART",
        "DTEND",
        "BALAMT",
        "DTASOF",
        "CURRATE",
        "CURSYM",
        "CORRECTFITID",
        "CORRECTACTION",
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

    fn deletes(&self) -> bool {
        self.get("CORRECTACTION").eq_ignore_ascii_case("DELETE")
    }
}

pub fn read(text: &str) -> Result<Vec<Parsed>, Refusal> {
    let mut statements = Vec::new();
    let (mut statement, mut about) = (Statement::new(Format::Ofx), Fields::default());
    let (mut debits, mut withdrawn) = (Vec::new(), Vec::new());
    let mut transaction: Option<(u32, Fields)> = None;
    let (mut field, mut is_open, mut is_aside) = ("", false, false);
    for (line, token) in Lenient::new(text) {
        let (tag, opens) = match token {
            Token::Text(value) if !is_aside => {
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
            statement.take(line, row(line, &fields, &about));
            let is_row = statement.rows.len() > index;
            // A replacement that cannot be read takes nothing back.
            if let Some(bank_id) =
                cells::bank_id(fields.get("CORRECTFITID")).filter(|_| is_row || fields.deletes())
            {
                withdrawn.push(Withdrawn { bank_id, replaced_by: is_row.then_some(line) });
            }
            let is_debit = DEBITS.iter().any(|name| fields.get("TRNTYPE").eq_ignore_ascii_case(name));
            debits.extend((is_debit && is_row).then_some(index));
            check_rows(&statement)?;
        }
        if tag.is("STMTTRN") && opens {
            (transaction, is_aside) = (Some((line, Fields::default())), false);
        } else if tag.is("AVAILBAL") || tag.is("ORIGCURRENCY") {
            // An amount with ORIGCURRENCY is already converted, and its rate is only for show.
            is_aside = opens;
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
                let done = finish(done, &std::mem::take(&mut about), &std::mem::take(&mut debits));
                push_statement(&mut statements, corrected(done, std::mem::take(&mut withdrawn)))?;
            }
        }
    }
    if is_open || transaction.is_some() {
        return Err(Cause::Truncated.into());
    }
    if !statement.rows.is_empty() {
        statements.push(corrected(finish(statement, &about, &debits), withdrawn));
    }
    Ok(statements)
}

fn row(line: u32, fields: &Fields, about: &Fields) -> Result<Row, Reason> {
    if fields.deletes() {
        return Err(Reason::NotSettled);
    }
    let date = match fields.get("DTPOSTED") {
        "" => Err(Reason::NoDate),
        text => from_compact(&text.replacen('-', "", 2)).ok_or_else(|| Reason::BadDate(text.into())),
    }?;
    let amount = match fields.get("TRNAMT") {
        "" => Err(Reason::NoAmount),
        text => amounts::read_plain(text).ok_or_else(|| Reason::BadAmount(text.into())),
    }?;

    let amount = converted(amount, fields, about)?;
    let mut row = Row::new(line, date, amount, &cells::describe([fields.get("NAME"), fields.get("MEMO")]));
    row.bank_id = cells::bank_id(fields.get("FITID"));
    Ok(row)
}

/// An amount with CURRENCY is in that currency, and its rate brings it to the statement's.
fn converted(amount: Money, fields: &Fields, about: &Fields) -> Result<Money, Reason> {
    let (symbol, text) = (fields.get("CURSYM"), fields.get("CURRATE"));
    if symbol.is_empty() || symbol.eq_ignore_ascii_case(about.get("CURDEF")) {
        return Ok(amount);
    }
    let rate = text.replace(',', ".").parse::<Decimal>().ok().filter(|rate| *rate > Decimal::ZERO);
    let most = Money::from_minor(limits::AMOUNT_MINOR).decimal();
    let value = rate.and_then(|rate| amount.decimal().checked_mul(rate)).filter(|value| value.abs() <= most);
    value
        .map(Money::round)
        .ok_or_else(|| symbol.parse().map_or(Reason::BadValue(symbol.into()), Reason::OtherCurrency))
}

/// Takes out the rows that others of the same file replace or delete. A replacement may keep the id.
fn corrected(mut statement: Statement, withdrawn: Vec<Withdrawn>) -> Parsed {
    let heirs: HashMap<&str, _> = withdrawn.iter().map(|each| (&*each.bank_id, each.replaced_by)).collect();
    statement.drop_rows(&Reason::NotSettled, |row| {
        row.bank_id.as_deref().and_then(|id| heirs.get(id)).is_some_and(|&heir| heir != Some(row.line))
    });
    Parsed { withdrawn, ..statement.into() }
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
