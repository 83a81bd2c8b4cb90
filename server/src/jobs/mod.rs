//! The job runner. Each server claims what is due and runs it, renewing its claim meanwhile.

mod alerts;
pub(crate) mod settings;
mod weekly;

use std::{path::Path, time::Duration};

use lienzo_ledger::{
    Error, Result,
    feeds::{Fetched, InboxFile, Outcome},
    jobs::{Claim, Job, LEASE_SECONDS, Next},
};
use lienzo_shared::{Lang, domain::books::ProfileId};
use tokio_util::sync::CancellationToken;

pub(crate) use self::alerts::Sent;
use crate::Lienzo;

const POLL: Duration = Duration::from_secs(1);
const INBOX_SECONDS: i64 = 5;
/// Looking costs little where the books have not changed.
const ALERT_SECONDS: i64 = 5;
const BACKUP_SECONDS: i64 = 60;
/// Banks are refreshed daily, at an hour that nobody is told.
const BANK_SECONDS: i64 = 6 * 60 * 60;
/// How long someone who asks for a job waits for whoever is running it.
const PATIENCE: Duration = Duration::from_secs(2 * LEASE_SECONDS as u64);

/// What came of a run.
pub(crate) enum Done {
    Inbox(Vec<InboxFile>),
    Bank(Fetched),
    Alerts(Sent),
    Backup,
    Nothing,
}

/// A name can hold an amount, as a watch's often does.
fn without_numbers(text: &str) -> String {
    let word = |word: &str| if word.contains(char::is_numeric) { "…" } else { word }.to_owned();
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// What a run is for, where someone asked for it.
#[derive(Clone, Copy)]
struct Asked<'a> {
    lang: Lang,
    books: &'a ProfileId,
}

impl Lienzo {
    pub(crate) fn inbox_job(&self) -> Option<Job> {
        self.inbox.as_ref().map(|inbox| Job::ReadInbox { profile: inbox.profile.clone() })
    }

    /// The inbox folder, if it is these books'.
    pub(crate) fn inbox_of(&self, profile: &ProfileId) -> Option<&Path> {
        self.inbox.as_ref().filter(|inbox| inbox.profile == *profile).map(|inbox| inbox.folder.as_path())
    }

    pub(crate) async fn run_jobs(self, stopping: CancellationToken) {
        let inbox = self.inbox_job();
        for job in [Job::Alert, Job::BackUp] {
            if let Err(error) = self.ledger.bring_forward(&job).await {
                tracing::warn!(%error, "a job could not be scheduled");
            }
        }
        while !stopping.is_cancelled() {
            match self.ledger.claim_due(inbox.as_ref()).await {
                // Each on its own task, so that a slow bank holds up nothing else.
                Ok(Some(claim)) => {
                    let lienzo = self.clone();
                    self.tasks.spawn(async move {
                        if let Err(error) = lienzo.run_claimed(claim, None).await {
                            tracing::warn!(%error, "a job failed, and will be tried again");
                        }
                    });
                    continue;
                }
                Ok(None) => {}
                Err(error) => tracing::warn!(%error, "no job could be claimed"),
            }
            stopping.run_until_cancelled(tokio::time::sleep(POLL)).await;
        }
    }

    /// Runs a job now, after any run of it that is under way.
    pub(crate) async fn run_now(&self, job: &Job, books: &ProfileId, lang: Lang) -> Result<Done> {
        let claiming = async {
            loop {
                match self.ledger.claim(job).await? {
                    Some(claim) => return Ok::<_, Error>(claim),
                    None => tokio::time::sleep(POLL / 4).await,
                }
            }
        };
        let claim = tokio::time::timeout(PATIENCE, claiming)
            .await
            .map_err(|_| lienzo_ledger::Violation::JobUnderWay)??;
        self.run_claimed(claim, Some(Asked { lang, books })).await
    }

    async fn run_claimed(&self, claim: Claim, asked: Option<Asked<'_>>) -> Result<Done> {
        let renewing = async {
            loop {
                tokio::time::sleep(Duration::from_secs(LEASE_SECONDS as u64 / 3)).await;
                // If the database is busy, the next try may be in time.
                if let Ok(false) = self.ledger.renew(&claim).await {
                    return;
                }
            }
        };
        let outcome = tokio::select! {
            outcome = Box::pin(self.work(&claim.job, asked)) => outcome,
            () = renewing => Err(lienzo_ledger::Violation::JobUnderWay.into()),
        };
        let next = match &outcome {
            Ok(Done::Inbox(files)) if files.iter().any(|file| file.outcome == Outcome::Unfinished) => {
                Next::AgainIn { seconds: 1 }
            }
            Ok(Done::Inbox(_)) => Next::AgainIn { seconds: INBOX_SECONDS },
            Ok(Done::Bank(fetched)) if !fetched.may_retry => Next::AgainIn { seconds: BANK_SECONDS },
            Ok(Done::Alerts(_)) => Next::AgainIn { seconds: ALERT_SECONDS },
            Ok(Done::Backup) => Next::AgainIn { seconds: BACKUP_SECONDS },
            Ok(Done::Nothing) | Err(Error::NotFound { .. }) => Next::Done,
            Ok(Done::Bank(_)) | Err(_) => Next::Retry,
        };
        self.ledger.finish(claim, next).await?;
        outcome
    }

    async fn work(&self, job: &Job, asked: Option<Asked<'_>>) -> Result<Done> {
        let lang = asked.map(|asked| asked.lang);
        let lang_of = async |profile| {
            Ok::<_, Error>(
                lang.or(self.settings.lang)
                    .or(self.ledger.read(profile).await?.profile.lang)
                    .unwrap_or_default(),
            )
        };
        Ok(match job {
            Job::ReadInbox { profile } => match self.inbox_of(profile) {
                Some(folder) => {
                    Done::Inbox(self.ledger.read_inbox(profile, folder, lang_of(profile).await?).await?)
                }
                None => Done::Nothing,
            },
            Job::Alert => Done::Alerts(match asked {
                Some(asked) => self.alert(asked.books, true).await?,
                None => self.alert_all().await.map(|()| Sent::default())?,
            }),
            Job::BackUp => self.ledger.back_up_daily(self.backups_kept).await.map(|()| Done::Backup)?,
            Job::FetchBank { profile, connection } => Done::Bank(
                self.ledger.fetch_bank(profile, connection, &self.key, lang_of(profile).await?).await?,
            ),
        })
    }
}
