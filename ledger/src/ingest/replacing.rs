//! Taking out a stored transaction that a later file corrects, so that undoing that file brings it back.

use std::collections::HashMap;

use lienzo_shared::domain::books::{AccountId, ImportId, TransactionId};

use super::fingerprint::{Fingerprint, from_hex};
use crate::{
    BooksWriter, Result,
    db::{from_row, sql},
};

const LINE: &str = "position, context, kind, category_id, corrected, merchant, merchant_key, currency, amount_minor, base_minor";

from_row! {
    struct Withdrawal {
        import_id: ImportId,
        bank_id: String,
        replacement: Option<String>,
    }
}

from_row! {
    struct Printed {
        id: TransactionId,
        fingerprint: String,
    }
}

impl BooksWriter {
    /// Takes out each transaction whose id the bank has withdrawn in any file, earlier or later than its own.
    pub(super) async fn apply_withdrawals(&self, account: &AccountId) -> Result<()> {
        let of_account = |select| sql!(select).then(self.visible()).then(sql!("AND account_id = ?", account));
        let withdrawals: Vec<Withdrawal> = self
            .db
            .all(of_account("SELECT import_id, bank_id, replacement FROM withdrawn_ids l WHERE"))
            .await?;
        if withdrawals.is_empty() {
            return Ok(());
        }
        let by_id: HashMap<_, _> =
            withdrawals.iter().filter_map(|it| Some((from_hex(&it.bank_id)?, it))).collect();
        let mut heirs: HashMap<_, _> =
            withdrawals.iter().filter_map(|it| Some((it.replacement.clone()?, None))).collect();
        let mut withdrawn = Vec::new();
        let live = of_account("SELECT id, fingerprint FROM transactions l WHERE")
            .then(sql!("AND deleted = 0 AND fingerprint IS NOT NULL"));
        let note = |row: crate::db::Row| {
            let Printed { id, fingerprint } = crate::db::FromRow::from_row(&row)?;
            let withdrawal = Fingerprint::parse(&fingerprint).and_then(|print| by_id.get(&print.bank_id?));
            // A replacement may keep the id.
            withdrawn.extend(
                withdrawal
                    .filter(|it| it.replacement.as_ref() != Some(&fingerprint))
                    .map(|it| (id.clone(), *it)),
            );
            heirs.entry(fingerprint).and_modify(|heir| *heir = Some(id));
            Ok(())
        };
        self.db.each(live, note).await?;
        for (id, withdrawal) in withdrawn {
            let heir = withdrawal.replacement.as_ref().and_then(|print| heirs.get(print)?.as_ref());
            self.replace(&id, heir, &withdrawal.import_id).await?;
        }
        Ok(())
    }

    /// The heir takes the person's note, and their category if its money goes the same way.
    pub(super) async fn replace(
        &self,
        old: &TransactionId,
        heir: Option<&TransactionId>,
        import: &ImportId,
    ) -> Result<()> {
        let profile = &self.profile.id;
        self.free_other_side(old).await?;
        let its_lines = || sql!("FROM lines WHERE profile_id = ? AND transaction_id = ?", profile, old);
        let mut statements = vec![
            sql!("INSERT INTO replaced_lines (profile_id, account_id, import_id, transaction_id,")
                .then(sql!(LINE))
                .then(sql!(") SELECT profile_id, account_id, ?, transaction_id,", import))
                .then(sql!(LINE))
                .then(its_lines()),
        ];
        statements.extend(heir.into_iter().flat_map(|heir| [
            sql!(
                "UPDATE lines SET kind = o.kind, category_id = o.category_id, context = o.context, corrected = 1 FROM lines o
                 WHERE lines.profile_id = ? AND lines.transaction_id = ? AND o.profile_id = lines.profile_id AND o.transaction_id = ?
                   AND lines.position >= 0 AND o.position = 0 AND o.corrected = 1 AND (o.amount_minor < 0) = (lines.amount_minor < 0)",
                profile, heir, old,
            ),
            sql!(
                "UPDATE transactions SET note = o.note, search = transactions.search || ' ' || o.search FROM transactions o
                 WHERE transactions.profile_id = ? AND transactions.id = ? AND o.profile_id = transactions.profile_id AND o.id = ?
                   AND o.note IS NOT NULL",
                profile, heir, old,
            ),
        ]));
        statements.push(sql!("DELETE").then(its_lines()));
        statements.push(sql!(
            "UPDATE transactions SET deleted = 2, revision = revision + 1 WHERE profile_id = ? AND id = ?",
            profile,
            old
        ));
        for statement in statements {
            self.db.run(statement).await?;
        }
        Ok(())
    }

    pub(super) async fn restore_replaced(&self, import: &ImportId) -> Result<()> {
        let profile = &self.profile.id;
        let restore = sql!("INSERT INTO lines (profile_id, transaction_id, account_id, import_id, date,").then(sql!(LINE)).then(sql!(
            ") SELECT t.profile_id, t.id, t.account_id, t.import_id, t.date, r.position, r.context, r.kind, r.category_id,
                      r.corrected, r.merchant, r.merchant_key, r.currency, r.amount_minor, r.base_minor
               FROM replaced_lines r JOIN transactions t ON t.profile_id = r.profile_id AND t.id = r.transaction_id
               WHERE r.profile_id = ? AND r.import_id = ?",
            profile, import,
        ));
        self.db.run(restore).await?;
        let revive = sql!(
            "UPDATE transactions SET deleted = 0, revision = revision + 1 WHERE profile_id = ?
             AND id IN (SELECT transaction_id FROM replaced_lines WHERE profile_id = ? AND import_id = ?)",
            profile,
            profile,
            import,
        );
        self.db.run(revive).await.map(drop)
    }
}
