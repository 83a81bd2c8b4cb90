//! Dated exchange rates: the person's, and those that statements show. Different currencies are never added without one.

use std::collections::{BTreeMap, HashMap};

use lienzo_shared::{
    Currency, Date, Decimal, Money,
    domain::{
        books::{AccountId, ImportId},
        calendar::days_between,
        records::Rate,
    },
    limits,
};

use crate::{
    Books, BooksWriter, Result, Violation,
    db::{from_row, sql},
};

/// In hundredths.
const ROUGH_UNITS_PER_DOLLAR: [(&str, i64); 9] = [
    ("USD", 100),
    ("MXN", 1_900),
    ("EUR", 90),
    ("CAD", 137),
    ("GBP", 77),
    ("BRL", 550),
    ("PEN", 365),
    ("COP", 400_000),
    ("CLP", 93_000),
];

/// About how many units of `to` one of `from` is. It values nothing: it only rules out the absurd.
pub(crate) fn rough_rate(from: Currency, to: Currency) -> Option<Decimal> {
    let units = |currency: Currency| {
        ROUGH_UNITS_PER_DOLLAR
            .iter()
            .find(|(code, _)| *code == currency.as_str())
            .map(|it| Decimal::from(it.1))
    };
    Some(units(to)? / units(from)?)
}

#[derive(Debug, Clone)]
pub struct Rates {
    base: Currency,
    /// Oldest first.
    pub all: Vec<Rate>,
    by_currency: HashMap<Currency, Vec<Rate>>,
}

/// Where a rate that the person did not type comes from. It goes when that does.
pub(crate) struct Shown<'a> {
    pub account: &'a AccountId,
    pub import: Option<&'a ImportId>,
    pub pair: Option<&'a str>,
}

from_row!(Rate { currency, date, rate });

impl Rates {
    /// The latest on or before the day, and the first after it.
    fn around(&self, currency: Currency, date: Date) -> [Option<Rate>; 2] {
        let known = self.by_currency.get(&currency).map_or(&[][..], Vec::as_slice);
        let (before, after) = known.split_at(known.partition_point(|rate| rate.date <= date));
        [before.last().copied(), after.first().copied()]
    }

    /// The latest rate on or before the day; for a day older than every rate, the earliest.
    pub fn on(&self, currency: Currency, date: Date) -> Option<Rate> {
        self.around(currency, date).into_iter().flatten().next()
    }

    pub(crate) fn nearest(&self, currency: Currency, date: Date) -> Option<Rate> {
        self.around(currency, date)
            .into_iter()
            .flatten()
            .min_by_key(|rate| days_between(rate.date, date).abs())
    }

    /// In the profile's currency, if there is a rate.
    pub fn convert(&self, amount: Money, currency: Currency, date: Date) -> Option<Money> {
        if currency == self.base { Some(amount) } else { Some(amount.times(self.on(currency, date)?.rate)) }
    }

    /// The same, held to the limit that any stored amount has.
    pub(crate) fn convert_to_store(
        &self,
        amount: Money,
        currency: Currency,
        date: Date,
    ) -> Result<Option<Money>> {
        let converted = self.convert(amount, currency, date);
        let fits = converted.is_none_or(|amount| amount.abs().minor() <= limits::AMOUNT_MINOR);
        if fits { Ok(converted) } else { Err(Violation::ConvertedAmountTooLarge.into()) }
    }
}

impl Books {
    pub async fn rates(&self) -> Result<Rates> {
        let (profile, base) = (&self.profile.id, self.profile.currency);
        // Of one day's rates the last stands: the person's over a printed one, and that over a transfer's.
        let query = sql!("SELECT currency, date, rate, CASE WHEN pair_id IS NULL THEN 1 ELSE 0 END FROM statement_rates l WHERE")
            .then(self.visible())
            .then(sql!(
                "AND base = ? UNION ALL SELECT currency, date, rate, 2 FROM exchange_rates WHERE profile_id = ? AND base = ?
                 ORDER BY 4, 3",
                base, profile, base,
            ));
        let by_day: BTreeMap<_, _> = self
            .db
            .all::<Rate>(query)
            .await?
            .into_iter()
            .map(|rate| ((rate.date, rate.currency), rate))
            .collect();
        let mut by_currency = HashMap::<_, Vec<_>>::new();
        by_day.values().for_each(|&rate| by_currency.entry(rate.currency).or_default().push(rate));
        Ok(Rates { base, all: by_day.into_values().collect(), by_currency })
    }
}

impl BooksWriter {
    /// Keeps the rate at which one unit of `from` became `to`, if one of them is the profile's currency. Says whether it did.
    pub(crate) async fn note_rate(
        &self,
        date: Date,
        (from, to): (Currency, Currency),
        rate: Decimal,
        shown: Shown<'_>,
    ) -> Result<bool> {
        let base = self.profile.currency;
        let (currency, ways) = match (from == base, to == base, Decimal::ONE.checked_div(rate)) {
            (false, true, inverse) => (from, [Some(rate), inverse]),
            (true, false, inverse) => (to, [inverse, Some(rate)]),
            _ => return Ok(false),
        };
        // Banks print a rate either way up, and may not say which currency it is of.
        let rough = rough_rate(currency, base);
        let is_near = |rate: &Decimal| {
            rough.is_none_or(|rough| (rough / Decimal::TWO..rough * Decimal::TWO).contains(rate))
        };
        let rate = ways.into_iter().flatten().find(is_near);
        let rate = rate.and_then(|rate| rate.round_sf(6)).map(|rate| rate.normalize());
        let Some(rate) = rate.filter(|&rate| rate > Decimal::ZERO && rate <= limits::RATE_UNITS.into())
        else {
            return Ok(false);
        };
        let insert = sql!(
            "INSERT INTO statement_rates (profile_id, account_id, import_id, pair_id, base, currency, date, rate)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            self.profile.id, shown.account, shown.import, shown.pair, base, currency, date, rate,
        );
        self.db.run(insert).await.map(|_| true)
    }

    pub(crate) async fn forget_rates_of_lost_pairs(&self) -> Result<()> {
        let delete = sql!(
            "DELETE FROM statement_rates WHERE profile_id = ? AND pair_id IS NOT NULL AND NOT EXISTS
                 (SELECT 1 FROM transactions t WHERE t.profile_id = statement_rates.profile_id AND t.pair_id = statement_rates.pair_id)",
            self.profile.id
        );
        if self.db.run(delete).await? > 0 { self.revalue().await } else { Ok(()) }
    }
}
