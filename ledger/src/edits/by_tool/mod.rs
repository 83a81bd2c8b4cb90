//! What tools may do to the books. A change is a list of [`Step`]s, each from one known state to another.
//!
//! A single write is applied at once. Anything larger is frozen as a preview, which is applied exactly as it
//! was shown, once, and only by [`BooksWriter::confirm`]. Either can be taken back by a preview of its reverse.

mod audit;
mod drafts;
mod steps;

pub use audit::AuditEntry;
pub use drafts::Draft;
use lienzo_shared::{
    domain::changes::{Actor, ChangeId, ChangeState},
    limits,
};
pub use steps::{Marks, Step};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{Packed, Sql, from_row, pack, sql},
    ids::new_id,
};

/// A change as it is stored.
#[derive(Debug, Clone)]
pub struct Recorded {
    pub id: ChangeId,
    pub state: ChangeState,
    pub asked_by: Actor,
    pub undoes: Option<ChangeId>,
    pub steps: Vec<Step>,
}

from_row! {
    struct ChangeRow {
        id: ChangeId,
        state: ChangeState,
        created_at: i64,
        actor: Actor,
        undoes: Option<ChangeId>,
        steps: Packed<Vec<Step>>,
    }
}

from_row! {
    /// What is known of a change beyond its [`Recorded`], which is released and cannot grow.
    #[derive(Debug, Clone, Default)]
    pub struct Circumstances {
        /// The user who asked for it, or whose assistant did.
        pub user: Option<String> = "user_name",
        /// The person said no to it. Its state is then `Expired`.
        pub declined: bool,
    }
}

impl Books {
    async fn recorded(&self, which: Sql) -> Result<Vec<Recorded>> {
        let query = sql!(
            "SELECT id, state, created_at, actor, undoes, steps FROM changes WHERE profile_id = ?",
            self.profile.id
        );
        let read = |ChangeRow { id, state, created_at, actor, undoes, steps }| {
            let is_late = state == ChangeState::Pending && self.now - created_at >= limits::PREVIEW_SECONDS;
            let state = if is_late { ChangeState::Expired } else { state };
            Recorded { id, state, asked_by: actor, undoes, steps: steps.0 }
        };
        let mut found: Vec<Recorded> = self.db.all(query.then(which)).await?.into_iter().map(read).collect();
        for change in found.iter_mut().filter(|change| change.state == ChangeState::Pending) {
            if self.as_they_stand(&change.steps).await?.as_ref() != Some(&change.steps) {
                change.state = ChangeState::Stale;
            }
        }
        Ok(found)
    }

    pub async fn change(&self, id: &ChangeId) -> Result<Recorded> {
        self.recorded(sql!("AND id = ?", id.0)).await?.pop().ok_or_else(|| Error::not_found("change", id))
    }

    pub async fn circumstances_of(&self, id: &ChangeId) -> Result<Circumstances> {
        let query = sql!(
            "SELECT user_name, declined FROM changes WHERE profile_id = ? AND id = ?",
            self.profile.id,
            id.0
        );
        Ok(self.db.first(query).await?.unwrap_or_default())
    }

    /// The previews that can still be confirmed, newest first.
    pub async fn pending_changes(&self) -> Result<Vec<Recorded>> {
        let recent = sql!(
            "AND state = 'pending' AND created_at > ? ORDER BY number DESC",
            self.now - limits::PREVIEW_SECONDS
        );
        let mut pending = self.recorded(recent).await?;
        pending.retain(|change| change.state == ChangeState::Pending);
        Ok(pending)
    }

    /// The last change that is applied, and is not itself an undo.
    pub async fn latest_applied_change(&self) -> Result<Option<Recorded>> {
        Ok(self
            .recorded(sql!("AND state = 'applied' AND undoes IS NULL ORDER BY number DESC LIMIT 1"))
            .await?
            .pop())
    }
}

impl BooksWriter {
    /// Applies one step at once. A model is held to a few of these, so that they cannot add up to a bulk
    /// change that nobody confirmed.
    pub async fn write_one(&mut self, step: Step, by_model: bool) -> Result<ChangeId> {
        let recent = sql!("AND by_model = 1 AND created_at > ?", self.now - limits::MODEL_WRITES_SECONDS);
        if by_model && self.count_changes(recent).await? >= limits::MODEL_WRITES {
            return Err(Violation::TooManyModelWrites {
                most: limits::MODEL_WRITES,
                minutes: limits::MODEL_WRITES_SECONDS / 60,
            }
            .into());
        }
        let steps = [step];
        let id = self.insert_change(&steps, ChangeState::Applied, by_model, None).await?;
        self.take_steps(&id, self.actor, &steps).await?;
        Ok(id)
    }

    /// Freezes the steps for the person to confirm. The books do not change.
    pub async fn preview(&self, steps: &[Step]) -> Result<ChangeId> {
        self.freeze(steps, None).await
    }

    pub async fn preview_undo(&self, id: &ChangeId) -> Result<ChangeId> {
        let done = self.change(id).await?;
        if done.state != ChangeState::Applied {
            return Err(Violation::NothingToUndo.into());
        }
        let reverse: Vec<_> = done.steps.into_iter().map(Step::reversed).collect();
        let reverse = self.as_they_stand(&reverse).await?.ok_or(Violation::ChangedSinceApplied)?;
        self.freeze(&reverse, Some(id)).await
    }

    /// Applies a preview whole, or not at all. Whoever calls this vouches that the person said yes.
    pub async fn confirm(&mut self, preview: &Recorded) -> Result<()> {
        let refusal = match preview.state {
            ChangeState::Pending => None,
            ChangeState::Expired => Some(Violation::PreviewExpired),
            ChangeState::Stale => Some(Violation::PreviewStale),
            ChangeState::Applied | ChangeState::Undone => Some(Violation::AlreadyApplied),
        };
        refusal.map_or(Ok(()), Err)?;
        self.take_steps(&preview.id, preview.asked_by, &preview.steps).await?;
        self.set_state(&preview.id, ChangeState::Applied).await?;
        match &preview.undoes {
            Some(undone) => self.set_state(undone, ChangeState::Undone).await,
            None => Ok(()),
        }
    }

    /// Ends a preview that waits. Any other change stays as it is.
    pub async fn decline(&self, id: &ChangeId) -> Result<()> {
        let expire = sql!(
            "UPDATE changes SET declined = 1, created_at = ? WHERE profile_id = ? AND id = ? AND state = 'pending'",
            self.now - limits::PREVIEW_SECONDS,
            self.profile.id,
            id.0
        );
        self.db.run(expire).await.map(drop)
    }

    async fn freeze(&self, steps: &[Step], undoes: Option<&ChangeId>) -> Result<ChangeId> {
        let long_expired = self.now - limits::EXPIRED_PREVIEW_SECONDS;
        let purge = sql!(
            "DELETE FROM changes WHERE profile_id = ? AND state = 'pending' AND created_at < ?",
            self.profile.id,
            long_expired
        );
        self.db.run(purge).await?;
        let expiry = self.now - limits::PREVIEW_SECONDS;
        let waiting = || sql!("AND state = 'pending' AND created_at > ?", expiry);
        if self.count_changes(waiting()).await? >= limits::PENDING_PREVIEWS {
            // A person who keeps asking has left the oldest behind. An outside client must not push theirs out.
            if self.actor == Actor::OutsideClient {
                return Err(Violation::TooManyPreviews.into());
            }
            let profile = &self.profile.id;
            let expire =
                sql!("UPDATE changes SET created_at = ? WHERE profile_id = ? AND number =", expiry, profile);
            let oldest = sql!("(SELECT MIN(number) FROM changes WHERE profile_id = ?", profile);
            self.db.run(expire.then(oldest).then(waiting()).then(sql!(")"))).await?;
        }
        self.insert_change(steps, ChangeState::Pending, false, undoes).await
    }

    async fn count_changes(&self, which: Sql) -> Result<u32> {
        let query = sql!("SELECT COUNT(*) FROM changes WHERE profile_id = ?", self.profile.id).then(which);
        Ok(self.db.value(query).await?.unwrap_or(0))
    }

    async fn insert_change(
        &self,
        steps: &[Step],
        state: ChangeState,
        by_model: bool,
        undoes: Option<&ChangeId>,
    ) -> Result<ChangeId> {
        let (id, profile) = (ChangeId(new_id("chg")), &self.profile.id);
        let insert = sql!(
            "INSERT INTO changes (profile_id, id, number, state, created_at, actor, user_name, by_model, undoes, steps)
             SELECT ?, ?, COALESCE(MAX(number), 0) + 1, ?, ?, ?, ?, ?, ?, ? FROM changes WHERE profile_id = ?",
            profile,
            id.0,
            state,
            self.now,
            self.actor,
            self.user_name,
            by_model,
            undoes.map(ChangeId::as_str),
            pack(&steps)?,
            profile,
        );
        self.db.run(insert).await?;
        Ok(id)
    }

    async fn set_state(&self, id: &ChangeId, state: ChangeState) -> Result<()> {
        self.db
            .run(sql!(
                "UPDATE changes SET state = ? WHERE profile_id = ? AND id = ?",
                state,
                self.profile.id,
                id.0
            ))
            .await
            .map(drop)
    }
}
