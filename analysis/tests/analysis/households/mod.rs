//! Seeded bank statements of made-up Mexican households, written without sight of the detectors.

mod draft;
mod schedule;
mod spending;
mod troubles;

use draft::{CARD, CHECKING, Draft, END, Entry, Party, Role, START, after, days, months, next_bank_day};
use jiff::civil::{Date, date};

pub const FIRST_DAY: Date = date(2025, 7, 1);
pub const WATCHED_FROM: Date = date(2026, 8, 1);
pub const LAST_DAY: Date = date(2026, 10, 31);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Earner {
    Salaried,
    Freelance,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub date: Date,
    /// Money out is negative, on the card too.
    pub cents: i64,
    pub description: String,
}

#[derive(Clone, Debug)]
pub struct CardStatement {
    pub cut_off: Date,
    pub due: Date,
    pub to_pay_cents: i64,
}

#[derive(Clone, Debug)]
pub struct Account {
    pub name: &'static str,
    pub is_card: bool,
    /// The balance before the first row; negative for card debt.
    pub opening_cents: i64,
    /// Oldest first.
    pub rows: Vec<Row>,
    pub statements: Vec<CardStatement>,
}

#[derive(Clone, Debug)]
pub struct Trouble {
    pub kind: &'static str,
    /// The first day on which a careful person reading the statements could know.
    pub date: Date,
    /// The account's index and the offending row, where there is one.
    pub row: Option<(usize, Row)>,
}

#[derive(Clone, Debug)]
pub struct Household {
    /// 0 is checking; 1, if present, a credit card paid in full from checking by each due date.
    pub accounts: Vec<Account>,
    pub troubles: Vec<Trouble>,
}

/// Troubles are planted last, so a seed gives the same household with and without them.
pub fn household(seed: u64, earner: Earner, with_troubles: bool) -> Household {
    let mut d = Draft::new(seed, earner);
    schedule::add(&mut d);
    spending::add(&mut d);
    pay_card(&mut d);
    save_surplus(&mut d);
    let (floor, notice) = (d.cushion / 2, d.rng.i64(3..=12));
    top_up(&mut d, START, floor, notice);
    let troubles = if with_troubles { troubles::plant(&mut d) } else { Vec::new() };

    // Money in posts first, so that no running balance dips below both ends of its day.
    d.entries.sort_by_key(|e| (e.date, e.cents < 0, e.reference));
    let mut accounts = vec![account(&d, CHECKING)];
    if d.cut_off_day.is_some() {
        accounts.push(account(&d, CARD));
    }
    Household { accounts, troubles }
}

fn account(d: &Draft, index: usize) -> Account {
    let is_card = index == CARD;
    let shown = |day: Date| (FIRST_DAY..=LAST_DAY).contains(&day);
    let own = || d.entries.iter().filter(|e| e.account == index);
    let earlier: i64 = own().filter(|e| e.date < FIRST_DAY).map(|e| e.cents).sum();
    let statements = d.statements.iter().filter(|s| is_card && shown(s.cut_off));
    Account {
        name: if is_card { "Tarjeta de crédito" } else { "Cuenta de cheques" },
        is_card,
        opening_cents: earlier + if is_card { 0 } else { d.opening },
        rows: own().filter(|e| shown(e.date)).map(|e| d.row(e)).collect(),
        statements: statements.cloned().collect(),
    }
}

/// Redoes every statement and its payment, on the same days each time it is called.
fn pay_card(d: &mut Draft) {
    let Some(cut_off_day) = d.cut_off_day else { return };
    let mut rng = fastrand::Rng::with_seed(d.seed);
    let most_days_early = rng.i64(0..=5);
    d.entries.retain(|e| !matches!(e.party, Party::CardPayment));
    d.statements.clear();
    for month in months() {
        let cut_off = after(month, cut_off_day - 1);
        let due = next_bank_day(after(cut_off, 20));
        let billed = d.entries.iter().filter(|e| e.account == CARD && e.date <= cut_off);
        let to_pay_cents = billed.map(|e| -e.cents).sum::<i64>().max(0);
        d.statements.push(CardStatement { cut_off, due, to_pay_cents });
        let (date, reference) = (after(due, -rng.i64(0..=most_days_early)), rng.u32(..));
        for (account, cents) in [(CHECKING, -to_pay_cents), (CARD, to_pay_cents)] {
            if cents != 0 {
                let (party, role) = (Party::CardPayment, Role::Bill);
                d.entries.push(Entry { date, cents, account, party, role, reference });
            }
        }
    }
}

/// The closing balance of checking on each day from `START` to `END`.
fn balances(d: &Draft) -> Vec<(Date, i64)> {
    let mut moves: Vec<_> = d.entries.iter().filter(|e| e.account == CHECKING).collect();
    moves.sort_by_key(|e| e.date);
    let mut moves = moves.into_iter().peekable();
    let mut balance = d.opening;
    let close = |day| {
        while let Some(e) = moves.next_if(|e| e.date <= day) {
            balance += e.cents;
        }
        (day, balance)
    };
    days(START, END).map(close).collect()
}

fn lowest(balances: &[(Date, i64)]) -> i64 {
    balances.iter().map(|b| b.1).min().unwrap_or(0)
}

/// Without savings elsewhere, every balance would drift away from its cushion.
fn save_surplus(d: &mut Draft) {
    let saves = d.cushion < d.income || d.chance(0.5);
    let foresight = if d.earner == Earner::Freelance { 100 } else { d.rng.usize(35..=90) };
    d.opening = (d.cushion - lowest(&balances(d)[..foresight])).max(0);
    let (balances, mut saved) = (balances(d), 0);
    for (i, ahead) in balances.windows(35).enumerate() {
        let day = ahead[0].0;
        let ahead = &balances[i..balances.len().min(i + foresight)];
        let spare = (lowest(ahead) - saved - d.cushion).min(d.income * 6 / 10) / 50_000 * 50_000;
        let paid_today = d.entries.iter().any(|e| e.role == Role::Pay && e.date == day);
        if saves && paid_today && spare > d.income / 30 && d.chance(0.8) {
            d.add(day, -spare, CHECKING, &Party::Savings, Role::Other);
            saved += spare;
        }
    }
}

/// Brings money back from savings, `notice` days before checking would fall below `floor`.
fn top_up(d: &mut Draft, from: Date, floor: i64, notice: i64) {
    let (balances, mut added) = (balances(d), 0);
    for (i, &(day, balance)) in balances.iter().enumerate() {
        if day >= from && balance + added < floor {
            let short = floor - added - lowest(&balances[i..balances.len().min(i + 25)]);
            let cents = (short / 100_000 + 1) * 100_000;
            d.add(after(day, -notice).max(from), cents, CHECKING, &Party::Savings, Role::Other);
            added += cents;
        }
    }
}
