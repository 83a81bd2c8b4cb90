//! Adding, changing and deleting one transaction.

use lienzo_shared::{
    Period,
    books::{AccountId, TransactionId},
    messages,
    records::{Line, Transaction, TransactionTerms},
};

use super::{pairs::stays_paired, require};
use crate::{
    Books, Change, Error, Result,
    ids::new_id,
    sql::{Cells, Sql, sql},
};

messages! {
    is_closed(name): "La cuenta «{name}» está cerrada.", "The account “{name}” is closed.";
}

impl Books {
    /// Those of these ids that exist, each with all its lines.
    pub(super) async fn whole_transactions(&self, ids: &[TransactionId]) -> Result<Vec<Transaction>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let query = sql!(
            "SELECT t.id, t.revision, t.account_id,
                    (SELECT o.account_id FROM transactions o WHERE o.profile_id = t.profile_id
                       AND o.pair_id = t.pair_id AND o.account_id <> t.account_id LIMIT 1),
                    t.date, t.amount_minor, l.kind, l.merchant, t.description, COALESCE(t.note, ''),
                    l.amount_minor, l.category_id, l.context
             FROM lines l JOIN transactions t ON t.profile_id = l.profile_id AND t.id = l.transaction_id WHERE"
        );
        let query = query.then(self.visible()).then(sql!("AND l.transaction_id IN")).then(Sql::list(ids));
        let lines = self.db.all(query.then(sql!("ORDER BY l.transaction_id, l.position")), one_line).await?;
        let mut transactions: Vec<Transaction> = Vec::new();
        for line in lines {
            match transactions.last_mut().filter(|last| last.id == line.id) {
                Some(whole) => whole.terms.lines.extend(line.terms.lines),
                None => transactions.push(line),
            }
        }
        Ok(transactions)
    }

    pub(super) async fn whole_transaction(&self, id: &TransactionId) -> Result<Transaction> {
        let mut found = self.whole_transactions(std::slice::from_ref(id)).await?;
        found.pop().ok_or_else(|| Error::not_found("transaction", id))
    }

    pub(super) async fn is_corrected(&self, id: &TransactionId) -> Result<bool> {
        let query = sql!(
            "SELECT MAX(corrected) FROM lines WHERE profile_id = ? AND transaction_id = ?",
            self.profile.id,
            id
        );
        Ok(self.db.value::<bool>(query).await?.unwrap_or_default())
    }
}

fn one_line(row: &mut Cells) -> Result<Transaction> {
    Ok(Transaction {
        id: row.take()?,
        revision: row.take()?,
        account: row.take()?,
        paired_with: row.take()?,
        terms: TransactionTerms {
            date: row.take()?,
            amount: row.take()?,
            kind: row.take()?,
            merchant: row.take()?,
            description: row.take()?,
            note: row.take()?,
            lines: vec![Line { amount: row.take()?, category: row.take()?, context: row.take()? }],
        },
    })
}

impl Change {
    pub(super) async fn add_transaction(
        &self,
        account: Option<AccountId>,
        terms: TransactionTerms,
    ) -> Result<()> {
        let account = match account {
            Some(id) => self.account(&id).await?,
            None => self.cash_account().await?,
        };
        require(!account.closed, is_closed(self.lang, &account.name))?;
        let added = Transaction {
            // Within a day, lists go by id.
            id: TransactionId(new_id(&format!("txn_{:010x}", self.now))),
            revision: 1,
            account: account.id.clone(),
            paired_with: None,
            terms: self.checked_transaction(terms, None, &account).await?,
        };
        let insert =
            sql!(
            "INSERT INTO transactions (profile_id, id, account_id, date, amount_minor, description, search)
             VALUES (?, ?, ?, ?, 0, '', '')",
            self.profile.id, added.id, account.id, added.terms.date,
        );
        self.db.run(insert).await?;
        self.store(&added, &account, added.terms.is_sorted()).await?;
        self.seek_other_side(&added).await?;
        self.audit("add_transaction", &(), &added).await
    }

    pub(super) async fn update_transaction(
        &self,
        id: &TransactionId,
        revision: i64,
        terms: TransactionTerms,
    ) -> Result<()> {
        let before = self.whole_transaction(id).await?;
        Error::unless_current(revision, before.revision)?;
        let account = self.account(&before.account).await?;
        let terms = self.checked_transaction(terms, Some(&before.terms), &account).await?;
        let sorting = |terms: &TransactionTerms| {
            (terms.kind, terms.lines.iter().map(|line| line.category.clone()).collect::<Vec<_>>())
        };
        let is_resorted = sorting(&terms) != sorting(&before.terms);
        let corrected = if is_resorted { terms.is_sorted() } else { self.is_corrected(id).await? };
        let after = Transaction { revision: revision + 1, terms, ..before.clone() };
        self.store(&after, &account, corrected).await?;
        if !stays_paired(&before.terms, &after.terms) {
            self.free_other_side(id).await?;
            self.seek_other_side(&after).await?;
        } else if before.paired_with.is_some() {
            self.match_other_side(&after, &account).await?;
        } else if is_resorted {
            self.seek_other_side(&after).await?;
        } else {
            self.pair_transfers(Period::day(after.terms.date)).await?;
        }
        self.audit("update_transaction", &before, &self.whole_transaction(id).await?).await
    }

    /// An imported one keeps its row, so that importing the statement again does not bring it back.
    pub(super) async fn delete_transaction(&self, id: &TransactionId, revision: i64) -> Result<()> {
        let before = self.whole_transaction(id).await?;
        Error::unless_current(revision, before.revision)?;
        self.free_other_side(id).await?;
        for statement in [
            "DELETE FROM lines WHERE profile_id = ? AND transaction_id = ?",
            "DELETE FROM transactions WHERE profile_id = ? AND id = ? AND import_id IS NULL",
            "UPDATE transactions SET deleted = 1, pairable = NULL, revision = revision + 1
             WHERE profile_id = ? AND id = ?",
        ] {
            self.db.run(sql!(statement, self.profile.id, id)).await?;
        }
        self.audit("delete_transaction", &before, &()).await
    }
}
