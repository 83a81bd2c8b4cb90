//! Past imports, and taking one back as a whole.

use lienzo_shared::{
    Lang, Period,
    books::{AccountId, ImportId, ProfileId},
    importing::PastImport,
};

use crate::{Actor, Books, Change, Error, Ledger, Result, sql::sql};

impl Books {
    /// The latest first.
    pub async fn past_imports(&self) -> Result<Vec<PastImport>> {
        let query = sql!(
            "SELECT i.batch_id, i.day, i.origin, a.name, i.covers_from, i.covers_to, i.row_count
             FROM imports i JOIN accounts a ON a.profile_id = i.profile_id AND a.id = i.account_id
             WHERE i.profile_id = ? AND i.published = 1 AND i.batch_id IS NOT NULL ORDER BY i.created_at DESC, i.origin",
            self.profile.id
        );
        let parts = self.db.all(query, |row| {
            Ok(PastImport {
                id: row.take()?,
                day: row.take()?,
                files: vec![row.take()?],
                accounts: vec![row.take()?],
                period: Period::new(row.take()?, row.take()?),
                rows: row.take()?,
            })
        });
        let mut imports: Vec<PastImport> = Vec::new();
        for part in parts.await? {
            let Some(whole) = imports.iter_mut().find(|whole| whole.id == part.id) else {
                imports.push(part);
                continue;
            };
            whole.rows += part.rows;
            whole.period = whole.period.hull(part.period);
            for (names, more) in [(&mut whole.files, part.files), (&mut whole.accounts, part.accounts)] {
                names.extend(more.into_iter().filter(|name| !names.contains(name)).collect::<Vec<_>>());
            }
        }
        Ok(imports)
    }
}

impl Ledger {
    /// Takes back every file of an import, with its balances and coverage. A row that a later file also
    /// listed stays, as that file's.
    pub async fn undo_import(&self, profile: &ProfileId, id: &ImportId, lang: Lang) -> Result<()> {
        let mut change = self.write(profile, Actor::Person, lang).await?;
        let query = sql!(
            "SELECT id, account_id, made_account, covers_from, covers_to FROM imports
             WHERE profile_id = ? AND batch_id = ? AND published = 1",
            profile,
            id,
        );
        let parts: Vec<(ImportId, AccountId, bool, Period)> = (change.db)
            .all(query, |row| {
                Ok((row.take()?, row.take()?, row.take()?, Period::new(row.take()?, row.take()?)))
            })
            .await?;
        let days = parts
            .iter()
            .map(|part| part.3)
            .reduce(Period::hull)
            .ok_or_else(|| Error::not_found("import", id))?;
        // Hidden at once and whole, and deleted afterwards in short turns. Dated zero, any later sweep
        // finishes the work should this process die.
        let hide = sql!(
            "UPDATE imports SET published = 0, created_at = 0 WHERE profile_id = ? AND batch_id = ?",
            profile,
            id
        );
        change.db.run(hide).await?;
        change.books.find_unpublished().await?;
        for (import, account, ..) in &parts {
            change.hand_over(import, account).await?;
            change.unpair(import, account).await?;
        }
        for (_, account, made_account, _) in &parts {
            if *made_account {
                change.delete_account_if_unused(account).await?;
            }
        }
        change.pair_transfers(days).await?;
        change.link_deferred_purchases().await?;
        change.audit("undo_import", id, &()).await?;
        change.commit().await?;
        self.sweep(profile, Some(id)).await
    }
}

impl Change {
    async fn hand_over(&self, import: &ImportId, account: &AccountId) -> Result<()> {
        let profile = &self.profile.id;
        let others = sql!(
            "SELECT id FROM imports WHERE profile_id = ? AND account_id = ? AND published = 1 ORDER BY created_at",
            profile,
            account
        );
        for heir in self.db.all(others, |row| row.take::<ImportId>()).await? {
            let listed = || {
                sql!(
                    "(SELECT transaction_id FROM overlaps_seen WHERE profile_id = ? AND import_id = ?)",
                    profile,
                    heir
                )
            };
            let set = |table| {
                sql!("UPDATE").then(sql!(table)).then(sql!(
                    "SET import_id = ? WHERE profile_id = ? AND import_id = ? AND",
                    heir,
                    profile,
                    import
                ))
            };
            self.db.run(set("lines").then(sql!("transaction_id IN")).then(listed())).await?;
            let moved = self.db.run(set("transactions").then(sql!("id IN")).then(listed())).await?;
            let count = sql!(
                "UPDATE imports SET row_count = row_count + ? WHERE profile_id = ? AND id = ?",
                moved as i64,
                profile,
                heir
            );
            self.db.run(count).await?;
        }
        Ok(())
    }

    async fn delete_account_if_unused(&self, account: &AccountId) -> Result<()> {
        let profile = &self.profile.id;
        // Whichever import is undone last takes the account with it.
        let pass_on = sql!(
            "UPDATE imports SET made_account = 1 WHERE profile_id = ? AND account_id = ? AND published = 1",
            profile,
            account
        );
        let mut is_used = self.db.run(pass_on).await? > 0;
        for table in ["transactions", "balances"] {
            let any =
                sql!("SELECT account_id FROM").then(sql!(table)).then(sql!("l WHERE")).then(self.visible());
            is_used |= self
                .db
                .value::<AccountId>(any.then(sql!("AND account_id = ? LIMIT 1", account)))
                .await?
                .is_some();
        }
        if !is_used {
            self.db
                .run(sql!("DELETE FROM accounts WHERE profile_id = ? AND id = ?", profile, account))
                .await?;
        }
        Ok(())
    }
}
