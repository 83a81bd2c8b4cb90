//! The person's dated exchange rates. Different currencies are never added without one.

use lienzo_shared::{Currency, Date, Money, domain::records::Rate};

use crate::{
    Books, Result,
    db::{from_row, sql},
};

#[derive(Debug, Clone)]
pub struct Rates {
    base: Currency,
    /// Oldest first.
    pub all: Vec<Rate>,
}

from_row!(Rate { currency, date, rate });

impl Rates {
    /// The latest rate on or before the day; for a day older than every rate, the earliest.
    pub fn on(&self, currency: Currency, date: Date) -> Option<Rate> {
        let known = || self.all.iter().filter(|rate| rate.currency == currency);
        known().rfind(|rate| rate.date <= date).or_else(|| known().next()).copied()
    }

    /// In the profile's currency, if there is a rate.
    pub fn convert(&self, amount: Money, currency: Currency, date: Date) -> Option<Money> {
        if currency == self.base { Some(amount) } else { Some(amount.times(self.on(currency, date)?.rate)) }
    }
}

impl Books {
    pub async fn rates(&self) -> Result<Rates> {
        let query = sql!(
            "SELECT currency, date, rate FROM exchange_rates WHERE profile_id = ? AND base = ? ORDER BY date, currency",
            self.profile.id,
            self.profile.currency
        );
        let all = self.db.all(query).await?;
        Ok(Rates { base: self.profile.currency, all })
    }
}
