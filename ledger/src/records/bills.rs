//! The bills that the person added, and what they corrected or dismissed of those that were found.

use lienzo_shared::{
    domain::{
        bills::{BillKind, BillTerms, Cadence},
        calendar::months_between,
    },
    limits,
};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{from_row, parse, sql, text_columns},
    error::require,
    ids::new_id,
    names::checked_name,
};

/// How far from today a due date may be.
const FARTHEST_YEARS: i64 = 5;

text_columns!(parse => Cadence);
from_row!(BillTerms { key = "bill_key", name, context, amount = "amount_minor", due = "due_date", cadence, dismissed });

impl Books {
    pub async fn bill_terms(&self) -> Result<Vec<BillTerms>> {
        let query = sql!(
            "SELECT bill_key, name, context, amount_minor, due_date, cadence, dismissed FROM bills
             WHERE profile_id = ? ORDER BY name, bill_key",
            self.profile.id
        );
        self.db.all(query).await
    }
}

impl BooksWriter {
    pub(crate) async fn save_bill(&self, mut bill: BillTerms) -> Result<()> {
        let known = self.bill_terms().await?;
        let before = known.iter().find(|it| it.key == bill.key);
        let most = limits::BILLS;
        require(before.is_some() || known.len() < most, Violation::TooManyBills { most })?;
        let is_near = months_between(self.today, bill.due).abs() <= FARTHEST_YEARS * 12;
        // A return is due even when nothing is to be paid.
        let has_amount = bill.amount.is_positive() || bill.kind() == BillKind::Tax;
        require(has_amount && is_near, Violation::BillTerms { years: FARTHEST_YEARS })?;
        if bill.key.is_empty() {
            bill.key = new_id(BillKind::Own.key());
        } else if before.is_none()
            && (bill.is_own() || checked_name(&bill.key).ok().as_ref() != Some(&bill.key))
        {
            return Err(Error::not_found("bill", &bill.key));
        }
        bill.name = checked_name(&bill.name)?;
        self.erase_bill(&bill.key).await?;
        let insert = sql!(
            "INSERT INTO bills (profile_id, bill_key, name, context, amount_minor, due_date, cadence, dismissed)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            self.profile.id, bill.key, bill.name, bill.context, bill.amount, bill.due, bill.cadence, bill.dismissed,
        );
        self.db.run(insert).await?;
        self.audit("save_bill", &before, &bill).await
    }

    pub(crate) async fn delete_bill(&self, key: &str) -> Result<()> {
        let before = self.bill_terms().await?.into_iter().find(|it| it.key == key);
        let before = before.ok_or_else(|| Error::not_found("bill", key))?;
        self.erase_bill(key).await?;
        self.audit("delete_bill", &before, &()).await
    }

    async fn erase_bill(&self, key: &str) -> Result<()> {
        self.db
            .run(sql!("DELETE FROM bills WHERE profile_id = ? AND bill_key = ?", self.profile.id, key))
            .await
            .map(drop)
    }
}
