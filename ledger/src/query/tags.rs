//! A tag is a word of a transaction's note that starts with `#`.

use std::collections::BTreeSet;

use lienzo_shared::domain::untrusted::fold;

use crate::{
    Books, Result,
    db::{Sql, sql},
};

/// Folded, and without their `#`.
pub fn tags_in(note: &str) -> BTreeSet<String> {
    let tags = note.split_whitespace().filter_map(|word| word.strip_prefix('#'));
    tags.filter(|tag| !tag.is_empty() && !tag.starts_with('#')).map(fold).collect()
}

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
