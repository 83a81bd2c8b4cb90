//! Giving many transactions a category at once: the review of the uncategorised, and rules.

use lienzo_shared::{
    Money, Period,
    bookkeeping::{MerchantGroup, Unsorted},
    books::{CategoryId, Context, Kind, TransactionId},
    categories::{OWNER_DRAW, UNCATEGORIZED},
    limits, messages,
    records::Rule,
    untrusted::{fold, mask_account_numbers, printable},
};
use serde::Serialize;

use super::{
    BATCH_ROWS,
    lines::{draw_side, not_a_draw},
    pairs::pairable,
    require,
};
use crate::{
    Books, Change, Error, Result,
    categories::Category,
    selection::containing,
    sql::{Sql, sql},
};

messages! {
    bad_pattern(least, most): "El texto de una regla debe tener entre {least} y {most} caracteres.",
        "A rule's text must have {least} to {most} characters.";
    choose_one: "Elige una categoría.", "Choose a category.";
    already_sorted: "Esos movimientos ya tienen categoría.", "Those transactions already have a category.";
}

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
            "SELECT l.merchant_key, CAST(CASE WHEN l.amount_minor > 0 THEN 1 ELSE 0 END AS BIGINT), l.currency,
                    MIN(l.merchant), MIN(t.description), MAX(l.date), COUNT(*), CAST(SUM(l.amount_minor) AS BIGINT)"
        );
        let order = sql!(
            "GROUP BY 1, 2, 3 ORDER BY 7 DESC, ABS(SUM(l.amount_minor)) DESC, 1 LIMIT ?",
            limits::LIST_ROWS
        );
        let groups = self.db.all(query.then(self.waiting()).then(order), |row| {
            Ok(Unsorted {
                group: MerchantGroup { merchant_key: row.take()?, is_in: row.take()?, currency: row.take()? },
                merchant: mask_account_numbers(&row.take::<String>()?),
                example: mask_account_numbers(&row.take::<String>()?),
                latest: row.take()?,
                count: row.take()?,
                total: row.take()?,
            })
        });
        groups.await
    }

    pub(crate) async fn rules(&self) -> Result<Vec<Rule>> {
        let query = sql!(
            "SELECT pattern, category_id FROM rules WHERE profile_id = ? ORDER BY pattern",
            self.profile.id
        );
        self.db.all(query, |row| Ok(Rule { pattern: row.take()?, category: row.take()? })).await
    }

    async fn candidates(&self, rows: Sql) -> Result<Vec<Candidate>> {
        let query = sql!("SELECT t.id, l.amount_minor, l.context, l.kind, l.category_id, t.description");
        let candidates = self.db.all(query.then(rows), |row| {
            Ok(Candidate {
                id: row.take()?,
                amount: row.take()?,
                context: row.take()?,
                kind: row.take()?,
                category: row.take()?,
                description: row.take()?,
            })
        });
        candidates.await
    }
}

impl Change {
    async fn chosen_category(&self, id: &CategoryId) -> Result<Category> {
        require(id.as_str() != UNCATEGORIZED, choose_one(self.lang))?;
        self.categories().await?.get(id).cloned().ok_or_else(|| Error::not_found("category", id))
    }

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
        require(!rows.is_empty(), already_sorted(self.lang))?;
        require(rows.iter().all(|row| row.can_go_in(&category)), not_a_draw(self.lang))?;
        if remember {
            self.set_rule(Rule { pattern: group.merchant_key.clone(), category: id.clone() }).await?;
        }
        self.sort_rows(&rows, &category, true).await
    }

    /// Gives the rule as it is stored.
    pub(crate) async fn set_rule(&self, rule: Rule) -> Result<Rule> {
        let (least, most) = (limits::RULE_CHARS, limits::NAME_CHARS);
        let rule = Rule { pattern: fold(&printable(&rule.pattern)), ..rule };
        require((least..=most).contains(&rule.pattern.chars().count()), bad_pattern(self.lang, least, most))?;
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

    pub(crate) async fn delete_rule(&self, pattern: &str) -> Result<()> {
        let before = self.rules().await?.into_iter().find(|rule| rule.pattern == pattern);
        let before = before.ok_or_else(|| Error::not_found("rule", pattern))?;
        self.db
            .run(sql!("DELETE FROM rules WHERE profile_id = ? AND pattern = ?", self.profile.id, pattern))
            .await?;
        self.audit("delete_rule", &before, &()).await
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
