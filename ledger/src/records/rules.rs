//! The person's rules: a text in a description, and the category that it means.

use lienzo_shared::{
    domain::{
        books::CategoryId,
        categories::{Category, UNCATEGORIZED},
        records::Rule,
        untrusted::{fold, printable},
    },
    limits,
};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{from_row, sql},
    error::require,
};

from_row!(Rule { pattern, category = "category_id" });

impl Books {
    pub(crate) async fn rules(&self) -> Result<Vec<Rule>> {
        let query = sql!(
            "SELECT pattern, category_id FROM rules WHERE profile_id = ? ORDER BY pattern",
            self.profile.id
        );
        self.db.all(query).await
    }
}

impl BooksWriter {
    /// Gives the rule as it is stored.
    pub(crate) async fn set_rule(&self, rule: Rule) -> Result<Rule> {
        let (least, most) = (limits::RULE_CHARS, limits::NAME_CHARS);
        let rule = Rule { pattern: fold(&printable(&rule.pattern)), ..rule };
        require(
            (least..=most).contains(&rule.pattern.chars().count()),
            Violation::RuleLength { least, most },
        )?;
        self.chosen_category(&rule.category).await?;
        let before = self.rules().await?.into_iter().find(|known| known.pattern == rule.pattern);
        let upsert = sql!(
            "INSERT INTO rules (profile_id, pattern, category_id) VALUES (?, ?, ?)
             ON CONFLICT (profile_id, pattern) DO UPDATE SET category_id = excluded.category_id",
            self.profile.id,
            rule.pattern,
            rule.category,
        );
        self.db.run(upsert).await?;
        self.audit("set_rule", &before, &rule).await?;
        Ok(rule)
    }

    pub(crate) async fn delete_rule(&self, pattern: &str) -> Result<()> {
        let before = self.rules().await?.into_iter().find(|rule| rule.pattern == pattern);
        let before = before.ok_or_else(|| Error::not_found("rule", pattern))?;
        self.db
            .run(sql!("DELETE FROM rules WHERE profile_id = ? AND pattern = ?", self.profile.id, pattern))
            .await?;
        self.audit("delete_rule", &before, &()).await
    }

    pub(crate) async fn chosen_category(&self, id: &CategoryId) -> Result<Category> {
        require(id.as_str() != UNCATEGORIZED, Violation::NoCategoryChosen)?;
        self.categories().await?.get(id).cloned().ok_or_else(|| Error::not_found("category", id))
    }
}
