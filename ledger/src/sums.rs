//! Totals, groups and rows of a selection. Amounts keep the books' sign: money out is negative.

use lienzo_shared::{
    Currency, Date, Lang, Money, Period,
    books::{AccountId, CategoryId},
    cards::Row,
    keyed_enum,
    untrusted::mask_account_numbers,
};

use crate::{
    Books, Result,
    selection::{Selection, Valuation},
    sql::{Sql, sql},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Total {
    pub amount: Money,
    /// Of lines: a split transaction counts once for each that is selected.
    pub count: u32,
}

/// What lines can be grouped by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    Category,
    Merchant,
    Account,
    /// The key is an ISO date.
    Day,
    /// The key is `YYYY-MM`.
    Month,
    /// The key counts from "0" for Sunday.
    Weekday,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Group {
    pub key: String,
    /// The name of one merchant in the group, account numbers masked: the group's own, by merchant.
    pub merchant: String,
    pub total: Total,
}

/// The lines of one currency, other than the profile's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Foreign {
    pub currency: Currency,
    /// They had a rate, so they are inside the totals.
    pub converted: bool,
    /// In their own currency.
    pub amount: Money,
}

/// What one merchant was paid, or paid, on one day.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MerchantDay {
    pub merchant_key: String,
    /// Account numbers masked.
    pub merchant: String,
    pub category: CategoryId,
    pub account: AccountId,
    pub date: Date,
    pub amount: Money,
}

keyed_enum! {
    /// Largest and smallest go by size, whatever the sign, with refunds last.
    #[derive(Default)]
    pub enum Order {
        #[default]
        Newest = "newest",
        Oldest = "oldest",
        Largest = "largest",
        Smallest = "smallest",
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Page {
    pub order: Order,
    pub offset: u32,
    pub limit: u32,
}

fn sum_and_count(selection: &Selection) -> Sql {
    sql!("CAST(COALESCE(SUM(").then(selection.amount()).then(sql!("), 0) AS BIGINT), COUNT(*)"))
}

impl Books {
    fn lines_of(&self, selection: &Selection) -> Sql {
        sql!("FROM lines l WHERE").then(selection.condition(self))
    }

    pub async fn total(&self, selection: &Selection) -> Result<Total> {
        let query = sql!("SELECT").then(sum_and_count(selection)).then(self.lines_of(selection));
        let total = self.db.first(query, |row| Ok(Total { amount: row.take()?, count: row.take()? })).await?;
        Ok(total.unwrap_or_default())
    }

    /// In the order of their keys.
    pub async fn groups(&self, selection: &Selection, by: Dimension) -> Result<Vec<Group>> {
        let key = match by {
            Dimension::Category => "l.category_id",
            Dimension::Merchant => "l.merchant_key",
            Dimension::Account => "l.account_id",
            Dimension::Day => "l.date",
            Dimension::Month => "SUBSTR(l.date, 1, 7)",
            Dimension::Weekday => self.db.dialect.weekday(),
        };
        let query = sql!("SELECT")
            .then(Sql::joined([sql!(key), sql!("MIN(l.merchant)"), sum_and_count(selection)]))
            .then(self.lines_of(selection))
            .then(sql!("GROUP BY 1"));
        let mut groups = self
            .db
            .all(query, |row| {
                let (key, merchant) = (row.take()?, mask_account_numbers(&row.take::<String>()?));
                Ok(Group { key, merchant, total: Total { amount: row.take()?, count: row.take()? } })
            })
            .await?;
        groups.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(groups)
    }

    /// Oldest first: what recurring payments are found in.
    pub async fn merchant_days(&self, selection: &Selection) -> Result<Vec<MerchantDay>> {
        let query = sql!("SELECT l.merchant_key, MIN(l.merchant), l.category_id, l.account_id, l.date,")
            .then(sum_and_count(selection))
            .then(self.lines_of(selection))
            .then(sql!("GROUP BY 1, 3, 4, 5 ORDER BY 5, 1"));
        let days = self.db.all(query, |row| {
            Ok(MerchantDay {
                merchant_key: row.take()?,
                merchant: mask_account_numbers(&row.take::<String>()?),
                category: row.take()?,
                account: row.take()?,
                date: row.take()?,
                amount: row.take()?,
            })
        });
        days.await
    }

    /// From the first selected line to the last, if there is any.
    pub async fn span(&self, selection: &Selection) -> Result<Option<Period>> {
        let end = |order| {
            self.db.value::<Date>(sql!("SELECT l.date").then(self.lines_of(selection)).then(sql!(order)))
        };
        let Some(from) = end("ORDER BY l.date LIMIT 1").await? else { return Ok(None) };
        Ok(end("ORDER BY l.date DESC LIMIT 1").await?.map(|to| Period::new(from, to)))
    }

    /// What the selection holds in other currencies, with a rate or without.
    pub async fn foreign(&self, selection: &Selection) -> Result<Vec<Foreign>> {
        let query = sql!(
            "SELECT l.currency, CAST(CASE WHEN l.base_minor IS NULL THEN 0 ELSE 1 END AS BIGINT),
                    CAST(SUM(l.amount_minor) AS BIGINT)"
        )
        .then(self.lines_of(&Selection { valuation: Valuation::Own, ..selection.clone() }))
        .then(sql!("AND l.currency <> ? GROUP BY 1, 2 ORDER BY 1, 2", self.profile.currency));
        self.db
            .all(query, |row| {
                Ok(Foreign { currency: row.take()?, converted: row.take()?, amount: row.take()? })
            })
            .await
    }

    /// Account numbers in descriptions, names and notes are masked.
    pub async fn rows(&self, selection: &Selection, page: Page, lang: Lang) -> Result<Vec<Row>> {
        let categories = self.categories().await?;
        let by_size = |direction| {
            sql!("l.kind = 'refund', ABS(COALESCE(l.base_minor, l.amount_minor))").then(sql!(direction))
        };
        let order = || {
            let first = match page.order {
                Order::Newest => sql!("l.date DESC, l.transaction_id DESC"),
                Order::Oldest => sql!("l.date, l.transaction_id"),
                Order::Largest => by_size("DESC, l.date DESC, l.transaction_id"),
                Order::Smallest => by_size("ASC, l.date DESC, l.transaction_id"),
            };
            sql!("ORDER BY").then(first).then(sql!(", l.position"))
        };
        // The page is cut first, so that only its own lines are joined.
        let query =
            sql!("SELECT l.category_id, l.currency, t.id, t.revision, l.date, l.merchant, t.description,")
                .then(sql!("a.name, l.context, l.kind,").then(selection.amount()))
                .then(sql!(", t.note FROM (SELECT l.*").then(self.lines_of(selection)).then(order()))
                .then(sql!("LIMIT ? OFFSET ?) l", page.limit, page.offset))
                .then(sql!(
                    "JOIN transactions t ON t.profile_id = l.profile_id AND t.id = l.transaction_id
                 JOIN accounts a ON a.profile_id = l.profile_id AND a.id = l.account_id"
                ))
                .then(order());
        let masked = |text: String| mask_account_numbers(&text);
        let rows = self.db.all(query, |row| {
            let (category, own_currency): (CategoryId, _) = (row.take()?, row.take()?);
            Ok(Row {
                id: row.take()?,
                revision: row.take()?,
                date: row.take()?,
                merchant: masked(row.take()?),
                description: masked(row.take()?),
                account: masked(row.take()?),
                context: row.take()?,
                kind: row.take()?,
                amount: row.take()?,
                note: row.take::<Option<String>>()?.map(masked),
                currency: if selection.valuation == Valuation::Base {
                    self.profile.currency
                } else {
                    own_currency
                },
                category: categories.label(&category, lang),
                color: category.color(),
            })
        });
        rows.await
    }
}
