//! The person's rules, in their order.

mod checks;
mod matching;

use lienzo_shared::{
    domain::{
        books::CategoryId,
        categories::{Category, UNCATEGORIZED},
        records::Rule,
        rules::{Actions, Conditions, Direction, RuleId, SortingRule},
        tags,
    },
    limits,
};
pub(crate) use matching::{Prepared, Rulebook, Subject};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{FromRow, Row, from_row, parse, sql, text_columns},
    error::require,
    ids::new_id,
};

text_columns!(parse => Direction);
text_columns!(|id| Ok(Self(id)) => RuleId);
from_row!(SortingRule { id, when = .., then = .. });
from_row!(Conditions {
    payee,
    text = "pattern",
    min_amount = "min_minor",
    max_amount = "max_minor",
    account = "account_id",
    direction,
});

impl FromRow for Actions {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            category: row.get("category_id")?,
            payee: row.get("new_payee")?,
            context: row.get("new_context")?,
            tags: tags::typed(&row.get::<String>("new_tags")?),
        })
    }
}

/// The rule for this text alone.
fn for_text(Rule { pattern, category }: Rule) -> SortingRule {
    SortingRule {
        id: None,
        when: Conditions { text: pattern, ..Conditions::default() },
        then: Actions { category: Some(category), ..Actions::default() },
    }
}

fn asks_only_text(rule: &SortingRule) -> bool {
    rule.when == Conditions { text: rule.when.text.clone(), ..Conditions::default() }
}

impl Books {
    pub(crate) async fn sorting_rules(&self) -> Result<Vec<SortingRule>> {
        let query = sql!(
            "SELECT id, payee, pattern, min_minor, max_minor, account_id, direction, category_id, new_payee, new_context,
                    new_tags FROM rules WHERE profile_id = ? ORDER BY position, id",
            self.profile.id
        );
        self.db.all(query).await
    }

    /// Those that give a category to a text, which are all that a tool knows of.
    pub(crate) async fn rules(&self) -> Result<Vec<Rule>> {
        let plain = |rule: SortingRule| Some(Rule { category: rule.then.category?, pattern: rule.when.text });
        let mut rules: Vec<_> =
            self.sorting_rules().await?.into_iter().filter(asks_only_text).filter_map(plain).collect();
        rules.sort_by(|one, other| one.pattern.cmp(&other.pattern));
        Ok(rules)
    }

    /// All the rules as they would be with this one, and its place among them. It changes any rule for the same
    /// text, and otherwise comes before those with a shorter one.
    pub(crate) async fn with_text_rule(&self, rule: Rule) -> Result<(Vec<SortingRule>, usize)> {
        let (rule, mut all) = (self.checked_rule(for_text(rule)).await?, self.sorting_rules().await?);
        if let Some(place) = all.iter().position(|known| known.when == rule.when) {
            all[place].then.category = rule.then.category;
            return Ok((all, place));
        }
        let is_shorter =
            |known: &SortingRule| asks_only_text(known) && known.when.text.len() < rule.when.text.len();
        let place = all.iter().position(is_shorter).unwrap_or(all.len());
        all.insert(place, rule);
        Ok((all, place))
    }

    /// The same for any rule. A new one comes before the first that is broader, which would otherwise hide it.
    pub(crate) async fn with_rule(&self, rule: SortingRule) -> Result<(Vec<SortingRule>, usize)> {
        let (rule, mut all) = (self.checked_rule(rule).await?, self.sorting_rules().await?);
        if let Some(twin) =
            all.iter().position(|known| known.id != rule.id && checks::are_alike(known, &rule))
        {
            return Err(Violation::RuleRepeated { number: twin + 1 }.into());
        }
        let mut place = all.len();
        match &rule.id {
            Some(id) => {
                place = place_of(&all, id)?;
                all.remove(place);
            }
            None => require(all.len() < limits::RULES, Violation::TooManyRules { most: limits::RULES })?,
        }
        let place = all[..place].iter().position(|known| checks::covers(known, &rule)).unwrap_or(place);
        all.insert(place, rule);
        checks::hides_none(&all, place)?;
        Ok((all, place))
    }

    pub(crate) async fn chosen_category(&self, id: &CategoryId) -> Result<Category> {
        require(id.as_str() != UNCATEGORIZED, Violation::NoCategoryChosen)?;
        self.categories().await?.get(id).cloned().ok_or_else(|| Error::not_found("category", id))
    }
}

fn place_of(all: &[SortingRule], id: &RuleId) -> Result<usize> {
    all.iter().position(|rule| rule.id.as_ref() == Some(id)).ok_or_else(|| Error::not_found("rule", id))
}

impl BooksWriter {
    pub(crate) async fn set_rule(&self, rule: Rule) -> Result<RuleId> {
        let (all, place) = self.with_text_rule(rule).await?;
        self.store_rule(all, place).await
    }

    pub(crate) async fn save_rule(&self, rule: SortingRule) -> Result<RuleId> {
        let (all, place) = self.with_rule(rule).await?;
        self.store_rule(all, place).await
    }

    async fn store_rule(&self, mut all: Vec<SortingRule>, place: usize) -> Result<RuleId> {
        let id = all[place].id.get_or_insert_with(|| RuleId(new_id("rule"))).clone();
        let before = self.sorting_rules().await?.into_iter().find(|known| known.id.as_ref() == Some(&id));
        let (profile, SortingRule { when, then, .. }) = (&self.profile.id, &all[place]);
        self.db.run(sql!("DELETE FROM rules WHERE profile_id = ? AND id = ?", profile, id)).await?;
        let insert = sql!(
            "INSERT INTO rules (profile_id, id, position, payee, pattern, min_minor, max_minor, account_id, direction,
                                category_id, new_payee, new_context, new_tags) VALUES (?, ?, -1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            profile, id, when.payee, when.text, when.min_amount, when.max_amount, when.account, when.direction,
            then.category, then.payee, then.context, then.tags.join(" "),
        );
        self.db.run(insert).await?;
        self.number_rules(&all).await?;
        self.audit("set_rule", &before, &all[place]).await.map(|()| id)
    }

    async fn number_rules(&self, all: &[SortingRule]) -> Result<()> {
        for (position, rule) in (0_u32..).zip(all) {
            let update = sql!("UPDATE rules SET position = ?", position);
            self.db
                .run(update.then(sql!("WHERE profile_id = ? AND id = ?", self.profile.id, rule.id)))
                .await?;
        }
        Ok(())
    }

    pub(crate) async fn move_rule(&self, id: &RuleId, to: usize) -> Result<()> {
        let mut all = self.sorting_rules().await?;
        let (from, to) = (place_of(&all, id)?, to.min(all.len() - 1));
        let rule = all.remove(from);
        all.insert(to, rule);
        checks::hides_none(&all, to)?;
        self.number_rules(&all).await?;
        let at = |place: usize| serde_json::json!({ "when": all[to].when, "place": place + 1 });
        self.audit("move_rule", &at(from), &at(to)).await
    }

    pub(crate) async fn delete_rule(&self, pattern: &str) -> Result<()> {
        let all = self.sorting_rules().await?;
        let found = all.into_iter().find(|rule| asks_only_text(rule) && rule.when.text == pattern);
        self.remove_rule(&found.and_then(|rule| rule.id).ok_or_else(|| Error::not_found("rule", pattern))?)
            .await
    }

    pub(crate) async fn remove_rule(&self, id: &RuleId) -> Result<()> {
        let all = self.sorting_rules().await?;
        let before = &all[place_of(&all, id)?];
        self.db.run(sql!("DELETE FROM rules WHERE profile_id = ? AND id = ?", self.profile.id, id)).await?;
        self.audit("delete_rule", before, &()).await
    }
}
