//! A table of jobs that are claimed with a lease, so that several servers share the work and a restart loses none.

use lienzo_shared::domain::books::ProfileId;
use serde::{Deserialize, Serialize};

use crate::{
    Ledger, Result,
    db::{Db, Sql, from_row, sql},
    ids::new_id,
};

/// How long a claim lasts unless it is renewed.
pub const LEASE_SECONDS: i64 = 60;
/// A job that fails is tried again after this long, doubling each time up to the longest.
const FIRST_RETRY_SECONDS: i64 = 60;
const LONGEST_RETRY_SECONDS: i64 = 6 * 60 * 60;
const LOCK: &str = "jobs";

/// It is stored as JSON, so its names never change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    ReadInbox {
        profile: ProfileId,
    },
    FetchBank {
        profile: ProfileId,
        connection: String,
    },
    /// Works out each household's briefing, and delivers what is new in it.
    Alert,
    BackUp,
}

impl Job {
    fn kind(&self) -> &'static str {
        match self {
            Self::ReadInbox { .. } => "read_inbox",
            Self::FetchBank { .. } => "fetch_bank",
            Self::Alert => "alert",
            Self::BackUp => "back_up",
        }
    }

    fn stored(&self) -> Result<String> {
        Ok(serde_json::to_string(self)?)
    }

    /// Within the transaction that decides on it. One that is already there keeps its time.
    pub(crate) async fn add(&self, db: &Db, run_at: i64) -> Result<()> {
        let insert = sql!(
            "INSERT INTO jobs (job, kind, run_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            self.stored()?,
            self.kind(),
            run_at
        );
        db.run(insert).await.map(drop)
    }

    pub(crate) async fn remove(&self, db: &Db) -> Result<()> {
        db.run(sql!("DELETE FROM jobs WHERE job = ?", self.stored()?)).await.map(drop)
    }
}

/// How long to wait after so many failures in a row.
pub(crate) fn retry_seconds(failures: u32) -> i64 {
    (FIRST_RETRY_SECONDS << failures.saturating_sub(1).min(16)).min(LONGEST_RETRY_SECONDS)
}

/// The right to run a job, for as long as it is renewed.
#[derive(Debug)]
pub struct Claim {
    pub job: Job,
    lease: String,
    attempts: u32,
}

/// What follows a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Done,
    AgainIn { seconds: i64 },
    Retry,
}

from_row! {
    struct Claimed {
        job: String,
        attempts: u32,
    }
}

impl Ledger {
    pub async fn schedule(&self, job: &Job) -> Result<()> {
        let db = self.begin_write(LOCK).await?;
        job.add(&db, self.clock.now()).await?;
        db.commit().await
    }

    /// Makes it due now, whatever time it had.
    pub async fn bring_forward(&self, job: &Job) -> Result<()> {
        let (db, now) = (self.begin_write(LOCK).await?, self.clock.now());
        job.add(&db, now).await?;
        db.run(sql!("UPDATE jobs SET run_at = ? WHERE job = ?", now, job.stored()?)).await?;
        db.commit().await
    }

    /// The job that has been due the longest. Only a server that has the folder can read an inbox, so `inbox` names the
    /// one that this server has.
    pub async fn claim_due(&self, inbox: Option<&Job>) -> Result<Option<Claim>> {
        let inbox = inbox.map(Job::stored).transpose()?;
        self.claim_where(sql!("run_at <= ? AND (kind <> 'read_inbox' OR job = ?)", self.clock.now(), inbox))
            .await
    }

    /// This job, due or not, unless someone else is running it.
    pub async fn claim(&self, job: &Job) -> Result<Option<Claim>> {
        self.schedule(job).await?;
        self.claim_where(sql!("job = ?", job.stored()?)).await
    }

    async fn claim_where(&self, condition: Sql) -> Result<Option<Claim>> {
        let (now, lease) = (self.clock.now(), new_id("lease"));
        let first = sql!("SELECT job FROM jobs WHERE leased_until <= ? AND", now)
            .then(condition)
            .then(sql!("ORDER BY run_at LIMIT 1"));
        // Mostly nothing is due, which takes no lock to find out.
        if self.begin_read().await?.value::<String>(first.clone()).await?.is_none() {
            return Ok(None);
        }
        let db = self.begin_write(LOCK).await?;
        let take = sql!(
            "UPDATE jobs SET lease = ?, leased_until = ?, attempts = attempts + 1 WHERE job = (",
            lease,
            now + LEASE_SECONDS
        );
        let claimed = db.first::<Claimed>(take.then(first).then(sql!(") RETURNING job, attempts"))).await?;
        db.commit().await?;
        claimed
            .map(|it| Ok(Claim { job: serde_json::from_str(&it.job)?, lease, attempts: it.attempts }))
            .transpose()
    }

    /// `false` if the claim has run out and another has taken the job.
    pub async fn renew(&self, claim: &Claim) -> Result<bool> {
        self.under(claim, sql!("UPDATE jobs SET leased_until = ?", self.clock.now() + LEASE_SECONDS)).await
    }

    pub async fn finish(&self, claim: Claim, next: Next) -> Result<()> {
        let (seconds, attempts) = match next {
            Next::Done => return self.under(&claim, sql!("DELETE FROM jobs")).await.map(drop),
            Next::AgainIn { seconds } => (seconds, 0),
            Next::Retry => (retry_seconds(claim.attempts), claim.attempts),
        };
        let release = sql!(
            "UPDATE jobs SET lease = NULL, leased_until = 0, run_at = ?, attempts = ?",
            self.clock.now() + seconds,
            attempts
        );
        self.under(&claim, release).await.map(drop)
    }

    async fn under(&self, claim: &Claim, change: Sql) -> Result<bool> {
        let db = self.begin_write(LOCK).await?;
        let changed = db.run(change.then(sql!("WHERE lease = ?", claim.lease))).await?;
        db.commit().await.map(|()| changed > 0)
    }
}
