//! The exports of other apps, in which a line may be a part of a split, both sides of a transfer or an opening balance.

mod dialects;
mod movement;

use std::collections::{HashMap, HashSet};

use lienzo_shared::{
    Currency, Date, Money,
    api::importing::{DateOrder, Role},
    limits,
};

use self::{
    dialects::{DIALECTS, Dialect},
    movement::{Line, Movement, Split},
};
use super::{
    body::Body,
    groups,
    header::{self, Start},
    headings::heading_words,
    readings::fee_row,
};
use crate::{
    Balance, Cause, Details, Excess, Parsed, Reason, Refusal, Row, Statement, cells,
    grid::{Grid, Record},
    splits::{self, Share, TRANSFER},
};

/// How many titles may stand above the header.
const SEARCHED_ROWS: usize = 10;

pub struct Export {
    pub start: Start,
    dialect: &'static Dialect,
    /// The first column under each heading.
    columns: HashMap<String, usize>,
}

pub fn find(grid: &Grid) -> Option<Export> {
    grid.from(0).take(SEARCHED_ROWS).enumerate().find_map(|(index, record)| {
        let headings: Vec<_> = record.values().map(heading_words).collect();
        let columns: HashMap<_, _> =
            headings.into_iter().enumerate().rev().map(|(at, words)| (words, at)).collect();
        let has = |&(heading, _): &(&str, Role)| columns.contains_key(heading);
        let dialect = DIALECTS.iter().find(|dialect| dialect.columns.iter().all(has))?;
        Some(Export { start: Start { header: Some(index), body: index + 1 }, dialect, columns })
    })
}

/// What has been read of one account in one currency.
struct Account<'a> {
    parsed: Parsed,
    opening: Option<Balance>,
    /// The split that is being read: its row, its latest mark, and its parts so far.
    open: Option<(Row, Split<'a>, Vec<Share>)>,
}

impl Export {
    pub fn date_order(&self) -> Option<DateOrder> {
        self.dialect.date_order
    }

    pub fn roles(&self, width: usize) -> Vec<Role> {
        let mut roles = vec![Role::Ignored; width];
        for (heading, role) in self.dialect.columns.iter().chain(self.dialect.optional) {
            if let Some(given) = self.columns.get(*heading).and_then(|&column| roles.get_mut(column)) {
                *given = *role;
            }
        }
        roles
    }

    /// `rest` is a statement with no rows. It gathers the lines that are left out, and gives them to the first account.
    pub fn read<'a>(&'a self, body: &'a Body<'a>, mut rest: Statement) -> Result<Vec<Parsed>, Refusal> {
        let line = |record: Record<'a>| Line { body, columns: &self.columns, record };
        let named = body
            .records()
            .take_while(|_| self.dialect.pays_accounts)
            .map(|record| line(record).text("account"));
        let names: HashSet<_> = named.collect();
        let (mut accounts, mut places) =
            (Vec::<Account>::new(), HashMap::<(&str, Option<Currency>), usize>::new());
        for record in body.records() {
            let read = body.date(record).and_then(|date| Ok((date, (self.dialect.read)(line(record))?)));
            let (date, movements) = match read {
                Ok(read) => read,
                Err(reason) => {
                    rest.leave_out(record.line, no_transaction(record, &reason).unwrap_or(reason));
                    continue;
                }
            };
            if movements.iter().all(|it| {
                it.is_opening || it.amount == Money::ZERO && it.fee == Money::ZERO && it.split.is_none()
            }) {
                rest.leave_out(
                    record.line,
                    if movements.iter().any(|it| it.is_opening) { Reason::Summary } else { Reason::Zero },
                );
            }
            for mut movement in movements {
                if !movement.payee.is_empty()
                    && movement.payee != movement.account
                    && names.contains(movement.payee)
                {
                    movement.category = TRANSFER;
                }
                let place = *places.entry((movement.account, movement.currency)).or_insert(accounts.len());
                if place == limits::STATEMENT_ACCOUNTS {
                    return Err(Excess::Accounts.into());
                } else if place == accounts.len() {
                    accounts.push(Account::new(self.dialect.name, &movement, &rest));
                }
                accounts[place].take(record.line, date, &movement);
            }
        }
        let mut parsed: Vec<_> = accounts.into_iter().map(Account::finish).collect();
        let rows: usize = parsed.iter().map(|each| each.statement.rows.len()).sum();
        match (rest.rejected.first().filter(|_| rest.rejected.len() > rows), parsed.first_mut()) {
            (Some(first), _) => {
                Err(Refusal { cause: Cause::Unreadable(first.clone()), table: rest.table.map(Box::new) })
            }
            (None, None) => Ok(vec![rest.into()]),
            (None, Some(Parsed { statement, .. })) => {
                (statement.rejected, statement.warnings) = (rest.rejected, rest.warnings);
                statement.skipped.extend(rest.skipped);
                Ok(parsed)
            }
        }
    }
}

/// Why a line that has no date is no fault: it is a total, or text.
fn no_transaction(record: Record, reason: &Reason) -> Option<Reason> {
    match reason {
        Reason::NoDate | Reason::BadDate(_) if header::is_summary(record) => Some(Reason::Summary),
        Reason::NoDate | Reason::BadDate(_) if !record.filled().any(header::is_figure) => Some(Reason::Text),
        _ => None,
    }
}

impl<'a> Account<'a> {
    fn new(dialect: &'static str, first: &Movement, like: &Statement) -> Self {
        let mut statement = Statement { table: like.table.clone(), ..Statement::new(like.format) };
        let name = cells::tidy(first.account);
        groups::name_account(&mut statement, &name);
        let account = &mut statement.account;
        // In an app, even a number is a name.
        (account.name, account.last_digits) =
            (account.name.take().or(account.last_digits.take().map(|_| name)), None);
        (account.account_type, account.currency) =
            (first.account_type.or(account.account_type), first.currency);
        let names_account = account.name.is_some();
        Self {
            parsed: Parsed { dialect: Some(dialect), names_account, ..statement.into() },
            opening: None,
            open: None,
        }
    }

    fn take(&mut self, line: u32, date: Date, movement: &Movement<'a>) {
        if movement.is_opening {
            let amount = self.opening.map_or(Money::ZERO, |opening| opening.amount) + movement.amount;
            self.opening = Some(Balance { date, amount });
            return;
        }
        let row = row(line, date, movement);
        let note = row.details.as_ref().map(|details| details.note.clone()).unwrap_or_default();
        let share = Share {
            amount: row.amount,
            category: row.category.as_deref().unwrap_or_default().to_owned(),
            note,
        };
        match (movement.split, &mut self.open) {
            // It names the other account, and is paired with its side.
            (Some(next), open) if movement.category == TRANSFER && next != Split::Whole => {
                open.iter_mut()
                    .filter(|(_, last, _)| next.follows(*last))
                    .for_each(|(_, last, _)| *last = next);
                self.parsed.statement.rows.push(row);
            }
            (Some(next), Some((whole, last, shares))) if whole.date == date && next.follows(*last) => {
                self.parsed.joined.push(whole.line);
                shares.push(share);
                *last = next;
            }
            (Some(split), _) => {
                self.close_split();
                self.open = Some((row, split, if split == Split::Whole { Vec::new() } else { vec![share] }));
            }
            (None, _) => {
                self.close_split();
                let fee = fee_row(&row, movement.fee, "Fee");
                self.parsed
                    .statement
                    .rows
                    .extend([row, fee].into_iter().filter(|row| row.amount != Money::ZERO));
            }
        }
    }

    fn close_split(&mut self) {
        let Some((whole, _, shares)) = self.open.take() else { return };
        let rows = splits::rows(&whole, shares);
        if rows.is_empty() {
            self.parsed.statement.leave_out(whole.line, Reason::Zero);
        }
        self.parsed.statement.rows.extend(rows);
    }

    fn finish(mut self) -> Parsed {
        self.close_split();
        let statement = &mut self.parsed.statement;
        if statement
            .rows
            .first()
            .zip(statement.rows.last())
            .is_some_and(|(first, last)| first.date > last.date)
        {
            statement.rows.reverse();
        }
        statement.rows.sort_by_key(|row| row.date);
        if let Some(opening) = self.opening {
            let date = statement.span().map_or(opening.date, |span| span.to.max(opening.date));
            let amount = opening.amount + statement.rows.iter().map(|row| row.amount).sum();
            (statement.opening, statement.closing) = (Some(opening.amount), Some(Balance { date, amount }));
        }
        self.parsed
    }
}

fn row(line: u32, date: Date, movement: &Movement) -> Row {
    let Movement { payee, description, category, .. } = *movement;
    let wording = [description, payee, movement.note, category].into_iter().find(|text| !text.is_empty());
    let mut row = Row::new(line, date, movement.amount, wording.unwrap_or_default());
    let is_unsorted = ["", "uncategorized"].contains(&cells::words(category).as_str());
    row.category = (!is_unsorted).then(|| cells::tidy(category).into());
    row.bank_id = cells::bank_id(movement.id);
    let tags = movement.tags.split(',').map(str::trim).filter(|tag| !tag.is_empty());
    let tags: String = tags
        .flat_map(|tag| lienzo_shared::domain::tags::typed(&format!("{tag},")))
        .map(|tag| format!(" #{tag}"))
        .collect();
    let note = cells::tidy(&format!("{}{tags}", movement.note));
    let merchant = Some(cells::tidy(payee)).filter(|payee| !payee.is_empty());
    row.details = Some(Box::new(Details { note, merchant, ..Details::default() }));
    row
}
