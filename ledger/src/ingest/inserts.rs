//! The statements that store an import's rows.

use std::collections::VecDeque;

use lienzo_shared::domain::{books::ProfileId, categories::UNCATEGORIZED, untrusted::fold};

use super::{
    Entry,
    batch::Batch,
    pairing::Pairable,
    part::Part,
    sorting::Sorter,
    totals::{Line, Totals},
    write::Posting,
};
use crate::{
    Result,
    db::{Bind, Sql, dialect::Dialect, drivers::Value, sql},
    records::rates::Rates,
};

/// For the new ones among some rows of a part. Each is made when it is asked for.
pub(super) struct Inserts<'a> {
    profile: &'a ProfileId,
    sorter: &'a Sorter,
    part: &'a Part,
    rates: &'a Rates,
    indexes: std::ops::Range<usize>,
    transactions: Batch,
    lines: Batch,
    ready: VecDeque<Sql>,
    /// Unless the database's triggers keep them.
    totals: Option<Totals>,
    /// How many of the rows so far have no category.
    pub uncategorized: usize,
}

impl<'a> Inserts<'a> {
    pub fn new(
        (profile, sorter): (&'a ProfileId, &'a Sorter),
        (part, indexes): (&'a Part, std::ops::Range<usize>),
        rates: &'a Rates,
        dialect: Dialect,
    ) -> Self {
        let batch = |into| Batch::new(sql!(dialect.insert_or_give_up()).then(into), "");
        let transactions =
            batch(sql!(
            "transactions (profile_id, account_id, import_id, id, date, amount_minor, description, search,
                           fingerprint, note, pair_id, pairable) SELECT ?, ?, ?",
            profile, part.account.id, part.id,
        ));
        let lines = batch(sql!(
            "lines (profile_id, account_id, import_id, currency, transaction_id, position, date, context, kind,
                    category_id, merchant, merchant_key, amount_minor, base_minor) SELECT ?, ?, ?, ?",
            profile, part.account.id, part.id, part.account.currency,
        ));
        let (ready, totals) = (VecDeque::new(), dialect.has_slow_triggers().then(Totals::default));
        Self { profile, sorter, part, rates, indexes, transactions, lines, ready, totals, uncategorized: 0 }
    }

    /// A line never goes in before its transaction.
    fn flush(&mut self) {
        self.ready.extend(self.transactions.take().into_iter().chain(self.lines.take()));
    }

    fn add(&mut self, posting: Posting) -> Result<()> {
        let Posting { id, entry, fingerprint, note, pairable, split } = posting;
        let Entry { date, amount, description, merchant, category, kind, context, pair } = entry;
        let (account, rates) = (&self.part.account, self.rates);
        self.uncategorized += usize::from(category == UNCATEGORIZED);
        let search = match &note {
            Some(note) => fold(&format!("{description} {note}")),
            None => fold(&description),
        };
        let line = |amount, category, context| {
            let converted = rates.convert_to_store(amount, account.currency, date)?;
            Ok(Line { date, context, kind, category, amount, converted })
        };
        let lines: Vec<_> = match &split[..] {
            [] => vec![line(amount, &category, context.unwrap_or(account.context))?],
            parts => parts
                .iter()
                .map(|(amount, id, context)| line(*amount, id.as_str(), *context))
                .collect::<Result<_>>()?,
        };
        let (merchant_key, day) = (fold(&merchant), date.value());
        self.totals.iter_mut().for_each(|totals| totals.add(&lines, &merchant, &merchant_key, &search));
        let text = Value::Text;
        self.transactions.push([
            id.value(),
            day.clone(),
            amount.value(),
            text(Some(description)),
            text(Some(search)),
            text(fingerprint),
            text(note),
            pair.value(),
            pairable.map(Pairable::key).value(),
        ]);
        for (position, line) in (0_u32..).zip(lines) {
            self.lines.push([
                id.value(),
                position.value(),
                day.clone(),
                line.context.value(),
                kind.value(),
                line.category.value(),
                merchant.value(),
                merchant_key.value(),
                line.amount.value(),
                line.converted.value(),
            ]);
            // A split may have any number of lines, and a statement only so many values.
            if self.lines.is_full() {
                self.flush();
            }
        }
        Ok(())
    }
}

impl Iterator for Inserts<'_> {
    type Item = Result<Sql>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let Some(index) = self.indexes.find(|&index| !self.part.matches.is_duplicate[index]) else {
                self.flush();
                let totals = self.totals.take().into_iter();
                self.ready.extend(totals.flat_map(|totals| totals.statements(self.profile, self.part)));
                break;
            };
            if let Err(error) = self.add(self.sorter.posting(self.part, index)) {
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
