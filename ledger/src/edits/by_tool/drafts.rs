//! Works out the steps of what a tool asks for.
//!
//! A tool moves spending only to a spending category and income only to an income one, and leaves splits and
//! linked pairs alone. So it can change where money is counted, but never whether.

use lienzo_shared::{
    Money,
    domain::{
        books::{CategoryId, Context, GoalId, Kind, TransactionId},
        categories::{Category, OWNER_DRAW, UNCATEGORIZED},
        records::{GoalTerms, Rule},
        untrusted::{fold, printable},
    },
    limits,
};

use super::{Marks, Step, steps::Marked};
use crate::{
    BooksWriter, Error, Result, Violation,
    db::{Sql, sql},
    ids::new_id,
    query::selection::{Selection, Selects, Valuation},
};

/// Drafts steps on the locked books.
pub struct Draft<'a>(&'a BooksWriter);

impl BooksWriter {
    pub fn draft(&self) -> Draft<'_> {
        Draft(self)
    }
}

impl Draft<'_> {
    pub fn new_goal(&self, terms: GoalTerms) -> (GoalId, Step) {
        let id = GoalId(new_id("goal"));
        (id.clone(), Step::Goal { id, revision: 0, before: None, after: Some(terms) })
    }

    pub async fn goal(
        &self,
        id: &GoalId,
        expected_revision: i64,
        edit: impl FnOnce(GoalTerms) -> GoalTerms,
    ) -> Result<Step> {
        let before = self.0.goal(id).await?.terms;
        Ok(Step::Goal {
            id: id.clone(),
            revision: expected_revision,
            after: Some(edit(before.clone())),
            before: Some(before),
        })
    }

    pub async fn budget(
        &self,
        context: Context,
        category: &CategoryId,
        expected_revision: i64,
        monthly: Money,
    ) -> Result<Step> {
        let known = self
            .0
            .budgets()
            .await?
            .into_iter()
            .find(|budget| budget.context == context && budget.category == *category);
        let before = known.map(|budget| budget.monthly).unwrap_or_default();
        Ok(Step::Budget {
            context,
            category: category.clone(),
            revision: expected_revision,
            before,
            after: monthly,
        })
    }

    /// An empty note removes it.
    pub async fn note(&self, id: &TransactionId, expected_revision: i64, note: &str) -> Result<Step> {
        let before = self.marks_at(id, expected_revision).await?;
        let after = Marks { note: Some(printable(note)).filter(|note| !note.is_empty()), ..before.clone() };
        Ok(Step::Row { id: id.clone(), revision: expected_revision, before, after })
    }

    pub async fn category(
        &self,
        id: &TransactionId,
        expected_revision: i64,
        category: &CategoryId,
    ) -> Result<Step> {
        self.marks_at(id, expected_revision).await?;
        let (mut steps, category) = self.moves(sql!("l.transaction_id = ?", id), category, true).await?;
        steps.pop().ok_or_else(|| Violation::CannotRecategorize { category }.into())
    }

    pub async fn recategorize(&self, selection: &dyn Selects, category: &CategoryId) -> Result<Vec<Step>> {
        let selection = Selection { valuation: Valuation::Own, ..selection.selection().into_owned() };
        match self.moves(selection.condition(self.0), category, true).await? {
            (steps, category) if steps.is_empty() => {
                Err(Violation::NothingToRecategorize { category }.into())
            }
            (steps, _) => Ok(steps),
        }
    }

    /// A rule for later imports, and with `existing` the rows that it would have sorted: not those that the
    /// person sorted by hand, nor those that an earlier rule claims.
    pub async fn rule(&self, pattern: &str, category: &CategoryId, existing: bool) -> Result<Vec<Step>> {
        let (writer, pattern) = (self.0, fold(&printable(pattern)));
        if pattern.chars().count() < limits::RULE_CHARS {
            return Err(Violation::RuleTooShort { least: limits::RULE_CHARS }.into());
        }
        let rules = writer.rules().await?;
        let (all, place) =
            writer.with_text_rule(Rule { pattern: pattern.clone(), category: category.clone() }).await?;
        let ids =
            if existing { writer.ruled_by(&writer.rulebook(all).await?, place).await? } else { Vec::new() };
        if ids.len() > limits::PREVIEW_ROWS as usize {
            return Err(Violation::PreviewTooLarge { most: limits::PREVIEW_ROWS }.into());
        }
        let matching = match ids.is_empty() {
            true => sql!("1 = 0"),
            false => sql!("l.corrected = 0 AND l.transaction_id IN").then(Sql::list(&ids)),
        };
        let (mut steps, _) = self.moves(matching, category, false).await?;
        let before = rules.into_iter().find(|rule| rule.pattern == pattern).map(|rule| rule.category);
        if before.as_ref() != Some(category) {
            steps.insert(0, Step::Rule { pattern, before, after: Some(category.clone()) });
        }
        if steps.is_empty() { Err(Violation::RuleExists.into()) } else { Ok(steps) }
    }

    async fn marks_at(&self, id: &TransactionId, expected_revision: i64) -> Result<Marks> {
        let query = sql!("SELECT")
            .then(sql!(Marks::COLUMNS))
            .then(self.0.marked())
            .then(sql!("AND l.transaction_id = ?", id));
        let Marked { revision, marks, .. } =
            self.0.db.first(query).await?.ok_or_else(|| Error::not_found("transaction", id))?;
        Error::unless_current(expected_revision, revision).map(|()| marks)
    }

    /// A step for each matching row that may move to the category; and that category.
    async fn moves(&self, matching: Sql, to: &CategoryId, corrected: bool) -> Result<(Vec<Step>, Category)> {
        let writer = self.0;
        let categories = writer.categories().await?;
        let category = categories.get(to).ok_or_else(|| Error::not_found("category", to))?.clone();
        let kinds: &[Kind] = match category.kind {
            _ if [OWNER_DRAW, UNCATEGORIZED].contains(&to.as_str()) => &[],
            Kind::Expense | Kind::Refund => &[Kind::Expense, Kind::Refund],
            Kind::Income => &[Kind::Income],
            Kind::Transfer | Kind::Financing => &[],
        };
        if kinds.is_empty() {
            return Err(Violation::CategoryOnlyByHand { category }.into());
        }
        let query = sql!("SELECT")
            .then(sql!(Marks::COLUMNS))
            .then(writer.marked())
            .then(sql!(
                "AND t.amount_minor = l.amount_minor AND t.pair_id IS NULL AND l.category_id NOT IN (?, ?)",
                to,
                OWNER_DRAW
            ))
            .then(sql!("AND l.kind IN").then(Sql::list(kinds)))
            .then(sql!("AND").then(matching))
            .then(sql!("ORDER BY l.date DESC, t.id LIMIT ?", limits::PREVIEW_ROWS + 1));
        let rows = writer.db.all(query).await?;
        if rows.len() > limits::PREVIEW_ROWS as usize {
            return Err(Violation::PreviewTooLarge { most: limits::PREVIEW_ROWS }.into());
        }
        let step = |Marked { id, revision, marks: before }| {
            let after = Marks { category: to.clone(), corrected, pairable: None, note: before.note.clone() };
            Step::Row { id, revision, before, after }
        };
        Ok((rows.into_iter().map(step).collect(), category))
    }
}
