//! Whom the books have paid or been paid by, and when.

use std::{collections::HashMap, ops::Deref, sync::Arc};

use lienzo_shared::{
    Date, Money,
    domain::{
        books::{AccountId, CategoryId},
        untrusted::mask_account_numbers,
    },
};

use super::selection::{Selection, Selects};
use crate::{
    Books, Error, Result,
    db::{Sql, from_row, sql},
};

/// How many of one merchant's lines are searched for a payment that repeats. It bounds the work in large books,
/// and holds a year of weekly charges, or three months of a shop visited daily.
const LATEST_LINES: u32 = 100;

/// One merchant, in one category and one account.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dealing {
    pub merchant_key: String,
    /// Account numbers masked.
    pub merchant: String,
    pub category: CategoryId,
    pub account: AccountId,
}

/// The key under which a bill that was found is corrected. `about` is whatever tells it from the others.
pub fn recurring_key(about: &str) -> String {
    crate::ids::id_from("recurring", about)
}

/// What one merchant was paid, or paid, on one day.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MerchantDay {
    pub dealing: Arc<Dealing>,
    pub date: Date,
    pub amount: Money,
}

impl Deref for MerchantDay {
    type Target = Dealing;

    fn deref(&self) -> &Dealing {
        &self.dealing
    }
}

from_row! {
    struct Merchant {
        merchant_key: String,
        merchant: String,
    }
}

from_row! {
    /// With its latest lines in one value.
    struct PackedMerchant {
        merchant_key: String,
        merchant: String,
        packed: Option<String>,
    }
}

impl Books {
    /// A query for this profile's merchants' keys, to which conditions may be added.
    pub(crate) fn merchant_keys(&self) -> Sql {
        sql!("SELECT merchant_key FROM merchants WHERE profile_id = ?", self.profile.id)
    }

    /// A query for the keys of the merchants that may have lines in the selection.
    pub(super) fn merchant_keys_for(&self, Selection { categories, .. }: &Selection) -> Sql {
        if categories.is_empty() {
            return self.merchant_keys();
        }
        sql!(
            "SELECT merchant_key FROM merchant_categories WHERE profile_id = ? AND category_id IN",
            self.profile.id
        )
        .then(Sql::list(categories))
    }

    /// A query for the key, name and number of lines of each merchant.
    fn merchants(&self) -> Sql {
        sql!(
            "SELECT merchant_key, MIN(merchant) AS merchant, SUM(line_count) AS line_count FROM merchants
             WHERE profile_id = ? GROUP BY merchant_key",
            self.profile.id
        )
    }

    /// The names of those with the most lines, most first, account numbers masked.
    pub async fn frequent_merchants(&self, limit: u32) -> Result<Vec<String>> {
        let query = sql!("SELECT merchant FROM (")
            .then(self.merchants())
            .then(sql!(") m ORDER BY line_count DESC, merchant_key LIMIT ?", limit));
        let names = async {
            Ok(self.db.column::<String>(query).await?.iter().map(|name| mask_account_numbers(name)).collect())
        };
        self.kept(&[], &("merchants", limit), names).await
    }

    /// Names by key, of at least the merchants that have lines in the selection.
    pub async fn merchant_names(&self, selection: &Selection) -> Result<HashMap<String, String>> {
        let (profile, period) = (&self.profile.id, selection.period);
        let query = sql!(
            "SELECT merchant_key, MIN(merchant) AS merchant FROM merchants m WHERE profile_id = ? AND merchant_key IN (",
            profile
        )
        .then(self.merchant_keys_for(selection))
        .then(sql!(
            ") AND EXISTS (SELECT 1 FROM lines l
             WHERE l.profile_id = ? AND l.merchant_key = m.merchant_key AND l.date BETWEEN ? AND ?) GROUP BY merchant_key",
            profile,
            period.from,
            period.to,
        ));
        let merchants = self.db.all::<Merchant>(query).await?.into_iter();
        Ok(merchants.map(|it| (it.merchant_key, mask_account_numbers(&it.merchant))).collect())
    }

    /// Each merchant's latest days, oldest first, one merchant after another: what recurring payments are found in.
    pub async fn merchant_days(&self, selection: &dyn Selects) -> Result<Vec<MerchantDay>> {
        let selection = &*selection.selection();
        // A merchant's lines come packed in one value, because each row costs more to fetch than to find.
        let query = sql!(
            "SELECT merchant_key, merchant, (
                 SELECT STRING_AGG(l.date || ' ' || l.amount || ' ' || l.category_id || ' ' || l.account_id, ',')
                 FROM (SELECT l.date, l.category_id, l.account_id,"
        )
        .then(selection.amount())
        .then(sql!("AS amount FROM lines l WHERE l.merchant_key = m.merchant_key AND"))
        .then(selection.condition(self))
        .then(sql!("ORDER BY l.date DESC LIMIT ?) l) AS packed FROM (", LATEST_LINES))
        .then(self.merchants())
        .then(sql!(") m WHERE line_count > 1 ORDER BY merchant_key"));
        let mut days = Vec::new();
        for PackedMerchant { merchant_key, merchant, packed } in self.db.all(query).await? {
            let Some(packed) = packed else { continue };
            let unpacked = unpack(&merchant_key, &mask_account_numbers(&merchant), &packed);
            days.extend(
                unpacked.ok_or_else(|| Error::Corrupt("a line's date or amount cannot be read".into()))?,
            );
        }
        Ok(days)
    }
}

/// One merchant's lines, added up by day.
fn unpack(key: &str, name: &str, packed: &str) -> Option<Vec<MerchantDay>> {
    let mut lines = Vec::new();
    for line in packed.split(',') {
        let (date, rest) = line.split_once(' ')?;
        let (minor, ids) = rest.split_once(' ')?;
        lines.push((date, ids, Money::from_minor(minor.parse().ok()?)));
    }
    lines.sort_unstable();
    if lines.len() == LATEST_LINES as usize {
        // The limit may have cut the oldest day in two.
        let oldest = lines.first()?.0;
        lines.retain(|(date, ..)| *date != oldest);
    }
    let mut dealings: Vec<(&str, Arc<Dealing>)> = Vec::new();
    let mut days = Vec::with_capacity(lines.len());
    for day in lines.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (date, ids, _) = *day.first()?;
        let dealing = match dealings.iter().find(|(known, _)| *known == ids) {
            Some((_, dealing)) => dealing.clone(),
            None => {
                let (category, account) = ids.split_once(' ')?;
                let dealing = Arc::new(Dealing {
                    merchant_key: key.to_owned(),
                    merchant: name.to_owned(),
                    category: category.into(),
                    account: account.into(),
                });
                dealings.push((ids, dealing.clone()));
                dealing
            }
        };
        days.push(MerchantDay {
            dealing,
            date: date.parse().ok()?,
            amount: day.iter().map(|line| line.2).sum(),
        });
    }
    Some(days)
}
