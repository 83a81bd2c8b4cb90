//! Giving many transactions a category at once: the review of the uncategorised, and rules.

use lienzo_shared::{
    Money, Period,
    api::bookkeeping::{MerchantGroup, Unsorted},
    domain::{
        books::{CategoryId, Context, Kind, TransactionId},
        categories::{Category, OWNER_DRAW, UNCATEGORIZED},
        records::Rule,
        untrusted::{fold, mask_account_numbers},
    },
    limits,
};
use serde::Serialize;

use super::{lines::draw_side, pairs::pairable};
use crate::{
    Books, BooksWriter, Result, Violation,
    db::{BATCH_ROWS, Sql, from_row, sql},
    error::require,
    query::selection::containing,
};

/// A transaction before it is sorted.
#[derive(Serialize)]
struct Candidate {
    id: TransactionId,
    amount: Money,
    context: Context,
    kind: Kind,
    category: CategoryId,
    #[serde(skip)]
    description: String,
}

from_row!(Candidate { id, amount = "amount_minor", context, kind, category = "category_id", description });
from_row!(MerchantGroup { merchant_key, is_in, currency });
from_row!(Unsorted { group = .., merchant, example, latest, count = "line_count", total });

impl Candidate {
    fn can_go_in(&self, category: &Category) -> bool {
        category.id.as_str() != OWNER_DRAW || self.context == draw_side(self.amount.is_positive()).1
    }
}

impl Books {
    /// Splits and linked pairs are only ever changed one at a time.
    fn sortable(&self) -> Sql {
        sql!(
            "FROM lines l CROSS JOIN transactions t WHERE t.profile_id = l.profile_id AND t.id = l.transaction_id
             AND t.amount_minor = l.amount_minor AND t.pair_id IS NULL AND"
        )
        .then(self.visible())
    }

    fn waiting(&self) -> Sql {
        self.sortable()
            .then(sql!("AND l.category_id = ? AND l.kind NOT IN ('transfer', 'financing')", UNCATEGORIZED))
    }

    pub(super) async fn unsorted_count(&self) -> Result<u32> {
        Ok(self.db.value::<u32>(sql!("SELECT COUNT(*)").then(self.waiting())).await?.unwrap_or_default())
    }

    /// The most frequent first, as they settle the most with one choice.
    pub(super) async fn unsorted(&self) -> Result<Vec<Unsorted>> {
        let query = sql!(
            "SELECT l.merchant_key, CAST(CASE WHEN l.amount_minor > 0 THEN 1 ELSE 0 END AS BIGINT) AS is_in,
                    l.currency, MIN(l.merchant) AS merchant, MIN(t.description) AS example, MAX(l.date) AS latest,
                    COUNT(*) AS line_count, CAST(SUM(l.amount_minor) AS BIGINT) AS total"
        );
        let order = sql!(
            "GROUP BY 1, 2, 3 ORDER BY 7 DESC, ABS(SUM(l.amount_minor)) DESC, 1 LIMIT ?",
            limits::LIST_ROWS
        );
        let masked = |group: Unsorted| Unsorted {
            merchant: mask_account_numbers(&group.merchant),
            example: mask_account_numbers(&group.example),
            ..group
        };
        Ok(self.db.all(query.then(self.waiting()).then(order)).await?.into_iter().map(masked).collect())
    }

    async fn candidates(&self, rows: Sql) -> Result<Vec<Candidate>> {
        let query = sql!("SELECT t.id, l.amount_minor, l.context, l.kind, l.category_id, t.description");
        self.db.all(query.then(rows)).await
    }
}

impl BooksWriter {
    pub(super) async fn sort_group(
        &self,
        group: &MerchantGroup,
        id: &CategoryId,
        remember: bool,
    ) -> Result<usize> {
        let category = self.chosen_category(id).await?;
        let of_it = sql!("AND l.merchant_key = ? AND l.currency = ?", group.merchant_key, group.currency);
        let mut rows = self.candidates(self.waiting().then(of_it)).await?;
        rows.retain(|row| row.amount.is_positive() == group.is_in);
        require(!rows.is_empty(), Violation::AlreadyCategorized)?;
        require(rows.iter().all(|row| row.can_go_in(&category)), Violation::NotAnOwnerDraw)?;
        if remember {
            self.set_rule(Rule { pattern: group.merchant_key.clone(), category: id.clone() }).await?;
        }
        self.sort_rows(&rows, &category, true).await
    }

    /// As in an import, a longer rule wins. What the person chose by hand stays.
    pub(super) async fn apply_rule(&self, rule: &Rule) -> Result<usize> {
        let category = self.chosen_category(&rule.category).await?;
        let mut longer = self.rules().await?;
        longer.retain(|other| other.pattern.len() > rule.pattern.len());
        let likely = sql!(
            "AND l.corrected = 0 AND l.category_id <> ? AND t.search LIKE ? ESCAPE '!'",
            rule.category,
            containing(&rule.pattern),
        );
        let mut rows = self.candidates(self.sortable().then(likely)).await?;
        rows.retain(|row| {
            let description = fold(&row.description);
            let holds = |rule: &Rule| description.contains(&rule.pattern);
            holds(rule) && !longer.iter().any(holds) && row.can_go_in(&category)
        });
        self.sort_rows(&rows, &category, false).await
    }

    async fn sort_rows(&self, rows: &[Candidate], category: &Category, corrected: bool) -> Result<usize> {
        let [kind_in, kind_out] = [true, false].map(|is_in| category.id.kind_of(category.kind, is_in));
        let pairable = pairable(category.kind, &category.id);
        let ids: Vec<TransactionId> = rows.iter().map(|row| row.id.clone()).collect();
        for ids in ids.chunks(BATCH_ROWS) {
            let lines = sql!(
                "UPDATE lines SET category_id = ?, corrected = ?, kind = CASE WHEN amount_minor > 0 THEN ? ELSE ? END
                 WHERE profile_id = ? AND transaction_id IN",
                category.id, corrected, kind_in, kind_out, self.profile.id,
            );
            self.db.run(lines.then(Sql::list(ids))).await?;
            let transactions = sql!(
                "UPDATE transactions SET pairable = ?, revision = revision + 1 WHERE profile_id = ? AND id IN",
                pairable,
                self.profile.id,
            );
            self.db.run(transactions.then(Sql::list(ids))).await?;
        }
        if pairable.is_some() {
            self.pair_transfers(Period::ALL_TIME).await?;
        }
        if !rows.is_empty() {
            self.audit("sort_transactions", &rows, &category.id).await?;
        }
        Ok(rows.len())
    }
}
