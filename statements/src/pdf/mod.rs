//! Statements in PDF. Text is laid out into lines, the lines into a grid, and the grid is read like any
//! other table. Unlike a table, a PDF that does not add up is refused: a row may have been missed.

mod bounds;
mod card;
mod card_sections;
mod centred;
mod columns;
mod instalments;
mod pages;
mod printed;
mod products;
mod text;

use lienzo_shared::domain::{books::AccountType, calendar};

use self::{columns::Undated, text::Line};
use crate::{
    Cause, Options, Parsed, Reconciliation, Refusal, Warning, cells::dates::DateStyle, contained::contained,
    facts::Facts,
};

/// A scan may still carry a page number or a stamp as text.
const FEWEST_LETTERS: usize = 40;

pub fn read(bytes: Vec<u8>, options: &Options) -> Result<Vec<Parsed>, Refusal> {
    let lines = contained(|| pages::lines(bytes, options.password.as_deref()))?;
    if lines.iter().map(|line| line.words.len()).sum::<usize>() < FEWEST_LETTERS {
        return Err(Cause::Scanned.into());
    }
    let mut style = DateStyle::new(options.date_order, options.today);
    let lines = centred::gather(lines, style);
    let facts = printed::facts(&lines, style);
    if let Some(end) = facts.period.map(|period| period.to).or(facts.cut_off) {
        style.latest = calendar::add_days(end, 10);
    }
    let mut all = if card::recognises(&lines) {
        vec![card::read(&lines, facts.clone(), style, options)?]
    } else {
        in_columns(&lines, &facts, style, options)?
    };
    for Parsed { statement, credit_limit, .. } in &mut all {
        match (&statement.reconciliation, statement.rejected.first()) {
            (Reconciliation::Differs(difference), _) => {
                return Err(Cause::DoesNotAddUp(difference.clone()).into());
            }
            (Reconciliation::NothingToCheck, Some(first)) => {
                return Err(Cause::Unreadable(first.clone()).into());
            }
            (Reconciliation::NothingToCheck, None) => statement.warnings.push(Warning::UncheckedPdf),
            (Reconciliation::Matches, _) => {}
        }
        if statement.card.is_none() && statement.account.account_type == Some(AccountType::CreditCard) {
            statement.card = facts.card_terms(statement);
            *credit_limit = facts.limit;
        }
    }
    Ok(all)
}

fn adds_up(parsed: &Parsed) -> bool {
    parsed.statement.reconciliation == Reconciliation::Matches
}

/// One account, unless the figures only agree with its being several.
fn in_columns(
    lines: &[Line],
    facts: &Facts,
    style: DateStyle,
    options: &Options,
) -> Result<Vec<Parsed>, Refusal> {
    let whole = one_account(lines, facts, style, options);
    let parts = products::parts(lines, style);
    if parts.len() < 2 || whole.as_ref().is_ok_and(adds_up) {
        return whole.map(|parsed| vec![parsed]);
    }
    let (mut all, first_currency) = (Vec::new(), printed::facts(parts[0], style).account.currency);
    for (index, part) in parts.into_iter().enumerate() {
        let read = |lines: &[Line]| {
            let mut own = printed::facts(lines, style);
            own.period = own.period.or(facts.period);
            own.account.currency = own.account.currency.or(first_currency);
            own.account.last_digits = facts.account.last_digits.clone();
            one_account(part, &own, style, options)
        };
        let mut parsed = match read(part) {
            Ok(parsed) if adds_up(&parsed) => parsed,
            other => read(products::from_title(part)).ok().filter(adds_up).map_or(other, Ok)?,
        };
        products::name(&mut parsed.statement, part, index);
        all.push(parsed);
    }
    Ok(all)
}

/// The first reading that the printed figures bear out, or else the likeliest.
fn one_account(
    lines: &[Line],
    facts: &Facts,
    style: DateStyle,
    options: &Options,
) -> Result<Parsed, Refusal> {
    let read = |facts: &Facts, undated| {
        printed::read_grid(columns::grid(lines, facts, style, undated)?, facts.clone(), None, options)
    };
    let likeliest = read(facts, Undated::RowUnlessForeign);
    if likeliest.as_ref().is_ok_and(adds_up) {
        return likeliest;
    }
    let loose = printed::with_loose_totals(facts, lines);
    let others = [
        (Some(facts), Undated::Note),
        (loose.as_ref(), Undated::RowUnlessForeign),
        (loose.as_ref(), Undated::Note),
    ];
    let proven = others.into_iter().find_map(|(facts, undated)| read(facts?, undated).ok().filter(adds_up));
    proven.map_or(likeliest, Ok)
}
