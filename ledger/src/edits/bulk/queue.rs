//! The queue: what has no category, by payee. A part of a split waits there as any other line does.

use lienzo_shared::{
    Money,
    api::{
        pages::{QueueGroup, Waiting},
        writes::Written,
    },
    domain::{
        books::{CategoryId, Kind},
        categories::{OWNER_DRAW, UNCATEGORIZED},
        rules::{Actions, Conditions, Direction, SortingRule},
        untrusted::mask_account_numbers,
    },
    limits,
};
use lienzo_statements::merchants;

use super::lines::{Sorted, StoredLine};
use crate::{
    Books, BooksWriter, Result, Violation,
    db::{Sql, from_row, sql},
    error::require,
};

from_row!(QueueGroup { payee_key = "merchant_key", is_in, currency, only = "only_id" });
from_row!(Waiting { group = .., payee = "merchant", example, concept, latest, count = "line_count", total });

from_row! {
    struct Weighed {
        waiting: Waiting = ..,
        // In the profile's currency, where there is a rate.
        size: Money,
    }
}

impl Books {
    fn waiting(&self) -> Sql {
        sql!("FROM lines l CROSS JOIN transactions t WHERE t.profile_id = l.profile_id AND t.id = l.transaction_id AND")
            .then(self.visible())
            .then(sql!(
                "AND t.pair_id IS NULL AND l.category_id = ? AND l.kind NOT IN ('transfer', 'financing')",
                UNCATEGORIZED
            ))
    }

    pub(in crate::edits) async fn waiting_count(&self) -> Result<u32> {
        let query = sql!("SELECT COUNT(DISTINCT l.transaction_id)").then(self.waiting());
        Ok(self.db.value(query).await?.unwrap_or_default())
    }

    /// The first page of groups. `only` is a column that parts them further, and `narrowing` more conditions.
    async fn groups_waiting(
        &self,
        only: &'static str,
        narrowing: Sql,
        order: &'static str,
    ) -> Result<Vec<Weighed>> {
        let select = sql!(
            "SELECT l.merchant_key, CAST(CASE WHEN l.amount_minor > 0 THEN 1 ELSE 0 END AS BIGINT) AS is_in, l.currency,"
        );
        let sums = sql!(
            "AS only_id, MIN(l.merchant) AS merchant, MIN(t.description) AS example, CAST(NULL AS TEXT) AS concept,
             MAX(l.date) AS latest,
             COUNT(DISTINCT l.transaction_id) AS line_count, CAST(SUM(l.amount_minor) AS BIGINT) AS total,
             CAST(ABS(SUM(COALESCE(l.base_minor, l.amount_minor))) AS BIGINT) AS size"
        );
        let query = select.then(sql!(only)).then(sums).then(self.waiting()).then(narrowing);
        let query = query.then(sql!("GROUP BY 1, 2, 3, 4 ORDER BY")).then(sql!(order));
        let mut groups: Vec<Weighed> =
            self.db.all(query.then(sql!(", 1, 4 LIMIT ?", limits::LIST_ROWS))).await?;
        for Waiting { payee, example, concept, .. } in groups.iter_mut().map(|group| &mut group.waiting) {
            *concept = merchants::concept(example).map(|words| mask_account_numbers(&words));
            (*payee, *example) = (mask_account_numbers(payee), mask_account_numbers(example));
        }
        Ok(groups)
    }

    /// The most money first.
    pub(in crate::edits) async fn queue(&self) -> Result<Vec<Waiting>> {
        let groups = self.groups_waiting("CAST(NULL AS TEXT)", Sql::default(), "size DESC").await?;
        let (nameless, mut groups): (Vec<_>, Vec<_>) =
            groups.into_iter().partition(|it| merchants::names_nobody(&it.waiting.payee));
        if !nameless.is_empty() {
            let keys: Vec<_> = nameless.iter().map(|it| &it.waiting.group.payee_key).collect();
            let of_them = sql!("AND l.merchant_key IN").then(Sql::list(&keys));
            groups.extend(self.groups_waiting("l.transaction_id", of_them, "size DESC").await?);
            groups.sort_by_key(|group| std::cmp::Reverse(group.size));
        }
        Ok(groups.into_iter().take(limits::LIST_ROWS as usize).map(|group| group.waiting).collect())
    }

    /// The most transactions first, and whole payees only.
    pub(in crate::edits) async fn queue_by_count(&self) -> Result<Vec<Waiting>> {
        let groups =
            self.groups_waiting("CAST(NULL AS TEXT)", Sql::default(), "line_count DESC, size DESC").await?;
        Ok(groups.into_iter().map(|group| group.waiting).collect())
    }
}

impl BooksWriter {
    pub(in crate::edits) async fn sort_waiting(
        &self,
        group: &QueueGroup,
        id: &CategoryId,
        remember: bool,
    ) -> Result<Written> {
        let (category, categories) = (self.chosen_category(id).await?, self.categories().await?);
        let mut query = sql!("SELECT DISTINCT l.transaction_id").then(self.waiting());
        query.push(sql!("AND l.merchant_key = ? AND l.currency = ?", group.payee_key, group.currency));
        query.push(sql!(if group.is_in { "AND l.amount_minor > 0" } else { "AND l.amount_minor < 0" }));
        query.push(group.only.as_ref().map(|id| sql!("AND l.transaction_id = ?", id)).unwrap_or_default());
        let ids = self.db.column(query).await?;
        require(!ids.is_empty(), Violation::AlreadyCategorized)?;
        let give = Actions { category: Some(id.clone()), ..Actions::default() };
        // A split is of one kind, which a transfer or a draw would not be.
        let suits_a_part = matches!(category.kind, Kind::Expense | Kind::Income) && id.as_str() != OWNER_DRAW;
        let mut payee = String::new();
        let mut sort = |line: &StoredLine| {
            payee.clone_from(&line.sorted.merchant);
            match line.is_split() {
                false => line.given(&give, &[], &categories, true),
                true if line.sorted.category.as_str() != UNCATEGORIZED => Some(line.sorted.clone()),
                true => line
                    .in_category(line.sorted.clone(), &category)
                    .filter(|_| suits_a_part)
                    .map(|sorted| Sorted { kind: line.sorted.kind, corrected: true, ..sorted }),
            }
        };
        let mut revision = self.revise(&ids, &mut sort).await?;
        let refusal = match id.as_str() {
            OWNER_DRAW => Violation::NotAnOwnerDraw,
            _ => Violation::CategoryUnsuited { category },
        };
        require(revision.changed > 0, refusal)?;
        if remember {
            require(!merchants::names_nobody(&payee), Violation::RuleForNobody)?;
            let direction = group.is_in.then_some(Direction::In);
            let when = Conditions { payee, direction, ..Conditions::default() };
            revision.undoing.rule = Some(self.save_rule(SortingRule { id: None, when, then: give }).await?);
        }
        self.record("sort_transactions", revision).await
    }
}
