//! Reading a grid of cells as a statement, with no set-up for any bank.

pub mod body;
mod columns;
pub mod header;
pub mod headings;
mod notation;
mod own_export;
mod signs;

use std::collections::BTreeMap;

use lienzo_shared::{
    Currency,
    api::importing::{Column, Format, Role, TableReading},
    domain::{books::AccountType, calendar, untrusted::mask_account_numbers},
};

use self::{body::Body, header::Start};
use crate::{
    Cause, Options, Refusal, Statement, Warning,
    cells::{self, amounts, dates::DateStyle},
    facts::Facts,
    grid::{Grid, Record},
    reconcile::reconcile,
};

/// Rows from which the roles of columns are worked out.
const SAMPLE_ROWS: usize = 300;
const SHOWN_ROWS: usize = 3;
/// A row may be dated a little after the printed period.
const LATE_DAYS: i64 = 10;

/// A grid, with what its format already knows about it.
pub struct Table {
    pub grid: Grid,
    pub format: Format,
    pub facts: Facts,
    /// Whether amounts are inverted, where the format fixes that.
    pub inverted: Option<bool>,
}

impl Table {
    pub fn new(grid: Grid, format: Format) -> Self {
        Self { grid, format, facts: Facts::default(), inverted: None }
    }

    /// One statement for each currency in it, or for each account if it is our own export.
    pub fn read(self, options: &Options) -> Result<Vec<Statement>, Refusal> {
        let Self { grid, format, mut facts, inverted } = self;
        let first_line = grid.get(0).ok_or(Cause::Empty)?.line;
        let start = header::find(&grid).ok_or(Cause::NoTable { line: first_line })?;
        let header = start.header.and_then(|index| grid.get(index));
        let mut reading = survey(&grid, start);
        if format == Format::Pdf {
            // Its headings are ours, and must not be taken for those of a CSV.
            reading.fingerprint.insert_str(0, TableReading::PDF_MARK);
        }
        let remembered = options.remembered.get(&reading.fingerprint);
        let corrections = options.corrections.clone().or(&remembered.cloned().unwrap_or_default());
        reading.remembered = remembered.is_some();
        for (column, &role) in reading.columns.iter_mut().zip(corrections.columns.iter().flatten()) {
            column.role = role;
        }
        let roles: Vec<_> = reading.columns.iter().map(|column| column.role).collect();
        let refuse =
            |cause, reading: &TableReading| Refusal { cause, table: Some(Box::new(reading.clone())) };
        let line = header.or(grid.get(start.body)).map_or(first_line, |record| record.line);
        let Some(date_column) = roles.iter().position(|&role| role == Role::Date) else {
            return Err(refuse(Cause::NoDateColumn { line }, &reading));
        };
        if !roles.iter().any(|role| matches!(role, Role::Amount | Role::Debit | Role::Credit)) {
            return Err(refuse(Cause::NoAmountColumn { line }, &reading));
        }

        let mut statement = Statement::new(format);
        let date_cells = || grid.from(start.body).map(|record| record.value(date_column));
        let (order, is_ambiguous) = match corrections.date_order {
            Some(order) => (order, false),
            None => notation::date_order(date_cells(), options.date_order, options.today),
        };
        reading.date_order = order;
        note_titles(&grid, start, &mut facts, DateStyle::new(order, options.today));
        let latest = facts.period.map_or(options.today, |period| calendar::add_days(period.to, LATE_DAYS));
        let dates = DateStyle { order, latest, certain: true };
        statement.warnings.extend(is_ambiguous.then_some(Warning::AmbiguousDates(order)));
        if facts.period.is_none() && date_cells().take(SAMPLE_ROWS).any(|cell| dates.lacks_year(cell)) {
            statement.warnings.push(Warning::YearAssumed);
        }

        let body = Body::new(&grid, start, &roles, dates, &mut statement.warnings);
        if let Some(columns) = header.and_then(own_export::Columns::find) {
            return columns.read(&body, statement.warnings);
        }
        let seen = body.read(&mut statement, &mut facts);
        if let Some(first) =
            statement.rejected.first().filter(|_| statement.rejected.len() > statement.rows.len())
        {
            return Err(refuse(Cause::Unreadable(first.clone()), &reading));
        }
        let future =
            statement.rows.iter().find(|row| row.date > calendar::add_days(options.today, LATE_DAYS));
        statement.warnings.extend(future.map(|row| Warning::FutureDates { line: row.line }));
        statement.account = facts.account.clone();
        let hints = signs::Hints {
            roles: &roles,
            named: corrections.columns.is_some()
                || header.is_some_and(|row| header::header_score(row).is_some()),
            inverted: corrections.inverted.or(inverted),
            account_type: options.account_type,
        };
        drop(grid);

        let mut statements = by_currency(statement, &seen.currencies);
        if statements.len() > 1 {
            // Printed figures do not say which currency they are about.
            facts = facts.without_figures();
        }
        for statement in &mut statements {
            if signs::is_newest_first(&statement.rows) {
                statement.rows.reverse();
            }
            let inverted = signs::settle(statement, &mut facts, &seen, &hints);
            statement.table = Some(TableReading { inverted, ..reading.clone() });
            reconcile(statement, &facts);
        }
        Ok(statements)
    }
}

/// Works out the columns from the header and a sample of the rows.
fn survey(grid: &Grid, start: Start) -> TableReading {
    let header = start.header.and_then(|index| grid.get(index));
    let is_row = |record: &Record| {
        record.filled().nth(1).is_some()
            && record.filled().any(header::is_figure)
            && !header::is_summary(*record)
    };
    let sample: Vec<_> =
        grid.from(start.body).take(SAMPLE_ROWS * 4).filter(is_row).take(SAMPLE_ROWS).collect();
    let width = header.iter().chain(&sample).map(|record| record.width()).max().unwrap_or(0);
    let names: Vec<_> = (0..width).map(|column| header.map_or("", |header| header.value(column))).collect();
    let roles = columns::assign(&names, &sample);
    let shape: Vec<_> = match header {
        Some(header) => header.values().map(headings::heading_words).collect(),
        None => roles.iter().map(|role| format!("<{role}>")).collect(),
    };
    let show = |cell: &str| {
        let cell = cells::tidy(cells::head(cell, 60));
        if header::is_date(&cell) || amounts::read_with_cents(&cell).is_some() {
            cell
        } else {
            mask_account_numbers(&cell)
        }
    };
    let columns = roles.into_iter().enumerate().map(|(column, role)| Column {
        name: show(names[column]),
        role,
        samples: sample.iter().take(SHOWN_ROWS).map(|record| show(record.cell(column))).collect(),
    });
    TableReading {
        fingerprint: cells::head(&shape.join("|"), 600).to_owned(),
        columns: columns.collect(),
        ..TableReading::default()
    }
}

/// Takes facts from what stands above the rows: labels beside their values, or over them.
fn note_titles(grid: &Grid, start: Start, facts: &mut Facts, style: DateStyle) {
    let titles: Vec<_> = grid.from(0).take(start.header.unwrap_or(start.body)).collect();
    for (index, &record) in titles.iter().enumerate() {
        facts.note(&as_text(record), style);
        let values = titles.get(index + 1).filter(|below| below.filled().all(header::is_figure));
        for (label, value) in record.values().zip(values.into_iter().flat_map(|below| below.values())) {
            facts.note(&format!("{label} {}", with_cents(value)), style);
        }
    }
    for heading in start.header.and_then(|index| grid.get(index)).into_iter().flat_map(Record::filled) {
        let words = headings::heading_words(heading);
        if headings::meaning(heading).is_some_and(|meaning| meaning.role == Role::Amount && meaning.rank < 4)
        {
            facts.account.currency =
                facts.account.currency.or(heading.split([' ', '(', ')']).find_map(amounts::currency));
        }
        if cells::has_any(&words, &["card member", "titular de la tarjeta"]) {
            facts.account.account_type = Some(AccountType::CreditCard);
        }
    }
}

/// A row as one line of text in which facts can be looked for.
fn as_text(record: Record) -> String {
    record.filled().take(12).map(with_cents).collect::<Vec<_>>().join(" ")
}

/// Facts know an amount by its cents, which a spreadsheet may have left off.
fn with_cents(cell: &str) -> String {
    let is_number =
        cell.starts_with('0') && cell.len() > 4 || cell.len() > 7 && cell.bytes().all(|b| b.is_ascii_digit());
    match amounts::read_alone(cell) {
        Some(amount) if !is_number => amount.to_string(),
        _ => cells::head(cell, 200).to_owned(),
    }
}

/// Different currencies are never added, so each gets a statement of its own.
fn by_currency(mut statement: Statement, currencies: &[Option<Currency>]) -> Vec<Statement> {
    let mut counts = BTreeMap::<Currency, usize>::new();
    for &currency in currencies.iter().flatten() {
        *counts.entry(currency).or_default() += 1;
    }
    // Rows that name no currency are in the account's own, which the few that do name one are not.
    let unnamed = currencies.iter().filter(|currency| currency.is_none()).count();
    let commonest =
        counts.iter().max_by_key(|&(_, count)| count).map(|(&currency, &count)| (currency, count));
    let main =
        commonest.filter(|&(_, count)| count >= unnamed || counts.len() == 1).map(|(currency, _)| currency);
    statement.account.currency = main.or(statement.account.currency);
    counts.retain(|&currency, _| Some(currency) != statement.account.currency);
    if counts.is_empty() {
        return vec![statement];
    }
    let mut others = BTreeMap::new();
    for (row, currency) in std::mem::take(&mut statement.rows).into_iter().zip(currencies) {
        match currency.filter(|currency| counts.contains_key(currency)) {
            Some(currency) => others.entry(currency).or_insert_with(Vec::new).push(row),
            None => statement.rows.push(row),
        }
    }
    let (format, account) = (statement.format, statement.account.clone());
    let others = others.into_iter().map(|(currency, rows)| {
        let account = crate::AccountFacts { currency: Some(currency), ..account.clone() };
        Statement { rows, account, ..Statement::new(format) }
    });
    [statement].into_iter().chain(others).collect()
}
