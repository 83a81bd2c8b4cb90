//! Turning the lines of a table into rows, once its columns are known.

use std::{collections::HashSet, sync::Arc};

use lienzo_shared::{Currency, Date, Money, api::importing::Role};

use super::{
    header,
    headings::{self, Direction},
    notation,
};
use crate::{
    Details, Reason, Row, Statement, Warning,
    cells::{
        self,
        amounts::{self, Amount, Mark},
        dates::DateStyle,
    },
    facts::{self, Facts},
    grid::{Grid, Record},
};

/// Totals and footers beyond this many say nothing new, and are slow to search.
const NOTED_LINES: usize = 2_000;

/// A table whose columns and notation have been worked out.
pub struct Body<'a> {
    grid: &'a Grid,
    first: usize,
    header: Option<Record<'a>>,
    roles: &'a [Role],
    /// The columns of the description, the main one first.
    descriptions: Vec<usize>,
    /// The decimal mark of each column.
    marks: Vec<Mark>,
    dates: DateStyle,
}

/// What was seen on the way that bears on signs and currencies.
#[derive(Default)]
pub struct Seen {
    /// The currency of each row, where the table gives one.
    pub currencies: Vec<Option<Currency>>,
    /// The lines whose cell in the column of charges had a minus, and those whose cell had none.
    pub charges: [Vec<u32>; 2],
    pub marked_credit: bool,
}

/// How this table writes the direction of money.
#[derive(Clone, Copy)]
struct Habits {
    c_is_charge: bool,
    /// A card's table may show payments as what they take off the debt.
    credits_are_negative: bool,
}

impl<'a> Body<'a> {
    pub fn new(
        grid: &'a Grid,
        start: header::Start,
        roles: &'a [Role],
        dates: DateStyle,
        warnings: &mut Vec<Warning>,
    ) -> Self {
        let header = start.header.and_then(|index| grid.get(index));
        let with =
            |wanted: &[Role]| (0..roles.len()).filter(|&at| wanted.contains(&roles[at])).collect::<Vec<_>>();
        let mut descriptions = with(&[Role::Description]);
        descriptions.sort_by_key(|&column| Some(headings::meaning(header?.value(column))?.rank));
        let numeric = with(&[Role::Amount, Role::Debit, Role::Credit, Role::Balance]);
        let mut marks = vec![Mark::Point; roles.len()];
        for (&column, mark) in numeric.iter().zip(notation::marks(grid.from(start.body), &numeric, warnings))
        {
            marks[column] = mark;
        }
        Self { grid, first: start.body, header, roles, descriptions, marks, dates }
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'a>> + Clone + use<'a> {
        self.grid.from(self.first)
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&given| given == role)
    }

    fn value(&self, record: Record<'a>, role: Role) -> &'a str {
        self.column(role).map_or("", |column| record.value(column))
    }

    pub fn date(&self, record: Record<'a>) -> Result<Date, Reason> {
        match self.value(record, Role::Date) {
            "" => Err(Reason::NoDate),
            cell => self.dates.read(cell).ok_or_else(|| Reason::BadDate(cell.into())),
        }
    }

    /// The amount in the column of this role; `None` for an empty cell.
    pub fn figure(&self, record: Record<'a>, role: Role) -> Result<Option<Amount>, Reason> {
        let Some(column) = self.column(role).filter(|&column| !record.value(column).is_empty()) else {
            return Ok(None);
        };
        let cell = record.value(column);
        let overflows = self.header.is_some_and(|header| record.width() > header.width());
        let next = record.value(column + 1);
        let goes_on =
            matches!(next.bytes().take_while(u8::is_ascii_digit).count(), 2 | 3) && header::is_amount(next);
        let takes_words =
            matches!(self.roles.get(column + 1), Some(Role::Category | Role::Status | Role::Currency));
        if self.grid.split_at_commas && (overflows || takes_words) && goes_on && !cell.contains(['.', ',']) {
            return Err(Reason::SplitAmount);
        }
        let mark = if record.is_number(column) { Mark::Point } else { self.marks[column] };
        amounts::read(cell, mark).map(Some).ok_or_else(|| Reason::BadAmount(cell.into()))
    }

    /// Reads every line into the statement, and what its totals and footers say into `facts`.
    pub fn read(&self, statement: &mut Statement, facts: &mut Facts) -> Seen {
        let mut seen = Seen::default();
        let mut categories = HashSet::new();
        let habits =
            Habits { c_is_charge: self.c_is_charge(), credits_are_negative: self.credits_are_negative() };
        let carries_dates = self.leaves_dates_out();
        let (mut in_other_table, mut after_row) = (false, false);
        statement.rows.reserve_exact(self.grid.len() - self.first);
        statement.warnings.extend(carries_dates.then_some(Warning::DatesCarriedDown));
        for record in self.records() {
            let description = cells::describe(self.descriptions.iter().map(|&column| record.value(column)));
            let mut date = self.date(record);
            let is_summary = match date {
                Ok(_) => is_dated_summary(&description),
                Err(_) => header::is_summary(record),
            };
            let continues = std::mem::take(&mut after_row) && self.only_describes(record);
            if is_summary {
                if statement.skipped.len() < NOTED_LINES {
                    self.note_summary(record, facts);
                }
                statement.leave_out(record.line, Reason::Summary);
                continue;
            }
            if continues && let Some(row) = statement.rows.last_mut() {
                row.description = cells::tidy(&format!("{} {description}", row.description)).into();
                after_row = true;
                continue;
            }
            if date.is_err() && !self.may_be_transaction(record) {
                if let (Some(header), Some(_)) = (self.header, header::header_score(record)) {
                    in_other_table = !header::same_headings(header, record);
                } else if statement.skipped.len() < NOTED_LINES {
                    facts.note(&super::as_text(record), self.dates);
                }
                statement.leave_out(record.line, Reason::Text);
                continue;
            }
            if carries_dates && date == Err(Reason::NoDate) {
                date = statement.rows.last().map(|row| row.date).ok_or(Reason::NoDate);
            }
            let row = if in_other_table {
                Err(Reason::OtherTable)
            } else if headings::is_unsettled(self.value(record, Role::Status)) {
                Err(Reason::NotSettled)
            } else {
                date.and_then(|date| {
                    let amount = self.amount(record, habits, &mut seen)?;
                    let mut row = Row::new(record.line, date, amount.value, &description);
                    self.add_details(&mut row, record, &mut categories);
                    if amount.value != Money::ZERO {
                        let named =
                            self.column(Role::Currency).and_then(|at| amounts::currency(record.value(at)));
                        seen.currencies.push(named.or(amount.currency));
                        after_row = true;
                    }
                    Ok(row)
                })
            };
            statement.take(record.line, row);
        }
        seen
    }

    fn amount(&self, record: Record<'a>, habits: Habits, seen: &mut Seen) -> Result<Amount, Reason> {
        if let Some(mut amount) = self.figure(record, Role::Amount)? {
            seen.marked_credit |= amount.marked_credit;
            if amount.marked_credit {
                amount.value = amount.value.abs();
            }
            if let Some(cell) = self.column(Role::Sign).map(|column| record.cell(column)) {
                let direction = headings::direction(cell).ok_or_else(|| Reason::BadSign(cell.into()))?;
                let is_charge =
                    direction == Direction::Out || direction == Direction::C && habits.c_is_charge;
                amount.value = if is_charge { -amount.value.abs() } else { amount.value.abs() };
            } else if !amount.marked_credit {
                seen.charges[usize::from(!amount.value.is_negative())].push(record.line);
            }
            return Ok(amount);
        }
        let (debit, credit) = (self.figure(record, Role::Debit)?, self.figure(record, Role::Credit)?);
        let [out, received] = [debit, credit].map(|amount| amount.map_or(Money::ZERO, |amount| amount.value));
        let received = if habits.credits_are_negative { -received } else { received };
        if out != Money::ZERO {
            seen.charges[usize::from(out.is_positive())].push(record.line);
        }
        debit
            .or(credit)
            .map(|amount| Amount { value: received - out.abs(), ..amount })
            .ok_or(Reason::NoAmount)
    }

    fn add_details(&self, row: &mut Row, record: Record<'a>, categories: &mut HashSet<Arc<str>>) {
        let text = |role| Some(self.value(record, role)).filter(|cell| !cell.is_empty()).map(cells::tidy);
        row.balance = self.figure(record, Role::Balance).ok().flatten().map(|balance| balance.value);
        row.bank_id = text(Role::BankId).map(Into::into);
        row.details = text(Role::Note).map(|note| Box::new(Details { note, ..Details::default() }));
        row.category = text(Role::Category).map(|name| {
            categories.get(name.as_str()).cloned().unwrap_or_else(|| {
                let name = Arc::<str>::from(name);
                categories.insert(name.clone());
                name
            })
        });
    }

    fn has_amount(&self, record: Record<'a>) -> bool {
        [Role::Amount, Role::Debit, Role::Credit]
            .iter()
            .any(|&role| header::is_amount(self.value(record, role)))
    }

    /// A line without a valid date is still a transaction, a faulty one, if it has figures where they go
    /// or its cells have slipped.
    fn may_be_transaction(&self, record: Record<'a>) -> bool {
        let starts_with_date =
            |cell: &str| cell.split([';', ',', '\t', '|']).next().is_some_and(header::is_date);
        self.has_amount(record) || header::looks_like_transaction(record) || starts_with_date(record.value(0))
    }

    /// A line with nothing but more of the description above.
    fn only_describes(&self, record: Record<'a>) -> bool {
        let describes = |column| column > 0 && self.descriptions.contains(&column);
        record.values().enumerate().all(|(column, cell)| cell.is_empty() || describes(column))
    }

    /// Whether the date is written once a day, rather than missing by mistake.
    fn leaves_dates_out(&self) -> bool {
        let undated = |record: &Record<'a>| {
            self.value(*record, Role::Date).is_empty()
                && self.has_amount(*record)
                && !header::is_summary(*record)
        };
        let count = self.records().filter(undated).count();
        count >= 2 && count * 10 >= self.grid.len() - self.first
    }

    fn credits_are_negative(&self) -> bool {
        let credits = self.records().filter_map(|record| self.figure(record, Role::Credit).ok()?);
        credits.map(|credit| credit.value.minor().signum()).sum::<i64>() < 0
    }

    fn c_is_charge(&self) -> bool {
        let Some(column) = self.column(Role::Sign) else {
            return false;
        };
        let has =
            |letter: &str| self.records().any(|record| record.cell(column).eq_ignore_ascii_case(letter));
        let heading =
            self.header.map(|header| headings::heading_words(header.value(column))).unwrap_or_default();
        has("a") || !has("d") && (heading.contains("cargo") || heading == "c a")
    }

    fn note_summary(&self, record: Record<'a>, facts: &mut Facts) {
        let label = record.filled().filter(|cell| !header::is_figure(cell)).map(|cell| cells::head(cell, 60));
        let label = cells::words(&label.collect::<Vec<_>>().join(" "));
        let figure = |role| self.figure(record, role).ok().flatten().map(|amount| amount.value);
        let balance = [Role::Balance, Role::Amount, Role::Credit].into_iter().find_map(figure);
        if cells::has_any(&label, facts::OPENING) && balance.is_some() {
            facts.opening = facts.opening.or(balance);
        } else if cells::has_any(&label, facts::CLOSING) && balance.is_some() {
            facts.closing = balance;
        } else if ["total", "totales", "totals", "suma", "sumas", "total general", "grand total"]
            .contains(&label.as_str())
        {
            facts.charges.extend(figure(Role::Debit).map(Money::abs));
            facts.credits.extend(figure(Role::Credit).map(Money::abs));
            // Under amounts that have their sign elsewhere, a total could be either sum.
            facts.totals.extend(figure(Role::Amount).filter(|_| self.column(Role::Sign).is_none()));
        } else {
            facts.note(&super::as_text(record), self.dates);
        }
    }
}

fn is_dated_summary(description: &str) -> bool {
    let words = cells::words(cells::head(description, 40));
    header::is_balance_label(&words) || ["total", "totales", "subtotal"].contains(&words.as_str())
}
