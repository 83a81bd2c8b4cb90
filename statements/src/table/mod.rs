//! Reading a grid of cells as a statement, with no set-up for any bank.

mod apps;
mod beside;
pub mod body;
mod columns;
pub mod groups;
pub mod header;
pub mod headings;
mod movement;
pub mod notation;
mod own_export;
mod readings;
mod signs;
mod summaries;
mod survey;
mod titles;

use lienzo_shared::{
    api::importing::{Format, Role, TableReading},
    domain::calendar,
};

use self::{body::Body, readings::Reader};
use crate::{
    Cause, Options, Parsed, Refusal, Statement, Warning, cells::dates::DateStyle, facts::Facts, grid::Grid,
};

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

    /// One statement for each account and currency in it.
    pub fn read(self, options: &Options) -> Result<Vec<Parsed>, Refusal> {
        let Self { grid, format, mut facts, inverted } = self;
        let first_line = grid.get(0).ok_or(Cause::Empty)?.line;
        let app = apps::find(&grid).filter(|_| options.corrections.columns.is_none());
        let start = app.as_ref().map(|app| app.start).or_else(|| header::find(&grid));
        let start = start.ok_or(Cause::NoTable { line: first_line })?;
        let header = start.header.and_then(|index| grid.get(index));
        let mut shown = survey::survey(&grid, start);
        if format == Format::Pdf {
            // Its headings are ours, and must not be taken for those of a CSV.
            shown.fingerprint.insert_str(0, TableReading::PDF_MARK);
        }
        let remembered = options.remembered.get(&shown.fingerprint);
        let corrections = options.corrections.clone().or(&remembered.cloned().unwrap_or_default());
        shown.remembered = remembered.is_some();
        let given = app.as_ref().map(|app| app.roles(shown.columns.len())).or(corrections.columns.clone());
        for (column, &role) in shown.columns.iter_mut().zip(given.iter().flatten()) {
            column.role = role;
        }
        let roles: Vec<_> = shown.columns.iter().map(|column| column.role).collect();
        let line = header.or(grid.get(start.body)).map_or(first_line, |record| record.line);
        let Some(date_column) = roles.iter().position(|&role| role == Role::Date) else {
            return Err(Refusal { cause: Cause::NoDateColumn { line }, table: Some(Box::new(shown)) });
        };
        if !roles.iter().any(|role| matches!(role, Role::Amount | Role::Debit | Role::Credit)) {
            return Err(Refusal { cause: Cause::NoAmountColumn { line }, table: Some(Box::new(shown)) });
        }

        let mut empty = Statement::new(format);
        let date_cells = || grid.from(start.body).map(|record| record.value(date_column));
        let usual_order =
            remembered.and_then(|it| it.date_order).or(app.as_ref().and_then(apps::Export::date_order));
        let (mut order, is_ambiguous) = match options.corrections.date_order {
            Some(order) => (order, false),
            None => {
                notation::date_order(date_cells(), usual_order.unwrap_or(options.date_order), options.today)
            }
        };
        titles::note(&grid, start, &mut facts, DateStyle::new(order, options.today));
        let latest = facts.period.map_or(options.today, |period| calendar::add_days(period.to, LATE_DAYS));
        if is_ambiguous && usual_order.is_none() {
            order = notation::likelier_order(
                date_cells(),
                DateStyle { order, latest, certain: true },
                facts.period,
            );
        }
        shown.date_order = order;
        let dates = DateStyle { order, latest, certain: true };
        empty
            .warnings
            .extend((is_ambiguous && usual_order.is_none()).then_some(Warning::AmbiguousDates(order)));
        if facts.period.is_none() && date_cells().take(survey::SAMPLE_ROWS).any(|cell| dates.lacks_year(cell))
        {
            empty.warnings.push(Warning::YearAssumed);
        }

        let mut parsed = if let Some(columns) = header.and_then(own_export::Columns::find) {
            let body = Body::new(grid.clone(), start, &roles, dates, &mut empty.warnings);
            return columns.read(&body, empty.warnings);
        } else if let Some(app) = app {
            let body = Body::new(grid.clone(), start, &roles, dates, &mut empty.warnings);
            app.read(&body, Statement { table: Some(shown), ..empty })?
        } else {
            let (is_corrected, inverted) = (corrections.columns.is_some(), corrections.inverted.or(inverted));
            let account_type = options.account_type;
            Reader { grid, start, dates, empty, facts, shown, is_corrected, inverted, account_type }.read()?
        };
        let too_late = calendar::add_days(options.today, LATE_DAYS);
        for Parsed { statement, .. } in &mut parsed {
            let future = statement.rows.iter().filter(|row| row.date > too_late).map(|row| row.line).min();
            statement.warnings.extend(future.map(|line| Warning::FutureDates { line }));
        }
        Ok(parsed)
    }
}
