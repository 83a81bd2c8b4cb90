//! The one executor behind every sum: a selection's lines, counted and added up under up to two keys.
//!
//! Whole months come from `monthly_totals` and days from `daily_totals` wherever those tables can answer, so those sums
//! take about as long over a million lines as over a thousand.

use std::{borrow::Cow, collections::BTreeMap};

use lienzo_shared::{Money, domain::books::TransactionId};

use super::{
    Total,
    monthly_totals::{Term, terms},
    selection::{Selection, Valuation},
};
use crate::{
    Books, Error, Result,
    db::{Sql, from_row, sql},
};

/// What lines are summed by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    Currency,
    Category,
    Merchant,
    Account,
    Context,
    /// Only a note that may hold tags. Any other is empty.
    Note,
    /// An ISO date.
    Day,
    /// `YYYY-MM`.
    Month,
}

/// What is wanted of each group's lines, besides their sum and their count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Nothing,
    /// The lowest amount and the highest.
    Extremes,
    Amounts,
}

/// One group's transactions. Amounts keep the books' sign.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    /// A split counts once, however many of its parts are in the group.
    pub total: Total,
    /// Those that the [`Detail`] asked for, of the transactions that are not split.
    amounts: Vec<Money>,
    /// What each split has in the group.
    splits: BTreeMap<TransactionId, Money>,
}

impl Tally {
    pub fn add(&mut self, more: &Self) {
        let shared = more.splits.keys().filter(|id| self.splits.contains_key(id)).count() as u32;
        self.total.amount += more.total.amount;
        self.total.count = self.total.count.saturating_add(more.total.count) - shared;
        self.amounts.extend(&more.amounts);
        for (id, &amount) in &more.splits {
            *self.splits.entry(id.clone()).or_default() += amount;
        }
    }

    /// Those that the [`Detail`] asked for, in no order.
    pub fn amounts(self) -> impl Iterator<Item = Money> {
        self.amounts.into_iter().chain(self.splits.into_values())
    }
}

#[derive(Clone, Copy)]
enum Source {
    Lines,
    Totals(Term),
}

from_row! {
    struct SplitPart {
        first_key: String,
        second_key: String,
        transaction_id: TransactionId,
        amount: Money,
    }
}

from_row! {
    struct TermSum {
        first_key: String,
        second_key: String,
        amount: Money,
        line_count: i64,
        // Packed in one value, because each row costs more to fetch than to find.
        amounts: Option<String>,
    }
}

impl Books {
    /// The tally of each pair of keys that has lines. A key that was not asked for is empty.
    pub async fn tally(
        &self,
        selection: &Selection,
        keys: &[Key],
        detail: Detail,
    ) -> Result<BTreeMap<[String; 2], Tally>> {
        let selection = &*self.plainest(selection).await?;
        let needs_lines = detail != Detail::Nothing
            || !selection.fits_daily_totals()
            || keys.iter().any(|key| matches!(key, Key::Merchant | Key::Note));
        let selects: Vec<_> = if needs_lines {
            vec![self.select(selection, keys, detail, Source::Lines)]
        } else if keys.contains(&Key::Day) || !selection.fits_monthly_totals() {
            vec![self.select(selection, keys, detail, Source::Totals(Term::PlusDays(selection.period)))]
        } else {
            let terms = terms(self.widened(selection.period).await?, self.today).into_iter();
            terms.map(|term| self.select(selection, keys, detail, Source::Totals(term))).collect()
        };
        let mut sums = BTreeMap::<_, (Money, i64, Vec<Money>)>::new();
        for row in self.db.all::<TermSum>(Sql::separated(selects, " UNION ALL")).await? {
            let (amount, count, amounts) = sums.entry([row.first_key, row.second_key]).or_default();
            (*amount, *count) = (*amount + row.amount, *count + row.line_count);
            for minor in row.amounts.iter().flat_map(|packed| packed.split(',')) {
                let minor =
                    minor.parse().map_err(|_| Error::Corrupt("a line's amount cannot be read".into()))?;
                amounts.push(Money::from_minor(minor));
            }
        }
        let tally = |(key, (amount, count, amounts)): (_, (_, i64, _))| {
            let total = Total { amount, count: count.try_into().unwrap_or(u32::MAX) };
            (count > 0).then_some((key, Tally { total, amounts, splits: BTreeMap::new() }))
        };
        let mut tallies: BTreeMap<_, _> = sums.into_iter().filter_map(tally).collect();
        for part in self.split_parts(selection, keys).await? {
            let Some(tally) = tallies.get_mut(&[part.first_key, part.second_key]) else { continue };
            tally.total.count -= u32::from(tally.splits.contains_key(&part.transaction_id));
            *tally.splits.entry(part.transaction_id).or_default() += part.amount;
        }
        Ok(tallies)
    }

    /// In books of one currency a line's two amounts are the same, so a list and a sum can share their queries.
    async fn plainest<'a>(&self, selection: &'a Selection) -> Result<Cow<'a, Selection>> {
        let foreign = sql!(
            "SELECT id FROM accounts WHERE profile_id = ? AND currency <> ?",
            self.profile.id,
            self.profile.currency
        );
        let is_same =
            selection.valuation == Valuation::Own && self.db.value::<String>(foreign).await?.is_none();
        Ok(if is_same {
            Cow::Owned(Selection { valuation: Valuation::Base, ..selection.clone() })
        } else {
            Cow::Borrowed(selection)
        })
    }

    /// How many lines the selection has, which is how many rows a list of it has.
    pub async fn line_count(&self, selection: &Selection) -> Result<u32> {
        let all = self.tally(selection, &[], Detail::Nothing).await?.into_values().next().unwrap_or_default();
        Ok(all.total.count + (self.split_parts(selection, &[]).await?.len() - all.splits.len()) as u32)
    }

    async fn split_parts(&self, selection: &Selection, keys: &[Key]) -> Result<Vec<SplitPart>> {
        if self.db.value::<String>(self.splits().then(sql!("LIMIT 1"))).await?.is_none() {
            return Ok(Vec::new());
        }
        let columns = [
            self.key_column(keys.first()).then(sql!("AS first_key")),
            self.key_column(keys.get(1)).then(sql!("AS second_key")),
            selection.amount().then(sql!("AS amount")),
        ];
        let query = sql!("SELECT l.transaction_id,")
            .then(Sql::joined(columns))
            .then(sql!("FROM ("))
            .then(self.splits());
        let theirs = sql!(") s CROSS JOIN lines l WHERE l.transaction_id = s.transaction_id AND");
        self.db.all(query.then(theirs).then(selection.condition(self))).await
    }

    fn key_column(&self, key: Option<&Key>) -> Sql {
        match key {
            None => sql!("''"),
            Some(Key::Currency) => sql!("l.currency"),
            Some(Key::Category) => sql!("l.category_id"),
            Some(Key::Merchant) => sql!("l.merchant_key"),
            Some(Key::Account) => sql!("l.account_id"),
            Some(Key::Context) => sql!("l.context"),
            Some(Key::Day) => sql!("l.date"),
            Some(Key::Month) => sql!("SUBSTR(l.date, 1, 7)"),
            Some(Key::Note) => sql!("CASE WHEN l.transaction_id IN (").then(self.with_tags("SELECT id")).then(sql!(
                ") THEN (SELECT s.note FROM transactions s WHERE s.profile_id = l.profile_id AND s.id = l.transaction_id)
                 ELSE '' END"
            )),
        }
    }

    fn select(&self, selection: &Selection, keys: &[Key], detail: Detail, source: Source) -> Sql {
        let (days, sign, table) = match source {
            Source::Lines => (selection.period, "", "FROM lines l WHERE"),
            Source::Totals(Term::Months(days)) => (days, "", "FROM monthly_totals l WHERE"),
            Source::Totals(Term::PlusDays(days)) => (days, "", "FROM daily_totals l WHERE"),
            Source::Totals(Term::MinusDays(days)) => (days, "-", "FROM daily_totals l WHERE"),
        };
        let count = if matches!(source, Source::Lines) { "COUNT(*)" } else { "SUM(l.line_count)" };
        let grouping = match keys {
            [] => Sql::default(),
            // Rows come in this order already, so nothing is sorted. The days are added up afterwards.
            [Key::Month] => sql!("GROUP BY l.date"),
            [_] => sql!("GROUP BY 1"),
            _ => sql!("GROUP BY 1, 2"),
        };
        // Naming the merchants makes it read each one's days from their index.
        let by_index = keys
            .contains(&Key::Merchant)
            .then(|| sql!("AND l.merchant_key IN (").then(self.merchant_keys_for(selection)).then(sql!(")")));
        let unsplit = || {
            let is_split = sql!("CASE WHEN l.transaction_id NOT IN (").then(self.splits());
            is_split.then(sql!(") THEN")).then(selection.amount()).then(sql!("END"))
        };
        let of = |function, amount: Sql| sql!(function).then(amount).then(sql!(")"));
        let as_text = |value: Sql| sql!("CAST(").then(value).then(sql!("AS TEXT)"));
        let amounts = match detail {
            Detail::Nothing => as_text(sql!("NULL")),
            Detail::Extremes => {
                as_text(of("MIN(", unsplit())).then(sql!("|| ',' ||")).then(as_text(of("MAX(", unsplit())))
            }
            Detail::Amounts => sql!("STRING_AGG(").then(as_text(unsplit())).then(sql!(", ',')")),
        };
        let signed = |sum| sql!(sign).then(sql!("CAST(COALESCE(")).then(sum).then(sql!(", 0) AS BIGINT)"));
        sql!("SELECT")
            .then(Sql::joined([
                self.key_column(keys.first()).then(sql!("AS first_key")),
                self.key_column(keys.get(1)).then(sql!("AS second_key")),
                signed(of("SUM(", selection.amount())).then(sql!("AS amount")),
                signed(sql!(count)).then(sql!("AS line_count")),
                amounts.then(sql!("AS amounts")),
            ]))
            .then(sql!(table))
            .then(selection.during(days).condition(self))
            .then(by_index.unwrap_or_default())
            .then(grouping)
    }
}
