//! ISO 20022 statements: CAMT.053, and the reports and notifications of CAMT.052 and 054, which have the same entries.

use lienzo_shared::{
    Currency, Date, Money, Period,
    api::importing::Format,
    domain::{books::Kind, calendar},
};

use super::{check_rows, push_statement};
use crate::{
    Cause, Reason, Refusal, Row, Statement,
    cells::{self, amounts},
    facts::Facts,
    markup::{Token, Xml},
    reconcile::reconcile,
};

const DEPTH: usize = 32;
/// A batch entry may list thousands of payments; its own fields come first.
const FIELDS_PER_ELEMENT: usize = 200;

/// The texts inside an entry, a balance or a statement, by their path from it.
#[derive(Default)]
struct Element {
    line: u32,
    fields: Vec<(String, String)>,
}

impl Element {
    fn all<'a>(&'a self, path: &str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |(known, _)| known == path).map(|(_, text)| text.as_str())
    }

    /// The first of these paths that it has.
    fn get(&self, paths: &[&str]) -> Option<&str> {
        paths.iter().find_map(|path| self.all(path).next())
    }

    fn date(&self, paths: &[&str]) -> Result<Date, Reason> {
        let text = self.get(paths).ok_or(Reason::NoDate)?;
        calendar::parse_iso(cells::head(text, 10)).map_err(|_| Reason::BadDate(text.into()))
    }

    fn currency(&self) -> Option<Currency> {
        self.get(&["Amt/Ccy"])?.parse().ok()
    }

    fn amount(&self) -> Result<Money, Reason> {
        let text = self.get(&["Amt"]).ok_or(Reason::NoAmount)?;
        let amount = amounts::read_plain(text).ok_or_else(|| Reason::BadAmount(text.into()))?.abs();
        match self.get(&["CdtDbtInd"]).unwrap_or_default() {
            "CRDT" => Ok(amount),
            "DBIT" => Ok(-amount),
            other => Err(Reason::BadSign(other.into())),
        }
    }

    fn push(&mut self, path: String, text: &str) {
        if self.fields.len() < FIELDS_PER_ELEMENT {
            self.fields.push((path, text.trim().to_owned()));
        }
    }
}

pub fn read(text: &str) -> Result<Vec<Statement>, Refusal> {
    let mut statements = Vec::new();
    let (mut statement, mut facts) = (Statement::new(Format::Camt), Facts::default());
    let (mut about, mut inner) = (Element::default(), Element::default());
    // The open tags, from the statement's own inwards.
    let mut path: Vec<&str> = Vec::new();
    for token in Xml::new(text) {
        let (line, token) = token?;
        match token {
            Token::Open(tag)
                if !path.is_empty() || ["Stmt", "Rpt", "Ntfctn"].iter().any(|name| tag.is(name)) =>
            {
                path.push(tag.name);
                match path[1..] {
                    ["Ntry" | "Bal"] => inner = Element { line, ..Element::default() },
                    ["Ntry" | "Bal", "Amt"] => {
                        inner.push("Amt/Ccy".into(), tag.attribute("Ccy").unwrap_or_default())
                    }
                    _ if path.len() > DEPTH => return Err(Cause::Damaged.into()),
                    _ => {}
                }
            }
            Token::Text(text) if !text.trim().is_empty() => match &path[..] {
                [_, "Ntry" | "Bal", rest @ ..] => inner.push(rest.join("/"), &text),
                [_, rest @ ..] => about.push(rest.join("/"), &text),
                [] => {}
            },
            Token::Close(tag) if !path.is_empty() => {
                path.pop();
                let currency = &mut statement.account.currency;
                match (path.len(), tag.name) {
                    (1, "Acct") => *currency = about.get(&["Acct/Ccy"]).and_then(|code| code.parse().ok()),
                    (1, "Bal" | "Ntry") => {
                        *currency = currency.or(inner.currency());
                        let foreign = inner.currency().filter(|&own| Some(own) != *currency);
                        match (tag.name, foreign) {
                            ("Bal", None) => note_balance(&inner, &mut facts),
                            ("Bal", Some(_)) => {}
                            (_, None) => statement.take(inner.line, row(&inner, &about)),
                            (_, Some(own)) => statement.leave_out(inner.line, Reason::OtherCurrency(own)),
                        }
                        check_rows(&statement)?;
                    }
                    (0, _) => {
                        let done = std::mem::replace(&mut statement, Statement::new(Format::Camt));
                        let done = finish(done, &std::mem::take(&mut about), std::mem::take(&mut facts));
                        push_statement(&mut statements, done)?;
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    if path.is_empty() { Ok(statements) } else { Err(Cause::Truncated.into()) }
}

fn note_balance(balance: &Element, facts: &mut Facts) {
    match balance.get(&["Tp/CdOrPrtry/Cd", "Tp/Cd"]) {
        Some("OPBD" | "PRCD") => facts.opening = balance.amount().ok(),
        Some("CLBD") => {
            facts.closing = balance.amount().ok();
            facts.closing_date = balance.date(&["Dt/Dt", "Dt/DtTm"]).ok();
        }
        _ => {}
    }
}

fn row(entry: &Element, about: &Element) -> Result<Row, Reason> {
    if entry.get(&["Sts", "Sts/Cd"]).is_some_and(|status| status != "BOOK") {
        return Err(Reason::NotSettled);
    }
    let date = entry.date(&["BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm"])?;
    let amount = entry.amount()?;
    let is_reversal = entry.get(&["RvslInd"]).is_some_and(|flag| ["true", "1"].contains(&flag))
        || entry.get(&["NtryDtls/TxDtls/RtrInf/Rsn/Cd"]).is_some();
    let texts = ["NtryDtls/TxDtls/RmtInf/Ustrd", "NtryDtls/TxDtls/AddtlTxInf", "AddtlNtryInf"];
    let names = other_party(entry, about, amount.is_negative() != is_reversal);
    let pieces = names.into_iter().chain(texts.iter().flat_map(|path| entry.all(path)));
    let mut row = Row::new(entry.line, date, amount, &cells::describe(pieces));
    row.bank_id = ["AcctSvcrRef", "NtryDtls/TxDtls/Refs/AcctSvcrRef"]
        .iter()
        .find_map(|path| cells::bank_id(entry.get(&[path])?));
    if is_reversal && amount.is_positive() {
        row.details.get_or_insert_default().kind = Some(Kind::Refund);
    }
    Ok(row)
}

/// A reversal keeps the parties of the payment that it undoes. Some banks swap them, which shows where they name the
/// account's owner.
fn other_party<'a>(entry: &'a Element, about: &Element, was_paid: bool) -> Vec<&'a str> {
    let names = |party: &str| {
        let paths = ["Nm", "Pty/Nm"].map(|name| format!("NtryDtls/TxDtls/RltdPties/{party}/{name}"));
        paths.iter().flat_map(|path| entry.all(path)).collect::<Vec<_>>()
    };
    let is_owner = |party: &str| {
        let iban = entry.get(&[&format!("NtryDtls/TxDtls/RltdPties/{party}Acct/Id/IBAN")]);
        iban.is_some() && iban == about.get(&["Acct/Id/IBAN"])
            || about.get(&["Acct/Ownr/Nm"]).is_some_and(|owner| names(party) == [owner])
    };
    let [usual, other] = if was_paid { ["Cdtr", "Dbtr"] } else { ["Dbtr", "Cdtr"] };
    names(if is_owner(usual) && !names(other).is_empty() { other } else { usual })
}

fn finish(mut statement: Statement, about: &Element, mut facts: Facts) -> Statement {
    statement.account.last_digits =
        about.get(&["Acct/Id/IBAN", "Acct/Id/Othr/Id"]).and_then(cells::last_digits);
    if let (Ok(from), Ok(to)) = (about.date(&["FrToDt/FrDtTm"]), about.date(&["FrToDt/ToDtTm"])) {
        facts.period = Some(Period::new(from, to));
    }
    reconcile(&mut statement, &facts);
    statement
}
