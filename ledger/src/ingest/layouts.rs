//! What earlier files taught: the person's corrections, and which account files like them belong to.

use std::collections::HashMap;

use lienzo_shared::{
    api::importing::{Corrections, TableReading},
    domain::books::AccountId,
};
use lienzo_statements::Statement;

use crate::{
    Books, BooksWriter, Result,
    db::{from_row, sql},
};

pub(super) struct Layouts {
    /// Oldest first.
    corrections: Vec<Corrected>,
    /// The [`signature`] of each earlier import, newest first.
    signatures: Vec<Signed>,
}

from_row! {
    struct Corrected {
        account_id: AccountId,
        fingerprint: String,
        corrections: Corrections,
    }
}

from_row! {
    struct Signed {
        signature: String,
        account_id: AccountId,
    }
}

/// What the next statement of the same account will have in common with this one.
pub(super) fn signature(statement: &Statement) -> String {
    let account = &statement.account;
    match &account.last_digits {
        Some(digits) => digits.clone(),
        None => {
            let layout = statement.table.as_ref().map_or("", |table| &table.fingerprint);
            format!("{} {} {layout}", statement.format, account.account_type.map_or("", |known| known.key()))
        }
    }
}

impl Books {
    pub(super) async fn layouts(&self) -> Result<Layouts> {
        let corrected = sql!(
            "SELECT account_id, fingerprint, corrections FROM layouts WHERE profile_id = ? ORDER BY corrected_at",
            self.profile.id
        );
        let signed = sql!(
            "SELECT signature, account_id FROM imports
             WHERE profile_id = ? AND published = 1 AND signature IS NOT NULL ORDER BY created_at DESC",
            self.profile.id
        );
        Ok(Layouts { corrections: self.db.all(corrected).await?, signatures: self.db.all(signed).await? })
    }
}

impl Layouts {
    /// Two banks may share their headings and still differ in signs and dates, so another account only
    /// lends what its columns mean.
    pub fn corrections(&self, account: Option<&AccountId>) -> HashMap<String, Corrections> {
        let (own, others): (Vec<_>, Vec<_>) =
            self.corrections.iter().partition(|it| Some(&it.account_id) == account);
        let lent = others
            .into_iter()
            .filter(|it| {
                it.corrections.columns.is_some() && !it.fingerprint.starts_with(TableReading::PDF_MARK)
            })
            .map(|it| {
                (
                    it.fingerprint.clone(),
                    Corrections { columns: it.corrections.columns.clone(), ..Corrections::default() },
                )
            });
        lent.chain(own.into_iter().map(|it| (it.fingerprint.clone(), it.corrections.clone()))).collect()
    }

    pub fn account_for(&self, statement: &Statement) -> Option<&AccountId> {
        let wanted = signature(statement);
        self.signatures.iter().find(|it| it.signature == wanted).map(|it| &it.account_id)
    }
}

impl BooksWriter {
    pub(super) async fn remember_layout(
        &self,
        account: &AccountId,
        fingerprint: &str,
        new: &Corrections,
    ) -> Result<()> {
        let earlier =
            self.layouts().await?.corrections(Some(account)).remove(fingerprint).unwrap_or_default();
        let upsert = sql!(
            "INSERT INTO layouts (profile_id, account_id, fingerprint, corrections, corrected_at) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT (profile_id, account_id, fingerprint)
             DO UPDATE SET corrections = excluded.corrections, corrected_at = excluded.corrected_at",
            self.profile.id,
            account,
            fingerprint,
            serde_json::to_string(&new.clone().or(&earlier))?,
            self.now,
        );
        self.db.run(upsert).await.map(drop)
    }
}
