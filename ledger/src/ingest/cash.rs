//! Cash counts once. A withdrawal is spending until the person notes what they bought with it.

use lienzo_shared::{
    Date, Money,
    domain::{
        books::{AccountType, Kind, TransactionId},
        calendar::add_days,
        categories::{CASH, TO_CASH},
        records::Account,
    },
};

use crate::{
    BooksWriter, Result,
    db::{Sql, from_row, sql},
};

/// How long cash is taken to stay in a wallet.
const KEPT_DAYS: i64 = 62;

from_row! {
    struct Withdrawal {
        transaction_id: TransactionId,
        amount_minor: Money,
    }
}

impl BooksWriter {
    /// Turns the latest withdrawals that count as spending into transfers, as many as it takes to pay for what a
    /// cash account has spent by this day.
    pub(crate) async fn fund_cash(&self, wallet: &Account, day: Date) -> Result<()> {
        if wallet.account_type != AccountType::Cash {
            return Ok(());
        }
        let lines = |select| {
            sql!(select).then(self.visible()).then(sql!(
                "AND currency = ? AND date <= ?",
                wallet.currency,
                day
            ))
        };
        let sum = |condition: Sql| {
            self.db.value::<Money>(
                lines("SELECT CAST(SUM(amount_minor) AS BIGINT) FROM lines l WHERE").then(condition),
            )
        };
        let held = sum(sql!("AND account_id = ?", wallet.id)).await?.unwrap_or_default();
        let moved_in = sum(sql!("AND category_id = ? AND account_id <> ?", TO_CASH, wallet.id))
            .await?
            .unwrap_or_default();
        let mut short = moved_in - held;
        if !short.is_positive() {
            return Ok(());
        }
        let spent = lines("SELECT transaction_id, amount_minor FROM lines l WHERE").then(sql!(
            "AND date >= ? AND category_id = ? AND corrected = 0 AND amount_minor < 0 AND account_id <> ?
             ORDER BY context <> ?, date DESC",
            add_days(day, -KEPT_DAYS),
            CASH,
            wallet.id,
            wallet.context,
        ));
        for Withdrawal { transaction_id: id, amount_minor: amount } in self.db.all(spent).await? {
            let profile = &self.profile.id;
            let resort = sql!(
                "UPDATE lines SET kind = ?, category_id = ? WHERE profile_id = ? AND transaction_id = ?",
                Kind::Transfer,
                TO_CASH,
                profile,
                id
            );
            self.db.run(resort).await?;
            self.db
                .run(sql!(
                    "UPDATE transactions SET revision = revision + 1 WHERE profile_id = ? AND id = ?",
                    profile,
                    id
                ))
                .await?;
            short += amount;
            if !short.is_positive() {
                break;
            }
        }
        Ok(())
    }
}
