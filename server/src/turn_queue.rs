//! Each conversation answers one question at a time, so that its history stays in order.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use lienzo_agent::StopSignal;
use lienzo_ledger::conversations::ConversationId;

#[derive(Default)]
pub(crate) struct Turns(Mutex<HashMap<ConversationId, Floor>>);

#[derive(Default)]
struct Floor {
    queue: Arc<tokio::sync::Mutex<()>>,
    /// Stops whoever has the floor.
    stop: StopSignal,
}

impl Turns {
    fn floors(&self) -> MutexGuard<'_, HashMap<ConversationId, Floor>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the turns before this one.
    pub async fn take(
        &self,
        conversation: &ConversationId,
    ) -> (tokio::sync::OwnedMutexGuard<()>, StopSignal) {
        let queue = self.floors().entry(conversation.clone()).or_default().queue.clone();
        let (held, stop) = (queue.lock_owned().await, StopSignal::new());
        self.floors().entry(conversation.clone()).or_default().stop = stop.clone();
        (held, stop)
    }

    /// Ends the turn that is being answered, if there is one.
    pub fn stop(&self, conversation: &ConversationId) {
        self.floors().get(conversation).into_iter().for_each(|floor| floor.stop.cancel());
    }
}
