//! What earlier files taught: the person's corrections, and which account files like them belong to.

use std::collections::HashMap;

use lienzo_shared::{
    books::AccountId,
    importing::{Corrections, TableReading},
};
use lienzo_statements::Statement;

use crate::{Books, Change, Result, sql::sql};

pub(super) struct Layouts {
    /// Oldest first.
    corrections: Vec<(AccountId, String, Corrections)>,
    /// The [`signature`] of each earlier import, newest first.
    signatures: Vec<(String, AccountId)>,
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
        let corrections = self.db.all(corrected, |row| {
            Ok((row.take()?, row.take()?, serde_json::from_str(&row.take::<String>()?)?))
        });
        Ok(Layouts {
            corrections: corrections.await?,
            signatures: self.db.all(signed, |row| Ok((row.take()?, row.take()?))).await?,
        })
    }
}

impl Layouts {
    /// Two banks may share their headings and still differ in signs and dates, so another account only
    /// lends what its columns mean.
    pub fn corrections(&self, account: Option<&AccountId>) -> HashMap<String, Corrections> {
        let (own, others): (Vec<_>, Vec<_>) =
            self.corrections.iter().partition(|(owner, ..)| Some(owner) == account);
        let lent = others
            .into_iter()
            .filter(|(_, layout, corrections)| {
                corrections.columns.is_some() && !layout.starts_with(TableReading::PDF_MARK)
            })
            .map(|(_, layout, corrections)| {
                (
                    layout.clone(),
                    Corrections { columns: corrections.columns.clone(), ..Corrections::default() },
                )
            });
        lent.chain(own.into_iter().map(|(_, layout, corrections)| (layout.clone(), corrections.clone())))
            .collect()
    }

    pub fn account_for(&self, statement: &Statement) -> Option<&AccountId> {
        let wanted = signature(statement);
        self.signatures.iter().find(|(known, _)| *known == wanted).map(|(_, account)| account)
    }
}

impl Change {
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
