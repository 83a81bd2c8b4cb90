//! Large downloads are written to a file with no name before they are sent, so a client that reads slowly, or stops, holds
//! no connection to the database.

use std::{fs::File, io::Seek, path::Path, sync::Arc};

use axum::body::Body;
use futures::StreamExt;
use lienzo_ledger::{Error, Result};
use tokio::sync::Semaphore;
use tokio_util::io::ReaderStream;

/// Being written, which takes a connection each.
const WRITING: usize = 2;
/// Being written or sent, which takes disk.
const UNDER_WAY: usize = 16;
const CHUNK_BYTES: usize = 64 * 1024;

pub(crate) struct Downloads {
    writing: Semaphore,
    under_way: Arc<Semaphore>,
}

impl Default for Downloads {
    fn default() -> Self {
        Self { writing: Semaphore::new(WRITING), under_way: Semaphore::new(UNDER_WAY).into() }
    }
}

/// It is gone once it is closed, also after a kill.
pub(crate) fn nameless_file(folder: &Path) -> Result<File> {
    std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map_err(Error::Output)
}

impl Downloads {
    /// The file that `write` gives, as a body and its length. `None` while there are too many.
    pub async fn spool(&self, write: impl Future<Output = Result<File>>) -> Result<Option<(Body, u64)>> {
        let Ok(place) = self.under_way.clone().try_acquire_owned() else { return Ok(None) };
        let _turn = self.writing.acquire().await;
        let mut file = write.await?;
        let length = file.rewind().and_then(|()| file.metadata()).map_err(Error::Output)?.len();
        let chunks = ReaderStream::with_capacity(tokio::fs::File::from_std(file), CHUNK_BYTES);
        // The place is given up with the stream.
        Ok(Some((Body::from_stream(chunks.inspect(move |_| _ = place.num_permits())), length)))
    }
}
