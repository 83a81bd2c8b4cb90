//! Savings goals.

use lienzo_shared::{
    Date,
    domain::{
        books::GoalId,
        records::{Goal, GoalTerms},
    },
};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{from_row, sql},
    ids::new_id,
    names::checked_name,
};

from_row!(Goal { id, revision, terms = .. });
from_row!(GoalTerms { context, name, target = "target_minor", saved = "saved_minor", target_date });

impl Books {
    /// Oldest first.
    pub async fn goals(&self) -> Result<Vec<Goal>> {
        let query = sql!(
            "SELECT id, revision, context, name, target_minor, saved_minor, target_date FROM goals
             WHERE profile_id = ? ORDER BY created_at, name",
            self.profile.id
        );
        self.db.all(query).await
    }

    pub async fn goal(&self, id: &GoalId) -> Result<Goal> {
        self.goals()
            .await?
            .into_iter()
            .find(|goal| goal.id == *id)
            .ok_or_else(|| Error::not_found("goal", id))
    }
}

impl BooksWriter {
    pub async fn create_goal(&self, terms: GoalTerms) -> Result<Goal> {
        self.insert_goal(GoalId(new_id("goal")), terms).await
    }

    pub(crate) async fn insert_goal(&self, id: GoalId, terms: GoalTerms) -> Result<Goal> {
        let goal = Goal { id, revision: 1, terms: self.checked_terms(terms, None)? };
        let GoalTerms { context, name, target, saved, target_date } = &goal.terms;
        let insert = sql!(
            "INSERT INTO goals (profile_id, id, context, name, target_minor, saved_minor, target_date, created_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            self.profile.id, goal.id, context, name, target, saved, target_date, self.now,
        );
        self.db.run(insert).await?;
        self.audit("create_goal", &(), &goal).await?;
        Ok(goal)
    }

    pub async fn update_goal(&self, id: &GoalId, expected_revision: i64, terms: GoalTerms) -> Result<Goal> {
        let before = self.goal(id).await?;
        Error::unless_current(expected_revision, before.revision)?;
        let terms = self.checked_terms(terms, before.terms.target_date)?;
        let goal = Goal { id: id.clone(), revision: before.revision + 1, terms };
        let GoalTerms { context, name, target, saved, target_date } = &goal.terms;
        let update = sql!(
            "UPDATE goals SET context = ?, name = ?, target_minor = ?, saved_minor = ?, target_date = ?, revision = ?
             WHERE profile_id = ? AND id = ?",
            context, name, target, saved, target_date, goal.revision, self.profile.id, id,
        );
        self.db.run(update).await?;
        self.audit("update_goal", &before, &goal).await?;
        Ok(goal)
    }

    pub async fn delete_goal(&self, id: &GoalId) -> Result<()> {
        let before = self.goal(id).await?;
        self.db.run(sql!("DELETE FROM goals WHERE profile_id = ? AND id = ?", self.profile.id, id)).await?;
        self.audit("delete_goal", &before, &()).await
    }

    /// A date in the past may be kept, but not newly set.
    fn checked_terms(&self, terms: GoalTerms, date_before: Option<Date>) -> Result<GoalTerms> {
        if !terms.target.is_positive() || terms.saved.is_negative() {
            return Err(Violation::GoalAmounts.into());
        }
        if terms.target_date != date_before && terms.target_date.is_some_and(|date| date < self.today) {
            return Err(Violation::GoalDateIsPast.into());
        }
        Ok(GoalTerms { name: checked_name(&terms.name)?, ..terms })
    }
}
