//! Making a bulk edit, keeping what it takes to undo it, and undoing it.

use std::collections::{BTreeMap, HashMap, HashSet};

use lienzo_shared::{
    Period,
    api::{pages::BulkId, writes::Written},
    domain::{books::TransactionId, rules::RuleId},
    limits,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::lines::{Sorted, StoredLine};
use crate::{
    Books, BooksWriter, Result, Violation,
    db::{BATCH_ROWS, Packed, Sql, from_row, pack, sql},
    ids::new_id,
    records::payees::FormerName,
};

/// The commonest changes of one edit, which its audit entry names.
const AUDITED_SHIFTS: usize = 12;

/// What a line becomes, or `None` if it cannot be changed as was asked.
pub(super) type Decide<'a> = &'a mut (dyn FnMut(&StoredLine) -> Option<Sorted> + Send);

#[derive(Default)]
pub(super) struct Revision {
    pub undoing: Undoing,
    /// How many transactions changed, and how many could not.
    pub changed: usize,
    pub left: usize,
    /// How many lines went from one value to another, by field.
    shifts: BTreeMap<(&'static str, String, String), usize>,
    /// The first of their payees.
    payees: Vec<String>,
    /// The days of the lines that may now be one side of a transfer.
    pairable: Option<Period>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Undoing {
    steps: Vec<Step>,
    /// The rule that came with it.
    pub rule: Option<RuleId>,
    pub names: Vec<FormerName>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    id: TransactionId,
    position: u32,
    before: Sorted,
    after: Sorted,
}

from_row! {
    struct Latest {
        id: String,
        row_count: u32,
    }
}

impl Revision {
    fn note(&mut self, line: &StoredLine, after: &Sorted) {
        let before = &line.sorted;
        if self.payees.len() < AUDITED_SHIFTS && !self.payees.contains(&after.merchant) {
            self.payees.push(after.merchant.clone());
        }
        for (field, was, is) in [
            ("category", before.category.as_str(), after.category.as_str()),
            ("context", before.context.key(), after.context.key()),
            ("merchant", &before.merchant, &after.merchant),
            ("note", &before.note, &after.note),
        ] {
            if was != is {
                *self.shifts.entry((field, was.to_owned(), is.to_owned())).or_default() += 1;
            }
        }
        if after.pairable.is_some()
            && (&after.pairable, &after.merchant) != (&before.pairable, &before.merchant)
        {
            let day = Period::day(line.date);
            self.pairable = Some(self.pairable.map_or(day, |days| days.hull(day)));
        }
        if self.changed <= limits::BULK_ROWS {
            let (id, position) = (line.id.clone(), line.position);
            self.undoing.steps.push(Step { id, position, before: before.clone(), after: after.clone() });
        }
    }
}

impl Books {
    pub(in crate::edits) async fn latest_bulk_edit(&self) -> Result<Option<(BulkId, u32)>> {
        let query = sql!(
            "SELECT id, row_count FROM bulk_edits WHERE profile_id = ? ORDER BY number DESC LIMIT 1",
            self.profile.id
        );
        Ok(self.db.first::<Latest>(query).await?.map(|it| (BulkId(it.id), it.row_count)))
    }

    pub(super) async fn lines_of(&self, ids: &[TransactionId]) -> Result<Vec<StoredLine>> {
        let query = self.stored_lines().then(sql!("AND l.transaction_id IN")).then(Sql::list(ids));
        self.db.all(query.then(sql!("ORDER BY l.transaction_id, l.position"))).await
    }
}

impl BooksWriter {
    /// Changes the lines of these transactions. A transaction stays whole as it is if one of its lines must.
    pub(super) async fn revise(&self, ids: &[TransactionId], decide: Decide<'_>) -> Result<Revision> {
        let mut revision = Revision::default();
        for ids in ids.chunks(BATCH_ROWS) {
            let lines = self.lines_of(ids).await?.into_iter().map(|line| (decide(&line), line));
            let lines: Vec<_> = lines.collect();
            let left: HashSet<_> =
                lines.iter().filter(|(after, _)| after.is_none()).map(|(_, line)| line.id.clone()).collect();
            let changes = lines.into_iter().filter_map(|(after, line)| Some((line, after?)));
            let changes: Vec<_> =
                changes.filter(|(line, after)| line.sorted != *after && !left.contains(&line.id)).collect();
            revision.left += left.len();
            revision.changed += changes.chunk_by(|one, next| one.0.id == next.0.id).count();
            changes.iter().for_each(|(line, after)| revision.note(line, after));
            for batch in changes.chunks(BATCH_ROWS) {
                self.store_sorted(batch).await?;
            }
        }
        Ok(revision)
    }

    /// Links what can now be linked, and audits the edit. One of more than [`limits::BULK_ROWS`] cannot be undone.
    pub(super) async fn record(&self, action: &'static str, revision: Revision) -> Result<Written> {
        let Revision { undoing, changed, left, shifts, payees, pairable } = revision;
        if let Some(days) = pairable {
            self.pair_transfers(days).await?;
        }
        if changed == 0 {
            return Ok(Written::many(0, left, None));
        }
        let mut shifts = Vec::from_iter(shifts);
        shifts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let shifts = shifts.into_iter().take(AUDITED_SHIFTS);
        let shifts: Vec<_> = shifts
            .map(|((field, from, to), count)| json!({ "field": field, "from": from, "to": to, "count": count }))
            .collect();
        self.audit(action, &(), &json!({ "count": changed, "merchant": payees, "shifts": shifts })).await?;
        if changed > limits::BULK_ROWS || undoing.steps.is_empty() {
            return Ok(Written::many(changed, left, None));
        }
        let (id, profile) = (BulkId(new_id("bulk")), &self.profile.id);
        let keep = sql!(
            "INSERT INTO bulk_edits (profile_id, id, number, row_count, steps)
             SELECT id, ?, revision, ?, ? FROM profiles WHERE id = ?",
            id.0,
            changed as i64,
            pack(&undoing)?,
            profile,
        );
        self.db.run(keep).await?;
        let forget = sql!(
            "DELETE FROM bulk_edits WHERE profile_id = ? AND id NOT IN
                 (SELECT id FROM bulk_edits WHERE profile_id = ? ORDER BY number DESC LIMIT ?)",
            profile,
            profile,
            limits::UNDO_STEPS as i64,
        );
        self.db.run(forget).await?;
        Ok(Written::many(changed, left, Some(id)))
    }

    /// Puts back each thing that the edit changed, unless it has been changed again since.
    pub(in crate::edits) async fn undo_bulk_edit(&self, id: &BulkId) -> Result<Written> {
        let take = sql!(
            "DELETE FROM bulk_edits WHERE profile_id = ? AND id = ? RETURNING steps",
            self.profile.id,
            id.0
        );
        let Packed(Undoing { steps, rule, names }) =
            self.db.value(take).await?.ok_or(Violation::NothingToUndo)?;
        let mut ids: Vec<_> = steps.iter().map(|step| step.id.clone()).collect();
        ids.dedup();
        let steps: HashMap<_, _> = steps.iter().map(|step| ((&step.id, step.position), step)).collect();
        let (categories, mut linked) = (self.categories().await?, Vec::new());
        let mut put_back = |line: &StoredLine| {
            let Some(step) = steps.get(&(&line.id, line.position)) else { return Some(line.sorted.clone()) };
            let sorted = step.undone(line).filter(|it| categories.get(&it.category).is_some())?;
            linked.extend(
                (line.pair.is_some() && sorted.category != line.sorted.category).then(|| line.id.clone()),
            );
            Some(sorted)
        };
        let mut revision = self.revise(&ids, &mut put_back).await?;
        for id in &linked {
            self.free_other_side(id).await?;
        }
        if let Some(rule) = rule
            && self.sorting_rules().await?.iter().any(|known| known.id.as_ref() == Some(&rule))
        {
            self.remove_rule(&rule).await?;
        }
        for (key, name) in &names {
            self.set_payee_name(key, name.as_deref()).await?;
        }
        revision.undoing = Undoing::default();
        self.record("undo_edit", revision).await
    }
}

impl Step {
    fn undone(&self, line: &StoredLine) -> Option<Sorted> {
        fn back<T: PartialEq + Clone>(before: &T, after: &T, now: &T) -> Option<T> {
            if before == after { Some(now.clone()) } else { (now == after).then(|| before.clone()) }
        }
        let (before, after, now) = (&self.before, &self.after, &line.sorted);
        let sorting = |it: &Sorted| (it.kind, it.category.clone(), it.corrected, it.pairable.clone());
        // Linking it to its other side, which followed from the edit, may have sorted it further.
        let is_as_left = line.pair.is_some() && !now.corrected && sorting(before) != sorting(after);
        let (kind, category, corrected, pairable) =
            back(&sorting(before), &sorting(after), &sorting(if is_as_left { after } else { now }))?;
        Some(Sorted {
            kind,
            category,
            corrected,
            pairable,
            context: back(&before.context, &after.context, &now.context)?,
            merchant: back(&before.merchant, &after.merchant, &now.merchant)?,
            note: back(&before.note, &after.note, &now.note)?,
        })
    }
}
