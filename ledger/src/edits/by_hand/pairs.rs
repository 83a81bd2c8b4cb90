//! Keeping the two sides of a transfer or an owner's draw true to each other through an edit.

use lienzo_shared::{
    Period,
    domain::{
        books::TransactionId,
        categories::{OWNER_DRAW, UNCATEGORIZED},
        records::{Account, Transaction, TransactionTerms},
    },
};

use super::lines::is_draw;
use crate::{BooksWriter, Result, db::sql, ingest::Pairable};

/// Whether it is still the same sort of movement, so that any link that it has still holds.
pub(super) fn stays_paired(before: &TransactionTerms, after: &TransactionTerms) -> bool {
    let sort = |terms: &TransactionTerms| {
        (terms.kind, terms.amount.is_positive(), terms.lines.len() > 1, terms.lines.iter().any(is_draw))
    };
    sort(before) == sort(after)
}

impl BooksWriter {
    async fn other_side(&self, id: &TransactionId) -> Result<Option<TransactionId>> {
        let query = sql!(
            "SELECT o.id FROM transactions t JOIN transactions o ON o.profile_id = t.profile_id AND o.pair_id = t.pair_id
             WHERE t.profile_id = ? AND t.id = ? AND o.account_id <> t.account_id",
            self.profile.id, id,
        );
        self.db.value(query).await
    }

    /// Links a transaction that the person has just sorted, if its other side is in the books.
    pub(super) async fn seek_other_side(&self, Transaction { id, terms, .. }: &Transaction) -> Result<()> {
        let pairable = match &terms.lines[..] {
            [only] => Pairable::as_chosen(terms.kind, &only.category),
            _ => None,
        };
        let update = sql!(
            "UPDATE transactions SET pairable = ?, unpaired_as = NULL WHERE profile_id = ? AND id = ?",
            pairable,
            self.profile.id,
            id,
        );
        self.db.run(update).await?;
        self.pair_transfers(Period::day(terms.date)).await.map(drop)
    }

    /// Gives the other side the same amount, where both are in one currency.
    pub(super) async fn match_other_side(&self, changed: &Transaction, account: &Account) -> Result<()> {
        let Some(id) = self.other_side(&changed.id).await? else { return Ok(()) };
        let (before, amount) = (self.whole_transaction(&id).await?, -changed.terms.amount);
        let its_account = self.account(&before.account).await?;
        if before.terms.amount == amount || its_account.currency != account.currency {
            return Ok(());
        }
        let mut after = Transaction { revision: before.revision + 1, ..before.clone() };
        after.terms.amount = amount;
        // Splitting unlinks, so it has one line.
        after.terms.lines.iter_mut().for_each(|line| line.amount = amount);
        self.store(&after, &its_account, self.is_corrected(&id).await?).await?;
        self.audit("update_transaction", &before, &after).await
    }

    /// Ends a transaction's link, if it has one.
    pub(crate) async fn free_other_side(&self, id: &TransactionId) -> Result<()> {
        if let Some(other) = self.other_side(id).await? {
            let before = self.whole_transaction(&other).await?;
            self.put_back(&other).await?;
            self.audit("unpair_transaction", &before, &self.whole_transaction(&other).await?).await?;
        }
        let unlink = sql!(
            "UPDATE transactions SET pair_id = NULL WHERE profile_id = ? AND id = ?",
            self.profile.id,
            id
        );
        self.db.run(unlink).await?;
        self.forget_rates_of_lost_pairs().await
    }

    /// Makes one side what it was before it was linked. Half a draw would vanish from the view of both
    /// contexts, so it becomes uncategorised.
    pub(super) async fn put_back(&self, id: &TransactionId) -> Result<()> {
        let its_row = || sql!("WHERE profile_id = ? AND id = ?", self.profile.id, id);
        let its_lines =
            || sql!("WHERE profile_id = ? AND transaction_id = ? AND position >= 0", self.profile.id, id);
        let was =
            self.db.value::<String>(sql!("SELECT unpaired_as FROM transactions").then(its_row())).await?;
        if let Some((kind, category)) = was.as_deref().and_then(|was| was.split_once(' ')) {
            let restore = sql!("UPDATE lines SET kind = ?, category_id = ?", kind, category);
            self.db.run(restore.then(its_lines()).then(sql!("AND corrected = 0"))).await?;
        }
        let demote = sql!("UPDATE lines SET category_id = ?, corrected = 0", UNCATEGORIZED);
        self.db.run(demote.then(its_lines()).then(sql!("AND category_id = ?", OWNER_DRAW))).await?;
        let unlink =
            sql!("UPDATE transactions SET pair_id = NULL, unpaired_as = NULL, revision = revision + 1");
        self.db.run(unlink.then(its_row())).await.map(drop)
    }
}
