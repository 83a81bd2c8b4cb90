//! Pairing a statement's rows one to one with the stored ones, from the surest evidence to the least.
//!
//! Each pass is a join on a key, so time grows with the rows and not with their square, however many are alike.

use std::{collections::HashMap, hash::Hash};

use lienzo_shared::{
    Date, Money, Period,
    domain::{books::TransactionId, calendar::add_days},
};
use lienzo_statements::{Row, words};

use super::{
    fingerprint::{Fingerprint, hash},
    wording::{self, Party},
};

/// How far a bank may move a transaction, keeping its id, between showing it and booking it.
const MOVED_DAYS: i64 = 5;
/// How far apart two formats may date one transaction: the day of the purchase, and the day it was charged.
const FORMAT_DAYS: i64 = 4;
/// How far from the bank's date a person may type one: worded alike, and not.
pub(super) const TYPED_DAYS: i64 = 7;
const TYPED_OTHERWISE_DAYS: i64 = 4;

#[derive(Clone)]
pub(super) struct Known {
    pub id: TransactionId,
    pub print: Fingerprint,
    /// As the person left it.
    pub now: Fingerprint,
    pub description: String,
    pub is_deleted: bool,
    /// Its place among the [`Origin`]s, or `None` if it was typed in and no statement has listed it.
    pub origin: Option<usize>,
}

/// An import that stored rows came from, as it compares with the statement.
#[derive(Clone, Default)]
pub(super) struct Origin {
    /// It words and numbers its rows as this statement does.
    pub is_alike: bool,
    /// Version 1 stored it, and may have read it otherwise.
    pub is_old: bool,
    /// It is this very file.
    pub is_this_file: bool,
    /// The days in which it lists every transaction.
    pub span: Option<Period>,
}

#[derive(Clone, Copy)]
struct Open {
    index: usize,
    print: Fingerprint,
}

pub(super) struct Matcher<'a> {
    rows: &'a [Row],
    known: &'a [Known],
    origins: &'a [Origin],
    open: Vec<Open>,
    pub is_taken: Vec<bool>,
    /// A row's index, and its place in `known`.
    pub pairs: Vec<(usize, usize)>,
}

impl<'a> Matcher<'a> {
    /// `window` holds the indexes of the rows to match, and `span` the days that their statement lists in full.
    /// `proven` are the days for which its balances show that.
    pub fn run(
        rows: &'a [Row],
        window: &[usize],
        is_export: bool,
        span: Period,
        proven: Option<Period>,
        known: &'a [Known],
        origins: &'a [Origin],
    ) -> Self {
        let window = if known.is_empty() { &[] } else { window };
        let open = window
            .iter()
            .map(|&index| Open { index, print: Fingerprint::of(&rows[index], is_export) })
            .collect();
        let mut matcher =
            Self { rows, known, origins, open, is_taken: vec![false; known.len()], pairs: Vec::new() };
        if is_export {
            matcher.by_our_ids();
        }
        matcher.as_the_bank_gave_them();
        matcher.by_contained_wording();
        matcher.as_one_line();
        matcher.misread_before();
        matcher.in_another_format(span);
        if let Some(days) = proven {
            matcher.reworded(days);
        }
        matcher.typed_by_hand();
        matcher
    }

    fn origin(&self, known: &Known) -> Option<&'a Origin> {
        known.origin.map(|at| &self.origins[at])
    }

    /// Two ids from the bank mean two transactions, however alike they look. Another format has other ids.
    fn ids_allow(origins: &[Origin], open: &Open, known: &Known) -> bool {
        let is_comparable = known.origin.is_some_and(|at| origins[at].is_alike);
        open.print.bank_id.zip(known.print.bank_id).is_none_or(|(one, other)| one == other || !is_comparable)
    }

    fn by_our_ids(&mut self) {
        // Any day will do, as the person may have moved it.
        for own in [true, false] {
            let id =
                |known: &Known| if own { Some(hash(known.id.as_str())) } else { known.print.exported_as };
            self.join(
                0,
                |open| Some((open.print.exported_as?, Date::MIN)),
                |known| Some((id(known)?, Date::MIN)),
                |_| (),
                |_, _| true,
            );
        }
        let key = |print: Fingerprint| Some(((print.amount, print.wording), print.date));
        self.join(0, |open| key(open.print), |known| key(known.now), |_| (), |_, _| true);
    }

    fn as_the_bank_gave_them(&mut self) {
        let (rows, origins) = (self.rows, self.origins);
        let by_id = |print: Fingerprint| Some(((print.amount, print.bank_id?), print.date));
        let class = |known: &Known| (known.origin, known.print.bank_id.is_some());
        let allows = |open: &Open, known: &Known| Self::ids_allow(origins, open, known);
        self.join(0, |open| by_id(open.print), |known| by_id(known.print), |_| (), |_, _| true);
        let by_wording = |print: Fingerprint| Some(((print.amount, print.wording), print.date));
        self.join(0, |open| by_wording(open.print), |known| by_wording(known.print), class, allows);
        // Some banks number each file's rows from one.
        let is_long = |open: &Open| rows[open.index].bank_id.as_ref().is_some_and(|id| id.len() > 5);
        self.join(
            MOVED_DAYS,
            |open| by_id(open.print).filter(|_| is_long(open)),
            |known| by_id(known.print),
            |_| (),
            |_, _| true,
        );
        let by_ascii =
            |print: Fingerprint, text: &str| Some(((print.amount, wording::ascii(text)?), print.date));
        self.join(
            0,
            |open| by_ascii(open.print, &rows[open.index].description),
            |known| by_ascii(known.print, &known.description),
            |known| (class(known), wording::may_be_misread(&known.description)),
            |open, known| {
                allows(open, known)
                    && [&*rows[open.index].description, &known.description]
                        .into_iter()
                        .any(wording::may_be_misread)
            },
        );
    }

    /// On the same day, one description has all the words of the other.
    fn by_contained_wording(&mut self) {
        for (row_has_id, row_is_part) in [(false, true), (false, false), (true, true), (true, false)] {
            let mut days = HashMap::<(Date, Money), [Vec<(usize, String)>; 2]>::new();
            for open in self.open.iter().filter(|open| open.print.bank_id.is_some() == row_has_id) {
                days.entry((open.print.date, open.print.amount)).or_default()[0]
                    .push((open.index, words(&self.rows[open.index].description)));
            }
            for (at, known) in self.free() {
                let clashes = row_has_id
                    && known.print.bank_id.is_some()
                    && self.origin(known).is_some_and(|it| it.is_alike);
                if let Some([_, stored]) =
                    days.get_mut(&(known.print.date, known.print.amount)).filter(|_| !clashes)
                {
                    stored.push((at, words(&known.description)));
                }
            }
            let mut found = Vec::new();
            for [new, stored] in days.values().filter(|[_, stored]| !stored.is_empty()) {
                let [ours, theirs] = [new, stored]
                    .map(|side| side.iter().map(|(_, words)| words.as_str()).collect::<Vec<_>>());
                let pairs = match row_is_part {
                    true => wording::within(&ours, &theirs),
                    false => wording::within(&theirs, &ours)
                        .into_iter()
                        .map(|(part, whole)| (whole, part))
                        .collect(),
                };
                found.extend(pairs.into_iter().map(|(row, known)| (new[row].0, stored[known].0)));
            }
            self.take(found);
        }
    }

    /// Rows that share a line, such as a payment and its fee, are one transaction to another source.
    fn as_one_line(&mut self) {
        let (rows, origins) = (self.rows, self.origins);
        let lines: Vec<Vec<Open>> = self
            .open
            .chunk_by(|one, next| rows[one.index].line == rows[next.index].line)
            .filter(|line| line.len() > 1)
            .map(<[Open]>::to_vec)
            .collect();
        let whole = |line: &Vec<Open>| Open {
            print: Fingerprint { amount: line.iter().map(|open| open.print.amount).sum(), ..line[0].print },
            ..line[0]
        };
        let is_other =
            |known: &Known| known.origin.is_some_and(|at| origins[at].is_old || !origins[at].is_alike);
        let wholes: Vec<_> = lines.iter().map(whole).collect();
        let key = |print: Fingerprint| Some((print.amount, print.date));
        let found: HashMap<_, _> = self
            .find(
                &wholes,
                0,
                |open| key(open.print),
                |known| key(known.print).filter(|_| is_other(known)),
                |_| (),
                |_, _| true,
            )
            .into_iter()
            .collect();
        let each = lines.iter().filter_map(|line| Some((line, *found.get(&line[0].index)?)));
        self.take(each.flat_map(|(line, at)| line.iter().map(move |open| (open.index, at))).collect());
    }

    /// Version 1 took some files with the wrong sign, or a gross amount for the net one.
    fn misread_before(&mut self) {
        let origins = self.origins;
        let was_misread =
            |known: &Known| known.origin.is_some_and(|at| origins[at].is_old && origins[at].is_this_file);
        if !self.free().any(|(_, known)| was_misread(known)) {
            return;
        }
        let keys: [fn(Fingerprint) -> (Money, u64); 3] = [
            |print| (print.amount.abs(), print.wording),
            |print| (print.amount.abs(), 0),
            |print| (Money::ZERO, print.wording),
        ];
        for key in keys {
            let dated = |print: Fingerprint| Some((key(print), print.date));
            self.join(
                0,
                |open| dated(open.print),
                |known| dated(known.print).filter(|_| was_misread(known)),
                |_| (),
                |_, _| true,
            );
        }
    }

    /// Two statements of one account list the same money on the days that both cover, however they word and date it.
    fn in_another_format(&mut self, span: Period) {
        let (rows, origins) = (self.rows, self.origins);
        let other_span =
            |known: &Known| known.origin.map(|at| &origins[at]).filter(|origin| !origin.is_alike)?.span;
        let spans: Vec<_> =
            origins.iter().filter(|origin| !origin.is_alike).filter_map(|origin| origin.span).collect();
        if self.open.is_empty() || !self.free().any(|(_, known)| other_span(known).is_some()) {
            return;
        }
        let overlap = |open: &Open, known: &Known| {
            span.contains(known.print.date)
                || other_span(known).is_some_and(|it| it.contains(open.print.date))
        };
        let parties: HashMap<_, _> =
            self.open.iter().map(|open| (open.index, Party::of(&rows[open.index].description))).collect();
        let stored: HashMap<_, _> =
            self.free().map(|(_, known)| (&known.id, Party::of(&known.description))).collect();
        self.join(
            FORMAT_DAYS,
            |open| Some(((open.print.amount, &parties[&open.index].first_word), open.print.date)),
            |known| {
                other_span(known)
                    .map(|_| ((known.print.amount, &stored[&known.id].first_word), known.print.date))
            },
            |known| known.origin,
            overlap,
        );
        let by_amount = self.find(
            &self.open,
            FORMAT_DAYS,
            |open| Some((open.print.amount, open.print.date)),
            |known| other_span(known).map(|_| (known.print.amount, known.print.date)),
            |known| (known.origin, stored[&known.id].category()),
            |open, known| overlap(open, known) && parties[&open.index].may_be(&stored[&known.id]),
        );
        // Amounts alone count only where they show the two files to be of the same transactions.
        let is_covered = |date: Date| spans.iter().any(|span| span.contains(date));
        let matched = self.pairs.len() + by_amount.len();
        let unexplained = self
            .open
            .iter()
            .filter(|open| is_covered(open.print.date))
            .count()
            .saturating_sub(by_amount.len());
        if matched >= 2 && matched > unexplained {
            self.take(by_amount);
        }
    }

    /// The statement lists every transaction of these days, so a stored one must be among them, under whatever name.
    fn reworded(&mut self, days: Period) {
        let origins = self.origins;
        let key = |print: Fingerprint| days.contains(print.date).then_some((print.amount, print.date));
        self.join(
            0,
            |open| key(open.print),
            |known| known.origin.and(key(known.print)),
            |known| (known.origin, known.print.bank_id.is_some()),
            |open, known| Self::ids_allow(origins, open, known),
        );
    }

    fn typed_by_hand(&mut self) {
        let rows = self.rows;
        let row = |open: &Open| Some((open.print.amount, open.print.date));
        let typed = |known: &Known| known.origin.is_none().then_some((known.print.amount, known.print.date));
        let class = |known: &Known| known.print.wording;
        self.join(TYPED_DAYS, row, typed, class, |open, known| {
            wording::share_a_word(&known.description, &rows[open.index].description)
        });
        self.join(TYPED_OTHERWISE_DAYS, row, typed, class, |open, known| {
            Party::of(&known.description).may_be(&Party::of(&rows[open.index].description))
        });
    }

    fn free(&self) -> impl DoubleEndedIterator<Item = (usize, &'a Known)> {
        self.known.iter().enumerate().filter(|&(at, _)| !self.is_taken[at])
    }

    fn take(&mut self, found: Vec<(usize, usize)>) {
        let matched: std::collections::HashSet<_> = found.iter().map(|&(index, _)| index).collect();
        self.open.retain(|open| !matched.contains(&open.index));
        found.iter().for_each(|&(_, at)| self.is_taken[at] = true);
        self.pairs.extend(found);
    }

    fn join<K: Hash + Eq, C: PartialEq>(
        &mut self,
        days: i64,
        row_key: impl Fn(&Open) -> Option<(K, Date)>,
        known_key: impl Fn(&'a Known) -> Option<(K, Date)>,
        class: impl Fn(&Known) -> C,
        accepts: impl Fn(&Open, &Known) -> bool,
    ) {
        self.take(self.find(&self.open, days, row_key, known_key, class, accepts));
    }

    /// Pairs of equal keys at most `days` apart, the nearest first. `accepts` must say the same of all the stored rows
    /// of one key, day and `class`, since only one of them is tried.
    fn find<K: Hash + Eq, C: PartialEq>(
        &self,
        open: &[Open],
        days: i64,
        row_key: impl Fn(&Open) -> Option<(K, Date)>,
        known_key: impl Fn(&'a Known) -> Option<(K, Date)>,
        class: impl Fn(&Known) -> C,
        accepts: impl Fn(&Open, &Known) -> bool,
    ) -> Vec<(usize, usize)> {
        let mut index = HashMap::<(K, Date), Vec<(C, Vec<usize>)>>::new();
        for (at, known) in self.free().rev().take_while(|_| !open.is_empty()) {
            let Some(key) = known_key(known) else { continue };
            let (classes, class) = (index.entry(key).or_default(), class(known));
            match classes.iter_mut().find(|(other, _)| *other == class) {
                Some((_, alike)) => alike.push(at),
                None => classes.push((class, vec![at])),
            }
        }
        let keyed =
            open.iter().take_while(|_| !index.is_empty()).filter_map(|open| Some((open, row_key(open)?)));
        let (mut waiting, mut found): (Vec<_>, _) =
            (keyed.map(|(open, key)| (open, key.1, key)).collect(), Vec::new());
        // A bank dates a purchase later than it was made more often than earlier.
        for shift in [0].into_iter().chain((1..=days).flat_map(|days| [-days, days])) {
            waiting.retain_mut(|(open, date, key)| {
                key.1 = if shift == 0 { *date } else { add_days(*date, shift) };
                let mut classes = index.get_mut(key).into_iter().flatten();
                let at = classes.find_map(|(_, alike)| alike.pop_if(|at| accepts(open, &self.known[*at])));
                found.extend(at.map(|at| (open.index, at)));
                at.is_none()
            });
        }
        found
    }
}
