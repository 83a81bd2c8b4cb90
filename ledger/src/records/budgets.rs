//! Monthly spending limits by category.

use lienzo_shared::{
    Money,
    domain::books::{CategoryId, Context, Kind},
};
use serde::Serialize;

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{from_row, sql},
};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Budget {
    pub context: Context,
    pub category: CategoryId,
    pub monthly: Money,
    pub revision: i64,
}

from_row!(Budget { context, category = "category_id", monthly = "monthly_minor", revision });

impl Books {
    pub async fn budgets(&self) -> Result<Vec<Budget>> {
        let query = sql!(
            "SELECT context, category_id, monthly_minor, revision FROM budgets WHERE profile_id = ? ORDER BY 1, 2",
            self.profile.id
        );
        self.db.all(query).await
    }
}

impl BooksWriter {
    /// `expected_revision` is zero where there is no budget yet. An amount of zero lifts the budget.
    pub async fn set_budget(
        &self,
        context: Context,
        category: &CategoryId,
        monthly: Money,
        expected_revision: i64,
    ) -> Result<Option<Budget>> {
        let categories = self.categories().await?;
        let known = categories.get(category).ok_or_else(|| Error::not_found("category", category))?;
        if known.kind != Kind::Expense {
            return Err(Violation::BudgetNotForSpending { category: known.clone() }.into());
        }
        if monthly.is_negative() {
            return Err(Violation::NegativeBudget.into());
        }
        let before = self
            .budgets()
            .await?
            .into_iter()
            .find(|budget| budget.context == context && budget.category == *category);
        let revision = before.as_ref().map_or(0, |budget| budget.revision);
        Error::unless_current(expected_revision, revision)?;
        let id = &self.profile.id;
        self.db
            .run(sql!(
                "DELETE FROM budgets WHERE profile_id = ? AND context = ? AND category_id = ?",
                id,
                context,
                category
            ))
            .await?;
        let after = monthly.is_positive().then(|| Budget {
            context,
            category: category.clone(),
            monthly,
            revision: revision + 1,
        });
        if let Some(budget) = &after {
            let insert = sql!(
                "INSERT INTO budgets (profile_id, context, category_id, monthly_minor, revision) VALUES (?, ?, ?, ?, ?)",
                id,
                context,
                category,
                monthly,
                budget.revision,
            );
            self.db.run(insert).await?;
        }
        self.audit("set_budget", &before, &after).await?;
        Ok(after)
    }
}
