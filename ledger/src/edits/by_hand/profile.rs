//! The profile and its exchange rates, and the converted amounts that rest on them.

use lienzo_shared::{
    Currency, Date, Decimal, Money, Period,
    domain::{
        books::TransactionId,
        records::{ProfileTerms, Rate},
    },
    limits,
};

use crate::{
    BooksWriter, Error, Profile, Result, Violation,
    db::{BATCH_ROWS, FromRow, Sql, from_row, sql},
    error::require,
    names::checked_name,
};

from_row! {
    struct ForeignLine {
        transaction_id: TransactionId,
        position: u32,
        date: Date,
        currency: Currency,
        amount_minor: Money,
        base_minor: Option<Money>,
    }
}

impl Profile {
    pub(in crate::edits) fn terms(&self) -> ProfileTerms {
        ProfileTerms {
            name: self.name.clone(),
            lang: self.lang,
            region: self.region.clone(),
            currency: self.currency,
            school: self.school.clone().unwrap_or_default(),
            business_name: self.business_name.clone().unwrap_or_default(),
            preferences: self.preferences,
        }
    }
}

impl BooksWriter {
    pub(super) async fn update_profile(&mut self, terms: ProfileTerms) -> Result<()> {
        let region = terms.region.trim().to_ascii_uppercase();
        let is_code = region.len() == 2 && region.bytes().all(|letter| letter.is_ascii_uppercase());
        require(is_code, Violation::RegionCode)?;
        let [name, school, business_name] = [&terms.name, &terms.school, &terms.business_name]
            .map(|name| (!name.trim().is_empty()).then(|| checked_name(name)).transpose());
        let update = sql!(
            "UPDATE profiles SET name = ?, lang = ?, region = ?, currency = ?, school = ?, business_name = ?
             WHERE id = ?",
            name?.unwrap_or_default(),
            terms.lang,
            region,
            terms.currency,
            school?,
            business_name?,
            self.profile.id,
        );
        let before = self.profile.clone();
        self.db.run(update).await?;
        self.set_preferences(terms.preferences).await?;
        self.books.profile = Profile::load(&self.db, &before.id).await?;
        if self.profile.currency != before.currency {
            self.revalue().await?;
        }
        if (&self.profile.name, &self.profile.business_name) != (&before.name, &before.business_name) {
            self.pair_transfers(Period::ALL_TIME).await?;
        }
        self.audit("update_profile", &before, &self.profile).await
    }

    /// Replaces any rate for that currency and day.
    pub(super) async fn set_rate(&self, rate: Rate) -> Result<()> {
        let base = self.profile.currency;
        self.check_past(rate.date)?;
        require(rate.currency != base, Violation::RateForBaseCurrency { currency: base })?;
        let is_sound = rate.rate > Decimal::ZERO && rate.rate <= Decimal::from(limits::RATE_UNITS);
        require(is_sound, Violation::ExchangeRate { most: limits::RATE_UNITS })?;
        let before = self.take_rate(rate.currency, rate.date).await?;
        let insert = sql!(
            "INSERT INTO exchange_rates (profile_id, base, currency, date, rate) VALUES (?, ?, ?, ?, ?)",
            self.profile.id,
            base,
            rate.currency,
            rate.date,
            rate.rate,
        );
        self.db.run(insert).await?;
        self.revalue().await?;
        self.audit("set_rate", &before, &rate).await
    }

    pub(super) async fn delete_rate(&self, currency: Currency, date: Date) -> Result<()> {
        let before = self.take_rate(currency, date).await?.ok_or_else(|| Error::not_found("rate", date))?;
        self.revalue().await?;
        self.audit("delete_rate", &before, &()).await
    }

    async fn take_rate(&self, currency: Currency, date: Date) -> Result<Option<Rate>> {
        let mut taken = None;
        for table in ["statement_rates", "exchange_rates"] {
            let its_rows = sql!(
                "WHERE profile_id = ? AND base = ? AND currency = ? AND date = ? RETURNING rate",
                self.profile.id,
                self.profile.currency,
                currency,
                date,
            );
            taken = self
                .db
                .value::<Decimal>(sql!("DELETE FROM").then(sql!(table)).then(its_rows))
                .await?
                .or(taken);
        }
        Ok(taken.map(|rate| Rate { currency, date, rate }))
    }

    /// Brings every line's amount in the profile's currency up to date with the rates.
    pub(crate) async fn revalue(&self) -> Result<()> {
        let (profile, base, rates) = (&self.profile.id, self.profile.currency, self.rates().await?);
        let at_par = sql!(
            "UPDATE lines SET base_minor = amount_minor
             WHERE profile_id = ? AND currency = ? AND base_minor IS DISTINCT FROM amount_minor",
            profile,
            base,
        );
        self.db.run(at_par).await?;
        let foreign = sql!(
            "SELECT amount_minor, currency, date, base_minor, transaction_id, position FROM lines
             WHERE profile_id = ? AND currency <> ?",
            profile,
            base,
        );
        let mut stale: Vec<(TransactionId, u32, Option<Money>)> = Vec::new();
        let compare = self.db.each(foreign, |row| {
            let line = ForeignLine::from_row(&row)?;
            let converted = rates.convert_to_store(line.amount_minor, line.currency, line.date)?;
            if converted != line.base_minor {
                stale.push((line.transaction_id, line.position, converted));
            }
            Ok(())
        });
        compare.await?;
        for batch in stale.chunks(BATCH_ROWS) {
            self.db.run(self.new_values(batch)).await?;
        }
        Ok(())
    }

    fn new_values(&self, lines: &[(TransactionId, u32, Option<Money>)]) -> Sql {
        let values = lines.iter().map(|(id, position, converted)| sql!("(?, ?, ?)", id, position, converted));
        // Naming the ids again keeps SQLite from walking every line of the profile for each batch.
        let ids: Vec<_> = lines.iter().map(|(id, ..)| id).collect();
        sql!("UPDATE lines SET base_minor = v.column3 FROM (VALUES")
            .then(Sql::joined(values))
            .then(sql!(
                ") AS v WHERE profile_id = ? AND transaction_id = v.column1 AND position = v.column2
                 AND transaction_id IN",
                self.profile.id
            ))
            .then(Sql::list(&ids))
    }
}
