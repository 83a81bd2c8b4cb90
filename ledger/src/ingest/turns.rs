//! A large import's rows, in turns. One thread sorts the rows to come while the database stores those before them.

use std::{ops::Range, sync::Arc};

use tokio::sync::mpsc;

use super::{inserts::Inserts, part::Part, plan::Plan};
use crate::{
    Result,
    db::{Db, Sql, dialect::Dialect, drivers::unavailable},
    records::rates::Rates,
};

pub(super) const ROWS_PER_TURN: usize = 16_000;
/// Enough to keep sorting while a turn is committed.
const STATEMENTS_AHEAD: usize = 24;

/// The rows of each of a part's turns.
pub(super) fn turns(part: &Part) -> impl Iterator<Item = Range<usize>> + use<> {
    let rows = part.rows().len();
    (0..rows).step_by(ROWS_PER_TURN).map(move |first| first..rows.min(first + ROWS_PER_TURN))
}

enum Step {
    Run(Result<Sql>),
    End { uncategorized: usize },
}

/// The statements of every turn of every part, in order. Its thread stops when this is dropped.
pub(super) struct Turns(mpsc::Receiver<Step>);

impl Turns {
    pub fn start(plan: Arc<Plan>, rates: Rates, dialect: Dialect) -> Self {
        let (sender, steps) = mpsc::channel(STATEMENTS_AHEAD);
        tokio::task::spawn_blocking(move || {
            let mut all = plan.parts.iter().flat_map(|part| turns(part).map(move |rows| (part, rows)));
            all.try_for_each(|turn| {
                let mut inserts = Inserts::new((&plan.profile, &plan.sorter), turn, &rates, dialect);
                inserts.try_for_each(|insert| sender.blocking_send(Step::Run(insert)).ok())?;
                sender.blocking_send(Step::End { uncategorized: inserts.uncategorized }).ok()
            })
        });
        Self(steps)
    }

    /// Stores the next turn's rows, and returns how many have no category.
    pub async fn store_next(&mut self, db: &Db) -> Result<usize> {
        loop {
            match self.0.recv().await.ok_or_else(unavailable)? {
                Step::Run(insert) => db.run(insert?).await?,
                Step::End { uncategorized } => return Ok(uncategorized),
            };
        }
    }
}
