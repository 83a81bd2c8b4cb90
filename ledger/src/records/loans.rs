//! What the person owes, with its terms.

use lienzo_shared::{
    Date, Decimal,
    domain::{
        books::{AccountId, Context},
        records::{Account, Debt, Loan, StatedBalance},
        untrusted::fold,
    },
    limits,
};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{from_row, sql},
    error::require,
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

from_row! {
    struct Holder {
        id: String,
        name: String,
        // Empty where the person said that none holds it.
        account_id: Option<AccountId>,
    }
}

from_row! {
    struct Stated {
        day: Date,
        after_json: serde_json::Value,
    }
}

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

    /// The loans that an account's balance already holds, by id: those that the person said so of, and those that
    /// are named as a card or a loan account is.
    pub async fn loan_accounts(&self) -> Result<Vec<(String, AccountId)>> {
        let query = sql!("SELECT id, name, account_id FROM loans WHERE profile_id = ?", self.profile.id);
        let mut debts = self.accounts().await?;
        debts.retain(|account| account.account_type.is_debt());
        let held = |Holder { id, name, account_id }| {
            let is_it = |account: &&Account| match &account_id {
                Some(chosen) => account.id == *chosen,
                None => fold(&account.name) == fold(&name),
            };
            Some((id, debts.iter().find(is_it)?.id.clone()))
        };
        Ok(self.db.all(query).await?.into_iter().filter_map(held).collect())
    }

    /// Each balance that a loan has been given, by the loan's id, oldest first.
    pub async fn loan_balances(&self) -> Result<Vec<(String, StatedBalance)>> {
        let query = sql!(
            "SELECT day, after_json FROM audit WHERE profile_id = ? AND action IN ('create_loan', 'update_loan')
             ORDER BY number",
            self.profile.id
        );
        let stated = |Stated { day: date, after_json: loan }| {
            let amount = serde_json::from_value(loan["balance"].clone()).ok()?;
            Some((loan["id"].as_str()?.to_owned(), StatedBalance { date, amount }))
        };
        Ok(self.db.all(query).await?.into_iter().filter_map(stated).collect())
    }

    async fn loan(&self, id: &str) -> Result<Loan> {
        self.loans().await?.into_iter().find(|loan| loan.id == id).ok_or_else(|| Error::not_found("loan", id))
    }
}

impl BooksWriter {
    pub(crate) async fn add_loan(&self, context: Context, terms: Debt) -> Result<()> {
        self.add_loan_as(new_id("loan"), context, terms).await
    }

    pub(crate) async fn save_loan(&self, loan: Loan, account: Option<AccountId>) -> Result<()> {
        let id = if loan.id.is_empty() { new_id("loan") } else { loan.id.clone() };
        let holder = async || {
            let all = self.loan_accounts().await?;
            Ok::<_, Error>(all.into_iter().find(|(known, _)| *known == id).map(|(_, account)| account))
        };
        let (before, name) = (holder().await?, loan.terms.name.clone());
        match loan.id.is_empty() {
            true => self.add_loan_as(id.clone(), loan.context, loan.terms).await?,
            false => self.update_loan(loan).await?,
        }
        if let Some(id) = &account {
            let Account { name, account_type, .. } = self.account(id).await?;
            require(account_type.is_debt(), Violation::NotADebtAccount { name })?;
        }
        let link = sql!("UPDATE loans SET account_id = ?", account.as_ref().map_or("", AccountId::as_str));
        self.db.run(link.then(sql!("WHERE profile_id = ? AND id = ?", self.profile.id, id))).await?;
        if before == account {
            return Ok(());
        }
        let held_in = |account| serde_json::json!({ "name": name, "account": account });
        self.audit("link_loan", &held_in(before), &held_in(account)).await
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
