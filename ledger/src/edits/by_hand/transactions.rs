//! Adding, changing and deleting one transaction.

use lienzo_shared::{
    Period,
    domain::{
        books::{AccountId, TransactionId},
        records::{Line, Transaction, TransactionTerms},
    },
};

use super::pairs::stays_paired;
use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{FromRow, Row, Sql, from_row, sql},
    error::require,
    ids::new_id,
};

from_row!(Transaction { id, revision, account = "account_id", paired_with, terms = .. });
from_row!(Line { amount = "line_minor", category = "category_id", context });

/// A row holds one of its lines.
impl FromRow for TransactionTerms {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            date: row.get("date")?,
            amount: row.get("amount_minor")?,
            kind: row.get("kind")?,
            merchant: row.get("merchant")?,
            description: row.get("description")?,
            note: row.get("note")?,
            lines: vec![Line::from_row(row)?],
        })
    }
}

impl Books {
    /// Those of these ids that exist, each with all its lines.
    pub(in crate::edits) async fn whole_transactions(
        &self,
        ids: &[TransactionId],
    ) -> Result<Vec<Transaction>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let query = sql!(
            "SELECT t.id, t.revision, t.account_id,
                    (SELECT o.account_id FROM transactions o WHERE o.profile_id = t.profile_id
                       AND o.pair_id = t.pair_id AND o.account_id <> t.account_id LIMIT 1) AS paired_with,
                    t.date, t.amount_minor, l.kind, l.merchant, t.description, COALESCE(t.note, '') AS note,
                    l.amount_minor AS line_minor, l.category_id, l.context
             FROM lines l JOIN transactions t ON t.profile_id = l.profile_id AND t.id = l.transaction_id WHERE"
        );
        let query = query.then(self.visible()).then(sql!("AND l.transaction_id IN")).then(Sql::list(ids));
        let lines: Vec<Transaction> =
            self.db.all(query.then(sql!("ORDER BY l.transaction_id, l.position"))).await?;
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

impl BooksWriter {
    pub(super) async fn add_transaction(
        &self,
        account: Option<AccountId>,
        terms: TransactionTerms,
    ) -> Result<()> {
        let account = match account {
            Some(id) => self.account(&id).await?,
            None => self.cash_account().await?,
        };
        require(!account.closed, Violation::AccountClosed { name: account.name.clone() })?;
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
        self.fund_cash(&account, added.terms.date).await?;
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
            "DELETE FROM transactions WHERE profile_id = ? AND id = ? AND import_id IS NULL AND fingerprint IS NULL",
            "UPDATE transactions SET deleted = 1, pairable = NULL, revision = revision + 1
             WHERE profile_id = ? AND id = ?",
        ] {
            self.db.run(sql!(statement, self.profile.id, id)).await?;
        }
        self.audit("delete_transaction", &before, &()).await
    }
}
