//! Work that outlives the request that began it, and that a server finishes before it stops.

use tokio::sync::watch;

/// Cheap to clone. Each running task holds one of its receivers.
#[derive(Clone, Default)]
pub(crate) struct Tasks(watch::Sender<()>);

impl Tasks {
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        let running = self.0.subscribe();
        tokio::spawn(async move {
            work.await;
            drop(running);
        });
    }

    pub async fn finished(&self) {
        self.0.closed().await;
    }
}
