//! How much one user may ask: requests in a minute, and questions to the model in a day.

use std::{
    num::NonZeroU32,
    sync::atomic::{AtomicUsize, Ordering},
};

use governor::{DefaultKeyedRateLimiter, RateLimiter, clock::Clock};
use lienzo_shared::{api::conversation::Answer, messages};

use crate::settings::Quota;

/// How many requests pass between sweeps of those who have stopped asking.
const SWEEP_REQUESTS: usize = 4_096;

messages! {
    spent(most): "Llegaste al límite diario de preguntas al modelo ({most}). Hasta mañana responde el planificador sin conexión.",
        "You have reached the daily limit of questions to the model ({most}). Until tomorrow the offline planner answers.";
}

/// Counted in this process alone: in the database, every request would be a write.
pub(crate) struct RequestRate {
    limiter: Option<DefaultKeyedRateLimiter<String>>,
    requests: AtomicUsize,
}

impl RequestRate {
    pub fn per_minute(Quota(most): Quota) -> Self {
        let limiter = most.map(|most| RateLimiter::keyed(governor::Quota::per_minute(most)));
        Self { limiter, requests: AtomicUsize::new(0) }
    }

    /// Counts a request from a user or an address, or gives the seconds that it must wait.
    pub fn count(&self, who: &String) -> Result<(), u64> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        if self.requests.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP_REQUESTS) {
            limiter.retain_recent();
        }
        limiter.check_key(who).map_err(|until| until.wait_time_from(limiter.clock().now()).as_secs() + 1)
    }
}

/// The user has put this many questions to the model today, and may put no more.
pub(crate) struct Spent(pub NonZeroU32);

impl Spent {
    pub fn explain_in(self, answer: &mut Answer) {
        let notices: Vec<_> = [spent(answer.lang, self.0)].into_iter().chain(answer.notice.take()).collect();
        answer.notice = Some(notices.join(" "));
    }
}
