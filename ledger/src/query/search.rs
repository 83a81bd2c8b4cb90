//! The list of transactions: what a search selects, and a page of it with each transaction once.

use lienzo_shared::{
    Lang, Money, Period,
    api::{bookkeeping::Search, pages::Filters},
    domain::{books::TransactionId, untrusted::fold},
    screen::cards::Row,
};

use super::{
    selection::{Selection, Subject, Valuation},
    sums::{Order, Page},
};
use crate::{Books, Result, db::sql};

/// Further words of a search are not looked for.
const MOST_WORDS: usize = 8;

/// A text that reads as an amount finds it too, and one with no cents finds it with any. Each word of any other
/// text must be found, in whatever order.
pub(crate) fn selection(Filters { search, tag, payee, .. }: &Filters) -> Selection {
    let (Search { text, from, to, account, category, context, .. }, all) = (search, Period::ALL_TIME);
    let text = text.trim();
    let (tags, words): (Vec<_>, Vec<_>) = text
        .split_whitespace()
        .take(MOST_WORDS)
        .map(str::to_owned)
        .partition(|word| word.len() > 1 && word.starts_with('#'));
    let subjects = Money::typed(text).map(Money::abs).map(|amount| {
        let has_cents = text.rfind(['.', ',']).is_some_and(|mark| text.len() - mark <= 3);
        let most = if has_cents { amount } else { amount + Money::from_minor(99) };
        vec![Subject::Amount(amount, most), Subject::Text(text.to_owned())]
    });
    Selection {
        context: *context,
        accounts: account.iter().cloned().collect(),
        categories: category.iter().cloned().collect(),
        words: if subjects.is_some() { Vec::new() } else { words },
        subjects: subjects.unwrap_or_default(),
        tags: tags.into_iter().chain(Some(tag.clone()).filter(|tag| !tag.is_empty())).collect(),
        merchant_keys: Some(fold(payee)).filter(|key| !key.is_empty()).into_iter().collect(),
        valuation: Valuation::Own,
        ..Selection::everything(Period::new(from.unwrap_or(all.from), to.unwrap_or(all.to)))
    }
}

impl Books {
    pub(crate) async fn newest_ids(
        &self,
        selection: &Selection,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<TransactionId>> {
        let query =
            sql!("SELECT transaction_id FROM (SELECT DISTINCT l.date, l.transaction_id FROM lines l WHERE")
                .then(selection.condition(self))
                .then(sql!(
                    "ORDER BY l.date DESC, l.transaction_id DESC LIMIT ? OFFSET ?) page",
                    limit,
                    offset
                ));
        self.db.column(query).await
    }

    /// One row for each of these transactions, newest first. A split's row adds up the parts that are selected.
    pub(crate) async fn whole_rows(
        &self,
        selection: &Selection,
        ids: &[TransactionId],
        lang: Lang,
    ) -> Result<Vec<Row>> {
        let theirs = Selection { transactions: ids.to_vec(), ..selection.clone() };
        let mut rows: Vec<Row> = Vec::new();
        for part in
            self.rows(&theirs, Page { order: Order::Newest, offset: 0, limit: u32::MAX }, lang).await?
        {
            match rows.last_mut().filter(|row| row.id == part.id) {
                Some(row) => {
                    row.amount += part.amount;
                    if !row.category.split(" + ").any(|name| name == part.category) {
                        row.category = format!("{} + {}", row.category, part.category);
                    }
                }
                None => rows.push(part),
            }
        }
        Ok(rows)
    }
}
