//! Telling the rows that are already in the books from the new ones.
//!
//! Rows are matched one to one, so two identical purchases stay two, and a file that holds three where the
//! books hold two adds one. A stored row is known by its fingerprint, which keeps what the bank said even
//! after the person edits or deletes it.

use std::collections::{HashMap, HashSet};

use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{AccountId, TransactionId},
        calendar::{add_days, days_between},
    },
};
use lienzo_statements::{Row, words};

use crate::{
    Books, Result,
    db::{FromRow, Sql, sql},
};

/// Rows compared at a time, which bounds the memory that stored rows take.
const WINDOW_ROWS: usize = 20_000;
/// How far a bank may move a transaction, keeping its id, between showing it and booking it.
const MOVED_DAYS: i64 = 5;
/// Stored rows of one day and amount whose wording a row is compared with.
const COMPARED_ROWS: usize = 50;

/// What identifies a row as the bank gave it.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    date: Date,
    amount: Money,
    wording: u64,
    bank_id: Option<u64>,
}

impl Fingerprint {
    pub fn of(row: &Row) -> Self {
        let wording = hash(&words(&row.description));
        Self { date: row.date, amount: row.amount, wording, bank_id: row.bank_id.as_deref().map(hash) }
    }

    pub fn stored(self) -> String {
        let bank_id = self.bank_id.map(|id| format!(" {id:x}")).unwrap_or_default();
        format!("{} {} {:x}{bank_id}", self.date, self.amount.minor(), self.wording)
    }

    fn parse(stored: &str) -> Option<Self> {
        let mut parts = stored.split(' ');
        let (date, minor) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let mut hash = || u64::from_str_radix(parts.next()?, 16).ok();
        Some(Self { date, amount: Money::from_minor(minor), wording: hash()?, bank_id: hash() })
    }

    /// Two ids from the bank mean two transactions, however alike they look.
    fn may_be(self, other: Self) -> bool {
        self.bank_id.zip(other.bank_id).is_none_or(|(one, other)| one == other)
    }
}

/// FNV-1a. It is stored, so it must never change, as the standard library's hasher may.
fn hash(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[derive(Clone)]
struct Known {
    /// `None` for a row of an earlier file of this same import.
    id: Option<TransactionId>,
    print: Fingerprint,
    description: String,
}

#[derive(Default)]
pub(super) struct Matches {
    /// For each row of the statement.
    pub is_duplicate: Vec<bool>,
    /// The stored transactions that the statement lists too.
    pub stored: Vec<TransactionId>,
}

impl Books {
    /// `earlier` holds the new rows of this import's other files for the same account.
    pub(super) async fn find_duplicates(
        &self,
        account: &AccountId,
        rows: &[Row],
        earlier: &[&Row],
    ) -> Result<Matches> {
        let mut matches = Matches { is_duplicate: vec![false; rows.len()], stored: Vec::new() };
        let mut order: Vec<usize> = (0..rows.len()).collect();
        order.sort_by_key(|&index| rows[index].date);
        // The person may have moved these to any day.
        let edited = self.known_rows(account, sql!("l.revision > 1")).await?;
        let mut taken = HashSet::new();
        let mut rest = &order[..];
        while let Some(&first) = rest.first() {
            let last_day = rows[rest[rest.len().min(WINDOW_ROWS) - 1]].date;
            let (window, later) = rest.split_at(rest.partition_point(|&index| rows[index].date <= last_day));
            let days = Period::new(add_days(rows[first].date, -MOVED_DAYS), add_days(last_day, MOVED_DAYS));
            let mut known = self
                .known_rows(account, sql!("l.revision = 1 AND l.date BETWEEN ? AND ?", days.from, days.to))
                .await?;
            known.extend(edited.iter().filter(|row| days.contains(row.print.date)).cloned());
            known.retain(|row| row.id.as_ref().is_none_or(|id| !taken.contains(id)));
            known.extend(earlier.iter().filter(|row| days.contains(row.date)).map(|row| Known {
                id: None,
                print: Fingerprint::of(row),
                description: row.description.to_string(),
            }));
            let recent = add_days(last_day, -MOVED_DAYS);
            for (index, at) in match_rows(window, rows, &known) {
                matches.is_duplicate[index] = true;
                matches.stored.extend(known[at].id.clone());
                taken.extend(known[at].id.clone().filter(|_| known[at].print.date >= recent));
            }
            rest = later;
        }
        Ok(matches)
    }

    async fn known_rows(&self, account: &AccountId, condition: Sql) -> Result<Vec<Known>> {
        let query = sql!("SELECT id, fingerprint, date, amount_minor, description FROM transactions l WHERE")
            .then(self.visible())
            .then(sql!("AND l.account_id = ? AND", account))
            .then(condition);
        self.db.all(query).await
    }
}

impl FromRow for Known {
    fn from_row(row: &crate::db::Row) -> Result<Self> {
        let (stored, description): (Option<String>, String) =
            (row.get("fingerprint")?, row.get("description")?);
        let print = match stored.as_deref().and_then(Fingerprint::parse) {
            Some(print) => print,
            // One that was typed in by hand has no fingerprint.
            None => Fingerprint {
                date: row.get("date")?,
                amount: row.get("amount_minor")?,
                wording: hash(&words(&description)),
                bank_id: None,
            },
        };
        Ok(Self { id: row.get("id")?, print, description })
    }
}

/// Pairs of a row's index and its place in `known`: first by the bank's id, then by the same wording, and
/// last by one wording that holds the other, as when the same month comes in two formats.
fn match_rows(window: &[usize], rows: &[Row], known: &[Known]) -> Vec<(usize, usize)> {
    if known.is_empty() {
        return Vec::new();
    }
    let open = window.iter().map(|&index| (index, Fingerprint::of(&rows[index]))).collect();
    let mut matcher = Matcher { known, is_taken: vec![false; known.len()], open, pairs: Vec::new() };
    matcher.pass(|print| Some((print.date, print.amount, print.bank_id?)), |_, _, _| true);
    matcher.pass(
        |print| Some((print.date, print.amount, print.wording)),
        |_, print, old| print.may_be(old.print),
    );
    matcher.pass(
        |print| Some((print.amount, print.bank_id?)),
        // Some banks number each file's rows from one.
        |index, print, old| {
            days_between(print.date, old.print.date).abs() <= MOVED_DAYS
                && rows[index].bank_id.as_ref().is_some_and(|id| id.len() > 5)
        },
    );
    matcher.pass(
        |print| Some((print.date, print.amount)),
        |index, print, old| {
            let (description, stored) = (&rows[index].description, &old.description);
            print.may_be(old.print)
                && (one_holds_the_other(description, stored) || differ_only_in_encoding(description, stored))
        },
    );
    matcher.pairs
}

struct Matcher<'a> {
    known: &'a [Known],
    is_taken: Vec<bool>,
    open: Vec<(usize, Fingerprint)>,
    pairs: Vec<(usize, usize)>,
}

impl Matcher<'_> {
    fn pass<K: std::hash::Hash + Eq>(
        &mut self,
        key: impl Fn(Fingerprint) -> Option<K>,
        accepts: impl Fn(usize, Fingerprint, &Known) -> bool,
    ) {
        let mut free = HashMap::<K, Vec<usize>>::new();
        for (at, old) in self.known.iter().enumerate().rev().filter(|&(at, _)| !self.is_taken[at]) {
            if let Some(key) = key(old.print) {
                free.entry(key).or_default().push(at);
            }
        }
        self.open.retain(|&(index, print)| {
            let found = key(print).and_then(|key| free.get_mut(&key)).and_then(|alike| {
                let fits = |&place: &usize| accepts(index, print, &self.known[alike[place]]);
                let place = (0..alike.len()).rev().take(COMPARED_ROWS).find(fits)?;
                Some(alike.remove(place))
            });
            if let Some(at) = found {
                self.is_taken[at] = true;
                self.pairs.push((index, at));
            }
            found.is_none()
        });
    }
}

/// Whether every word of one is in the other. Formats cut descriptions at different lengths, so its last
/// word may be only the start of one.
fn one_holds_the_other(one: &str, other: &str) -> bool {
    let (one, other) = (words(one), words(other));
    let is_within = |part: &str, whole: &str| {
        let mut part = part.rsplit(' ');
        let last = part.next().unwrap_or_default();
        let may_be_cut = !last.starts_with(|c: char| c.is_ascii_digit());
        whole.split(' ').any(|word| word == last || may_be_cut && word.starts_with(last))
            && part.all(|word| whole.split(' ').any(|known| known == word))
    };
    is_within(&one, &other) || is_within(&other, &one)
}

/// Whether they can be the same bytes, read in two encodings: `PAÑALES` and `PA„ALES`. Encodings agree on ASCII, and
/// a misreading gives no letter from Cyrillic onwards, so two names in such a script are never taken for each other.
fn differ_only_in_encoding(one: &str, other: &str) -> bool {
    let ascii = |text: &str| text.chars().filter(char::is_ascii_graphic).collect::<String>();
    let may_be_misread = |text: &str| !text.chars().any(|c| c >= 'Ѐ' && c.is_alphabetic());
    (may_be_misread(one) || may_be_misread(other)) && !ascii(one).is_empty() && ascii(one) == ascii(other)
}
