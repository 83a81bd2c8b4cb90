//! The tags in the notes of transactions.

use std::collections::BTreeSet;

use lienzo_shared::domain::tags::tags_in;

use crate::{
    Books, Result,
    db::{Sql, sql},
};

impl Books {
    /// Every tag in use.
    pub async fn tags(&self) -> Result<BTreeSet<String>> {
        let notes = self.db.column::<String>(self.with_tags("SELECT DISTINCT note")).await?;
        Ok(notes.iter().flat_map(|note| tags_in(note)).collect())
    }

    /// A query of the transactions that may have a tag, to which conditions may be added.
    pub(super) fn with_tags(&self, select: &'static str) -> Sql {
        let from = sql!(
            "FROM transactions WHERE profile_id = ? AND deleted = 0 AND note IS NOT NULL AND note LIKE '%#%'",
            self.profile.id
        );
        sql!(select).then(from)
    }
}
