//! Sums, groups and rows of a selection. Amounts keep the books' sign: money out is negative.

use std::collections::{BTreeMap, HashMap};

use lienzo_shared::{
    Currency, Date, Lang, Money,
    domain::{
        books::{CategoryId, Context, Kind, TransactionId},
        untrusted::mask_account_numbers,
    },
    keyed_enum,
    query::Listing,
    screen::cards::Row,
};

use super::{
    Dimension, Total,
    selection::{Selection, Selects, Valuation},
    tally::{Detail, Key},
};
use crate::{
    Books, Error, Result,
    db::{from_row, sql},
};

/// A shorter page is cut from one this long, so that a screen's short lists of the same lines share one query.
const SHORT_PAGE: u32 = 10;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Group {
    pub key: String,
    /// By merchant, its name with account numbers masked. Otherwise empty.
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

impl From<Listing> for Order {
    fn from(listing: Listing) -> Self {
        match listing {
            Listing::Newest => Self::Newest,
            Listing::Oldest => Self::Oldest,
            Listing::Largest => Self::Largest,
            Listing::Smallest => Self::Smallest,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Page {
    pub order: Order,
    pub offset: u32,
    pub limit: u32,
}

from_row! {
    struct ListedLine {
        id: TransactionId,
        revision: i64,
        date: Date,
        merchant: String,
        description: String,
        category_id: CategoryId,
        account: String,
        context: Context,
        kind: Kind,
        amount: Money,
        currency: Currency,
        note: Option<String>,
    }
}

impl Books {
    pub async fn total(&self, selection: &dyn Selects) -> Result<Total> {
        let all = self.tally(&selection.selection(), &[], Detail::Nothing).await?;
        Ok(all.into_values().next().unwrap_or_default().total)
    }

    async fn sum_by(&self, selection: &Selection, key: Key) -> Result<BTreeMap<String, Total>> {
        let tallies = self.tally(selection, &[key], Detail::Nothing).await?;
        Ok(tallies.into_iter().map(|([key, _], tally)| (key, tally.total)).collect())
    }

    /// In the order of their keys.
    pub async fn groups(&self, selection: &dyn Selects, by: Dimension) -> Result<Vec<Group>> {
        let selection = &*selection.selection();
        let key = match by {
            Dimension::Category => Key::Category,
            Dimension::Merchant => Key::Merchant,
            Dimension::Account => Key::Account,
            Dimension::Day | Dimension::Weekday => Key::Day,
            Dimension::Month => Key::Month,
        };
        let mut totals = self.sum_by(selection, key).await?;
        if by == Dimension::Weekday {
            totals = by_weekday(totals)?;
        }
        let mut names =
            if by == Dimension::Merchant { self.merchant_names(selection).await? } else { HashMap::new() };
        let group = |(key, total)| Group { merchant: names.remove(&key).unwrap_or_default(), key, total };
        Ok(totals.into_iter().map(group).collect())
    }

    /// What the selection holds in other currencies, with a rate or without.
    pub async fn foreign(&self, selection: &dyn Selects) -> Result<Vec<Foreign>> {
        let selection = &*selection.selection();
        let valued = |valuation| Selection { valuation, ..selection.clone() };
        let mut found = Vec::new();
        for (code, all) in self.sum_by(&valued(Valuation::Own), Key::Currency).await? {
            let currency = code.parse().map_err(|_| Error::Corrupt(format!("{code} is not a currency")))?;
            if currency == self.profile.currency {
                continue;
            }
            let apart = self.total(&valued(Valuation::Unconverted(currency))).await?;
            if apart.count > 0 {
                found.push(Foreign { currency, converted: false, amount: apart.amount });
            }
            if apart.count < all.count {
                found.push(Foreign { currency, converted: true, amount: all.amount - apart.amount });
            }
        }
        Ok(found)
    }

    /// Account numbers in descriptions, names and notes are masked.
    pub async fn rows(&self, selection: &dyn Selects, page: Page, lang: Lang) -> Result<Vec<Row>> {
        let selection = &*selection.selection();
        let categories = self.categories().await?;
        let by_size = |direction| {
            sql!("l.kind = 'refund', ABS(COALESCE(l.base_minor, l.amount_minor))").then(sql!(direction))
        };
        let order = || {
            let first = match page.order {
                Order::Newest => selection.date().then(sql!("DESC, l.transaction_id DESC")),
                Order::Oldest => selection.date().then(sql!(", l.transaction_id")),
                Order::Largest => by_size("DESC, l.date DESC, l.transaction_id"),
                Order::Smallest => by_size("ASC, l.date DESC, l.transaction_id"),
            };
            sql!("ORDER BY").then(first).then(sql!(", l.position"))
        };
        let limit = page.limit.max(SHORT_PAGE);
        let days = match page.order {
            Order::Largest => {
                self.on_peak_days(selection, limit.saturating_add(page.offset) as usize).await?
            }
            _ => None,
        };
        let lines = days.unwrap_or_else(|| sql!("FROM lines l WHERE").then(selection.condition(self)));
        // The page is cut first, so that only its own lines are joined.
        let query =
            sql!("SELECT l.category_id, l.currency, t.id, t.revision, l.date, l.merchant, t.description,")
                .then(sql!("a.name AS account, l.context, l.kind,").then(selection.amount()))
                .then(sql!("AS amount, t.note FROM (SELECT l.transaction_id, l.position").then(lines).then(order()))
                .then(sql!("LIMIT ? OFFSET ?) page", limit, page.offset))
                .then(sql!(
                    "CROSS JOIN lines l CROSS JOIN transactions t CROSS JOIN accounts a
                     WHERE l.profile_id = ? AND l.transaction_id = page.transaction_id AND l.position = page.position
                       AND t.profile_id = l.profile_id AND t.id = l.transaction_id
                       AND a.profile_id = l.profile_id AND a.id = l.account_id",
                    self.profile.id,
                ))
                .then(order());
        let masked = |text: String| mask_account_numbers(&text);
        let is_converted = selection.valuation == Valuation::Base;
        let row = |line: ListedLine| Row {
            id: line.id,
            revision: line.revision,
            date: line.date,
            merchant: masked(line.merchant),
            description: masked(line.description),
            account: masked(line.account),
            context: line.context,
            kind: line.kind,
            amount: line.amount,
            note: line.note.map(masked),
            currency: if is_converted { self.profile.currency } else { line.currency },
            category: categories.label(&line.category_id, lang),
            color: line.category_id.color(),
        };
        Ok(self.db.all(query).await?.into_iter().take(page.limit as usize).map(row).collect())
    }

    /// The largest line that has a value in the profile's currency.
    pub async fn largest(&self, selection: &dyn Selects, lang: Lang) -> Result<Option<Row>> {
        let selection = &*selection.selection();
        let first = async |valuation| {
            let page = Page { order: Order::Largest, offset: 0, limit: 1 };
            self.rows(&Selection { valuation, ..selection.clone() }, page, lang)
                .await
                .map(|mut rows| rows.pop())
        };
        // Lists are read in each line's own currency, and one of these lines is often on the same screen.
        match first(Valuation::Own).await? {
            Some(row) if row.currency != self.profile.currency => first(Valuation::Base).await,
            row => Ok(row),
        }
    }
}

fn by_weekday(days: BTreeMap<String, Total>) -> Result<BTreeMap<String, Total>> {
    let mut totals = BTreeMap::<_, Total>::new();
    for (day, more) in days {
        let day: Date = day.parse().map_err(|_| Error::Corrupt(format!("{day} is not a date")))?;
        let total = totals.entry(day.weekday().to_sunday_zero_offset().to_string()).or_default();
        *total = Total { amount: total.amount + more.amount, count: total.count + more.count };
    }
    Ok(totals)
}
