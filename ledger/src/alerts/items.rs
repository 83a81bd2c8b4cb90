//! What tells one item of the briefing from another, and which of them the person has dismissed.

use std::{collections::HashMap, fmt, str::FromStr};

use lienzo_shared::{Date, Period, domain::calendar::parse_iso, screen::cards::ItemKind};
use serde_json::json;

use crate::{
    Books, BooksWriter, Error, Result,
    db::{from_row, sql},
    ids::id_from,
};

/// Two items with one subject are the same item, unless the days of one begin after those of the other have ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ItemId {
    pub(super) subject: String,
    pub(super) days: Period,
}

impl ItemId {
    /// `about` is whatever tells it from the others of its kind. The id does not give it away.
    pub fn new(kind: &str, about: &str, days: Period) -> Self {
        Self { subject: id_from(kind, about), days }
    }

    pub(super) fn stored(subject: String, last_day: Date) -> Self {
        Self { subject, days: Period::new(Period::ALL_TIME.from, last_day) }
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.days {
            Period::ALL_TIME => f.write_str(&self.subject),
            days => write!(f, "{}.{}.{}", self.subject, days.from, days.to),
        }
    }
}

impl FromStr for ItemId {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self> {
        let read = || {
            let (subject, days) = match id.split('.').collect::<Vec<_>>()[..] {
                [subject] => (subject, Period::ALL_TIME),
                [subject, from, to] => (subject, Period::new(parse_iso(from).ok()?, parse_iso(to).ok()?)),
                _ => return None,
            };
            let (kind, letters) = subject.rsplit_once('_')?;
            let is_id =
                subject.len() == id_from(kind, "").len() && letters.bytes().all(|it| it.is_ascii_lowercase());
            (is_id && kind.parse::<ItemKind>().is_ok()).then(|| Self { subject: subject.into(), days })
        };
        read().ok_or_else(|| Error::not_found("item", id))
    }
}

/// By subject, the last day that a dismissal stands for.
pub struct Dismissals(HashMap<String, Date>);

impl Dismissals {
    pub fn hide(&self, item: &ItemId) -> bool {
        self.0.get(&item.subject).is_some_and(|&last_day| last_day >= item.days.from)
    }
}

from_row! {
    struct Dismissal {
        subject: String,
        last_day: Date,
    }
}

impl Books {
    pub async fn dismissals(&self) -> Result<Dismissals> {
        let query = sql!(
            "SELECT subject, last_day FROM dismissals WHERE profile_id = ? ORDER BY last_day",
            self.profile.id
        );
        Ok(Dismissals(
            self.db.all::<Dismissal>(query).await?.into_iter().map(|it| (it.subject, it.last_day)).collect(),
        ))
    }
}

impl BooksWriter {
    /// What has not been delivered of it yet is not delivered.
    pub async fn dismiss(&self, item: &ItemId, dismissed: bool) -> Result<()> {
        let (profile, ItemId { subject, days }) = (&self.profile.id, item);
        let its_rows =
            || sql!("WHERE profile_id = ? AND subject = ? AND last_day >= ?", profile, subject, days.from);
        self.db.run(sql!("DELETE FROM dismissals").then(its_rows())).await?;
        if dismissed {
            let insert = sql!("INSERT INTO dismissals (profile_id, subject, last_day)");
            self.db
                .run(insert.then(sql!("VALUES (?, ?, ?) ON CONFLICT DO NOTHING", profile, subject, days.to)))
                .await?;
            self.db
                .run(sql!("DELETE FROM deliveries").then(its_rows()).then(sql!("AND state = 'pending'")))
                .await?;
        }
        let state = |dismissed| json!({ "item": item.to_string(), "dismissed": dismissed });
        self.audit("dismiss_item", &state(!dismissed), &state(dismissed)).await
    }
}
