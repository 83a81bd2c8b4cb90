//! Taking in what a bank connection lists for one account. Unlike a file, it may list a transaction again under a new
//! id, or with a new amount.

use std::collections::{HashMap, HashSet};

use lienzo_shared::{
    Money, Period,
    domain::{
        books::{ImportId, TransactionId},
        calendar::days_between,
        records::{Account, NewAccount, StatedBalance},
    },
};
use lienzo_statements::Row;

use super::{
    Feed,
    fingerprint::{Fingerprint, hash},
    part::Counterpart,
    plan::Plan,
    wording::share_a_word,
};
use crate::{
    BooksWriter, Result,
    db::{from_row, sql},
    ids::new_id,
};

const ORIGIN: &str = "SimpleFIN";
/// How long a charge may take to be posted.
const POSTING_DAYS: i64 = 5;

from_row! {
    struct Fed {
        id: TransactionId,
        fingerprint: String,
        description: String,
        amount_minor: Money,
        deleted: bool,
    }
}

impl BooksWriter {
    /// `covers` is `None` where some transactions may be missing. Returns how many are new.
    pub(crate) async fn take_from_bank(
        &self,
        account: Account,
        mut rows: Vec<Row>,
        balance: Option<StatedBalance>,
        covers: Option<Period>,
    ) -> Result<usize> {
        rows.sort_by_key(|row| row.date);
        (1..).zip(&mut rows).for_each(|(line, row)| row.line = line);
        let span = rows.first().zip(rows.last()).map(|(first, last)| Period::new(first.date, last.date));
        let Some(days) = covers.or(span).or(balance.map(|it| Period::day(it.date))) else { return Ok(0) };
        let changed = self.follow_ids(&account, &rows, covers.is_some(), days).await?;
        let Account { name, account_type, context, currency, .. } = account.clone();
        let terms = NewAccount { name, account_type, context, currency };
        let feed = Feed {
            account: terms,
            origin: ORIGIN.into(),
            covers: days,
            balance,
            card_bill: None,
            entries: Vec::new(),
        };
        let mut plan = Plan::new(self, self.lang).await?;
        plan.add_feed(self, ImportId(new_id("imp")), account, feed, rows).await?;
        let mut new = 0;
        for part in &mut plan.parts {
            for (index, old) in &changed {
                part.matches.is_duplicate[*index] = old.is_none();
                part.matches.replaced.extend(old.clone().map(|old| (*index, old)));
            }
            new += part.new_rows().count();
        }
        self.store_within(&plan).await.map(|()| new)
    }

    /// Gives its new id to each stored row whose old one the bank has dropped for it. Returns the rows whose amount has
    /// changed, each with the transaction that it replaces, unless the person has edited or deleted that.
    async fn follow_ids(
        &self,
        account: &Account,
        rows: &[Row],
        is_whole: bool,
        days: Period,
    ) -> Result<Vec<(usize, Option<Counterpart>)>> {
        let query = sql!(
            "SELECT id, fingerprint, description, amount_minor, deleted FROM transactions
             WHERE profile_id = ? AND account_id = ? AND deleted < 2 AND fingerprint >= ? AND (import_id IS NULL OR import_id IN
                 (SELECT id FROM imports WHERE profile_id = ? AND origin = ? AND batch_id IS NULL)) ORDER BY date, id",
            self.profile.id, account.id, days.from, self.profile.id, ORIGIN,
        );
        let stored: Vec<Fed> = self.db.all(query).await?;
        let stored = stored.iter().filter_map(|it| Some((Fingerprint::parse(&it.fingerprint)?, it)));
        let mut by_id: HashMap<_, Vec<_>> = HashMap::new();
        stored.for_each(|(print, it)| by_id.entry(print.bank_id).or_default().push((print, it)));
        let listed: HashSet<_> = rows.iter().map(|row| row.bank_id.as_deref().map(hash)).collect();
        let is_dropped = |id: &Option<u64>| id.is_some() && !listed.contains(id);
        let mut dropped = HashMap::<_, Vec<_>>::new();
        for &(print, it) in by_id.iter().filter(|(id, _)| is_dropped(id)).flat_map(|(_, its)| its) {
            dropped.entry(print.amount).or_default().push((print, it));
        }
        let (mut changed, mut unknown) = (Vec::new(), Vec::new());
        let replacing = |print: Fingerprint, it: &Fed| {
            let old = Counterpart {
                id: it.id.clone(),
                date: print.date,
                amount: print.amount,
                description: it.description.clone(),
            };
            Some(old).filter(|_| !it.deleted && it.amount_minor == print.amount)
        };
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.bank_id.is_some()) {
            let new = Fingerprint::of(row, false);
            match by_id.get(&new.bank_id).map(Vec::as_slice) {
                Some(&[(print, it)]) if print.amount != row.amount && listed.len() == rows.len() => {
                    changed.push((index, replacing(print, it)))
                }
                Some(_) => {}
                None => unknown.push((index, new)),
            }
        }
        // Those on their own day first, so that none takes its neighbour's.
        for within in [0, POSTING_DAYS] {
            let mut left = Vec::new();
            for (index, new) in unknown {
                let alike = dropped.entry(new.amount).or_default();
                let Some(place) = alike
                    .iter()
                    .position(|(old, _)| (0..=within).contains(&days_between(old.date, new.date)))
                else {
                    left.push((index, new));
                    continue;
                };
                let (_, it) = alike.remove(place);
                let update =
                    sql!("UPDATE transactions SET fingerprint = ?, revision = revision + 1", new.stored());
                self.db
                    .run(update.then(sql!("WHERE profile_id = ? AND id = ?", self.profile.id, it.id)))
                    .await?;
            }
            unknown = left;
        }
        // A tip changes the amount too. Where rows may be missing, the old one may yet come back.
        let mut dropped: Vec<_> = dropped.into_values().flatten().filter(|_| is_whole).collect();
        for (index, new) in unknown {
            let is_it = |(old, it): &(Fingerprint, &Fed)| {
                (0..=POSTING_DAYS).contains(&days_between(old.date, new.date))
                    && old.amount.is_positive() == new.amount.is_positive()
                    && share_a_word(&it.description, &rows[index].description)
            };
            let found = dropped.iter().position(is_it).map(|place| dropped.remove(place));
            changed.extend(found.map(|(old, it)| (index, replacing(old, it))));
        }
        Ok(changed)
    }
}
