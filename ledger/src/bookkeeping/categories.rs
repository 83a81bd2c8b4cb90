//! The person's own categories, and budgets as their page sets them.

use lienzo_shared::{
    Money,
    books::{CategoryId, Context, Kind},
    categories::{OWNER_DRAW, UNCATEGORIZED},
    messages,
};

use super::require;
use crate::{Change, Error, Result, categories::Category, ids::new_id, sql::sql};

messages! {
    name_taken(name): "Ya hay una categoría llamada «{name}».", "There is already a category called “{name}”.";
    built_in: "Las categorías de Lienzo no se pueden cambiar.", "Lienzo's own categories cannot be changed.";
    bad_kind: "Una categoría es de gastos, de ingresos o de transferencias.",
        "A category is for spending, income or transfers.";
    bad_heir: "Sus movimientos deben pasar a otra categoría del mismo tipo, o quedar sin categoría.",
        "Its transactions must go to another category of the same kind, or be left uncategorised.";
    has_budget: "Esa categoría ya tiene presupuesto. Ábrelo en la lista para cambiarlo.",
        "That category already has a budget. Open it in the list to change it.";
}

impl Change {
    async fn free_category_name(&self, name: &str, owner: Option<&CategoryId>) -> Result<String> {
        let name = self.name(name)?;
        match self.categories().await?.named(&name) {
            Some(other) if Some(&other.id) != owner => {
                Err(Error::Refused(name_taken(self.lang, other.label(self.lang))))
            }
            _ => Ok(name),
        }
    }

    async fn own_category(&self, id: &CategoryId) -> Result<Category> {
        let category =
            self.categories().await?.get(id).cloned().ok_or_else(|| Error::not_found("category", id))?;
        require(category.own_name.is_some(), built_in(self.lang)).map(|()| category)
    }

    pub(super) async fn add_category(&self, name: &str, kind: Kind) -> Result<()> {
        require(matches!(kind, Kind::Expense | Kind::Income | Kind::Transfer), bad_kind(self.lang))?;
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
        require(heir != id && heir.as_str() != OWNER_DRAW && (is_alike || !is_sorted), bad_heir(self.lang))?;
        let its_rows = || sql!("WHERE profile_id = ? AND category_id = ?", profile, id);
        let rules = if is_sorted {
            sql!("UPDATE rules SET category_id = ?", heir)
        } else {
            sql!("DELETE FROM rules")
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
            rules.then(its_rows()),
            sql!("DELETE FROM budgets").then(its_rows()),
            sql!("DELETE FROM categories WHERE profile_id = ? AND id = ?", profile, id),
        ] {
            self.db.run(statement).await?;
        }
        self.audit("delete_category", &before, heir).await
    }

    pub(super) async fn add_or_change_budget(
        &self,
        context: Context,
        category: &CategoryId,
        monthly: Money,
        revision: i64,
    ) -> Result<()> {
        match self.set_budget(context, category, monthly, revision).await {
            Err(Error::Conflict { expected: 0, .. }) => Err(Error::Refused(has_budget(self.lang).into())),
            outcome => outcome.map(drop),
        }
    }
}
