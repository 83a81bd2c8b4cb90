//! A conversation's screen, turns and history, and a profile's saved screens. What is stored is always the
//! plan, never the figures.

mod former;
mod saved;

use lienzo_shared::{
    api::{
        conversation::{Answer, Turn},
        disclosure::Disclosure,
    },
    domain::{books::ProfileId, changes::ChangeId},
    limits,
    screen::plan::Plan,
};
use serde::{Deserialize, Serialize};

use crate::{
    Books, Error, Ledger, Result,
    db::{Db, Packed, drivers::Flush, from_row, pack, sql},
};

/// Names one conversation. The browser, the command line and an outside host each have their own.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ConversationId {
    pub profile: ProfileId,
    pub name: String,
}

/// A plan, with what the person took off it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    pub plan: Plan,
    /// Marks of removed cards, which stay away until they are asked for.
    pub removed: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub current: Arrangement,
    /// What each edit replaced, oldest first.
    pub undo: Vec<Arrangement>,
    /// Changes made since the last plan, which the next one must show.
    pub unseen: Vec<ChangeId>,
    /// The plan that this screen was composed from, before any edit.
    #[serde(default)]
    pub origin: Option<Plan>,
    /// Zero before the first plan.
    #[serde(skip)]
    pub revision: i64,
}

from_row! {
    struct ScreenRow {
        screen: Option<Packed<Screen>>,
        revision: i64,
    }
}

from_row! {
    struct TurnRow {
        number: i64,
        question: String,
        answer: Packed<Answer>,
    }
}

from_row! {
    struct PlanRow {
        number: i64,
        plan: Packed<Plan>,
    }
}

impl Books {
    /// Without reading the screen itself.
    pub async fn screen_revision(&self, conversation: &str) -> Result<i64> {
        let query = sql!(
            "SELECT revision FROM conversations WHERE profile_id = ? AND name = ?",
            self.profile.id,
            conversation
        );
        Ok(self.db.value(query).await?.unwrap_or(0))
    }

    pub async fn screen(&self, conversation: &str) -> Result<Screen> {
        let query = sql!(
            "SELECT screen, revision FROM conversations WHERE profile_id = ? AND name = ?",
            self.profile.id,
            conversation
        );
        let Some(ScreenRow { screen, revision }) = self.db.first(query).await? else {
            return Ok(Screen::default());
        };
        Ok(Screen { revision, ..screen.map(|packed| packed.0).unwrap_or_default() })
    }

    /// The latest turns, oldest first.
    pub async fn turns(&self, conversation: &str) -> Result<Vec<Turn>> {
        let query = sql!(
            "SELECT number, question, answer FROM turns WHERE profile_id = ? AND conversation = ?
             ORDER BY number DESC LIMIT ?",
            self.profile.id,
            conversation,
            limits::SHOWN_TURNS as i64,
        );
        let turn = |TurnRow { number, question, answer }| Turn { number, question, answer: answer.0 };
        Ok(self.db.all(query).await?.into_iter().rev().map(turn).collect())
    }

    /// The plan that answered a turn.
    pub async fn plan_of_turn(&self, conversation: &str, number: i64) -> Result<Plan> {
        let query = sql!(
            "SELECT plan FROM turns WHERE profile_id = ? AND conversation = ? AND number = ?",
            self.profile.id,
            conversation,
            number
        );
        Ok(self.db.value::<Packed<Plan>>(query).await?.ok_or_else(|| Error::not_found("answer", number))?.0)
    }

    /// The plans of the turns on show, newest first, each with its turn's number.
    pub async fn plans_of_turns(&self, conversation: &str) -> Result<Vec<(i64, Plan)>> {
        let query = sql!(
            "SELECT number, plan FROM turns WHERE profile_id = ? AND conversation = ? AND plan IS NOT NULL
             ORDER BY number DESC LIMIT ?",
            self.profile.id,
            conversation,
            limits::SHOWN_TURNS as i64,
        );
        Ok(self.db.all(query).await?.into_iter().map(|PlanRow { number, plan }| (number, plan.0)).collect())
    }

    /// The latest of those that has the screen's sentence, about one of its sources.
    pub async fn turn_of_screen(&self, conversation: &str, screen: &Plan) -> Result<Option<i64>> {
        let shares_a_source = |plan: &Plan| {
            plan.sources
                .iter()
                .any(|it| screen.sources.iter().any(|own| (&own.id, &own.tool) == (&it.id, &it.tool)))
        };
        let mut plans = self.plans_of_turns(conversation).await?.into_iter();
        Ok(plans
            .find(|(_, plan)| plan.narrative == screen.narrative && shares_a_source(plan))
            .map(|(number, _)| number))
    }

    /// What was sent to a model in a turn, if anything was and the record is still kept.
    pub async fn sent_in_turn(&self, conversation: &str, number: i64) -> Result<Option<Disclosure>> {
        let query = sql!(
            "SELECT sent FROM turns WHERE profile_id = ? AND conversation = ? AND number = ?",
            self.profile.id,
            conversation,
            number
        );
        Ok(self.db.value(query).await?.map(|Packed(sent)| sent))
    }

    /// Whether the conversation has no screen, or has one from an earlier day.
    pub async fn screen_is_old(&self, conversation: &str) -> Result<bool> {
        let query = sql!(
            "SELECT name FROM conversations WHERE profile_id = ? AND name = ? AND screen IS NOT NULL
             AND COALESCE(screen_day, ?) >= ?",
            self.profile.id,
            conversation,
            self.today,
            self.today,
        );
        Ok(self.db.value::<String>(query).await?.is_none())
    }

    /// What the agent last asked us to keep.
    pub async fn history(&self, conversation: &str) -> Result<Option<String>> {
        let id = &self.profile.id;
        self.db
            .value(sql!(
                "SELECT history FROM conversations WHERE profile_id = ? AND name = ?",
                id,
                conversation
            ))
            .await
    }
}

impl Ledger {
    /// An answer does not wait for the disk: a power cut may lose the latest turns, and nothing of the books.
    async fn lock_conversation(&self, id: &ConversationId) -> Result<Db> {
        let db = self.begin_write_with(&format!("{}/{}", id.profile, id.name), Flush::Later).await?;
        db.run(sql!(
            "INSERT INTO conversations (profile_id, name) VALUES (?, ?) ON CONFLICT DO NOTHING",
            id.profile,
            id.name
        ))
        .await?;
        Ok(db)
    }

    /// Stores the screen as the next revision, or answers with a conflict if it changed since it was read.
    pub async fn store_screen(&self, id: &ConversationId, screen: &Screen) -> Result<()> {
        let db = self.lock_conversation(id).await?;
        let which = || sql!("WHERE profile_id = ? AND name = ?", id.profile, id.name);
        let current = db.value(sql!("SELECT revision FROM conversations").then(which())).await?;
        Error::unless_current(screen.revision, current.unwrap_or(0))?;
        db.run(
            sql!(
                "UPDATE conversations SET screen = ?, screen_day = ?, revision = revision + 1",
                pack(screen)?,
                self.today()
            )
            .then(which()),
        )
        .await?;
        db.commit().await
    }

    /// Stores a turn, the plan that answered it, and the agent's history after it.
    pub async fn store_turn(
        &self,
        id: &ConversationId,
        question: &str,
        answer: Answer,
        plan: Option<&Plan>,
        history: &str,
    ) -> Result<Turn> {
        let db = self.lock_conversation(id).await?;
        let last = sql!(
            "SELECT MAX(number) FROM turns WHERE profile_id = ? AND conversation = ?",
            id.profile,
            id.name
        );
        let number = db.value::<i64>(last).await?.unwrap_or(0) + 1;
        if number == 1 {
            former::forget(&db, id).await?;
        }
        let (stored_answer, plan) = (pack(&answer)?, plan.map(pack).transpose()?);
        db.run(sql!(
            "INSERT INTO turns (profile_id, conversation, number, question, answer, plan) VALUES (?, ?, ?, ?, ?, ?)",
            id.profile, id.name, number, question, stored_answer, plan,
        ))
        .await?;
        db.run(sql!(
            "UPDATE conversations SET history = ? WHERE profile_id = ? AND name = ?",
            history,
            id.profile,
            id.name
        ))
        .await?;
        db.commit().await?;
        Ok(Turn { number, question: question.to_owned(), answer })
    }

    /// Keeps what was sent to a model in a turn. Each record holds the whole history, so old ones are dropped.
    pub async fn store_sent(&self, id: &ConversationId, number: i64, sent: &Disclosure) -> Result<()> {
        let db = self.lock_conversation(id).await?;
        let of_turns = || sql!("WHERE profile_id = ? AND conversation = ?", id.profile, id.name);
        db.run(
            sql!("UPDATE turns SET sent = ?", pack(sent)?)
                .then(of_turns())
                .then(sql!("AND number = ?", number)),
        )
        .await?;
        let old = sql!("AND sent IS NOT NULL AND number <= ?", number - limits::DISCLOSED_TURNS as i64);
        db.run(sql!("UPDATE turns SET sent = NULL").then(of_turns()).then(old)).await?;
        db.commit().await
    }

    /// Forgets the screen, the turns and the history. The screen's revision keeps growing.
    pub async fn clear_conversation(&self, id: &ConversationId) -> Result<()> {
        self.freshen(&id.profile).await?;
        let db = self.lock_conversation(id).await?;
        db.run(sql!("DELETE FROM turns WHERE profile_id = ? AND conversation = ?", id.profile, id.name))
            .await?;
        former::forget(&db, id).await?;
        blank(&db, id).await?;
        db.commit().await
    }
}

async fn blank(db: &Db, id: &ConversationId) -> Result<()> {
    let update = sql!(
        "UPDATE conversations SET screen = NULL, history = NULL, revision = revision + 1
         WHERE profile_id = ? AND name = ?",
        id.profile,
        id.name
    );
    db.run(update).await.map(drop)
}
