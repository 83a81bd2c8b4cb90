//! What the person owes, with its terms.

use lienzo_shared::{
    Decimal,
    domain::{
        books::Context,
        records::{Debt, Loan},
    },
    limits,
};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{from_row, sql},
    ids::new_id,
    names::checked_name,
};

from_row!(Loan { id, revision, context, terms = .. });
from_row!(Debt {
    name,
    balance = "balance_minor",
    annual_rate_pct,
    payment = "payment_minor",
    prepayment_fee_pct,
    vat_pct,
});

impl Books {
    pub async fn loans(&self) -> Result<Vec<Loan>> {
        let query = sql!(
            "SELECT id, revision, context, name, balance_minor, annual_rate_pct, payment_minor, prepayment_fee_pct,
                    vat_pct
             FROM loans WHERE profile_id = ? ORDER BY name, id",
            self.profile.id
        );
        self.db.all(query).await
    }

    async fn loan(&self, id: &str) -> Result<Loan> {
        self.loans().await?.into_iter().find(|loan| loan.id == id).ok_or_else(|| Error::not_found("loan", id))
    }
}

impl BooksWriter {
    pub(crate) async fn add_loan(&self, context: Context, terms: Debt) -> Result<()> {
        self.add_loan_as(new_id("loan"), context, terms).await
    }

    pub(crate) async fn add_loan_as(&self, id: String, context: Context, terms: Debt) -> Result<()> {
        if self.loans().await?.len() >= limits::LOANS {
            return Err(Violation::TooManyLoans { most: limits::LOANS }.into());
        }
        let terms = self.checked_debt(terms)?;
        self.insert_loan(&Loan { id, revision: 1, context, terms }).await
    }

    pub(crate) async fn insert_loan(&self, loan: &Loan) -> Result<()> {
        let Loan { id, context, terms, .. } = loan;
        let Debt { name, balance, annual_rate_pct, payment, prepayment_fee_pct, vat_pct } = terms;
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

    pub(crate) async fn update_loan(&self, loan: Loan) -> Result<()> {
        let before = self.loan(&loan.id).await?;
        Error::unless_current(loan.revision, before.revision)?;
        let loan = Loan { revision: before.revision + 1, terms: self.checked_debt(loan.terms)?, ..loan };
        let Debt { name, balance, annual_rate_pct, payment, prepayment_fee_pct, vat_pct } = &loan.terms;
        let update = sql!(
            "UPDATE loans SET context = ?, name = ?, balance_minor = ?, annual_rate_pct = ?, payment_minor = ?,
                              prepayment_fee_pct = ?, vat_pct = ?, revision = ?
             WHERE profile_id = ? AND id = ?",
            loan.context, name, balance, annual_rate_pct, payment, prepayment_fee_pct, vat_pct, loan.revision,
            self.profile.id, loan.id,
        );
        self.db.run(update).await?;
        self.audit("update_loan", &before, &loan).await
    }

    pub(crate) async fn delete_loan(&self, id: &str) -> Result<()> {
        let before = self.loan(id).await?;
        self.db
            .run(sql!("DELETE FROM loans WHERE profile_id = ? AND id = ?", self.profile.id, before.id))
            .await?;
        self.audit("delete_loan", &before, &()).await
    }

    /// A payment that does not cover the interest is kept: it may be the truth, and the page says so.
    fn checked_debt(&self, terms: Debt) -> Result<Debt> {
        if terms.balance.is_negative() || !terms.payment.is_positive() {
            return Err(Violation::LoanAmounts.into());
        }
        let allowed = Decimal::ZERO..=limits::RATE_PCT.into();
        if ![terms.annual_rate_pct, terms.prepayment_fee_pct, terms.vat_pct]
            .iter()
            .all(|it| allowed.contains(it))
        {
            return Err(Violation::LoanRate { most: limits::RATE_PCT }.into());
        }
        Ok(Debt { name: checked_name(&terms.name)?, ..terms })
    }
}
