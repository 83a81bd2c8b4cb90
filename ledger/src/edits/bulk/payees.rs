//! Listing payees, and renaming or merging them.

use lienzo_shared::{
    api::{pages::Payee, writes::Written},
    domain::untrusted::{fold, mask_account_numbers},
    limits,
};
use lienzo_statements::merchants;

use super::lines::Sorted;
use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{Sql, from_row, sql},
    error::require,
    names::checked_name,
    query::wordings::containing,
};

from_row!(Payee { key = "merchant_key", name = "merchant", count = "line_count" });

impl Books {
    /// Those whose name holds this text, the most frequent first.
    pub(in crate::edits) async fn payees(&self, text: &str) -> Result<Vec<Payee>> {
        let query = sql!(
            "SELECT merchant_key, MIN(merchant) AS merchant, CAST(SUM(line_count) AS BIGINT) AS line_count FROM merchants
             WHERE profile_id = ? AND merchant_key LIKE ? ESCAPE '!' GROUP BY merchant_key ORDER BY 3 DESC, 1 LIMIT ?",
            self.profile.id, containing(text), limits::PAGE_ROWS,
        );
        let masked = |payee: Payee| Payee { name: mask_account_numbers(&payee.name), ..payee };
        Ok(self.db.all(query).await?.into_iter().map(masked).collect())
    }
}

impl BooksWriter {
    pub(in crate::edits) async fn rename_payees(&self, mut keys: Vec<String>, name: &str) -> Result<Written> {
        let (name, most) = (checked_name(name)?, limits::FILTER_MERCHANTS);
        require((1..=most).contains(&keys.len()), Violation::PayeeCount { most })?;
        require(!keys.iter().any(|key| merchants::names_nobody(key)), Violation::RuleForNobody)?;
        // Merging into another payee keeps its spelling.
        let other =
            self.payees(&name).await?.into_iter().find(|it| it.key == fold(&name) && !keys.contains(&it.key));
        let name = other.map_or(name, |other| other.name);
        keys.push(fold(&name));
        let lines = sql!("SELECT DISTINCT transaction_id FROM lines l WHERE").then(self.visible());
        let ids = self.db.column(lines.then(sql!("AND merchant_key IN")).then(Sql::list(&keys))).await?;
        if ids.is_empty() {
            return Err(Error::not_found("payee", &keys[0]));
        }
        let mut revision = self
            .revise(&ids, &mut |line| Some(Sorted { merchant: name.clone(), ..line.sorted.clone() }))
            .await?;
        revision.undoing.names = self.name_payees(&keys, &name).await?;
        self.record("rename_payees", revision).await
    }
}
