//! A purchase that one file lists in full, and a card's statement bills in instalments.

use lienzo_shared::{
    Date, Money,
    domain::{
        books::{AccountId, ImportId, Kind, TransactionId},
        calendar::add_days,
    },
};

use crate::{
    BooksWriter, Result,
    db::{from_row, sql},
};

/// How long after a purchase a bank may still credit it back to bill it in instalments.
const DEFERRAL_DAYS: i64 = 62;

from_row! {
    struct DeferredPurchase {
        account_id: AccountId,
        import_id: ImportId,
        date: Date,
        amount_minor: Money,
    }
}

from_row! {
    struct Charge {
        id: TransactionId,
        date: Date,
        amount_minor: Money,
        pair_id: Option<String>,
    }
}

impl BooksWriter {
    /// A purchase that some other file listed in full stops being spending once a statement bills it in
    /// instalments, unless the bank credited it back.
    pub(super) async fn link_deferred_purchases(&self) -> Result<()> {
        let query = sql!("SELECT account_id, import_id, date, amount_minor FROM deferred_purchases l WHERE")
            .then(self.visible());
        for DeferredPurchase { account_id: account, import_id: import, date, amount_minor: amount } in
            self.db.all(query).await?
        {
            let query = sql!("SELECT id, date, amount_minor, pair_id FROM transactions l WHERE").then(self.visible()).then(sql!(
                "AND account_id = ? AND date BETWEEN ? AND ? AND ABS(amount_minor) = ? AND deleted = 0 ORDER BY date, id",
                account, date, add_days(date, DEFERRAL_DAYS), amount,
            ));
            let alike: Vec<Charge> = self.db.all(query).await?;
            let is_credited = alike.iter().any(|it| it.amount_minor.is_positive() && it.pair_id.is_none());
            let purchase = alike.into_iter().find(|it| it.date == date && it.amount_minor.is_negative());
            if let Some(Charge { id, pair_id: None, .. }) = purchase.filter(|_| !is_credited) {
                let update = sql!(
                    "UPDATE transactions SET pair_id = ? WHERE profile_id = ? AND id = ?",
                    import,
                    self.profile.id,
                    id
                );
                self.db.run(update).await?;
                self.resort(&[id], Kind::Financing, "financing").await?;
            }
        }
        Ok(())
    }
}
