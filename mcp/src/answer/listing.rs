//! The transactions behind an answer.

use lienzo_ledger::query::{
    selection::{Selection, Valuation},
    sums::{Order, Page},
};
use lienzo_shared::{
    domain::calendar,
    query::{Aggregate, Listing, Sort},
    screen::cards::{Body, CardType, Row, Rows, Shape},
};

use super::{Answer, cells::lines_of};
use crate::{failure::Result, measures::single, report::Extra};

/// Beside another card, and alone.
const SUPPORTING_ROWS: u32 = 10;
const LISTED_ROWS: u32 = 25;

impl Answer<'_> {
    /// Lists them if the query or a card asks. Gives the one that the summary names, recorded as `first`.
    pub(super) async fn list_transactions(&mut self) -> Result<Option<Row>> {
        let (query, books, lang) = (self.query, &self.reader.books, self.reader.lang);
        let is_extreme = matches!(query.aggregate, Aggregate::Min | Aggregate::Max)
            && query.group_by.is_empty()
            && query.against.is_none();
        if query.list.is_none() && !is_extreme && !self.reader.cards.contains(&CardType::TransactionList) {
            return Ok(None);
        }
        let listing = query.list.unwrap_or(match query.aggregate {
            Aggregate::Min => Listing::Smallest,
            _ if query.group_by.is_empty() && !is_extreme && query.names_a_payee() => Listing::Newest,
            _ => Listing::Largest,
        });
        let order = Order::from(listing);
        let rank = query.rank.filter(|_| query.list.is_some());
        let limit = if query.list.is_some() { query.limit.unwrap_or(LISTED_ROWS) } else { SUPPORTING_ROWS };
        let page = Page { order, offset: 0, limit: limit.max(rank.unwrap_or(1)) };
        // Under a ranking stand the transactions of the group that it names.
        let named =
            self.named_group().filter(|_| query.order() != Sort::Key && query.list.is_none()).cloned();
        let lines = lines_of(&self.sides.evaluation.this, named.as_ref().map_or(&[], |cell| cell.groups()));
        // A row with no exchange rate is listed, in its own currency, though it is not in the total.
        let valuation = if is_extreme { Valuation::Base } else { Valuation::Own };
        let listed = lines.narrowed(|all| Selection { valuation, ..all.clone() });
        let (rows, count) =
            (books.rows(&listed.selection, page, lang).await?, books.line_count(&listed.selection).await?);
        let (total, _) = self.report.sum(self.reader, "listed", query.measure.label(lang), &lines).await?;
        // The list goes by size, and the least of a net amount is the most negative.
        let is_signed =
            is_extreme && rows.first().map(|row| lines.sign.of(row.amount).decimal()) != self.whole.value;
        let names_one = is_extreme && !is_signed
            || query.list.is_some()
                && (limit == 1 || rank.is_some() || matches!(order, Order::Largest | Order::Smallest));
        let first = rows.get(rank.unwrap_or(1) as usize - 1).filter(|_| names_one).cloned();
        if let Some(row) = &first {
            single(&mut self.report, "first", &row.merchant, row, &listed);
        }
        self.sum_first_rows(&rows, count, lines.sign);
        let report = &mut self.report;
        for row in &rows {
            report
                .names
                .extend(calendar::spellings(row.date, lang).into_iter().chain([row.merchant.clone()]));
        }
        if query.list.is_some() {
            report.put("transactions", Extra::Transactions(rows.clone()));
        }
        report.titles.push((Shape::Rows, listing.label(lang).into()));
        report.bodies.push(Body::Rows(Box::new(Rows { rows, count, total })));
        Ok(first)
    }
}
