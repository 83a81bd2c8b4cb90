//! Single lines, with all that it takes to judge one against the others.

use lienzo_shared::{
    Date, Money,
    domain::{
        books::{AccountId, CategoryId, Kind, TransactionId},
        untrusted::mask_account_numbers,
    },
};

use super::selection::Selection;
use crate::{
    Books, Result,
    db::{Sql, from_row, sql},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Charge {
    pub id: TransactionId,
    pub date: Date,
    /// Money out is negative.
    pub amount: Money,
    pub merchant_key: String,
    /// Account numbers masked.
    pub merchant: String,
    pub category: CategoryId,
    pub account: AccountId,
    pub kind: Kind,
}

from_row!(Charge { id = "transaction_id", date, amount, merchant_key, merchant, category = "category_id", account = "account_id", kind });

impl Books {
    /// The latest so many, oldest first.
    pub async fn latest_charges(&self, selection: &Selection, limit: u32) -> Result<Vec<Charge>> {
        let mut charges = self.charges(selection, sql!("l.date DESC, l.transaction_id DESC"), limit).await?;
        charges.reverse();
        Ok(charges)
    }

    /// Those that took the most money out, largest first.
    pub async fn largest_charges(&self, selection: &Selection, limit: u32) -> Result<Vec<Charge>> {
        self.charges(selection, selection.amount().then(sql!(", l.transaction_id")), limit).await
    }

    async fn charges(&self, selection: &Selection, order: Sql, limit: u32) -> Result<Vec<Charge>> {
        let query = sql!("SELECT l.transaction_id, l.date, l.merchant_key, l.merchant, l.category_id, l.account_id, l.kind,")
            .then(selection.amount())
            .then(sql!("AS amount FROM lines l WHERE"))
            .then(selection.condition(self))
            .then(sql!("ORDER BY").then(order))
            .then(sql!("LIMIT ?", limit));
        let masked = |charge: Charge| Charge { merchant: mask_account_numbers(&charge.merchant), ..charge };
        Ok(self.db.all(query).await?.into_iter().map(masked).collect())
    }
}
