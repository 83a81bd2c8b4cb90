//! SQLite has one writer, and makes the others ask again after ever longer waits, so that a large import
//! would keep them out until it ends. Writers line up here instead.

use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use tokio::{
    sync::{Mutex, OwnedMutexGuard},
    time::sleep,
};

const POLL: Duration = Duration::from_millis(1);
/// After this many tries, SQLite's own lock is left to decide.
const POLLS: u32 = 5_000;

pub(super) struct Writers {
    /// This process's, in order of arrival.
    queue: Arc<Mutex<()>>,
    /// Other processes wait on a lock on the data folder.
    folder: PathBuf,
}

/// The next writer goes when this is dropped.
pub(super) struct WritersTurn {
    _folder: Option<File>,
    _queue: OwnedMutexGuard<()>,
}

impl Writers {
    pub fn of(folder: &Path) -> Self {
        Self { queue: Arc::default(), folder: folder.to_owned() }
    }

    /// The order is a courtesy: where a folder cannot be locked, writes are as safe without it.
    pub async fn turn(&self) -> WritersTurn {
        let queue = self.queue.clone().lock_owned().await;
        let folder = File::open(&self.folder).ok();
        for _ in 0..POLLS {
            match folder.as_ref().map(File::try_lock) {
                Some(Err(TryLockError::WouldBlock)) => sleep(POLL).await,
                _ => break,
            }
        }
        WritersTurn { _folder: folder, _queue: queue }
    }
}

/// Between the turns of a long job: enough for a writer in another process to notice.
pub(crate) async fn make_way() {
    sleep(POLL * 2).await;
}
