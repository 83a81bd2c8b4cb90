//! Storing a plan. SQLite has one writer, so rows go in unseen, in transactions short enough for others to
//! take turns, and one last transaction publishes them all.

use std::{collections::HashMap, ops::Range, sync::Arc};

use lienzo_shared::{
    api::{
        importing::ImportProgress,
        receipt::{Receipt, StatementReceipt},
    },
    domain::books::{AccountId, AccountType, ImportId, ProfileId},
    limits,
};

use super::{
    fingerprint::hash,
    part::Part,
    plan::Plan,
    sorting::SORTING,
    turns::{ROWS_PER_TURN, Turns, turns},
};
use crate::{
    Actor, BooksWriter, Ledger, Result, Violation,
    db::{Sql, drivers::make_way, from_row, sql},
    records::rates::Shown,
};

/// Deleting a row takes several times as long as storing it.
const SWEPT_PER_TURN: usize = 4_000;
/// An import this large may change how queries are best planned.
const MANY_ROWS: usize = 4_000;
const LISTED_IDS: usize = 500;
/// Staged rows this old were left by a process that died.
const ABANDONED_SECONDS: i64 = 3_600;
/// The tables whose rows come and go with an import, besides its transactions and their lines.
const IMPORT_TABLES: [&str; 9] = [
    "statement_rates",
    "balances",
    "card_statements",
    "instalment_plans",
    "deferred_purchases",
    "overlaps_seen",
    "typed_matches",
    "withdrawn_ids",
    "replaced_lines",
];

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

pub(super) struct Stored {
    /// Transfers.
    pub paired: usize,
    /// Of each part's rows.
    pub uncategorized: Vec<usize>,
}

impl Ledger {
    pub(super) async fn store(
        &self,
        plan: &Arc<Plan>,
        receipt: &Receipt,
        progress: &(dyn Fn(ImportProgress) + Send + Sync),
    ) -> Result<Stored> {
        self.sweep(&plan.profile, None).await?;
        let outcome = self.stage_and_publish(plan, receipt, progress).await;
        if outcome.is_err()
            && let Err(error) = self.sweep(&plan.profile, Some(&plan.id)).await
        {
            tracing::warn!(%error, "staged rows stay, unseen, until a later import sweeps them");
        }
        outcome
    }

    async fn stage_and_publish(
        &self,
        plan: &Arc<Plan>,
        receipt: &Receipt,
        progress: &(dyn Fn(ImportProgress) + Send + Sync),
    ) -> Result<Stored> {
        let begin = || self.writer(&plan.profile, Actor::Person, plan.lang);
        let mut writer = begin().await?;
        let mut rows = Turns::start(plan.clone(), writer.rates().await?, self.dialect);
        let (of, mut done, mut in_turn, mut uncategorized) = (plan.rows(), 0, 0, vec![0; plan.parts.len()]);
        for ((part, (_, told)), unsorted) in
            plan.parts.iter().zip(receipt.statements()).zip(&mut uncategorized)
        {
            writer.stage_header(plan, part, Some(told)).await?;
            for range in turns(part) {
                if in_turn >= ROWS_PER_TURN {
                    writer.commit().await?;
                    progress(ImportProgress::Storing { done, of });
                    make_way().await;
                    (writer, in_turn) = (begin().await?, 0);
                }
                (done, in_turn) = (done + range.len(), in_turn + range.len());
                writer.stage_overlaps(plan, part, range).await?;
                *unsorted += rows.store_next(&writer.db).await?;
            }
        }
        writer.publish(plan).await?;
        writer.books.find_unpublished().await?;
        let paired = writer.settle(plan).await?;
        if of > MANY_ROWS {
            writer.db.refresh_statistics().await?;
        }
        writer.commit().await?;
        progress(ImportProgress::Storing { done: of, of });
        Ok(Stored { paired, uncategorized })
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
                    profile, account, from, import, SWEPT_PER_TURN as i64,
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
                if ids.len() < SWEPT_PER_TURN {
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

/// A receipt as it is kept, with only the start of each list.
fn kept(receipt: &StatementReceipt) -> Result<String> {
    let mut kept = receipt.clone();
    [&mut kept.stored_rows, &mut kept.known_rows]
        .into_iter()
        .for_each(|rows| rows.truncate(limits::LISTED_ROWS));
    [&mut kept.report.skipped, &mut kept.report.rejected]
        .into_iter()
        .for_each(|notes| notes.truncate(limits::LISTED_ROWS));
    (kept.report.table, kept.report.sample) = (None, Vec::new());
    Ok(serde_json::to_string(&kept)?)
}

impl BooksWriter {
    /// Only a file has a receipt, and belongs to a batch that can be undone.
    pub(super) async fn stage_header(
        &self,
        plan: &Plan,
        part: &Part,
        receipt: Option<&StatementReceipt>,
    ) -> Result<()> {
        self.insert_feed(&part.header(self.today), &part.account.id, &part.id).await?;
        let trace = part.trace(self.today);
        let describe = sql!(
            "UPDATE imports SET batch_id = ?, day = ?, row_count = ?, signature = ?, made_account = ?, layout = ?, corrections = ?,
                                read_as_card = ?, receipt = ?, sorting = ?, number = (SELECT MAX(number) + 1 FROM imports WHERE profile_id = ?)
             WHERE profile_id = ? AND id = ?",
            receipt.map(|_| &plan.id),
            self.today,
            part.new_rows().count() as i64,
            trace.digits,
            plan.targets.new.contains(&part.account),
            trace.layout,
            serde_json::to_string(&part.corrections)?,
            part.account.account_type == AccountType::CreditCard,
            receipt.map(kept).transpose()?,
 SORTING,
            plan.profile,
            plan.profile,
            part.id,
        );
        self.db.run(describe).await?;
        let its = |values: Sql| sql!("VALUES (?, ?, ?,", plan.profile, part.account.id, part.id).then(values);
        for deferred in part.parsed.statement.card.iter().flat_map(|terms| &terms.plans) {
            let insert = sql!(
                "INSERT INTO deferred_purchases (profile_id, account_id, import_id, date, amount_minor)"
            );
            self.db.run(insert.then(its(sql!("?, ?)", deferred.purchased, deferred.original)))).await?;
        }
        let terms = sql!(
            "UPDATE card_statements SET minimum_minor = ?, limit_minor = ? WHERE profile_id = ? AND import_id = ?",
            part.parsed.statement.card.as_ref().and_then(|terms| terms.minimum),
            part.parsed.credit_limit,
            plan.profile,
            part.id,
        );
        self.db.run(terms).await?;
        for printed in &part.parsed.rates {
            let shown = Shown { account: &part.account.id, import: Some(&part.id), pair: None };
            self.note_rate(
                printed.date,
                printed.currencies(part.account.currency, self.profile.currency),
                printed.rate,
                shown,
            )
            .await?;
        }
        let has_replacements = !part.parsed.withdrawn.is_empty();
        let indexes: HashMap<_, _> =
            part.rows().iter().take_while(|_| has_replacements).map(|row| row.line).zip(0..).collect();
        for withdrawn in &part.parsed.withdrawn {
            let replacement =
                withdrawn.replaced_by.and_then(|line| Some(part.fingerprint(*indexes.get(&line)?).stored()));
            let insert =
                sql!("INSERT INTO withdrawn_ids (profile_id, account_id, import_id, bank_id, replacement)");
            self.db
                .run(insert.then(its(sql!("?, ?)", format!("{:x}", hash(&withdrawn.bank_id)), replacement))))
                .await?;
        }
        Ok(())
    }

    /// Some of the stored rows that the statement lists too.
    pub(super) async fn stage_overlaps(&self, plan: &Plan, part: &Part, range: Range<usize>) -> Result<()> {
        let overlaps = &part.matches.stored;
        for ids in overlaps[range.start.min(overlaps.len())..range.end.min(overlaps.len())].chunks(LISTED_IDS)
        {
            let values = Sql::joined(ids.iter().map(|id| sql!("(?)", id)));
            let insert = sql!(
                "INSERT INTO overlaps_seen (profile_id, import_id, transaction_id) SELECT ?, ?, v.* FROM (VALUES",
                plan.profile,
                part.id,
            );
            self.db.run(insert.then(values).then(sql!(") AS v"))).await?;
        }
        Ok(())
    }

    pub(super) async fn publish(&self, plan: &Plan) -> Result<()> {
        // Duplicates were looked for among these, so any other may hold the same rows.
        if self.published_imports().await? != plan.published {
            return Err(Violation::ImportOvertaken.into());
        }
        if let Some(planned) = &plan.invoices {
            self.store_invoices(&plan.id, &planned.batch).await?;
            self.record_invoice_import(&plan.id, &planned.batch, &planned.origin, &planned.receipt).await?;
        }
        for account in &plan.targets.new {
            self.insert_account(account).await?;
        }
        for category in &plan.sorter.new_categories {
            self.insert_category(category).await?;
            self.db
                .run(sql!(
                    "UPDATE categories SET batch_id = ? WHERE profile_id = ? AND id = ?",
                    plan.id,
                    plan.profile,
                    category.id
                ))
                .await?;
        }
        for part in &plan.parts {
            // It may have been deleted meanwhile.
            self.account(&part.account.id).await?;
            if self
                .db
                .run(sql!(
                    "UPDATE imports SET published = 1 WHERE profile_id = ? AND id = ?",
                    plan.profile,
                    part.id
                ))
                .await?
                != 1
            {
                return Err(Violation::ImportOvertaken.into());
            }
            // A bank is asked several times a day, and mostly has nothing new.
            if part.feed.is_some() && part.new_rows().next().is_none() {
                continue;
            }
            let id = if part.feed.is_some() { &part.id } else { &plan.id };
            let entry = (
                id,
                &part.origin,
                part.new_rows().count(),
                serde_json::json!({ "account": part.account.id }),
            );
            self.audit("import", &(), &entry).await?;
        }
        Ok(())
    }
}
