//! Starting a new conversation, and taking that back. The former one is kept under another name until the new one has
//! its first question.

use super::ConversationId;
use crate::{
    Books, Ledger, Result,
    db::{Db, sql},
};

fn former(name: &str) -> String {
    format!("{name} (former)")
}

pub(super) async fn forget(db: &Db, id: &ConversationId) -> Result<()> {
    let name = former(&id.name);
    db.run(sql!("DELETE FROM turns WHERE profile_id = ? AND conversation = ?", id.profile, name)).await?;
    db.run(sql!("DELETE FROM conversations WHERE profile_id = ? AND name = ?", id.profile, name))
        .await
        .map(drop)
}

/// Moves the turns, the screen and the agent's history. Both screens' revisions grow.
async fn hand_over(db: &Db, id: &ConversationId, from: &str, to: &str) -> Result<()> {
    let profile = &id.profile;
    db.run(sql!(
        "UPDATE turns SET conversation = ? WHERE profile_id = ? AND conversation = ?",
        to,
        profile,
        from
    ))
    .await?;
    db.run(sql!(
        "INSERT INTO conversations (profile_id, name, screen, screen_day, history)
         SELECT profile_id, ?, screen, screen_day, history FROM conversations WHERE profile_id = ? AND name = ?
         ON CONFLICT (profile_id, name) DO UPDATE SET screen = excluded.screen, screen_day = excluded.screen_day,
             history = excluded.history, revision = conversations.revision + 1",
        to,
        profile,
        from
    ))
    .await
    .map(drop)
}

async fn has_former(db: &Db, id: &ConversationId) -> Result<bool> {
    let query = sql!(
        "SELECT name FROM conversations WHERE profile_id = ? AND name = ?",
        id.profile,
        former(&id.name)
    );
    Ok(db.value::<String>(query).await?.is_some())
}

impl Books {
    pub async fn has_former_conversation(&self, id: &ConversationId) -> Result<bool> {
        has_former(&self.db, id).await
    }
}

impl Ledger {
    /// A conversation that has had no question yet does not push out the one before it.
    pub async fn start_conversation(&self, id: &ConversationId) -> Result<()> {
        self.freshen(&id.profile).await?;
        let db = self.lock_conversation(id).await?;
        if !has_former(&db, id).await? {
            hand_over(&db, id, &id.name, &former(&id.name)).await?;
        }
        super::blank(&db, id).await?;
        db.commit().await
    }

    /// Does nothing where there is no former conversation.
    pub async fn restore_conversation(&self, id: &ConversationId) -> Result<()> {
        let db = self.lock_conversation(id).await?;
        if has_former(&db, id).await? {
            hand_over(&db, id, &former(&id.name), &id.name).await?;
            forget(&db, id).await?;
        }
        db.commit().await
    }
}
