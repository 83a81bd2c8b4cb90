//! Turning the lines of a table into rows, once its columns are known.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use lienzo_shared::{
    Currency, Date, Money,
    api::importing::{Format, Role},
};

use super::{
    beside::{self, Beside},
    header,
    headings::{self, Direction},
    notation,
    summaries::{self, Figures, Label, Sums},
    titles,
};
use crate::{
    Details, PrintedRate, Reason, Row, Statement, Warning,
    cells::{
        self,
        amounts::{self, Amount, Mark},
        dates::DateStyle,
    },
    facts::Facts,
    grid::{Grid, Record},
    parsed::OtherCells,
};

/// Totals and footers beyond this many say nothing new, and are slow to search.
const NOTED_LINES: usize = 2_000;

/// A table whose columns and notation have been worked out.
pub struct Body<'a> {
    grid: Grid,
    start: header::Start,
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
    /// The cell of each row in the column that names its account, if there is one.
    pub accounts: Vec<Arc<str>>,
    /// By line, the fee that was taken from a row's amount.
    pub fees: HashMap<u32, Money>,
    /// The lines whose status says that no money moved. The balances may yet say otherwise.
    pub unsettled: HashSet<u32>,
    /// See [`Parsed::joined`](crate::Parsed::joined).
    pub joined: Vec<u32>,
    pub(crate) others: Vec<OtherCells>,
    /// With the line of each.
    pub rates: Vec<(u32, PrintedRate)>,
}

impl Seen {
    /// What other columns said of these rows.
    pub(crate) fn beside(&self, rows: &[Row]) -> (Vec<OtherCells>, Vec<PrintedRate>) {
        let party = |row: &Row| {
            Some(self.others[self.others.binary_search_by_key(&row.line, |cell| cell.line).ok()?].clone())
        };
        let rate = |row: &Row| {
            Some(self.rates[self.rates.binary_search_by_key(&row.line, |(line, _)| *line).ok()?].1)
        };
        let mut others: Vec<_> = rows.iter().filter_map(party).collect();
        others.sort_unstable_by_key(|cell| cell.line);
        (others, rows.iter().filter_map(rate).collect())
    }
}

/// How this table writes the direction of money.
#[derive(Clone, Copy)]
struct Habits {
    c_is_charge: bool,
    /// A card's table may show payments as what they take off the debt.
    credits_are_negative: bool,
    fees_are_negative: bool,
}

/// What says whether a row moved money.
struct Statuses {
    /// A column that says so outright.
    impact: Option<usize>,
    /// Those of the rows that have a running balance.
    with_balance: HashSet<String>,
}

impl<'a> Body<'a> {
    pub fn new(
        grid: Grid,
        start: header::Start,
        roles: &'a [Role],
        dates: DateStyle,
        warnings: &mut Vec<Warning>,
    ) -> Self {
        let header = start.header.and_then(|index| grid.get(index));
        let with =
            |wanted: &[Role]| (0..roles.len()).filter(|&at| wanted.contains(&roles[at])).collect::<Vec<_>>();
        let mut descriptions = with(&[Role::Description]);
        let is_reference = |column| {
            header.is_some_and(|header| headings::heading_words(header.value(column)).contains("referenc"))
        };
        descriptions.sort_by_key(|&column| {
            (
                is_reference(column),
                header.and_then(|header| Some(headings::meaning(header.value(column))?.rank)),
            )
        });
        let numeric = with(&[Role::Amount, Role::Debit, Role::Credit, Role::Balance]);
        let mut marks = vec![Mark::Point; roles.len()];
        for (&column, mark) in numeric.iter().zip(notation::marks(grid.from(start.body), &numeric, warnings))
        {
            marks[column] = mark;
        }
        Self { grid, start, roles, descriptions, marks, dates }
    }

    fn header(&self) -> Option<Record<'_>> {
        self.grid.get(self.start.header?)
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        self.grid.from(self.start.body)
    }

    /// The first column whose heading has words like these.
    pub fn headed(&self, is_it: impl Fn(&str) -> bool) -> Option<usize> {
        self.header()?.values().position(|heading| is_it(&headings::heading_words(heading)))
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&given| given == role)
    }

    pub fn value<'r>(&self, record: Record<'r>, role: Role) -> &'r str {
        self.column(role).map_or("", |column| record.value(column))
    }

    pub fn date(&self, record: Record) -> Result<Date, Reason> {
        match self.value(record, Role::Date) {
            "" => Err(Reason::NoDate),
            cell => self.dates.read(cell).ok_or_else(|| Reason::BadDate(cell.into())),
        }
    }

    /// The amount in the column of this role; `None` for an empty cell.
    pub fn figure(&self, record: Record, role: Role) -> Result<Option<Amount>, Reason> {
        self.column(role).map_or(Ok(None), |column| self.figure_in(record, column))
    }

    pub fn figure_in(&self, record: Record, column: usize) -> Result<Option<Amount>, Reason> {
        let cell = record.value(column);
        if cell.is_empty() {
            return Ok(None);
        }
        let overflows = self.header().is_some_and(|header| record.width() > header.width());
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

    /// Reads every line into the statement, and what its totals and footers say into `facts`. The lines are freed as
    /// they are read, unless another copy of the grid holds them.
    pub fn read(
        mut self,
        account_column: Option<usize>,
        statement: &mut Statement,
        facts: &mut Facts,
    ) -> Seen {
        let mut seen = Seen::default();
        let (mut names, mut sums, statuses) = (HashSet::new(), Sums::default(), self.statuses());
        let habits = Habits {
            c_is_charge: self.c_is_charge(),
            credits_are_negative: self.is_mostly_negative(Role::Credit),
            fees_are_negative: self.column(Role::Amount).is_some() && self.is_mostly_negative(Role::Debit),
        };
        let kind =
            self.headed(beside::names_operation).filter(|&at| self.roles.get(at) == Some(&Role::Ignored));
        let last_line =
            self.grid.len().checked_sub(1).and_then(|last| self.grid.get(last)).map(|record| record.line);
        let carries_dates = self.leaves_dates_out();
        let mut beside =
            self.header().map(|header| Beside::new(header, &self.descriptions)).unwrap_or_default();
        let (mut in_other_table, mut after_row) = (false, false);
        statement.rows.reserve_exact(self.grid.len() - self.start.body);
        statement.warnings.extend(carries_dates.then_some(Warning::DatesCarriedDown));
        let head = self.grid.head(self.start.body);
        std::mem::replace(&mut self.grid, head).drain(self.start.body, |record| {
            let mut description =
                cells::describe(self.descriptions.iter().map(|&column| record.value(column)));
            let is_described = !description.is_empty();
            if let Some(column) = kind.filter(|_| !is_described) {
                description = record.value(column).to_owned();
            }
            let mut date = self.date(record);
            let label = || {
                if is_described { summaries::label(&description) } else { summaries::label_anywhere(record) }
            };
            let is_summary = match date {
                Ok(_) => match label() {
                    Some(Label::Balance) => true,
                    // QIF has no totals, and a chain of petrol stations is called Total.
                    Some(Label::Total) if statement.format != Format::Qif => {
                        sums.explain(self.figures(record), Some(record.line) == last_line)
                    }
                    _ => false,
                },
                Err(_) => header::is_summary(record),
            };
            let continues = std::mem::take(&mut after_row) && self.only_describes(record);
            if is_summary {
                if statement.skipped.len() < NOTED_LINES {
                    summaries::note(
                        record,
                        self.figures(record),
                        self.column(Role::Sign).is_some(),
                        self.dates,
                        facts,
                    );
                }
                sums.start_again();
                statement.leave_out(record.line, Reason::Summary);
                return;
            }
            if continues && let Some(row) = statement.rows.last_mut() {
                row.description = cells::tidy(&format!("{} {description}", row.description)).into();
                seen.joined.push(row.line);
                after_row = true;
                return;
            }
            if date.is_err() && !self.may_be_transaction(record) {
                if let (Some(header), Some(_)) = (self.header(), header::header_score(record)) {
                    in_other_table = !header::same_headings(header, record);
                } else if statement.skipped.len() < NOTED_LINES {
                    facts.note(&titles::as_text(record), self.dates);
                }
                statement.leave_out(record.line, Reason::Text);
                return;
            }
            if carries_dates && date == Err(Reason::NoDate) {
                date = statement.rows.last().map(|row| row.date).ok_or(Reason::NoDate);
            }
            let is_unsettled = self.is_unsettled(record, &statuses, kind);
            let row = date.and_then(|date| {
                let amount = self.amount(record, habits, &mut seen)?;
                let mut row = Row::new(record.line, date, amount.value, &description);
                self.add_details(&mut row, record, &mut names);
                Ok((row, amount.currency))
            });
            match row {
                _ if in_other_table => statement.leave_out(record.line, Reason::OtherTable),
                Ok((row, currency)) if row.amount != Money::ZERO => {
                    let named =
                        self.column(Role::Currency).and_then(|at| amounts::currency(record.value(at)));
                    seen.currencies.push(named.or(currency));
                    seen.accounts.extend(
                        account_column.map(|column| shared(&mut names, cells::tidy(record.value(column)))),
                    );
                    seen.unsettled.extend(is_unsettled.then_some(record.line));
                    seen.others.extend(beside.cells(record, &row));
                    seen.rates.extend(beside.rate(record, &row).map(|rate| (row.line, rate)));
                    sums.add(row.amount);
                    statement.rows.push(row);
                    after_row = true;
                }
                _ if is_unsettled => statement.leave_out(record.line, Reason::NotSettled),
                row => statement.take(record.line, row.map(|(row, _)| row)),
            }
        });
        seen
    }

    fn figures(&self, record: Record) -> Figures {
        let figure = |role| self.figure(record, role).ok().flatten().map(|amount| amount.value);
        let [amount, debit, credit, balance] =
            [Role::Amount, Role::Debit, Role::Credit, Role::Balance].map(figure);
        let is_out = headings::direction(self.value(record, Role::Sign)) == Some(Direction::Out);
        let amount = amount.map(|amount| if is_out { -amount.abs() } else { amount });
        Figures { amount, debit: debit.filter(|_| amount.is_none()), credit, balance }
    }

    fn statuses(&self) -> Statuses {
        let has_both = self.column(Role::Status).and(self.column(Role::Balance)).is_some();
        let balanced = self
            .records()
            .take_while(|_| has_both)
            .filter(|&record| !self.value(record, Role::Balance).is_empty());
        Statuses {
            impact: self.headed(headings::says_if_moved),
            with_balance: balanced.map(|record| self.value(record, Role::Status).to_owned()).collect(),
        }
    }

    /// A status in any language is an unsettled one if no row that has it has a balance, while others do.
    fn is_unsettled(&self, record: Record, statuses: &Statuses, kind: Option<usize>) -> bool {
        let status = self.value(record, Role::Status);
        match statuses.impact {
            Some(column) => headings::direction(record.value(column)).is_none(),
            None if status.is_empty() => false,
            None => {
                headings::is_unsettled(status)
                    || !statuses.with_balance.is_empty()
                        && kind.is_some_and(|column| headings::is_hold(record.value(column)))
                    || !statuses.with_balance.is_empty() && !statuses.with_balance.contains(status)
            }
        }
    }

    fn amount(&self, record: Record, habits: Habits, seen: &mut Seen) -> Result<Amount, Reason> {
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
            // Beside a column of amounts, a column of charges holds the fees that go on top.
            if let Some(fee) = self.figure(record, Role::Debit)?.filter(|fee| fee.value != Money::ZERO) {
                let fee = if habits.fees_are_negative { -fee.value } else { fee.value };
                amount.value -= fee;
                seen.fees.insert(record.line, fee);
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

    fn add_details(&self, row: &mut Row, record: Record, names: &mut HashSet<Arc<str>>) {
        let text = |role| Some(self.value(record, role)).filter(|cell| !cell.is_empty()).map(cells::tidy);
        row.balance = self.figure(record, Role::Balance).ok().flatten().map(|balance| balance.value);
        row.bank_id = self.column(Role::BankId).and_then(|column| cells::bank_id(record.value(column)));
        row.details = text(Role::Note).map(|note| Box::new(Details { note, ..Details::default() }));
        row.category = text(Role::Category).map(|name| shared(names, name));
    }

    fn has_amount(&self, record: Record) -> bool {
        [Role::Amount, Role::Debit, Role::Credit]
            .iter()
            .any(|&role| header::is_amount(self.value(record, role)))
    }

    /// A line without a valid date is still a transaction, a faulty one, if it has figures where they go
    /// or its cells have slipped.
    fn may_be_transaction(&self, record: Record) -> bool {
        let starts_with_date =
            |cell: &str| cell.split([';', ',', '\t', '|']).next().is_some_and(header::is_date);
        self.has_amount(record) || header::looks_like_transaction(record) || starts_with_date(record.value(0))
    }

    /// A line with nothing but more of the description above.
    fn only_describes(&self, record: Record) -> bool {
        let describes = |column| column > 0 && self.descriptions.contains(&column);
        record.values().enumerate().all(|(column, cell)| cell.is_empty() || describes(column))
    }

    /// Whether the date is written once a day, rather than missing by mistake.
    fn leaves_dates_out(&self) -> bool {
        let undated = |record: &Record| {
            self.value(*record, Role::Date).is_empty()
                && self.has_amount(*record)
                && !header::is_summary(*record)
        };
        let count = self.records().filter(undated).count();
        count >= 2 && count * 10 >= self.grid.len() - self.start.body
    }

    fn is_mostly_negative(&self, role: Role) -> bool {
        let Some(column) = self.column(role) else { return false };
        let figures = self.records().filter_map(|record| self.figure_in(record, column).ok()?);
        figures.map(|figure| figure.value.minor().signum()).sum::<i64>() < 0
    }

    fn c_is_charge(&self) -> bool {
        let Some(column) = self.column(Role::Sign) else {
            return false;
        };
        let has =
            |letter: &str| self.records().any(|record| record.cell(column).eq_ignore_ascii_case(letter));
        let heading =
            self.header().map(|header| headings::heading_words(header.value(column))).unwrap_or_default();
        has("a") || !has("d") && (heading.contains("cargo") || heading == "c a")
    }
}

/// One copy of a name for all the rows that have it.
fn shared(names: &mut HashSet<Arc<str>>, name: String) -> Arc<str> {
    names.get(name.as_str()).cloned().unwrap_or_else(|| {
        let name = Arc::<str>::from(name);
        names.insert(name.clone());
        name
    })
}
