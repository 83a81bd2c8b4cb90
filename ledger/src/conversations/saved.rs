//! A profile's saved screens.

use lienzo_shared::{domain::books::ProfileId, limits, screen::plan::Plan};

use super::ConversationId;
use crate::{
    Books, Error, Ledger, Result, Violation,
    db::{Db, Packed, from_row, pack, sql},
    names::checked_name,
};

from_row! {
    struct Discarded {
        name: String,
        plan: Packed<Plan>,
    }
}

impl Books {
    pub async fn saved_view_names(&self) -> Result<Vec<String>> {
        self.db
            .column(sql!("SELECT name FROM saved_views WHERE profile_id = ? ORDER BY name", self.profile.id))
            .await
    }

    pub async fn saved_view(&self, name: &str) -> Result<Plan> {
        stored(&self.db, &self.profile.id, name).await?.ok_or_else(|| Error::not_found("saved screen", name))
    }
}

async fn stored(db: &Db, profile: &ProfileId, name: &str) -> Result<Option<Plan>> {
    let query = sql!("SELECT plan FROM saved_views WHERE profile_id = ? AND name = ?", profile, name);
    Ok(db.value(query).await?.map(|Packed(plan)| plan))
}

/// With no plan, it deletes the saved screen.
async fn store(db: &Db, profile: &ProfileId, name: &str, plan: Option<&Plan>) -> Result<()> {
    db.run(sql!("DELETE FROM saved_views WHERE profile_id = ? AND name = ?", profile, name)).await?;
    let Some(plan) = plan else { return Ok(()) };
    let others = sql!("SELECT COUNT(*) FROM saved_views WHERE profile_id = ?", profile);
    if db.value::<i64>(others).await? >= Some(limits::SAVED_VIEWS as i64) {
        return Err(Violation::TooManySavedScreens { most: limits::SAVED_VIEWS }.into());
    }
    let insert =
        sql!("INSERT INTO saved_views (profile_id, name, plan) VALUES (?, ?, ?)", profile, name, pack(plan)?);
    db.run(insert).await.map(drop)
}

impl Ledger {
    /// Keeps a plan under a name, in place of any that had it.
    pub async fn save_screen(&self, profile: &ProfileId, name: &str, plan: &Plan) -> Result<()> {
        let (name, db) = (checked_name(name)?, self.begin_write(profile.as_str()).await?);
        store(&db, profile, &name, Some(plan)).await?;
        db.commit().await
    }

    pub async fn delete_view(&self, profile: &ProfileId, name: &str) -> Result<()> {
        let db = self.begin_write(profile.as_str()).await?;
        store(&db, profile, name, None).await?;
        db.commit().await
    }

    /// Saves a screen or, with no plan, deletes one. What had the name is kept for [`Self::restore_view`].
    pub async fn replace_view(&self, by: &ConversationId, name: &str, plan: Option<&Plan>) -> Result<()> {
        let name = if plan.is_some() { checked_name(name)? } else { name.to_owned() };
        let db = self.begin_write(by.profile.as_str()).await?;
        let before = stored(&db, &by.profile, &name).await?;
        if let Some(before) = before.filter(|before| Some(before) != plan) {
            db.run(sql!(
                "INSERT INTO discarded_views (profile_id, conversation, name, plan) VALUES (?, ?, ?, ?)
                 ON CONFLICT (profile_id, conversation) DO UPDATE SET name = excluded.name, plan = excluded.plan",
                by.profile,
                by.name,
                name,
                pack(&before)?
            ))
            .await?;
        }
        store(&db, &by.profile, &name, plan).await?;
        db.commit().await
    }

    /// Does nothing where this conversation has discarded none.
    pub async fn restore_view(&self, by: &ConversationId) -> Result<()> {
        let db = self.begin_write(by.profile.as_str()).await?;
        let take = sql!(
            "DELETE FROM discarded_views WHERE profile_id = ? AND conversation = ? RETURNING name, plan",
            by.profile,
            by.name
        );
        if let Some(Discarded { name, plan }) = db.first(take).await? {
            store(&db, &by.profile, &name, Some(&plan.0)).await?;
        }
        db.commit().await
    }
}
