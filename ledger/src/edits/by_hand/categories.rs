//! The person's own categories, and budgets as their page sets them.

use lienzo_shared::{
    Money,
    domain::{
        books::{CategoryId, Context, Kind},
        categories::{Category, OWNER_DRAW, UNCATEGORIZED},
    },
};

use crate::{
    BooksWriter, Error, Result, Violation, db::sql, error::require, ids::new_id, names::checked_name,
};

impl BooksWriter {
    async fn free_category_name(&self, name: &str, owner: Option<&CategoryId>) -> Result<String> {
        let name = checked_name(name)?;
        match self.categories().await?.named(&name) {
            Some(other) if Some(&other.id) != owner => {
                Err(Violation::CategoryNameTaken { name: other.clone() }.into())
            }
            _ => Ok(name),
        }
    }

    async fn own_category(&self, id: &CategoryId) -> Result<Category> {
        let category =
            self.categories().await?.get(id).cloned().ok_or_else(|| Error::not_found("category", id))?;
        require(category.own_name.is_some(), Violation::CategoryIsBuiltIn).map(|()| category)
    }

    pub(super) async fn add_category(&self, name: &str, kind: Kind) -> Result<()> {
        require(matches!(kind, Kind::Expense | Kind::Income | Kind::Transfer), Violation::CategoryKind)?;
        let own_name = Some(self.free_category_name(name, None).await?);
        self.insert_category(&Category { id: CategoryId(new_id("cat")), kind, own_name }).await
    }

    pub(super) async fn rename_category(&self, id: &CategoryId, name: &str) -> Result<()> {
        let before = self.own_category(id).await?;
        let after =
            Category { own_name: Some(self.free_category_name(name, Some(id)).await?), ..before.clone() };
        let update = sql!(
            "UPDATE categories SET name = ? WHERE profile_id = ? AND id = ?",
            after.own_name,
            self.profile.id,
            id
        );
        self.db.run(update).await?;
        self.audit("rename_category", &before, &after).await
    }

    /// Its lines keep their kind, so no total of income or spending moves. Its budgets go with it.
    pub(super) async fn delete_category(&self, id: &CategoryId, heir: &CategoryId) -> Result<()> {
        let (before, profile) = (self.own_category(id).await?, &self.profile.id);
        let is_alike = self.categories().await?.get(heir).is_some_and(|heir| heir.kind == before.kind);
        let is_sorted = heir.as_str() != UNCATEGORIZED;
        require(
            heir != id && heir.as_str() != OWNER_DRAW && (is_alike || !is_sorted),
            Violation::CategoryReplacement,
        )?;
        let its_rows = || sql!("WHERE profile_id = ? AND category_id = ?", profile, id);
        let rules = if is_sorted {
            sql!("UPDATE rules SET category_id = ?", heir)
        } else {
            sql!("UPDATE rules SET category_id = NULL")
        };
        let touch = sql!(
            "UPDATE transactions SET revision = revision + 1
             WHERE profile_id = ? AND id IN (SELECT transaction_id FROM lines",
            profile
        );
        for statement in [
            touch.then(its_rows()).then(sql!(")")),
            sql!(
                "UPDATE transactions SET unpaired_as = REPLACE(unpaired_as, ?, ?)
                 WHERE profile_id = ? AND pair_id IS NOT NULL",
                id,
                heir,
                profile,
            ),
            sql!("UPDATE lines SET category_id = ?, corrected = corrected * ?", heir, is_sorted)
                .then(its_rows()),
            sql!("UPDATE replaced_lines SET category_id = ?", heir).then(its_rows()),
            rules.then(its_rows()),
            sql!(
                "DELETE FROM rules WHERE profile_id = ? AND category_id IS NULL AND new_context IS NULL
                 AND new_payee = '' AND new_tags = ''",
                profile
            ),
            sql!("DELETE FROM budgets").then(its_rows()),
            sql!("DELETE FROM budget_history").then(its_rows()),
            sql!("DELETE FROM categories WHERE profile_id = ? AND id = ?", profile, id),
        ] {
            self.db.run(statement).await?;
        }
        self.audit("delete_category", &before, heir).await
    }

    pub(crate) async fn add_or_change_budget(
        &self,
        context: Context,
        category: &CategoryId,
        monthly: Money,
        revision: i64,
    ) -> Result<()> {
        match self.set_budget(context, category, monthly, revision).await {
            Err(Error::Conflict { expected: 0, .. }) => Err(Violation::BudgetExists.into()),
            outcome => outcome.map(drop),
        }
    }
}
