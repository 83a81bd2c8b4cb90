//! Storing feeds.

use lienzo_shared::{
    books::{AccountId, ImportId},
    categories::UNCATEGORIZED,
    untrusted::fold,
};

use super::{Feed, Source};
use crate::{
    Change, Result,
    accounts::CardBill,
    sql::{Sql, new_id, sql},
};

const BATCH_ROWS: usize = 200;

impl Change {
    /// Stores every entry of a source within this change.
    pub async fn take_in(&self, source: impl Source) -> Result<()> {
        for feed in source.feeds() {
            self.take_feed(feed).await?;
        }
        Ok(())
    }

    async fn take_feed(&self, feed: Feed) -> Result<()> {
        let account = match self.account_named(&feed.account.name).await? {
            Some(account) => account,
            None => self.create_account(&feed.account).await?,
        };
        let (profile, import) = (&self.profile.id, ImportId(new_id("imp")));
        self.db
            .run(sql!(
                "INSERT INTO imports (profile_id, id, account_id, origin, covers_from, covers_to, published, created_at)
                 VALUES (?, ?, ?, ?, ?, ?, 1, ?)",
                profile, import, account.id, feed.origin, feed.covers.from, feed.covers.to, self.now,
            ))
            .await?;
        let (categories, rates) = (self.categories().await?, self.rates().await?);
        let numbered: Vec<_> = feed
            .entries
            .iter()
            .enumerate()
            .map(|(index, entry)| (format!("{import}_{index:06}"), entry))
            .collect();
        for batch in numbered.chunks(BATCH_ROWS) {
            let transactions = Sql::joined(batch.iter().map(|(id, entry)| {
                sql!(
                    "(?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    profile,
                    id,
                    account.id,
                    import,
                    entry.date,
                    entry.amount,
                    entry.description,
                    fold(&entry.description),
                    entry.pair,
                )
            }));
            let lines = Sql::joined(batch.iter().map(|(id, entry)| {
                sql!(
                    "(?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    profile,
                    id,
                    account.id,
                    import,
                    entry.date,
                    entry.context.unwrap_or(account.context),
                    entry.kind,
                    categories
                        .get(&entry.category.as_str().into())
                        .map_or(UNCATEGORIZED, |category| category.id.as_str()),
                    entry.merchant,
                    fold(&entry.merchant),
                    account.currency,
                    entry.amount,
                    rates.convert(entry.amount, account.currency, entry.date),
                )
            }));
            let into_transactions = sql!(
                "INSERT INTO transactions (profile_id, id, account_id, import_id, date, amount_minor, description,
                                           search, pair_id) VALUES"
            );
            let into_lines = sql!(
                "INSERT INTO lines (profile_id, transaction_id, position, account_id, import_id, date, context, kind,
                                    category_id, merchant, merchant_key, currency, amount_minor, base_minor) VALUES"
            );
            self.db.run(into_transactions.then(transactions)).await?;
            self.db.run(into_lines.then(lines)).await?;
        }
        if let Some(stated) = feed.balance {
            self.insert_balance(&account.id, stated, Some(&import)).await?;
        }
        if let Some(bill) = &feed.card_bill {
            self.insert_card_bill(&account.id, &import, bill).await?;
        }
        self.audit("import", &(), &(&import, &feed.origin, feed.entries.len())).await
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
