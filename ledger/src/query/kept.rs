//! Work on years of lines that many questions share, such as finding what repeats, kept until a line changes.

use std::{
    any::Any,
    collections::VecDeque,
    fmt::Debug,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::selection::Selection;
use crate::{Books, Result, db::sql};

/// Of all the profiles together. One household's forecasts and briefing take about fifteen.
const MOST_RESULTS: usize = 96;

type Results = VecDeque<(String, Box<dyn Any + Send>)>;

/// The one that was used last comes first. A stamp is random, so databases can share the list.
fn results() -> MutexGuard<'static, Results> {
    static RESULTS: Mutex<Results> = Mutex::new(VecDeque::new());
    RESULTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn recall<T: Clone + 'static>(key: &str) -> Option<T> {
    let mut results = results();
    let place = results.iter().position(|(its, result)| its == key && result.is::<T>())?;
    let found = results.remove(place)?;
    results.push_front(found);
    results.front()?.1.downcast_ref().cloned()
}

impl Books {
    /// What `work` gives, or gave when the lines were as they are now. It may depend on nothing but the lines of these
    /// selections, and `more`.
    pub async fn kept<T: Clone + Send + 'static>(
        &self,
        selections: &[Selection],
        more: &(dyn Debug + Sync),
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let stamp = sql!("SELECT stamp FROM line_stamps WHERE profile_id = ?", self.profile.id);
        // Any other selection may read descriptions, notes or invoices.
        let reads_only_lines = selections.iter().all(Selection::fits_monthly_totals);
        let Some(stamp) = self.db.value::<i64>(stamp).await?.filter(|_| reads_only_lines) else {
            return work.await;
        };
        let key = format!("{:?}", (stamp, self.visible(), selections, more));
        if let Some(result) = recall(&key) {
            return Ok(result);
        }
        let result = work.await?;
        let mut results = results();
        results.push_front((key, Box::new(result.clone())));
        results.truncate(MOST_RESULTS);
        Ok(result)
    }
}
