//! What the person owes, with its terms.

use lienzo_shared::{Decimal, Money, books::Context};
use serde::Serialize;

use crate::{Books, Change, Result, sql::sql};

/// In the profile's currency.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Loan {
    pub id: String,
    pub context: Context,
    pub name: String,
    pub balance: Money,
    pub annual_rate_pct: Decimal,
    pub payment: Money,
    pub prepayment_fee_pct: Decimal,
    /// Charged on the interest.
    pub vat_pct: Decimal,
}

impl Books {
    pub async fn loans(&self) -> Result<Vec<Loan>> {
        let query = sql!(
            "SELECT id, context, name, balance_minor, annual_rate_pct, payment_minor, prepayment_fee_pct, vat_pct
             FROM loans WHERE profile_id = ? ORDER BY name",
            self.profile.id
        );
        let loans = self.db.all(query, |row| {
            Ok(Loan {
                id: row.take()?,
                context: row.take()?,
                name: row.take()?,
                balance: row.take()?,
                annual_rate_pct: row.take()?,
                payment: row.take()?,
                prepayment_fee_pct: row.take()?,
                vat_pct: row.take()?,
            })
        });
        loans.await
    }
}

impl Change {
    pub(crate) async fn insert_loan(&self, loan: &Loan) -> Result<()> {
        let Loan { id, context, name, balance, annual_rate_pct, payment, prepayment_fee_pct, vat_pct } = loan;
        let insert = sql!(
            "INSERT INTO loans (profile_id, id, context, name, balance_minor, annual_rate_pct, payment_minor,
                                prepayment_fee_pct, vat_pct) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            self.profile.id,
            id,
            context,
            name,
            balance,
            annual_rate_pct,
            payment,
            prepayment_fee_pct,
            vat_pct,
        );
        self.db.run(insert).await?;
        self.audit("create_loan", &(), loan).await
    }
}
