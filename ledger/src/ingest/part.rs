//! One statement on its way into one account.

use std::collections::BTreeMap;

use lienzo_shared::{
    Date, Money, Period,
    api::importing::{Corrections, Format},
    domain::{
        books::{ImportId, TransactionId},
        calendar::days_between,
        records::{Account, NewAccount, StatedBalance},
    },
};
use lienzo_statements::{CardTerms, Parsed, Row};

use super::{
    Feed,
    fingerprint::Fingerprint,
    layouts::{self, Trace},
    matching::Known,
};
use crate::query::balances::{CardBill, Instalments};

/// A file whose first or last row is this near a month's edge is taken to reach it.
const EDGE_DAYS: i64 = 4;

pub(super) struct Part {
    pub id: ImportId,
    /// The name of its file, or of its source.
    pub origin: String,
    pub account: Account,
    pub parsed: Parsed,
    /// Where it comes from a source and not a file. Its entries go row by row.
    pub feed: Option<Feed>,
    pub matches: Matches,
    pub corrections: Corrections,
}

/// What the books already have of a statement. Rows are named by their indexes.
#[derive(Default)]
pub(super) struct Matches {
    pub is_duplicate: Vec<bool>,
    /// The stored transactions that the statement lists too.
    pub stored: Vec<TransactionId>,
    /// Those of them that were typed in by hand.
    pub typed: BTreeMap<usize, Counterpart>,
    /// Those that another format words or dates otherwise.
    pub reworded: BTreeMap<usize, Counterpart>,
    /// New rows that take the place of what an earlier version made of them.
    pub replaced: BTreeMap<usize, Counterpart>,
    /// Stored transactions of the statement's days that it does not list.
    pub unlisted: Vec<Counterpart>,
}

#[derive(Clone)]
pub(super) struct Counterpart {
    pub id: TransactionId,
    pub date: Date,
    pub amount: Money,
    pub description: String,
}

impl From<&Known> for Counterpart {
    fn from(known: &Known) -> Self {
        Self {
            id: known.id.clone(),
            date: known.now.date,
            amount: known.now.amount,
            description: known.description.clone(),
        }
    }
}

impl Matches {
    pub fn note(&mut self, part: &Part, index: usize, known: &Known, may_be_misread: bool) {
        let (rows, print) = (part.rows(), known.print);
        let row = &rows[index];
        let its_line = rows[index..]
            .iter()
            .take_while(|it| it.line == row.line)
            .chain(rows[..index].iter().rev().take_while(|it| it.line == row.line));
        let is_as_stored =
            row.amount == print.amount || its_line.map(|it| it.amount).sum::<Money>() == print.amount;
        // What the person has mended or deleted stays as they left it.
        if may_be_misread && !is_as_stored && !known.is_deleted && known.now.amount == print.amount {
            self.replaced.insert(index, known.into());
            return;
        }
        self.is_duplicate[index] = true;
        self.stored.push(known.id.clone());
        if known.origin.is_none() && !part.is_export() {
            self.typed.insert(index, known.into());
        } else if row.date != known.now.date || *row.description != known.description {
            self.reworded.insert(index, known.into());
        }
    }
}

impl Part {
    pub fn rows(&self) -> &[Row] {
        &self.parsed.statement.rows
    }

    pub fn is_export(&self) -> bool {
        self.parsed.statement.format == Format::Export
    }

    /// With each one's place in the statement.
    pub fn new_rows(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.rows().iter().enumerate().filter(|&(index, _)| !self.matches.is_duplicate[index])
    }

    /// Sorts in the order of the statement, which is the bank's.
    pub fn transaction_id(&self, index: usize) -> TransactionId {
        TransactionId(format!("{}_{index:07}", self.id))
    }

    pub fn fingerprint(&self, index: usize) -> Fingerprint {
        Fingerprint::of(&self.rows()[index], self.is_export())
    }

    /// The typed transactions that it lists, and the fingerprints that they take.
    pub fn typed_matches(&self) -> impl Iterator<Item = (&TransactionId, Fingerprint)> {
        self.matches.typed.iter().map(|(&index, typed)| (&typed.id, self.fingerprint(index)))
    }

    /// Its new rows of these days, as a later statement of the same import sees them.
    pub fn as_known(&self, days: Period, origin: Option<usize>) -> impl Iterator<Item = Known> {
        self.new_rows().filter(move |(_, row)| days.contains(row.date)).map(move |(index, row)| {
            let (id, print) = (self.transaction_id(index), self.fingerprint(index));
            Known {
                id,
                print,
                now: print,
                description: row.description.to_string(),
                is_deleted: false,
                origin,
            }
        })
    }

    /// What later files will know of it.
    pub fn trace(&self, today: Date) -> Trace {
        let statement = &self.parsed.statement;
        Trace {
            id: self.id.clone(),
            account: self.account.id.clone(),
            origin: self.origin.clone(),
            layout: Some(if self.feed.is_some() {
                layouts::OF_SOURCES.into()
            } else {
                layouts::layout(statement)
            }),
            digits: statement.account.last_digits.clone(),
            covers: self.covers(today),
            rows: self.rows().chunk_by(|one, next| one.line == next.line).count(),
            closing: statement
                .closing
                .map(|closing| StatedBalance { date: closing.date, amount: closing.amount }),
            corrections: self.corrections.clone(),
            is_old: false,
        }
    }

    /// All of its feed but the entries, which are made a batch at a time.
    pub fn header(&self, today: Date) -> Feed {
        let Account { name, account_type, context, currency, .. } = self.account.clone();
        let statement = &self.parsed.statement;
        Feed {
            account: NewAccount { name, account_type, context, currency },
            origin: self.origin.clone(),
            covers: self.covers(today),
            balance: statement
                .closing
                .map(|closing| StatedBalance { date: closing.date, amount: closing.amount }),
            card_bill: statement
                .card
                .as_ref()
                .map(card_bill)
                .or_else(|| self.feed.as_ref()?.card_bill.clone()),
            entries: Vec::new(),
        }
    }

    /// The printed period, or else the first row to the last.
    pub fn covers(&self, today: Date) -> Period {
        if let Some(feed) = &self.feed {
            return feed.covers;
        }
        let statement = &self.parsed.statement;
        let to_edges = |Period { from, to }| {
            let near =
                |day: Date, edge: Date| if days_between(day, edge).abs() <= EDGE_DAYS { edge } else { day };
            Period::new(near(from, from.first_of_month()), near(to, to.last_of_month()).min(today.max(to)))
        };
        let printed = statement.period.map(|period| {
            statement.span().map_or(period, |span| Period::new(period.from, period.to.max(span.to)))
        });
        (printed.or(statement.span().map(to_edges)))
            .unwrap_or(Period::day(statement.closing.map_or(today, |closing| closing.date)))
    }
}

fn card_bill(terms: &CardTerms) -> CardBill {
    let plans = terms.plans.iter().filter(|plan| plan.interest_free);
    CardBill {
        cut_off: terms.cut_off,
        due_date: terms.due,
        payment: terms.to_avoid_interest,
        instalments: plans
            .map(|plan| Instalments {
                description: plan.description.clone(),
                monthly: plan.payment,
                remaining: plan.pending,
            })
            .collect(),
    }
}
