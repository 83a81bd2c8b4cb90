//! SWIFT's MT940, and the interim MT942, which has the same lines.

use lienzo_shared::{
    Currency, Date, Money, Period,
    api::importing::Format,
    domain::{books::Kind, calendar},
    limits,
};

use super::{check_rows, numbered_lines, push_statement};
use crate::{
    Balance, Cause, Parsed, Reason, Refusal, Row, Statement,
    cells::{self, amounts, dates::from_compact},
    facts::Facts,
    reconcile::reconcile,
};

/// The names in `:86:` whose values describe a payment, the other party first.
const NAMED: [&str; 2] = ["/NAME/", "/REMI/"];

pub fn recognises(start: &str) -> bool {
    let has = |tag: &str| numbered_lines(start).any(|(_, line)| line.trim_start().starts_with(tag));
    has(":25:") && (has(":60") || has(":61:"))
}

struct Field<'a> {
    line: u32,
    tag: &'a str,
    lines: Vec<&'a str>,
}

/// What has been read of one account. Its pages, and days that follow on from each other, make one statement.
struct Account<'a> {
    number: &'a str,
    statement: Statement,
    opening: Option<Balance>,
    closing: Option<Balance>,
    /// An opening balance has come, and its closing one has not.
    is_open: bool,
}

pub fn read(text: &str) -> Result<Vec<Parsed>, Refusal> {
    let mut accounts: Vec<Account> = Vec::new();
    let (mut number, mut after_row) = ("", false);
    for Field { line, tag, lines } in fields(text) {
        let (value, follows_row) = (lines[0].trim(), std::mem::take(&mut after_row));
        let stated = || balance(value).map_err(|reason| Cause::Unreadable(crate::LeftOut { line, reason }));
        if tag == "25" {
            number = value;
        } else if tag.starts_with("60") {
            let (opening, currency) = stated()?;
            let goes_on = |last: &Account| {
                (last.number, last.statement.account.currency) == (number, currency)
                    && last.closing.is_some_and(|it| it.amount == opening.amount && it.date <= opening.date)
            };
            match accounts.last_mut() {
                Some(last) if last.is_open => return Err(Cause::Truncated.into()),
                Some(last) if goes_on(last) => last.is_open = true,
                _ => push_statement(&mut accounts, Account::new(number, Some(opening), currency))?,
            }
        } else if tag == "61" && accounts.last().is_none_or(|last| last.number != number) {
            push_statement(&mut accounts, Account::new(number, None, None))?;
        }
        let Some(account) = accounts.last_mut() else { continue };
        let statement = &mut account.statement;
        match tag {
            "61" => {
                let rows = statement.rows.len();
                statement.take(line, row(line, value, &lines[1..]));
                after_row = statement.rows.len() > rows;
                check_rows(statement)?;
            }
            "86" => {
                if let Some(row) = statement.rows.last_mut().filter(|_| follows_row) {
                    row.description = cells::tidy(&description(&lines)).into();
                }
            }
            "62F" | "62M" => (account.closing, account.is_open) = (Some(stated()?.0), false),
            _ => {}
        }
    }
    accounts.into_iter().map(Account::finish).collect()
}

impl<'a> Account<'a> {
    fn new(number: &'a str, opening: Option<Balance>, currency: Option<Currency>) -> Self {
        // `Format` is a released type and gains no variant. CAMT is this format's successor.
        let mut statement = Statement::new(Format::Camt);
        statement.account.currency = currency;
        statement.account.last_digits = cells::last_digits(number);
        Self { number, statement, opening, closing: None, is_open: opening.is_some() }
    }

    fn finish(mut self) -> Result<Parsed, Refusal> {
        if self.is_open {
            return Err(Cause::Truncated.into());
        }
        // The opening balance is dated either the first day or the one before it.
        let first_row = self.statement.span().map(|span| span.from);
        let period = self.opening.zip(self.closing).map(|(opening, closing)| {
            let from = calendar::add_days(opening.date, 1).min(first_row.unwrap_or(closing.date));
            Period::new(from, closing.date)
        });
        let facts = Facts {
            period,
            opening: self.opening.map(|balance| balance.amount),
            closing: self.closing.map(|balance| balance.amount),
            closing_date: self.closing.map(|balance| balance.date),
            ..Facts::default()
        };
        reconcile(&mut self.statement, &facts);
        Ok(Parsed { dialect: Some("MT940"), ..self.statement.into() })
    }
}

/// Each `:tag:` with the lines up to the next one, or up to the dash that ends a message.
fn fields(text: &str) -> impl Iterator<Item = Field<'_>> {
    fn tagged(line: &str) -> Option<(&str, &str)> {
        let (tag, value) = line.trim_start().strip_prefix(':')?.split_once(':')?;
        matches!(tag.as_bytes(), [b'0'..=b'9', b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9', b'A'..=b'Z'] | b"NS")
            .then_some((tag, value))
    }
    let mut lines = numbered_lines(text).peekable();
    std::iter::from_fn(move || {
        let (line, (tag, first)) = lines.find_map(|(line, text)| Some((line, tagged(text)?)))?;
        let is_more =
            |(_, text): &(u32, &str)| tagged(text).is_none() && text.trim() != "-" && !text.starts_with("-}");
        let more = std::iter::from_fn(|| lines.next_if(is_more)).map(|(_, text)| text);
        Some(Field {
            line,
            tag,
            lines: [first].into_iter().chain(more.take(limits::DESCRIPTION_CHARS)).collect(),
        })
    })
}

/// The day that a text starts with, as `YYMMDD`, and the rest of it.
fn day(text: &str) -> Result<(Date, &str), Reason> {
    let read = |(digits, rest)| {
        Some((from_compact(&format!("{}{digits}", if digits < "70" { 20 } else { 19 }))?, rest))
    };
    text.split_at_checked(6).and_then(read).ok_or_else(|| Reason::BadDate(cells::head(text, 6).into()))
}

/// The amount that a text starts with, and the rest of it. `348,` has no cents.
fn amount(text: &str) -> Result<(Money, &str), Reason> {
    let (digits, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != ',' && c != '.').unwrap_or(text.len()));
    let amount = amounts::read_plain(digits.trim_end_matches([',', '.']));
    Ok((amount.ok_or_else(|| Reason::BadAmount(text.into()))?, rest))
}

/// `C260914MXN52300,00`.
fn balance(text: &str) -> Result<(Balance, Option<Currency>), Reason> {
    let rest = text.strip_prefix(['C', 'D']).ok_or_else(|| Reason::BadSign(cells::head(text, 1).into()))?;
    let (date, rest) = day(rest)?;
    let (code, rest) = rest.split_at_checked(3).ok_or(Reason::NoAmount)?;
    let (amount, _) = amount(rest)?;
    Ok((Balance { date, amount: if text.starts_with('D') { -amount } else { amount } }, code.parse().ok()))
}

/// The value date, perhaps the day of booking, the direction, the amount, a type, and references.
fn row(line: u32, text: &str, more: &[&str]) -> Result<Row, Reason> {
    let (value_date, rest) = day(text)?;
    let (booked, rest) = match rest.split_at_checked(4) {
        Some((digits, rest)) if digits.bytes().all(|byte| byte.is_ascii_digit()) => (Some(digits), rest),
        _ => (None, rest.trim_start()),
    };
    // The day of booking has no year, and may lie on the other side of New Year.
    let in_year = |offset: i16| from_compact(&format!("{}{}", value_date.year() + offset, booked?));
    let nearest =
        (-1..=1).filter_map(in_year).min_by_key(|&date| calendar::days_between(date, value_date).abs());
    let marks = [("RD", true), ("RC", false), ("C", true), ("D", false)];
    let (mark, is_in) = marks
        .into_iter()
        .find(|(mark, _)| rest.starts_with(mark))
        .ok_or_else(|| Reason::BadSign(cells::head(rest, 2).into()))?;
    // The last letter of the currency's code may come first.
    let (amount, rest) = amount(rest[mark.len()..].trim_start_matches(|c: char| c.is_ascii_alphabetic()))?;
    let references = rest.get(4..).unwrap_or_default();
    let (own, banks) = references.split_once("//").unwrap_or((references, ""));
    let own = cells::bank_id(own).unwrap_or_default();
    let description = cells::describe(more.iter().copied().chain([&*own]));
    let mut row =
        Row::new(line, nearest.unwrap_or(value_date), if is_in { amount } else { -amount }, &description);
    row.bank_id = cells::bank_id(banks);
    if mark == "RD" {
        row.details.get_or_insert_default().kind = Some(Kind::Refund);
    }
    Ok(row)
}

/// Free text, or subfields as German (`?32`) and Dutch (`/NAME/`) banks write them.
fn description(lines: &[&str]) -> String {
    let run = lines.concat();
    if run.get(3..4) == Some("?") {
        let numbered = |wanted: &dyn Fn(u8) -> bool| {
            let subfields = run.split('?').skip(1).filter_map(|part| part.split_at_checked(2));
            subfields
                .filter(|(code, _)| code.parse().is_ok_and(wanted))
                .map(|(_, text)| text)
                .collect::<String>()
        };
        let party = numbered(&|code| matches!(code, 32 | 33));
        let purpose = numbered(&|code| matches!(code, 20..=29 | 60..=63));
        return cells::describe([&*party, &purpose, &numbered(&|code| code == 0)]);
    }
    let value = |name: &str| {
        let rest = run.split_once(name)?.1.trim_start_matches("USTD").trim_start_matches('/');
        rest.split('/').next()
    };
    match cells::describe(NAMED.into_iter().filter_map(value)) {
        named if named.is_empty() => lines.join(" "),
        named => named,
    }
}
