//! The outbox. A delivery is written in the transaction that decides on it, and stays, so that each alert goes once.

use lienzo_shared::{
    api::alerts::{Channel, Delivery, DeliveryState},
    domain::{books::ProfileId, calendar::add_days},
};

use super::ItemId;
use crate::{
    Books, Ledger, Result,
    db::{FromRow, Row, Sql, parse, sql, text_columns},
    ids::new_id,
    jobs::retry_seconds,
};

/// One that has failed for this long is given up.
const PATIENCE_DAYS: i64 = 7;
const LISTED: u32 = 60;

text_columns!(parse => Channel, DeliveryState);

/// Something to tell a household.
#[derive(Debug, Clone)]
pub struct Alert {
    pub id: ItemId,
    /// With no amount.
    pub discreet: String,
    pub text: String,
}

impl FromRow for Delivery {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            item: ItemId::stored(row.get("subject")?, row.get("last_day")?).to_string(),
            channel: row.get("channel")?,
            day: row.get("day")?,
            discreet: row.get("discreet")?,
            text: row.get("full_text")?,
            state: row.get("state")?,
            attempts: row.get("attempts")?,
            error: row.get("error")?,
        })
    }
}

impl Books {
    async fn deliveries(&self, which: Sql) -> Result<Vec<Delivery>> {
        let query = sql!(
            "SELECT id, subject, last_day, channel, day, discreet, full_text, state, attempts, error FROM deliveries
             WHERE profile_id = ?",
            self.profile.id
        );
        self.db.all(query.then(which)).await
    }

    /// Newest first, after any that still wait.
    pub async fn latest_deliveries(&self) -> Result<Vec<Delivery>> {
        self.deliveries(sql!("ORDER BY state <> 'pending', number DESC LIMIT ?", LISTED)).await
    }

    /// Oldest first. One that has failed waits longer each time, unless it is wanted `at_once`.
    pub async fn due_deliveries(&self, at_once: bool) -> Result<Vec<Delivery>> {
        let by = if at_once { i64::MAX } else { self.now };
        self.deliveries(sql!("AND state = 'pending' AND next_try_at <= ? ORDER BY number", by)).await
    }
}

impl Ledger {
    /// The books that hold an account and are no demo.
    pub async fn households_in_use(&self) -> Result<Vec<ProfileId>> {
        let query = sql!(
            "SELECT id FROM profiles p WHERE EXISTS (SELECT 1 FROM accounts WHERE profile_id = p.id) ORDER BY id"
        );
        let mut all: Vec<ProfileId> = self.begin_read().await?.column(query).await?;
        all.retain(|profile| !profile.is_demo());
        Ok(all)
    }

    /// Queues each alert on each of these channels that has not had it. In the app, that delivers it.
    pub async fn queue_alerts(
        &self,
        profile: &ProfileId,
        alerts: &[Alert],
        channels: &[Channel],
    ) -> Result<()> {
        let (db, today) = (self.begin_write(profile.as_str()).await?, self.today());
        let mine = || sql!("WHERE profile_id = ?", profile);
        let mut number: i64 =
            db.value(sql!("SELECT MAX(number) FROM deliveries").then(mine())).await?.unwrap_or(0);
        let each: Vec<_> =
            alerts.iter().flat_map(|alert| channels.iter().map(move |it| (alert, it))).collect();
        for (Alert { id, discreet, text }, &channel) in each {
            let its = || mine().then(sql!("AND subject = ? AND last_day >= ?", id.subject, id.days.from));
            let known =
                sql!("SELECT subject FROM deliveries").then(its()).then(sql!("AND channel = ?", channel));
            if db
                .value::<String>(known.then(sql!("UNION SELECT subject FROM dismissals")).then(its()))
                .await?
                .is_some()
            {
                continue;
            }
            number += 1;
            let state = if channel == Channel::App { DeliveryState::Sent } else { DeliveryState::Pending };
            let insert = sql!(
                "INSERT INTO deliveries (profile_id, id, subject, last_day, channel, day, number, discreet, full_text, state)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                profile, new_id("alert"), id.subject, id.days.to, channel, today, number, discreet, text, state,
            );
            db.run(insert).await?;
        }
        db.commit().await
    }

    /// Records one try at these deliveries: why it failed, or that it did not.
    pub async fn record_try(
        &self,
        profile: &ProfileId,
        tried: &[Delivery],
        error: Option<&str>,
    ) -> Result<()> {
        let db = self.begin_write(profile.as_str()).await?;
        for delivery in tried {
            let state = match error {
                None => DeliveryState::Sent,
                Some(_) if add_days(delivery.day, PATIENCE_DAYS) < self.today() && delivery.attempts > 0 => {
                    DeliveryState::GivenUp
                }
                Some(_) => DeliveryState::Pending,
            };
            let update = sql!(
                "UPDATE deliveries SET state = ?, error = ?, attempts = attempts + 1, next_try_at = ?
                 WHERE profile_id = ? AND id = ?",
                state,
                error,
                self.clock.now() + retry_seconds(delivery.attempts + 1),
                profile,
                delivery.id,
            );
            db.run(update).await?;
        }
        db.commit().await
    }
}
