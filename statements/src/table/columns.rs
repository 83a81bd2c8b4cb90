//! Giving each column its role: by its heading where its cells bear that out, else by its cells alone.

use lienzo_shared::{Money, api::importing::Role};

use super::{
    header::{self, ANY_DATE},
    headings::{self, DETAILS, Meaning},
};
use crate::{
    cells::{self, amounts, dates::DateStyle},
    grid::Record,
};

/// What one column holds in a sample of rows.
#[derive(Default)]
struct Profile {
    meaning: Option<Meaning>,
    /// Its heading's words.
    heading: String,
    filled: usize,
    dates: usize,
    /// Cells that are dates if the heading says so.
    possible_dates: usize,
    /// One for each row of the sample.
    amounts: Vec<Option<Money>>,
    /// Amounts with cents or a sign, which no reference number has.
    money: usize,
    directions: usize,
    /// Directions that could be nothing else, as "Débito" can be a card and "S" a yes.
    plain_directions: usize,
    bare_s: usize,
    currencies: usize,
    letters: usize,
    /// Cells with a whole word in them, which no reference number has.
    worded: usize,
}

impl Profile {
    fn of(column: usize, heading: &str, sample: &[Record]) -> Self {
        let mut profile = Self {
            meaning: headings::meaning(heading),
            heading: headings::heading_words(heading),
            ..Self::default()
        };
        for record in sample {
            let cell = record.value(column);
            let amount = amounts::read_alone(cell);
            profile.amounts.push(amount);
            if headings::direction(record.cell(column)).is_some() {
                profile.directions += 1;
                profile.plain_directions += usize::from(
                    !["s", "debito", "credito", "debit", "credit"].contains(&cells::words(cell).as_str()),
                );
                profile.bare_s += usize::from(cell.eq_ignore_ascii_case("s"));
            }
            if cell.is_empty() {
                continue;
            }
            let is_date = header::is_date(cell);
            profile.filled += 1;
            profile.dates += usize::from(is_date);
            profile.possible_dates +=
                usize::from(DateStyle { certain: true, ..ANY_DATE }.read_either_way(cell).is_some());
            profile.money += usize::from(amount.is_some() && cell.contains(['.', ',', '-', '$', '(']));
            profile.currencies += usize::from(cell.len() < 20 && amounts::currency(cell).is_some());
            if amount.is_none() && !is_date {
                profile.worded += usize::from(
                    cell.split(' ').any(|word| word.len() > 3 && word.chars().all(char::is_alphabetic)),
                );
                profile.letters += cell.chars().take(80).filter(|c| c.is_alphabetic()).count();
            }
        }
        profile
    }

    fn mostly(&self, count: usize) -> bool {
        count > 0 && count * 2 >= self.filled
    }

    fn is_numeric(&self) -> bool {
        self.mostly(self.amounts.iter().flatten().count())
    }

    fn fits(&self, role: Role) -> bool {
        match role {
            Role::Date => self.mostly(self.possible_dates),
            Role::Amount | Role::Balance => self.is_numeric(),
            Role::Debit | Role::Credit => self.filled == 0 || self.is_numeric(),
            Role::Description => self.letters > 0,
            Role::Currency => self.mostly(self.currencies),
            _ => true,
        }
    }

    fn moves(&self) -> impl Iterator<Item = bool> {
        self.amounts.iter().map(|amount| amount.is_some_and(|amount| amount != Money::ZERO))
    }

    /// Whether each row uses this column or the other, as with charges and deposits.
    fn complements(&self, other: &Self) -> bool {
        let alone = self.moves().zip(other.moves()).filter(|(one, other)| one != other).count();
        alone * 10 >= self.amounts.len() * 9
            && self.moves().any(|moved| moved)
            && other.moves().any(|moved| moved)
    }

    /// Whether this column changes from row to row by what the others hold.
    fn is_balance_of(&self, others: &[&Self]) -> bool {
        let moved = |row: usize, step: Money| {
            others.iter().any(|other| other.amounts[row].map(Money::abs) == Some(step))
        };
        let steps = self
            .amounts
            .windows(2)
            .enumerate()
            .filter_map(|(row, pair)| Some((row, (pair[1]? - pair[0]?).abs())));
        let explained =
            steps.filter(|&(row, step)| step != Money::ZERO && (moved(row, step) || moved(row + 1, step)));
        explained.count() * 2 >= self.amounts.len().max(2) - 1
    }
}

struct Assignment {
    profiles: Vec<Profile>,
    roles: Vec<Role>,
}

/// The role of each column, given its heading (empty where there is none) and some rows.
pub fn assign(headings: &[&str], sample: &[Record]) -> Vec<Role> {
    let profiles = headings.iter().enumerate().map(|(column, heading)| Profile::of(column, heading, sample));
    let mut table = Assignment { profiles: profiles.collect(), roles: vec![Role::Ignored; headings.len()] };
    for role in
        [Role::Date, Role::Balance, Role::Category, Role::Note, Role::Currency, Role::Status, Role::BankId]
    {
        table.give(table.named(role, true), role);
    }
    if table.column(Role::Date).is_none() {
        let dates = table.free().find(|(_, profile)| profile.mostly(profile.dates)).map(|(column, _)| column);
        table.give(dates.or(table.named(Role::Date, false)), Role::Date);
    }
    if table.column(Role::Currency).is_none() {
        // A value date in German, and a currency in Italian.
        let codes =
            table.free().find(|(_, profile)| profile.heading == "valuta" && profile.fits(Role::Currency));
        table.give(codes.map(|(column, _)| column), Role::Currency);
    }
    table.assign_amounts();
    table.assign_sign(sample.len());
    table.assign_descriptions();
    table.roles
}

impl Assignment {
    fn free(&self) -> impl Iterator<Item = (usize, &Profile)> {
        self.profiles.iter().enumerate().filter(|&(column, _)| self.roles[column] == Role::Ignored)
    }

    fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&given| given == role)
    }

    fn give(&mut self, column: Option<usize>, role: Role) {
        if let Some(column) = column {
            self.roles[column] = role;
        }
    }

    /// The best free column whose heading names this role.
    fn named(&self, role: Role, must_fit: bool) -> Option<usize> {
        let fullest = self.profiles.iter().map(|profile| profile.filled).max().unwrap_or(0);
        let candidates = self.free().filter_map(|(column, profile)| {
            let meaning = profile.meaning.filter(|meaning| meaning.role == role)?;
            let is_sparse = matches!(role, Role::Date | Role::Amount) && profile.filled * 10 < fullest * 9;
            (!must_fit || profile.fits(role)).then_some((is_sparse, meaning.rank, column))
        });
        candidates.min().map(|(.., column)| column)
    }

    fn assign_amounts(&mut self) {
        let [amount, debit, credit] =
            [Role::Amount, Role::Debit, Role::Credit].map(|role| self.named(role, true));
        let complement = |one: usize| {
            let other =
                self.free().find(|(_, other)| other.is_numeric() && other.complements(&self.profiles[one]));
            other.map(|(column, _)| column)
        };
        let is_used = |column: Option<usize>| column.is_some_and(|column| self.profiles[column].filled > 0);
        match (debit, credit) {
            (Some(_), Some(_)) if is_used(debit) || is_used(credit) => {
                self.give(debit, Role::Debit);
                self.give(credit, Role::Credit);
            }
            _ if amount.is_some() => {
                match amount.and_then(complement).filter(|&other| other.checked_sub(1) == amount) {
                    // One heading over the two columns of charges and deposits.
                    Some(credit) => {
                        self.give(amount, Role::Debit);
                        self.give(Some(credit), Role::Credit);
                    }
                    None => self.give(amount, Role::Amount),
                }
            }
            (Some(one), None) | (None, Some(one)) => {
                let other = complement(one);
                let unfit = |role| self.named(role, false);
                let (debit, credit) =
                    (debit.or(unfit(Role::Debit)).or(other), credit.or(unfit(Role::Credit)).or(other));
                self.give(debit, Role::Debit);
                self.give(credit, Role::Credit);
            }
            _ => {
                // A column that is called an amount stays one, so that the message is about its cells.
                for role in [Role::Amount, Role::Debit, Role::Credit] {
                    self.give(self.named(role, false), role);
                }
                if [Role::Amount, Role::Debit, Role::Credit].iter().all(|&role| self.column(role).is_none()) {
                    self.infer_amounts();
                }
            }
        }
    }

    /// With no headings to go by: a balance follows the other figures, and charges and deposits alternate.
    fn infer_amounts(&mut self) {
        let mut numeric: Vec<_> = self
            .free()
            .filter(|(_, profile)| profile.is_numeric() && !profile.mostly(profile.dates))
            .take(12)
            .collect();
        let balance = numeric.iter().rev().find(|&&(column, profile)| {
            let others: Vec<_> =
                numeric.iter().filter(|other| other.0 != column).map(|other| other.1).collect();
            profile.is_balance_of(&others)
        });
        let balance = balance.map(|&(column, _)| column).filter(|_| self.column(Role::Balance).is_none());
        numeric.retain(|&(column, _)| Some(column) != balance);
        if numeric.iter().any(|(_, profile)| profile.money > 0) {
            numeric.retain(|(_, profile)| profile.money > 0);
        }
        let pair = numeric
            .windows(2)
            .find(|pair| pair[0].1.complements(pair[1].1))
            .map(|pair| (pair[0].0, pair[1].0));
        let single =
            numeric.iter().find(|(_, profile)| profile.moves().any(|moved| moved)).map(|&(column, _)| column);
        self.give(balance, Role::Balance);
        if let Some((debit, credit)) = pair {
            self.give(Some(debit), Role::Debit);
            self.give(Some(credit), Role::Credit);
        } else {
            self.give(single, Role::Amount);
        }
    }

    /// Amounts that carry no sign may have it in a column of its own.
    fn assign_sign(&mut self, rows: usize) {
        let Some(amount) = self.column(Role::Amount) else {
            return;
        };
        if !self.profiles[amount].amounts.iter().flatten().any(|amount| amount.is_negative()) {
            let is_sign = |profile: &Profile| {
                let is_named = profile.meaning.is_some_and(|meaning| meaning.role == Role::Amount);
                // A column of nothing but dashes is an empty one, unless its heading says otherwise.
                let may_be_yes = profile.bare_s > 0
                    && profile.plain_directions == 0
                    && profile.heading.len() > "s h".len();
                profile.directions * 4 >= rows.max(1) * 3
                    && (is_named || profile.filled > 0 && !may_be_yes)
                    && (profile.plain_directions > 0 || !headings::is_about_means(&profile.heading))
            };
            let signs = self.free().filter(|(_, profile)| is_sign(profile));
            let sign =
                signs.min_by_key(|(_, profile)| profile.plain_directions == 0).map(|(column, _)| column);
            self.give(sign, Role::Sign);
        }
    }

    fn assign_descriptions(&mut self) {
        let mut named: Vec<_> = self
            .free()
            .filter_map(|(column, profile)| {
                let meaning = profile.meaning.filter(|meaning| meaning.role == Role::Description)?;
                // An empty detail column still counts, so that every month's file is read alike.
                (profile.letters > 0 || profile.filled == 0).then_some((meaning.rank, column))
            })
            .collect();
        named.sort_unstable();
        let main = named.iter().filter(|&&(rank, _)| rank < DETAILS).count();
        named.truncate(main.max(2));
        // Any further column in which people write says what the money was for.
        let is_written = |profile: &Profile| {
            let is_for_text = cells::has_any(
                &profile.heading,
                &["referencia", "reference", "memo", "observaciones", "motivo", "leyenda", "detalle"],
            );
            is_for_text && profile.mostly(profile.worded)
        };
        let written = self
            .free()
            .filter(|&(column, profile)| is_written(profile) && named.iter().all(|it| it.1 != column));
        named.extend(written.map(|(column, _)| (DETAILS, column)).collect::<Vec<_>>());
        if named.iter().all(|&(_, column)| self.profiles[column].letters == 0) {
            let wordiest =
                self.free().max_by_key(|(_, profile)| profile.letters).filter(|(_, best)| best.letters > 0);
            named.extend(wordiest.map(|(column, _)| (0, column)));
        }
        for (_, column) in named {
            self.give(Some(column), Role::Description);
        }
    }
}
