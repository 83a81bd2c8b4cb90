//! Telling the rows that are already in the books from the new ones.
//!
//! Rows are matched one to one, so two identical purchases stay two, and a file that holds three where the
//! books hold two adds one. A stored row is known by its fingerprint, which keeps what the bank said even
//! after the person edits or deletes it.

use std::collections::{HashMap, HashSet};

use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{AccountId, ImportId, TransactionId},
        calendar::add_days,
    },
};
use lienzo_statements::{Reconciliation, Row, Statement};

use super::{
    fingerprint::Fingerprint,
    layouts::{Layouts, Trace},
    matching::{Known, Matcher, Origin, TYPED_DAYS},
    part::{Counterpart, Matches, Part},
};
use crate::{
    Books, Result,
    db::{Sql, from_row, sql},
};

/// Rows compared at a time, which bounds the memory that stored rows take.
const WINDOW_ROWS: usize = 20_000;

from_row! {
    struct Stored {
        id: TransactionId,
        import_id: Option<ImportId>,
        fingerprint: Option<String>,
        date: Date,
        amount_minor: Money,
        description: String,
        deleted: bool,
    }
}

/// The imports that an account's rows came from. The first stands for any statement that listed a typed row.
struct Origins<'a> {
    all: Vec<Origin>,
    places: HashMap<&'a ImportId, usize>,
}

impl<'a> Origins<'a> {
    fn of(part: &Part, layouts: &'a Layouts, today: Date) -> Self {
        let (own, traces) = (part.trace(today), layouts.traces_of(&part.account.id));
        let origin = |trace: &Trace| Origin {
            is_alike: trace.layout == own.layout || trace.layout.is_none() && trace.is_file_of(&own),
            is_old: trace.is_old,
            is_this_file: trace.is_file_of(&own),
            span: None,
        };
        let all = [Origin::default()].into_iter().chain(traces.clone().map(origin)).collect();
        Self { all, places: traces.map(|trace| &trace.id).zip(1..).collect() }
    }

    fn known(&self, row: Stored) -> Known {
        let now = Fingerprint::plain(row.date, row.amount_minor, &row.description);
        let print = row.fingerprint.as_deref().and_then(Fingerprint::parse);
        let origin = row.import_id.map(|id| self.places.get(&id).copied().unwrap_or(0)).or(print.map(|_| 0));
        Known {
            id: row.id,
            print: print.unwrap_or(now),
            now,
            description: row.description,
            is_deleted: row.deleted,
            origin,
        }
    }

    fn measure(&mut self, known: &[Known]) {
        self.all.iter_mut().for_each(|origin| origin.span = None);
        for (at, date) in known.iter().filter_map(|known| Some((known.origin?, known.print.date))) {
            // The typed rows that statements listed are of no one statement.
            let (span, day) = (&mut self.all[at].span, Period::day(date));
            *span = Some(span.filter(|_| at > 0).map_or(day, |span| span.hull(day)));
        }
    }
}

/// Whether the statement's running balance takes up where an earlier one left off. They then share no row, even if they
/// share a day.
fn ends_before(earlier: &Trace, statement: &Statement) -> bool {
    let Some(closing) = earlier.closing.filter(|it| Some(it.amount) == statement.opening) else {
        return false;
    };
    let is_later = |row: &Row| {
        row.date >= closing.date
            && row.balance.is_some_and(|after| row.date > closing.date || after != closing.amount)
    };
    statement.reconciliation == Reconciliation::Matches && statement.rows.iter().all(is_later)
}

impl Books {
    /// `earlier` holds this import's other statements, which `layouts` knows too.
    pub(super) async fn find_duplicates(
        &self,
        part: &Part,
        earlier: &[Part],
        layouts: &Layouts,
    ) -> Result<Matches> {
        let (account, rows, is_export) = (&part.account.id, part.rows(), part.is_export());
        let mut matches = Matches { is_duplicate: vec![false; rows.len()], ..Matches::default() };
        let Some(own_span) = part.parsed.statement.span() else { return Ok(matches) };
        let span = part.parsed.statement.period.map_or(own_span, |period| period.hull(own_span));
        let earlier: Vec<_> = earlier.iter().filter(|other| other.account.id == *account).collect();
        let mut origins = Origins::of(part, layouts, self.today);
        let listed_already: HashMap<_, _> = earlier.iter().flat_map(|other| other.typed_matches()).collect();
        let before: Vec<_> = (layouts.traces_of(account))
            .filter(|trace| ends_before(trace, &part.parsed.statement))
            .filter_map(|trace| origins.places.get(&trace.id).copied())
            .collect();
        // The first and last days may be only partly listed.
        let inner_days = Period::new(add_days(span.from, 1), add_days(span.to, -1));
        let is_chained = part.parsed.statement.reconciliation == Reconciliation::Matches;
        let mut order: Vec<usize> = (0..rows.len()).collect();
        order.sort_by_key(|&index| rows[index].date);
        // The person may have moved these to any day.
        let edited = self.known_rows(account, sql!("l.revision > 1"), &origins).await?;
        let (mut taken, mut rest) = (HashSet::new(), &order[..]);
        while let Some(&first) = rest.first() {
            let last_day = rows[rest[rest.len().min(WINDOW_ROWS) - 1]].date;
            let (window, later) = rest.split_at(rest.partition_point(|&index| rows[index].date <= last_day));
            let own_days = Period::new(rows[first].date, last_day);
            let days = Period::new(add_days(own_days.from, -TYPED_DAYS), add_days(last_day, TYPED_DAYS));
            let mut known = self
                .known_rows(
                    account,
                    sql!("l.revision = 1 AND l.date BETWEEN ? AND ?", days.from, days.to),
                    &origins,
                )
                .await?;
            known.extend(edited.iter().filter(|row| is_export || days.contains(row.print.date)).cloned());
            known.extend(
                earlier.iter().flat_map(|other| other.as_known(days, origins.places.get(&other.id).copied())),
            );
            known.retain(|row| !taken.contains(&row.id) && row.origin.is_none_or(|at| !before.contains(&at)));
            for row in &mut known {
                if let Some(&print) = listed_already.get(&row.id) {
                    (row.print, row.origin) = (print, Some(0));
                }
            }
            origins.measure(&known);
            let matcher = Matcher::run(
                rows,
                window,
                is_export,
                span,
                is_chained.then_some(inner_days),
                &known,
                &origins.all,
            );
            for &(index, at) in &matcher.pairs {
                let is_misread = known[at]
                    .origin
                    .is_some_and(|origin| origins.all[origin].is_this_file && origins.all[origin].is_old);
                matches.note(part, index, &known[at], is_misread);
                taken.extend(
                    (is_export || known[at].print.date >= add_days(last_day, -TYPED_DAYS))
                        .then(|| known[at].id.clone()),
                );
            }
            let is_inside = |date: Date| own_days.contains(date) && inner_days.contains(date);
            let unlisted = known
                .iter()
                .zip(&matcher.is_taken)
                .filter(|&(row, &is_taken)| !is_taken && !row.is_deleted && is_inside(row.print.date));
            matches.unlisted.extend(unlisted.map(|(row, _)| Counterpart::from(row)));
            rest = later;
        }
        Ok(matches)
    }

    async fn known_rows(
        &self,
        account: &AccountId,
        condition: Sql,
        origins: &Origins<'_>,
    ) -> Result<Vec<Known>> {
        let query = sql!("SELECT id, import_id, fingerprint, date, amount_minor, description, deleted FROM transactions l WHERE")
            .then(self.visible())
            .then(sql!("AND l.account_id = ? AND", account))
            .then(condition)
            .then(sql!("ORDER BY date, id"));
        Ok(self.db.all(query).await?.into_iter().map(|row| origins.known(row)).collect())
    }
}
