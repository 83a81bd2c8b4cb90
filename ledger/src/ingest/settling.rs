//! What follows for the rest of the books once an import is published, or taken back.

use lienzo_shared::{
    Date, Period,
    domain::{
        books::{AccountId, ImportId, TransactionId},
        calendar::add_days,
    },
};

use super::{part::Part, plan::Plan};
use crate::{
    BooksWriter, Result, Violation,
    db::{from_row, sql},
};

const AROUND_DAYS: i64 = 370;

from_row! {
 struct TypedMatch {
        transaction_id: TransactionId,
        typed_date: Date,
    }
}

impl BooksWriter {
    /// Returns how many transfers were paired.
    pub(super) async fn settle(&self, plan: &Plan) -> Result<usize> {
        for part in &plan.parts {
            self.confirm_typed(part).await?;
            for (&index, old) in &part.matches.replaced {
                self.replace(&old.id, Some(&part.transaction_id(index)), &part.id).await?;
            }
        }
        if plan.parts.iter().any(|part| !part.parsed.rates.is_empty()) {
            self.revalue().await?;
        }
        let accounts: Vec<_> = plan.parts.iter().map(|part| part.account.id.clone()).collect();
        let days = plan.parts.iter().filter_map(|part| part.parsed.statement.span()).reduce(Period::hull);
        let paired = self.settle_accounts(accounts, days).await?;
        for part in &plan.parts {
            if let Some(span) = part.parsed.statement.span() {
                self.fund_cash(&part.account, span.to).await?;
            }
        }
        Ok(paired)
    }

    /// What depends on all of an account's imports together, in whichever order they came.
    pub(super) async fn settle_accounts(
        &self,
        mut accounts: Vec<AccountId>,
        days: Option<Period>,
    ) -> Result<usize> {
        accounts.sort();
        accounts.dedup();
        for account in &accounts {
            self.apply_withdrawals(account).await?;
            self.chain_imports(account).await?;
        }
        let paired = match days {
            Some(days) => {
                // These days may show whose name is the owner's, which bears on the transfers of other months.
                let around = Period::new(add_days(days.from, -AROUND_DAYS), add_days(days.to, AROUND_DAYS));
                let paired = self.pair_transfers(around).await?;
                self.sort_by_kin(days).await?;
                paired
            }
            None => 0,
        };
        self.link_deferred_purchases().await?;
        Box::pin(self.match_invoices()).await?;
        Ok(paired)
    }

    /// A transaction that the person typed in becomes the bank's row, and keeps all but its date.
    async fn confirm_typed(&self, part: &Part) -> Result<()> {
        let profile = &self.profile.id;
        for (id, print) in part.typed_matches() {
            let keep =
                sql!(
                "INSERT INTO typed_matches (profile_id, account_id, import_id, transaction_id, typed_date)
                 SELECT profile_id, account_id, ?, id, date FROM transactions
                 WHERE profile_id = ? AND id = ? AND amount_minor = ? AND fingerprint IS NULL",
                part.id, profile, id, print.amount,
            );
            if self.db.run(keep).await? != 1 {
                return Err(Violation::ImportOvertaken.into());
            }
            self.redate(id, print.date, Some(print.stored())).await?;
        }
        if !part.matches.typed.is_empty() && part.account.currency != self.profile.currency {
            self.revalue().await?;
        }
        Ok(())
    }

    /// Makes them typed transactions again. One that was deleted was only kept for the statement's sake.
    pub(super) async fn release_typed(&self, import: &ImportId) -> Result<()> {
        let profile = &self.profile.id;
        let matched = sql!(
            "SELECT transaction_id, typed_date FROM typed_matches WHERE profile_id = ? AND import_id = ?",
            profile,
            import
        );
        let matched = self.db.all(matched).await?;
        for TypedMatch { transaction_id: id, typed_date } in &matched {
            self.redate(id, *typed_date, None).await?;
            self.db
                .run(sql!(
                    "DELETE FROM transactions WHERE profile_id = ? AND id = ? AND deleted = 1",
                    profile,
                    id
                ))
                .await?;
        }
        if matched.is_empty() { Ok(()) } else { self.revalue().await }
    }

    async fn redate(&self, id: &TransactionId, date: Date, fingerprint: Option<String>) -> Result<()> {
        let profile = &self.profile.id;
        let update = sql!(
            "UPDATE transactions SET date = ?, fingerprint = ?, revision = revision + 1 WHERE profile_id = ? AND id = ?",
            date,
            fingerprint,
            profile,
            id,
        );
        self.db.run(update).await?;
        self.db
            .run(sql!(
                "UPDATE lines SET date = ? WHERE profile_id = ? AND transaction_id = ?",
                date,
                profile,
                id
            ))
            .await
            .map(drop)
    }

    /// Where the bank's rows lead exactly from one of its balances to the next, no day between them is missing.
    async fn chain_imports(&self, account: &AccountId) -> Result<()> {
        let published = "import_id IN (SELECT id FROM imports v WHERE v.profile_id = b.profile_id AND v.account_id = b.account_id AND v.published = 1)";
        let update = sql!(
            "UPDATE imports SET chained_from = (
                 SELECT MAX(p.date) FROM balances p, balances b
                 WHERE b.profile_id = imports.profile_id AND b.account_id = imports.account_id AND b.import_id = imports.id
                   AND p.profile_id = b.profile_id AND p.account_id = b.account_id
                   AND p.date = (SELECT MAX(e.date) FROM balances e WHERE e.profile_id = b.profile_id
                                 AND e.account_id = b.account_id AND e.date < imports.covers_from AND"
        )
        .then(sql!(published))
        .then(sql!(
            ") AND b.amount_minor - p.amount_minor = (
                 SELECT COALESCE(SUM(t.amount_minor), 0) FROM transactions t WHERE t.profile_id = b.profile_id
                 AND t.account_id = b.account_id AND t.date > p.date AND t.date <= b.date AND t.deleted < 2
                 AND (t.import_id IS NULL AND t.fingerprint IS NOT NULL OR"
        ))
        .then(sql!(published))
        .then(sql!("))) WHERE profile_id = ? AND account_id = ? AND published = 1 AND batch_id IS NOT NULL", self.profile.id, account));
        self.db.run(update).await.map(drop)
    }
}
