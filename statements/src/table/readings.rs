//! The ways in which one table can be read, and letting its own balances and totals choose among them.

use std::collections::HashMap;

use lienzo_shared::{
    Money,
    api::importing::{Role, TableReading},
    domain::books::AccountType,
};

use super::{
    body::Body,
    groups,
    header::{self, Start},
    headings, movement, signs, survey,
};
use crate::{
    Cause, Parsed, Question, Reconciliation, Refusal, Remark, Row, Statement,
    cells::{self, amounts, dates::DateStyle},
    facts::Facts,
    grid::{Grid, Record},
    reconcile::{self, reconcile},
};

/// Other columns that are tried as the amount. Each costs a reading of the whole table.
const OTHER_AMOUNTS: usize = 4;
/// A column of accounts with more names than this holds something else, such as a chart of accounts.
const NAMED_ACCOUNTS: usize = 20;

/// All that does not change from one reading to another.
pub struct Reader {
    pub grid: Grid,
    pub start: Start,
    pub dates: DateStyle,
    /// With the warnings so far, and no rows.
    pub empty: Statement,
    pub facts: Facts,
    pub shown: TableReading,
    /// The person said what the columns are.
    pub is_corrected: bool,
    pub inverted: Option<bool>,
    pub account_type: Option<AccountType>,
}

#[derive(Clone)]
struct Reading {
    roles: Vec<Role>,
    /// The column that says which account each row is in.
    accounts: Option<usize>,
}

impl Reading {
    fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&given| given == role)
    }

    /// With this column in a role, in place of any that had it.
    fn with(&self, column: usize, role: Role) -> Self {
        let others = self.roles.iter().map(|&given| if given == role { Role::Ignored } else { given });
        let roles = others.enumerate().map(|(at, given)| if at == column { role } else { given }).collect();
        Self { roles, ..*self }
    }
}

/// How well a reading agrees with the file's own figures.
#[derive(Clone, Copy)]
struct Fit {
    faults: usize,
    rows: usize,
    is_checked: bool,
}

impl Fit {
    fn of(parsed: &[Parsed]) -> Self {
        let statements = || parsed.iter().map(|each| &each.statement);
        let faults = |statement: &Statement| match statement.reconciliation {
            Reconciliation::Differs(_) => {
                statement.rejected.len() + reconcile::breaks(&statement.rows).max(1)
            }
            _ => statement.rejected.len(),
        };
        Self {
            faults: statements().map(faults).sum(),
            rows: statements().map(|statement| statement.rows.len()).sum(),
            is_checked: statements()
                .any(|statement| statement.reconciliation != Reconciliation::NothingToCheck),
        }
    }

    /// A column of zeros agrees with everything, by leaving no rows.
    fn beats(self, other: Self) -> bool {
        self.faults < other.faults && self.is_checked && self.rows * 2 >= other.rows
    }
}

impl Reader {
    pub fn read(mut self) -> Result<Vec<Parsed>, Refusal> {
        let sample = survey::sample(&self.grid, self.start);
        let mut first =
            Reading { roles: self.shown.columns.iter().map(|column| column.role).collect(), accounts: None };
        let (accounts, are_plain) = self.accounts(&first, &sample).unzip();
        first.accounts = accounts.filter(|_| are_plain == Some(true));
        let fee = self.fee(&first, &sample);
        let with_fee = |reading: &Reading| fee.map(|fee| reading.with(fee, Role::Debit));
        let split = accounts
            .filter(|_| first.accounts.is_none())
            .map(|column| Reading { accounts: Some(column), ..first.clone() });
        let amounts =
            self.other_amounts(&first, &sample).into_iter().map(|column| first.with(column, Role::Amount));
        let others: Vec<_> = (amounts.chain(with_fee(&first)))
            .chain(split.clone())
            .chain(split.as_ref().and_then(with_fee))
            .collect();
        if others.is_empty() {
            return self.read_last(&first);
        }
        let parsed = self.read_as(self.grid.clone(), &first)?;
        let first_fit = Fit::of(&parsed);
        if first_fit.faults == 0 && fee.is_none() {
            return Ok(parsed);
        }
        drop(parsed);

        let fit =
            |reading: &Reading| self.read_as(self.grid.clone(), reading).ok().map(|parsed| Fit::of(&parsed));
        let mut best = (first.clone(), first_fit);
        for other in others {
            if let Some(fit) =
                (best.1.faults > 0).then(|| fit(&other)).flatten().filter(|fit| fit.beats(best.1))
            {
                best = (other, fit);
            }
        }
        let (mut chosen, chosen_fit) = best;
        let mut question = None;
        if let Some(on_top) = with_fee(&chosen).filter(|_| chosen.roles == first.roles)
            && fit(&on_top).is_some_and(|fit| fit.faults == chosen_fit.faults)
        {
            if self.is_revolut() {
                chosen = on_top;
            } else {
                let column = self.heading(fee.unwrap_or_default()).into();
                question = Some(Question::Fee { column, inside: chosen.roles.clone(), on_top: on_top.roles });
            }
        }
        let mut parsed = self.read_last(&chosen)?;
        if let Some(main) = parsed.first_mut() {
            let amount = chosen.column(Role::Amount).filter(|&column| first.roles[column] != Role::Amount);
            main.remarks.extend(amount.map(|column| Remark::AmountByBalances(self.heading(column).into())));
            main.question = question.or(main.question.take());
        }
        Ok(parsed)
    }

    fn header(&self) -> Option<Record<'_>> {
        self.start.header.and_then(|index| self.grid.get(index))
    }

    fn heading(&self, column: usize) -> &str {
        self.header().map_or("", |header| header.value(column))
    }

    /// The columns that have no role, with the words of their headings.
    fn free<'a>(&'a self, reading: &'a Reading) -> impl Iterator<Item = (usize, String)> {
        let free = (0..reading.roles.len()).filter(|&column| reading.roles[column] == Role::Ignored);
        free.map(|column| (column, headings::heading_words(self.heading(column))))
    }

    /// It takes its fee on top, which a file with one row cannot show.
    fn is_revolut(&self) -> bool {
        let has = |names: &[&str]| self.shown.fingerprint.split('|').any(|heading| names.contains(&heading));
        self.shown.fingerprint.split('|').any(headings::is_product)
            && has(&["started date", "fecha de inicio"])
    }

    /// A column that may name accounts, and whether it plainly does. Where there are balances, they decide.
    fn accounts(&self, reading: &Reading, sample: &[Record]) -> Option<(usize, bool)> {
        let (column, heading) = self
            .free(reading)
            .find(|(_, words)| headings::names_account(words) || headings::is_product(words))?;
        let mut names = Vec::new();
        for record in self.grid.from(self.start.body).filter(|record| record.width() > 1) {
            if !names.contains(&record.value(column)) {
                names.push(record.value(column));
            }
            if names.len() > NAMED_ACCOUNTS {
                return None;
            }
        }
        let (has_balances, is_product) =
            (reading.column(Role::Balance).is_some(), headings::is_product(&heading));
        let cells = || sample.iter().map(|record| record.value(column));
        let is_one_number = cells().all(|cell| {
            Some(cell) == cells().next() && cell.len() >= 8 && !cell.contains(char::is_alphabetic)
        });
        let are_names = cells().all(|cell| cell.contains(char::is_alphabetic)) && !has_balances;
        let are_plain = (is_one_number || are_names) && !is_product;
        (are_plain || has_balances).then_some((column, are_plain))
    }

    /// A column of fees that the amount may or may not include.
    fn fee(&self, reading: &Reading, sample: &[Record]) -> Option<usize> {
        let amount = reading.column(Role::Amount).filter(|_| !self.is_corrected)?;
        let is_charged = |column: usize| {
            let mut cells = self.grid.from(self.start.body).map(|record| record.value(column));
            cells.any(|cell| amounts::read_alone(cell).is_some_and(|fee| fee != Money::ZERO))
        };
        let (fee, _) =
            self.free(reading).find(|(column, words)| headings::is_fee(words) && is_charged(*column))?;
        // An amount that is another column less the fee is the net one, whatever it is called.
        let figure =
            |record: &Record, column: usize| amounts::read_alone(record.value(column)).unwrap_or_default();
        let charged = || sample.iter().filter(|record| figure(record, fee) != Money::ZERO);
        let is_gross = |column: usize| {
            charged().next().is_some()
                && charged().all(|it| figure(it, column) - figure(it, fee).abs() == figure(it, amount))
        };
        let is_net = headings::is_net(&headings::heading_words(self.heading(amount)))
            || self.free(reading).any(|(column, _)| is_gross(column));
        (!is_net).then_some(fee)
    }

    fn other_amounts(&self, reading: &Reading, sample: &[Record]) -> Vec<usize> {
        let is_money = |&column: &usize| {
            let cells = || sample.iter().map(|record| record.value(column));
            cells().filter(|cell| header::is_amount(cell)).count() * 2 > sample.len()
                && cells().any(|cell| cell.contains(['.', ',', '-']))
        };
        let may_change = !self.is_corrected && reading.column(Role::Amount).is_some();
        self.free(reading)
            .map(|(column, _)| column)
            .filter(|_| may_change)
            .filter(is_money)
            .take(OTHER_AMOUNTS)
            .collect()
    }

    /// Of the grid, only the headings are left afterwards.
    fn read_last(&mut self, reading: &Reading) -> Result<Vec<Parsed>, Refusal> {
        let head = self.grid.head(self.start.body);
        let whole = std::mem::replace(&mut self.grid, head);
        self.read_as(whole, reading)
    }

    fn read_as(&self, grid: Grid, reading: &Reading) -> Result<Vec<Parsed>, Refusal> {
        let (mut whole, mut facts, mut shown) = (self.empty.clone(), self.facts.clone(), self.shown.clone());
        shown.columns.iter_mut().zip(&reading.roles).for_each(|(column, &role)| column.role = role);
        let body = Body::new(grid, self.start, &reading.roles, self.dates, &mut whole.warnings);
        let seen = body.read(reading.accounts, &mut whole, &mut facts);
        if let Some(first) = whole.rejected.first().filter(|_| whole.rejected.len() > whole.rows.len()) {
            return Err(Refusal { cause: Cause::Unreadable(first.clone()), table: Some(Box::new(shown)) });
        }
        whole.account = facts.account.clone();
        let hints = signs::Hints {
            roles: &reading.roles,
            named: self.is_corrected || self.header().is_some_and(|row| header::header_score(row).is_some()),
            inverted: self.inverted,
            account_type: self.account_type,
        };
        let mut statements = groups::split(whole, &seen.accounts, &seen.currencies)?;
        let is_one_of_many = statements.len() > 1;
        if is_one_of_many {
            // Printed figures do not say which account or currency they are about.
            facts = facts.without_figures();
        }
        let is_several = statements.windows(2).any(|pair| pair[0].account.name != pair[1].account.name);
        // A wallet's everyday product is the file's own account, as it is in a month with no savings.
        for account in statements.iter_mut().map(|statement| &mut statement.account) {
            account.name.take_if(|name| ["current", "actual"].contains(&cells::words(name).as_str()));
        }
        // A table of several accounts signs them all alike, the cards too.
        let is_signed = is_several && !seen.charges[0].is_empty();
        let hints = signs::Hints {
            account_type: hints.account_type.filter(|_| !is_several),
            inverted: hints.inverted.or(is_signed.then_some(false)),
            ..hints
        };
        let (mut parsed, mut remarks) = (Vec::<Parsed>::new(), Vec::new());
        remarks.extend(
            reading
                .accounts
                .filter(|_| is_several)
                .map(|column| Remark::AccountsFrom(self.heading(column).into())),
        );
        for mut statement in statements.drain(..) {
            if signs::is_newest_first(&statement.rows) {
                statement.rows.reverse();
            }
            if let Some(opening) = movement::take_opening(&mut statement) {
                facts.opening = facts.opening.or(Some(opening).filter(|_| !is_one_of_many));
            }
            let pending = movement::settle(&mut statement, &seen.unsettled, facts.opening);
            if reading.column(Role::Status).is_some() {
                movement::drop_notices(&mut statement);
            }
            let (inverted, question) = signs::settle(&mut statement, &mut facts, &seen, &hints);
            statement.table = Some(TableReading { inverted, ..shown.clone() });
            reconcile(&mut statement, &facts);
            if let Some(heading) =
                reading.column(Role::Debit).filter(|_| !seen.fees.is_empty()).map(|at| self.heading(at))
            {
                statement.rows = with_fees(std::mem::take(&mut statement.rows), &seen.fees, heading);
                remarks.extend(parsed.is_empty().then(|| Remark::FeeOnTop(heading.into())));
            }
            match parsed.first_mut().filter(|_| statement.rows.is_empty()) {
                Some(main) => main.statement.skipped.append(&mut statement.skipped),
                None => {
                    let remarks = remarks.drain(..).chain(pending).collect();
                    let joined = joined_to(&statement.rows, &seen.joined);
                    let (others, rates) = seen.beside(&statement.rows);
                    let is_card = statement.account.account_type.or(hints.account_type)
                        == Some(AccountType::CreditCard);
                    if is_card
                        && (facts.cut_off.or(facts.due).is_some() || facts.minimum.or(facts.limit).is_some())
                    {
                        statement.card = facts.card_terms(&statement);
                    }
                    parsed.push(Parsed {
                        remarks,
                        question,
                        joined,
                        others,
                        rates,
                        credit_limit: facts.limit,
                        ..statement.into()
                    });
                }
            }
        }
        Ok(parsed)
    }
}

fn joined_to(rows: &[Row], joined: &[u32]) -> Vec<u32> {
    if joined.is_empty() {
        return Vec::new();
    }
    let lines: std::collections::HashSet<_> = rows.iter().map(|row| row.line).collect();
    joined.iter().copied().filter(|line| lines.contains(line)).collect()
}

/// Parts each row that had a fee taken from it into its own amount and the fee.
fn with_fees(rows: Vec<Row>, fees: &HashMap<u32, Money>, heading: &str) -> Vec<Row> {
    let mut parted = Vec::with_capacity(rows.len() + fees.len());
    for row in rows {
        let Some(&fee) = fees.get(&row.line) else {
            parted.push(row);
            continue;
        };
        let charge = Row { balance: row.balance, ..fee_row(&row, fee, heading) };
        let own = Row { amount: row.amount + fee, balance: row.balance.map(|balance| balance + fee), ..row };
        parted.extend([own, charge].into_iter().filter(|row| row.amount != Money::ZERO));
    }
    parted
}

/// The fee that was charged on top of a row, under the name that the file gives it.
pub fn fee_row(row: &Row, fee: Money, name: &str) -> Row {
    let description = format!("{} {}", cells::head(name, 30), row.description);
    Row { category: Some("fees".into()), ..Row::new(row.line, row.date, -fee, &description) }
}
