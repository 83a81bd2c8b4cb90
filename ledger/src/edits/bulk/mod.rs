//! Changing how many transactions are sorted at once: a selection, a group of the queue, a rule's matches, a payee,
//! or all that an earlier Lienzo sorted. Each is one [`revision::Revision`], which can be undone as one.

mod again;
mod lines;
mod payees;
mod queue;
mod revision;
mod rules;

use lienzo_shared::{
    api::writes::{Chosen, Written},
    domain::rules::Actions,
    limits,
};

use crate::{BooksWriter, Result, Violation, error::require, query::search};

impl BooksWriter {
    pub(super) async fn edit_many(&self, rows: Chosen, give: Actions, untag: &[String]) -> Result<Written> {
        let give = self.checked_actions(give).await?;
        require(give != Actions::default() || !untag.is_empty(), Violation::NothingToGive)?;
        let most = limits::BULK_ROWS;
        let mut ids = match rows {
            Chosen::These(ids) => ids,
            Chosen::Matching(filters) => {
                self.newest_ids(&search::selection(&filters), 0, most as u32 + 1).await?
            }
        };
        require((1..=most).contains(&ids.len()), Violation::BulkSize { most })?;
        ids.sort();
        ids.dedup();
        let categories = self.categories().await?;
        let mut found = 0;
        let mut decide = |line: &lines::StoredLine| {
            found += usize::from(line.position == 0);
            line.given(&give, untag, &categories, true)
        };
        let revision = self.revise(&ids, &mut decide).await?;
        require(found == ids.len(), Violation::SelectionGone)?;
        self.record("edit_transactions", revision).await
    }
}
