//! Writing an import's records and rows.

use lienzo_shared::{
    Money,
    domain::{
        books::{AccountId, CategoryId, Context, ImportId},
        records::Account,
        untrusted::fold,
    },
};

use super::{Entry, Feed, pairing::Pairable};
use crate::{
    BooksWriter, Result,
    db::{BATCH_ROWS, Sql, sql},
    query::balances::CardBill,
    records::rates::Rates,
};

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

    /// A batch of postings is made while the one before it is stored.
    pub(super) async fn insert_postings(
        &self,
        postings: &mut (dyn Iterator<Item = Posting> + Send),
        account: &Account,
        import: &ImportId,
        rates: &Rates,
    ) -> Result<()> {
        let (mut waiting, mut refusal) = (Vec::new().into_iter(), None);
        let mut statements = std::iter::from_fn(|| {
            if waiting.len() == 0 {
                let batch: Vec<_> = (&mut *postings).take(BATCH_ROWS).collect();
                waiting = self
                    .inserts(&batch, account, import, rates)
                    .map_err(|error| refusal = Some(error))
                    .ok()?
                    .into_iter();
            }
            waiting.next()
        });
        self.db.run_each(&mut statements).await?;
        refusal.map_or(Ok(()), Err)
    }

    /// What all rows share is bound once, as binding values is much of an insert's cost.
    fn inserts(
        &self,
        batch: &[Posting],
        account: &Account,
        import: &ImportId,
        rates: &Rates,
    ) -> Result<Vec<Sql>> {
        let into_transactions = sql!(
            "INSERT INTO transactions (profile_id, account_id, import_id, id, date, amount_minor, description,
                                       search, fingerprint, note, pair_id, pairable)
             SELECT ?, ?, ?, v.* FROM (VALUES",
            self.profile.id, account.id, import,
        );
        let into_lines =
            sql!(
            "INSERT INTO lines (profile_id, account_id, import_id, currency, transaction_id, position, date,
                                context, kind, category_id, merchant, merchant_key, amount_minor, base_minor)
             SELECT ?, ?, ?, ?, v.* FROM (VALUES",
            self.profile.id, account.id, import, account.currency,
        );
        let transactions: Vec<_> = batch.iter().map(transaction_values).collect();
        let lines =
            batch.iter().flat_map(|posting| line_values(posting, account, rates)).collect::<Result<_>>()?;
        let mut inserts = Vec::new();
        for (into, mut rows) in [(into_transactions, transactions), (into_lines, lines)] {
            // A split may have any number of lines, and a statement only so many values.
            while !rows.is_empty() {
                let count = rows.len().min(BATCH_ROWS);
                let insert = into.clone().then(Sql::joined(rows.drain(..count))).then(sql!(") AS v"));
                inserts.push(insert.repeated_if(count == BATCH_ROWS));
            }
        }
        Ok(inserts)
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

fn transaction_values(posting: &Posting) -> Sql {
    let entry = &posting.entry;
    let search = match &posting.note {
        Some(note) => fold(&format!("{} {note}", entry.description)),
        None => fold(&entry.description),
    };
    sql!(
        "(?, ?, ?, ?, ?, ?, ?, ?, ?)",
        posting.id,
        entry.date,
        entry.amount,
        entry.description,
        search,
        posting.fingerprint,
        posting.note,
        entry.pair,
        posting.pairable.map(Pairable::key),
    )
}

fn line_values(posting: &Posting, account: &Account, rates: &Rates) -> Vec<Result<Sql>> {
    let entry = &posting.entry;
    let merchant_key = fold(&entry.merchant);
    let line = |position: u32, amount: Money, category: &str, context: Context| {
        let converted = rates.convert_to_store(amount, account.currency, entry.date)?;
        Ok(sql!(
            "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            posting.id,
            position,
            entry.date,
            context,
            entry.kind,
            category,
            entry.merchant,
            merchant_key,
            amount,
            converted,
        ))
    };
    if posting.split.is_empty() {
        return vec![line(0, entry.amount, &entry.category, entry.context.unwrap_or(account.context))];
    }
    (0..)
        .zip(&posting.split)
        .map(|(at, (amount, category, context))| line(at, *amount, category.as_str(), *context))
        .collect()
}
