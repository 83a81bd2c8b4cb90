//! Writing an import's records.

use lienzo_shared::{
    Money,
    domain::books::{AccountId, CategoryId, Context, ImportId},
};

use super::{Entry, Feed, pairing::Pairable};
use crate::{BooksWriter, Result, db::sql, query::balances::CardBill};

/// An entry as it is stored: its category is an id by now.
pub(super) struct Posting {
    pub id: String,
    pub entry: Entry,
    pub fingerprint: Option<String>,
    pub note: Option<String>,
    pub pairable: Option<Pairable>,
    /// Its lines, where it has more than one.
    pub split: Vec<(Money, CategoryId, Context)>,
}

impl BooksWriter {
    /// All of a feed but its entries, unpublished.
    pub(super) async fn insert_feed(
        &self,
        feed: &Feed,
        account: &AccountId,
        import: &ImportId,
    ) -> Result<()> {
        self.db
            .run(sql!(
                "INSERT INTO imports (profile_id, id, account_id, origin, covers_from, covers_to, published, created_at)
                 VALUES (?, ?, ?, ?, ?, ?, 0, ?)",
                self.profile.id, import, account, feed.origin, feed.covers.from, feed.covers.to, self.now,
            ))
            .await?;
        if let Some(stated) = feed.balance {
            self.insert_balance(account, stated, Some(import)).await?;
        }
        if let Some(bill) = &feed.card_bill {
            self.insert_card_bill(account, import, bill).await?;
        }
        Ok(())
    }

    async fn insert_card_bill(&self, account: &AccountId, import: &ImportId, bill: &CardBill) -> Result<()> {
        let profile = &self.profile.id;
        self.db
            .run(sql!(
                "INSERT INTO card_statements (profile_id, account_id, import_id, cut_off, due_date, payment_minor)
                 VALUES (?, ?, ?, ?, ?, ?)",
                profile, account, import, bill.cut_off, bill.due_date, bill.payment,
            ))
            .await?;
        for plan in &bill.instalments {
            self.db
                .run(sql!(
                    "INSERT INTO instalment_plans (profile_id, account_id, import_id, cut_off, description,
                                                   monthly_minor, remaining_minor) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    profile, account, import, bill.cut_off, plan.description, plan.monthly, plan.remaining,
                ))
                .await?;
        }
        Ok(())
    }
}
