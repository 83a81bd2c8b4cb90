//! A transfer that does not say what it is for goes with its payee's others, where those agree.

use std::collections::HashMap;

use lienzo_shared::{
    Period,
    domain::{
        books::{CategoryId, Context, Kind},
        categories::{OWNER_DRAW, UNCATEGORIZED},
    },
};
use lienzo_statements::merchants;

use crate::{
    BooksWriter, Result,
    db::{BATCH_ROWS, Sql, from_row, sql},
};

/// So many of a payee's transfers must be in one category, and at least three in four of those that have any.
const AGREEING_ROWS: u32 = 2;

from_row! {
    struct Kin {
        merchant_key: String,
        context: Context,
        kind: Kind,
        category_id: CategoryId,
        line_count: u32,
    }
}

impl BooksWriter {
    /// For the payees that were sent money on these days, or sent it.
    pub(super) async fn sort_by_kin(&self, days: Period) -> Result<()> {
        let sent = || {
            sql!(
                "t.profile_id = ? AND t.pairable IN ('named', 'sent') AND t.pair_id IS NULL",
                self.profile.id
            )
        };
        let payees = sql!("SELECT DISTINCT l.merchant_key FROM transactions t CROSS JOIN lines l WHERE t.pairable IS NOT NULL AND")
            .then(sent())
            .then(sql!("AND t.date BETWEEN ? AND ? AND l.transaction_id = t.id AND l.position >= 0 AND", days.from, days.to))
            .then(self.visible());
        let mut payees = self.db.column::<String>(payees).await?;
        payees.retain(|payee| !merchants::names_nobody(payee));
        for payees in payees.chunks(BATCH_ROWS) {
            let theirs = sql!(
                "SELECT merchant_key, context, kind, category_id, COUNT(*) AS line_count FROM lines l WHERE"
            )
            .then(self.visible())
            .then(sql!("AND kind IN ('income', 'expense') AND merchant_key IN"))
            .then(Sql::list(payees));
            let mut families = HashMap::<_, Vec<_>>::new();
            for kin in self.db.all::<Kin>(theirs.then(sql!("GROUP BY 1, 2, 3, 4"))).await? {
                families
                    .entry((kin.merchant_key, kin.context, kin.kind))
                    .or_default()
                    .push((kin.line_count, kin.category_id));
            }
            for ((payee, context, kind), mut counts) in families {
                let waits =
                    counts.extract_if(.., |(_, category)| category.as_str() == UNCATEGORIZED).count() > 0;
                let all: u32 = counts.iter().map(|(count, _)| count).sum();
                let usual = counts.into_iter().max().filter(|(count, category)| {
                    waits
                        && *count >= AGREEING_ROWS
                        && count * 4 >= all * 3
                        && category.as_str() != OWNER_DRAW
                });
                let Some((_, category)) = usual else { continue };
                // A row that the person has edited is as they left it.
                let update = sql!(
                    "UPDATE lines SET category_id = ? WHERE profile_id = ? AND merchant_key = ? AND context = ? AND kind = ?
                     AND category_id = ? AND EXISTS (SELECT 1 FROM transactions t WHERE t.id = lines.transaction_id
                                                     AND t.revision = 1 AND t.amount_minor = lines.amount_minor AND",
                    category, self.profile.id, payee, context, kind, UNCATEGORIZED,
                );
                self.db.run(update.then(sent()).then(sql!(")"))).await?;
            }
        }
        Ok(())
    }
}
