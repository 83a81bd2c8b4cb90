//! Queries and balances that the person wants to be told about.

use lienzo_shared::{
    Date, Money,
    api::alerts::{Watch, WatchId, Watched},
    limits,
};
use serde_json::{Value, json};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{Packed, from_row, pack, sql},
    error::require,
    ids::new_id,
    names::checked_name,
};

from_row! {
    struct Stored {
        id: String,
        name: String,
        watched: Packed<Watched>,
        threshold_minor: Money,
        is_above: bool,
        paused: bool,
        since: Date,
    }
}

impl Books {
    /// Oldest first.
    pub async fn watches(&self) -> Result<Vec<Watch>> {
        let query = sql!(
            "SELECT id, name, watched, threshold_minor, is_above, paused, since FROM watches WHERE profile_id = ?
             ORDER BY created_at, name, id",
            self.profile.id
        );
        let watch = |Stored { id, name, watched, threshold_minor: threshold, is_above, paused, since }| {
            Watch { id: WatchId(id), name, watched: watched.0, threshold, is_above, paused, since }
        };
        Ok(self.db.all(query).await?.into_iter().map(watch).collect())
    }

    async fn watch(&self, id: &WatchId) -> Result<Watch> {
        self.watches()
            .await?
            .into_iter()
            .find(|watch| watch.id == *id)
            .ok_or_else(|| Error::not_found("watch", id))
    }
}

fn audited(watch: &Watch) -> Value {
    let side = if watch.is_above { "above" } else { "below" };
    json!({ "id": watch.id, "name": watch.name, side: watch.threshold, "paused": watch.paused, "watched": json!(watch.watched).to_string() })
}

impl BooksWriter {
    /// Whatever id it has is replaced. One that is just like another is that other, and is resumed.
    pub async fn create_watch(&self, watch: Watch) -> Result<WatchId> {
        let (known, most) = (self.watches().await?, limits::WATCHES);
        let is_it = |it: &&Watch| {
            (&it.watched, it.threshold, it.is_above) == (&watch.watched, watch.threshold, watch.is_above)
        };
        if let Some(same) = known.iter().find(is_it) {
            return self.pause_watch(&same.id, false).await.map(|()| same.id.clone());
        }
        require(known.len() < most, Violation::TooManyWatches { most })?;
        let watch = Watch { id: WatchId(new_id("watch")), name: checked_name(&watch.name)?, ..watch };
        let insert = sql!(
            "INSERT INTO watches (profile_id, id, name, watched, threshold_minor, is_above, paused, since, created_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            self.profile.id, watch.id.0, watch.name, pack(&watch.watched)?, watch.threshold, watch.is_above, watch.paused, watch.since, self.now,
        );
        self.db.run(insert).await?;
        self.audit("create_watch", &(), &audited(&watch)).await?;
        Ok(watch.id)
    }

    pub async fn pause_watch(&self, id: &WatchId, paused: bool) -> Result<()> {
        let before = self.watch(id).await?;
        if before.paused == paused {
            return Ok(());
        }
        self.db
            .run(sql!(
                "UPDATE watches SET paused = ? WHERE profile_id = ? AND id = ?",
                paused,
                self.profile.id,
                id.0
            ))
            .await?;
        self.audit("update_watch", &audited(&before), &audited(&Watch { paused, ..before.clone() })).await
    }

    pub async fn delete_watch(&self, id: &WatchId) -> Result<()> {
        let before = self.watch(id).await?;
        self.db
            .run(sql!("DELETE FROM watches WHERE profile_id = ? AND id = ?", self.profile.id, id.0))
            .await?;
        self.audit("delete_watch", &audited(&before), &()).await
    }
}
