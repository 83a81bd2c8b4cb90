//! Monthly spending limits by category.

use lienzo_shared::{
    Date, Money, Period,
    domain::books::{CategoryId, Context, Kind},
};
use serde::Serialize;

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{Sql, from_row, sql},
};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Budget {
    pub context: Context,
    pub category: CategoryId,
    pub monthly: Money,
    pub revision: i64,
}

from_row!(Budget { context, category = "category_id", monthly = "monthly_minor", revision });

/// A category's budget from the first day of a month until its next span.
#[derive(Debug, Clone, PartialEq)]
pub struct BudgetSpan {
    pub context: Context,
    pub category: CategoryId,
    pub from: Date,
    /// Zero is no budget.
    pub monthly: Money,
    /// Each month starts with what the one before left, or overspent.
    pub rollover: bool,
}

from_row!(BudgetSpan { context, category = "category_id", from = "from_day", monthly = "monthly_minor", rollover });

impl Books {
    /// One budget after another, each oldest first.
    pub async fn budget_history(&self) -> Result<Vec<BudgetSpan>> {
        let query = sql!(
            "SELECT context, category_id, from_day, monthly_minor, rollover FROM budget_history
             WHERE profile_id = ? ORDER BY 1, 2, 3",
            self.profile.id
        );
        self.db.all(query).await
    }

    pub async fn budgets(&self) -> Result<Vec<Budget>> {
        let query = sql!(
            "SELECT context, category_id, monthly_minor, revision FROM budgets WHERE profile_id = ? ORDER BY 1, 2",
            self.profile.id
        );
        self.db.all(query).await
    }
}

impl BooksWriter {
    /// `expected_revision` is zero where there is no budget yet. An amount of zero lifts the budget. It holds
    /// from this month on.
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
        let (id, its_row) = (&self.profile.id, || self.of_budget(context, category));
        let set_on: Option<Date> = match before {
            Some(_) => self.db.value(sql!("SELECT set_on FROM budgets").then(its_row())).await?,
            None => Some(self.today),
        };
        self.db.run(sql!("DELETE FROM budgets").then(its_row())).await?;
        let spans = self.budget_spans(context, category).await?;
        let is_new = set_on >= Some(self.today.first_of_month())
            && spans.iter().skip(1).all(|span| span.from == self.today.first_of_month());
        if monthly.is_positive() || !is_new {
            // With nothing before it, a budget stands for the earlier months too, so that they can be judged.
            let from = if spans.is_empty() { Period::ALL_TIME.from } else { self.today.first_of_month() };
            let rollover = monthly.is_positive() && spans.last().is_some_and(|span| span.rollover);
            self.start_span(BudgetSpan { context, category: category.clone(), from, monthly, rollover })
                .await?;
        } else {
            self.db.run(sql!("DELETE FROM budget_history").then(its_row())).await?;
        }
        let after = monthly.is_positive().then(|| Budget {
            context,
            category: category.clone(),
            monthly,
            revision: revision + 1,
        });
        if let Some(budget) = &after {
            let insert = sql!(
                "INSERT INTO budgets (profile_id, context, category_id, monthly_minor, revision, set_on) VALUES (?, ?, ?, ?, ?, ?)",
                id,
                context,
                category,
                monthly,
                budget.revision,
                set_on,
            );
            self.db.run(insert).await?;
        }
        self.audit("set_budget", &before, &after).await?;
        Ok(after)
    }

    /// This month is the first to hand on what it leaves. It does nothing where there is no budget.
    pub async fn set_rollover(&self, context: Context, category: &CategoryId, rollover: bool) -> Result<()> {
        let last = self.budget_spans(context, category).await?.pop();
        let Some(last) = last.filter(|last| last.rollover != rollover && last.monthly.is_positive()) else {
            return Ok(());
        };
        self.start_span(BudgetSpan { from: self.today.first_of_month(), rollover, ..last }).await?;
        let named = |rollover| serde_json::json!({ "category": category, "rollover": rollover });
        self.audit("set_budget", &named(!rollover), &named(rollover)).await
    }

    fn of_budget(&self, context: Context, category: &CategoryId) -> Sql {
        sql!("WHERE profile_id = ? AND context = ? AND category_id = ?", self.profile.id, context, category)
    }

    async fn budget_spans(&self, context: Context, category: &CategoryId) -> Result<Vec<BudgetSpan>> {
        let mut spans = self.budget_history().await?;
        spans.retain(|span| span.context == context && span.category == *category);
        Ok(spans)
    }

    async fn start_span(&self, span: BudgetSpan) -> Result<()> {
        let BudgetSpan { context, category, from, monthly, rollover } = span;
        let replaced = self.of_budget(context, &category).then(sql!("AND from_day >= ?", from));
        self.db.run(sql!("DELETE FROM budget_history").then(replaced)).await?;
        let insert =
            sql!(
            "INSERT INTO budget_history (profile_id, context, category_id, from_day, monthly_minor, rollover)
             VALUES (?, ?, ?, ?, ?, ?)",
            self.profile.id, context, category, from, monthly, rollover,
        );
        self.db.run(insert).await.map(drop)
    }
}
