//! Works out the steps of what a tool asks for.
//!
//! A tool moves spending only to a spending category and income only to an income one, and leaves splits and
//! linked pairs alone. So it can change where money is counted, but never whether.

use lienzo_shared::{
    Money,
    books::{CategoryId, Context, GoalId, Kind, TransactionId},
    categories::{OWNER_DRAW, UNCATEGORIZED},
    limits, messages,
    records::GoalTerms,
    untrusted::{fold, printable},
};

use super::{Marks, Step};
use crate::{
    Change, Error, Result,
    ids::new_id,
    selection::{Selection, Valuation, containing},
    sql::{Sql, sql},
};

messages! {
    by_hand(category): "«{category}» cambia lo que cuenta como ingreso o gasto, así que solo se asigna a mano, en Movimientos.",
        "“{category}” changes what counts as income or spending, so it is only given by hand, under Transactions.";
    cannot_move(category): "Ese movimiento no puede pasar a «{category}»: ya está ahí, está dividido o ligado a otro, o es de otro tipo.",
        "That transaction cannot move to “{category}”: it is there already, is split or linked to another, or is of another kind.";
    nothing_to_move(category): "No hay movimientos así que puedan pasar a «{category}», o ya están ahí.",
        "There are no such transactions that can move to “{category}”, or they are there already.";
    too_many(most): "Son más de {most} movimientos. Acota el periodo o el filtro.", "That is more than {most} transactions. Narrow the period or the filter.";
    bad_pattern(least): "El texto de una regla debe tener al menos {least} caracteres.", "A rule's text must have at least {least} characters.";
    rule_exists: "Esa regla ya existe, y no hay movimientos que cambiar.", "That rule exists already, and there are no transactions to change.";
}

/// Drafts steps on the locked books.
pub struct Draft<'a>(&'a Change);

impl Change {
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
        let (mut steps, label) = self.moves(sql!("l.transaction_id = ?", id), category, true).await?;
        steps.pop().ok_or_else(|| Error::Refused(cannot_move(self.0.lang, label)))
    }

    pub async fn recategorize(&self, selection: &Selection, category: &CategoryId) -> Result<Vec<Step>> {
        let selection = Selection { valuation: Valuation::Own, ..selection.clone() };
        match self.moves(selection.condition(self.0), category, true).await? {
            (steps, label) if steps.is_empty() => Err(Error::Refused(nothing_to_move(self.0.lang, label))),
            (steps, _) => Ok(steps),
        }
    }

    /// A rule for later imports, and with `existing` the rows that it would have sorted: not those that the
    /// person sorted by hand, nor those that a longer rule claims.
    pub async fn rule(&self, pattern: &str, category: &CategoryId, existing: bool) -> Result<Vec<Step>> {
        let (change, pattern) = (self.0, fold(&printable(pattern)));
        if pattern.chars().count() < limits::RULE_CHARS {
            return Err(Error::Refused(bad_pattern(change.lang, limits::RULE_CHARS)));
        }
        let rules = change.rules().await?;
        let mut matching =
            sql!("1 = ? AND l.corrected = 0 AND t.search LIKE ? ESCAPE '!'", existing, containing(&pattern));
        for longer in rules.iter().filter(|rule| rule.pattern.len() > pattern.len()) {
            matching.push(sql!("AND t.search NOT LIKE ? ESCAPE '!'", containing(&longer.pattern)));
        }
        let (mut steps, _) = self.moves(matching, category, false).await?;
        let before = rules.into_iter().find(|rule| rule.pattern == pattern).map(|rule| rule.category);
        if before.as_ref() != Some(category) {
            steps.insert(0, Step::Rule { pattern, before, after: Some(category.clone()) });
        }
        if steps.is_empty() { Err(Error::Refused(rule_exists(change.lang).into())) } else { Ok(steps) }
    }

    async fn marks_at(&self, id: &TransactionId, expected_revision: i64) -> Result<Marks> {
        let query = sql!("SELECT")
            .then(sql!(Marks::COLUMNS))
            .then(self.0.marked())
            .then(sql!("AND l.transaction_id = ?", id));
        let (_, revision, marks) =
            self.0.db.first(query, Marks::read).await?.ok_or_else(|| Error::not_found("transaction", id))?;
        Error::unless_current(expected_revision, revision).map(|()| marks)
    }

    /// A step for each matching row that may move to the category; and the category's label.
    async fn moves(&self, matching: Sql, to: &CategoryId, corrected: bool) -> Result<(Vec<Step>, String)> {
        let change = self.0;
        let categories = change.categories().await?;
        let (category, label) = (
            categories.get(to).ok_or_else(|| Error::not_found("category", to))?,
            categories.label(to, change.lang),
        );
        let kinds: &[Kind] = match category.kind {
            _ if [OWNER_DRAW, UNCATEGORIZED].contains(&to.as_str()) => &[],
            Kind::Expense | Kind::Refund => &[Kind::Expense, Kind::Refund],
            Kind::Income => &[Kind::Income],
            Kind::Transfer | Kind::Financing => &[],
        };
        if kinds.is_empty() {
            return Err(Error::Refused(by_hand(change.lang, label)));
        }
        let query = sql!("SELECT")
            .then(sql!(Marks::COLUMNS))
            .then(change.marked())
            .then(sql!(
                "AND t.amount_minor = l.amount_minor AND t.pair_id IS NULL AND l.category_id NOT IN (?, ?)",
                to,
                OWNER_DRAW
            ))
            .then(sql!("AND l.kind IN").then(Sql::list(kinds)))
            .then(sql!("AND").then(matching))
            .then(sql!("ORDER BY l.date DESC, t.id LIMIT ?", limits::PREVIEW_ROWS + 1));
        let rows = change.db.all(query, Marks::read).await?;
        if rows.len() > limits::PREVIEW_ROWS as usize {
            return Err(Error::Refused(too_many(change.lang, limits::PREVIEW_ROWS)));
        }
        let step = |(id, revision, before): (_, _, Marks)| {
            let after = Marks { category: to.clone(), corrected, pairable: None, note: before.note.clone() };
            Step::Row { id, revision, before, after }
        };
        Ok((rows.into_iter().map(step).collect(), label))
    }
}
