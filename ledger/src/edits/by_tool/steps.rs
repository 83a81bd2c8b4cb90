//! One record going from one state to another. None of them holds a transaction's amount, date or account,
//! so no tool can alter those.

use std::collections::HashMap;

use lienzo_shared::{
    Money,
    domain::{
        books::{CategoryId, Context, GoalId, TransactionId},
        changes::{Actor, ChangeId},
        records::{GoalTerms, Rule},
        untrusted::fold,
    },
};
use serde::{Deserialize, Serialize};

use crate::{
    Books, BooksWriter, Result,
    db::{BATCH_ROWS, Sql, from_row, sql},
};

/// Each has the revision that the record had when the step was drafted; zero where there was no record.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    Row {
        id: TransactionId,
        revision: i64,
        before: Marks,
        after: Marks,
    },
    Rule {
        pattern: String,
        before: Option<CategoryId>,
        after: Option<CategoryId>,
    },
    Goal {
        id: GoalId,
        revision: i64,
        before: Option<GoalTerms>,
        after: Option<GoalTerms>,
    },
    /// Zero is no budget.
    Budget {
        context: Context,
        category: CategoryId,
        revision: i64,
        before: Money,
        after: Money,
    },
}

/// All that a tool may alter of a transaction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    pub category: CategoryId,
    pub note: Option<String>,
    /// Later imports learn from it.
    pub(super) corrected: bool,
    /// It may yet be linked as one side of a transfer.
    pub(super) pairable: Option<String>,
}

from_row!(Marks { category = "category_id", note, corrected, pairable });

from_row! {
    /// A transaction, as [`Marks::COLUMNS`] gives it.
    pub(super) struct Marked {
        pub id: TransactionId,
        pub revision: i64,
        pub marks: Marks = ..,
    }
}

impl Marks {
    pub(super) const COLUMNS: &str = "t.id, t.revision, l.category_id, t.note, l.corrected, t.pairable";

    /// What these become by a step that was drafted on other marks. The category and the note each stay as they are
    /// unless the step alters them, and then they must be as it found them.
    fn after_step(&self, before: &Self, after: &Self) -> Option<Self> {
        let sorting = |it: &Self| (it.category.clone(), it.corrected, it.pairable.clone());
        let sorted = match sorting(before) == sorting(after) {
            true => self,
            false => (self.category == before.category).then_some(after)?,
        };
        let noted =
            if before.note == after.note { self } else { (self.note == before.note).then_some(after)? };
        Some(Self { note: noted.note.clone(), ..sorted.clone() })
    }
}

impl Step {
    pub(super) fn reversed(mut self) -> Self {
        match &mut self {
            Self::Row { before, after, .. } => std::mem::swap(before, after),
            Self::Rule { before, after, .. } => std::mem::swap(before, after),
            Self::Goal { before, after, .. } => std::mem::swap(before, after),
            Self::Budget { before, after, .. } => std::mem::swap(before, after),
        }
        self
    }

    pub fn transaction(&self) -> Option<&TransactionId> {
        if let Self::Row { id, .. } = self { Some(id) } else { None }
    }
}

impl Books {
    /// Transactions, each with its first line as `l`.
    pub(super) fn marked(&self) -> Sql {
        sql!("FROM lines l JOIN transactions t ON t.profile_id = l.profile_id AND t.id = l.transaction_id WHERE l.position = 0 AND")
            .then(self.visible())
    }

    /// The steps on their records as they now are, if all that each alters is still as it found it and every category
    /// that they lead to still exists.
    pub(super) async fn as_they_stand(&self, steps: &[Step]) -> Result<Option<Vec<Step>>> {
        let ids: Vec<_> = steps.iter().filter_map(Step::transaction).collect();
        let mut rows = HashMap::new();
        for ids in ids.chunks(BATCH_ROWS) {
            let query = sql!("SELECT")
                .then(sql!(Marks::COLUMNS))
                .then(self.marked())
                .then(sql!("AND l.transaction_id IN"))
                .then(Sql::list(ids));
            rows.extend(
                self.db
                    .all(query)
                    .await?
                    .into_iter()
                    .map(|Marked { id, revision, marks }| (id, (revision, marks))),
            );
        }
        let (goals, budgets, rules, categories) =
            (self.goals().await?, self.budgets().await?, self.rules().await?, self.categories().await?);
        let exists = |category: &CategoryId| categories.get(category).is_some();
        let current = |step: &Step| {
            let mut step = step.clone();
            let stands = match &mut step {
                Step::Row { id, revision, before, after } => {
                    let (now, marks) = rows.get(id)?;
                    *revision = *now;
                    *after = marks.after_step(before, after)?;
                    *before = marks.clone();
                    exists(&after.category)
                }
                Step::Rule { pattern, before, after } => {
                    rules.iter().find(|rule| rule.pattern == *pattern).map(|rule| &rule.category)
                        == before.as_ref()
                        && after.iter().all(exists)
                }
                Step::Goal { id, revision, before, .. } => {
                    let goal = goals.iter().find(|goal| goal.id == *id);
                    *revision = goal.map_or(0, |goal| goal.revision);
                    goal.map(|goal| &goal.terms) == before.as_ref()
                }
                Step::Budget { context, category, revision, before, .. } => {
                    let budget = budgets
                        .iter()
                        .find(|budget| budget.context == *context && budget.category == *category);
                    *revision = budget.map_or(0, |budget| budget.revision);
                    budget.map(|budget| budget.monthly).unwrap_or_default() == *before && exists(category)
                }
            };
            stands.then_some(step)
        };
        Ok(steps.iter().map(current).collect())
    }
}

impl BooksWriter {
    /// The steps must stand. Their audit entries name the change, and whoever asked for it.
    pub(super) async fn take_steps(
        &mut self,
        change: &ChangeId,
        asked_by: Actor,
        steps: &[Step],
    ) -> Result<()> {
        (self.making, self.actor) = (Some(change.clone()), asked_by);
        let (mut befores, mut afters) = (Vec::new(), Vec::new());
        for step in steps.iter().cloned() {
            match step {
                Step::Row { id, before, after, .. } => {
                    self.mark(&id, &before, &after).await?;
                    befores.push((id.clone(), before));
                    afters.push((id, after));
                }
                Step::Rule { pattern, after: Some(category), .. } => {
                    drop(self.set_rule(Rule { pattern, category }).await?)
                }
                Step::Rule { pattern, after: None, .. } => self.delete_rule(&pattern).await?,
                Step::Goal { id, before: None, after: Some(terms), .. } => {
                    drop(self.insert_goal(id, terms).await?)
                }
                Step::Goal { id, revision, after: Some(terms), .. } => {
                    drop(self.update_goal(&id, revision, terms).await?)
                }
                Step::Goal { id, after: None, .. } => self.delete_goal(&id).await?,
                Step::Budget { context, category, revision, after, .. } => {
                    drop(self.set_budget(context, &category, after, revision).await?)
                }
            }
        }
        if !afters.is_empty() {
            self.audit("mark_transactions", &befores, &afters).await?;
        }
        Ok(())
    }

    async fn mark(&self, id: &TransactionId, before: &Marks, after: &Marks) -> Result<()> {
        let (profile, its_row) =
            (&self.profile.id, || sql!("WHERE profile_id = ? AND id = ?", self.profile.id, id));
        // A split's lines have categories of their own, and only its note is ever marked.
        if (&before.category, before.corrected) != (&after.category, after.corrected) {
            let lines = sql!(
                "UPDATE lines SET category_id = ?, corrected = ? WHERE profile_id = ? AND transaction_id = ?",
                after.category,
                after.corrected,
                profile,
                id
            );
            self.db.run(lines).await?;
        }
        let mut update =
            sql!("UPDATE transactions SET revision = revision + 1, pairable = ?", after.pairable);
        if before.note != after.note {
            let description =
                self.db.value::<String>(sql!("SELECT description FROM transactions").then(its_row())).await?;
            let search = fold(&format!(
                "{} {}",
                description.unwrap_or_default(),
                after.note.as_deref().unwrap_or_default()
            ));
            update.push(sql!(", note = ?, search = ?", after.note, search));
        }
        self.db.run(update.then(its_row())).await.map(drop)
    }
}
