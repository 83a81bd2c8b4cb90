//! The time, which is always passed in.

use std::sync::Arc;

use jiff::Timestamp;
use lienzo_shared::Date;

/// Tells the instant, and the calendar day where the person lives.
#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> (Timestamp, Date) + Send + Sync>);

impl Clock {
    pub fn new(read: impl Fn() -> (Timestamp, Date) + Send + Sync + 'static) -> Self {
        Self(Arc::new(read))
    }

    /// It is always this day, though time still passes.
    pub fn on(today: Date) -> Self {
        Self::new(move || (Timestamp::now(), today))
    }

    pub fn today(&self) -> Date {
        (self.0)().1
    }

    /// Unix seconds.
    pub fn now(&self) -> i64 {
        (self.0)().0.as_second()
    }
}
