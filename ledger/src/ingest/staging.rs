//! Storing a plan. SQLite has one writer, so rows go in unseen, in transactions short enough for others to
//! take turns, and one last transaction publishes them all.

use std::ops::Range;

use lienzo_shared::{
    Period,
    api::importing::ImportProgress,
    domain::books::{AccountId, ImportId, ProfileId},
};

use super::{
    layouts::signature,
    part::Part,
    plan::Plan,
    write::{Posting, transaction_id},
};
use crate::{
    Actor, BooksWriter, Ledger, Result, Violation,
    db::{Sql, drivers::make_way, from_row, sql},
};

const ROWS_PER_TURN: usize = 4_000;
const LISTED_IDS: usize = 500;
/// Staged rows this old were left by a process that died.
const ABANDONED_SECONDS: i64 = 3_600;
/// The tables whose rows come and go with an import, besides its transactions and their lines.
const IMPORT_TABLES: [&str; 5] =
    ["balances", "card_statements", "instalment_plans", "deferred_purchases", "overlaps_seen"];

from_row! {
    struct Unwanted {
        id: ImportId,
        account_id: AccountId,
    }
}

from_row! {
    struct Staged {
        id: String,
        date: String,
    }
}

impl Ledger {
    /// Returns how many transfers were paired.
    pub(super) async fn store(
        &self,
        plan: &Plan,
        progress: &(dyn Fn(ImportProgress) + Send + Sync),
    ) -> Result<usize> {
        self.sweep(&plan.profile, None).await?;
        let outcome = self.stage_and_publish(plan, progress).await;
        if outcome.is_err()
            && let Err(error) = self.sweep(&plan.profile, Some(&plan.id)).await
        {
            tracing::warn!(%error, "staged rows stay, unseen, until a later import sweeps them");
        }
        outcome
    }

    async fn stage_and_publish(
        &self,
        plan: &Plan,
        progress: &(dyn Fn(ImportProgress) + Send + Sync),
    ) -> Result<usize> {
        let begin = || self.writer(&plan.profile, Actor::Person, plan.lang);
        let mut writer = begin().await?;
        let rates = writer.rates().await?;
        let (of, mut done, mut in_turn) = (plan.rows(), 0, 0);
        for part in &plan.parts {
            writer.stage_header(plan, part).await?;
            let mut overlaps = part.matches.stored.chunks(LISTED_IDS);
            for first in (0..part.statement.rows.len()).step_by(ROWS_PER_TURN) {
                if in_turn >= ROWS_PER_TURN {
                    writer.commit().await?;
                    progress(ImportProgress::Storing { done, of });
                    make_way().await;
                    (writer, in_turn) = (begin().await?, 0);
                }
                let range = first..part.statement.rows.len().min(first + ROWS_PER_TURN);
                (done, in_turn) = (done + range.len(), in_turn + range.len());
                writer
                    .insert_postings(&mut *postings(plan, part, range), &part.account, &part.id, &rates)
                    .await?;
                for ids in overlaps.by_ref().take(ROWS_PER_TURN / LISTED_IDS) {
                    let values = Sql::joined(ids.iter().map(|id| sql!("(?)", id)));
                    let insert = sql!(
                        "INSERT INTO overlaps_seen (profile_id, import_id, transaction_id) SELECT ?, ?, v.* FROM (VALUES",
                        plan.profile,
                        part.id,
                    );
                    writer.db.run(insert.then(values).then(sql!(") AS v"))).await?;
                }
            }
        }
        let paired = writer.publish(plan).await?;
        if of > ROWS_PER_TURN {
            writer.db.refresh_statistics().await?;
        }
        writer.commit().await?;
        progress(ImportProgress::Storing { done: of, of });
        Ok(paired)
    }

    /// Deletes the unpublished imports of this batch, and any that were abandoned.
    pub(super) async fn sweep(&self, profile: &ProfileId, batch: Option<&ImportId>) -> Result<()> {
        let query = sql!(
            "SELECT id, account_id FROM imports WHERE profile_id = ? AND published = 0 AND (batch_id = ? OR created_at < ?)",
            profile,
            batch,
            self.clock.now() - ABANDONED_SECONDS,
        );
        let unwanted = self.begin_read().await?.all(query).await?;
        for Unwanted { id: import, account_id: account } in unwanted {
            let mut from = String::new();
            loop {
                let db = self.begin_write(profile.as_str()).await?;
                let next = sql!(
                    "SELECT id, date FROM transactions WHERE profile_id = ? AND account_id = ? AND date >= ? AND import_id = ?
                     ORDER BY date LIMIT ?",
                    profile, account, from, import, ROWS_PER_TURN as i64,
                );
                let rows = db.all::<Staged>(next).await?;
                let (ids, mut dates): (Vec<_>, Vec<_>) =
                    rows.into_iter().map(|row| (row.id, row.date)).unzip();
                for ids in ids.chunks(LISTED_IDS) {
                    db.run(
                        sql!("DELETE FROM lines WHERE profile_id = ? AND transaction_id IN", profile)
                            .then(Sql::list(ids)),
                    )
                    .await?;
                    db.run(
                        sql!("DELETE FROM transactions WHERE profile_id = ? AND id IN", profile)
                            .then(Sql::list(ids)),
                    )
                    .await?;
                }
                if ids.len() < ROWS_PER_TURN {
                    for table in IMPORT_TABLES {
                        db.run(sql!("DELETE FROM").then(sql!(table)).then(sql!(
                            "WHERE profile_id = ? AND import_id = ?",
                            profile,
                            import
                        )))
                        .await?;
                    }
                    db.run(sql!("DELETE FROM imports WHERE profile_id = ? AND id = ?", profile, import))
                        .await?;
                    db.commit().await?;
                    break;
                }
                db.commit().await?;
                make_way().await;
                from = dates.pop().unwrap_or_default();
            }
        }
        Ok(())
    }
}

fn postings<'a>(
    plan: &'a Plan,
    part: &'a Part,
    range: Range<usize>,
) -> Box<dyn Iterator<Item = Posting> + Send + 'a> {
    let new = range.filter(|&index| !part.matches.is_duplicate[index]);
    Box::new(new.map(|index| {
        plan.sorter.posting(transaction_id(&part.id, index), &part.statement.rows[index], &part.account)
    }))
}

impl BooksWriter {
    async fn stage_header(&self, plan: &Plan, part: &Part) -> Result<()> {
        self.insert_feed(&part.feed(self.today), &part.account.id, &part.id, false).await?;
        let describe = sql!(
            "UPDATE imports SET batch_id = ?, day = ?, row_count = ?, signature = ?, made_account = ? WHERE profile_id = ? AND id = ?",
            plan.id,
            self.today,
            part.new_rows().count() as i64,
            signature(&part.statement),
            plan.targets.new.contains(&part.account),
            plan.profile,
            part.id,
        );
        self.db.run(describe).await?;
        for deferred in part.statement.card.as_ref().map_or(&[][..], |terms| &terms.plans) {
            let insert = sql!(
                "INSERT INTO deferred_purchases (profile_id, account_id, import_id, date, amount_minor) VALUES (?, ?, ?, ?, ?)",
                plan.profile,
                part.account.id,
                part.id,
                deferred.purchased,
                deferred.original,
            );
            self.db.run(insert).await?;
        }
        Ok(())
    }

    async fn publish(&mut self, plan: &Plan) -> Result<usize> {
        // Duplicates were looked for among these, so any other may hold the same rows.
        let is_current = self.published_imports().await? == plan.published;
        let publish = sql!(
            "UPDATE imports SET published = 1 WHERE profile_id = ? AND batch_id = ?",
            plan.profile,
            plan.id
        );
        if !is_current || self.db.run(publish).await? != plan.parts.len() as u64 {
            return Err(Violation::ImportOvertaken.into());
        }
        self.books.find_unpublished().await?;
        for account in &plan.targets.new {
            self.insert_account(account).await?;
        }
        for category in &plan.sorter.new_categories {
            self.insert_category(category).await?;
        }
        let mut days: Option<Period> = None;
        for part in &plan.parts {
            // It may have been deleted meanwhile.
            self.account(&part.account.id).await?;
            if let Some(table) = part.statement.table.as_ref().filter(|_| !part.corrections.is_empty()) {
                self.remember_layout(&part.account.id, &table.fingerprint, &part.corrections).await?;
            }
            days = days.into_iter().chain(part.statement.span()).reduce(Period::hull);
            self.audit("import", &(), &(&plan.id, &part.file, part.new_rows().count())).await?;
        }
        let paired = match days {
            Some(days) => self.pair_transfers(days).await?,
            None => 0,
        };
        self.link_deferred_purchases().await?;
        Ok(paired)
    }
}
