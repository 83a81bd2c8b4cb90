//! Past imports, and taking one back as a whole.

use lienzo_shared::{
    Date, Lang, Period,
    api::{importing::PastImport, receipt::StatementReceipt},
    domain::books::{AccountId, CategoryId, ImportId, ProfileId},
};

use serde_json::json;

use crate::{
    Actor, Books, BooksWriter, Error, Ledger, Result,
    db::{from_row, sql},
};

from_row! {
    struct ImportedFile {
        batch_id: ImportId,
        created_at: i64,
        day: Date,
        origin: String,
        account: String,
        period: Period = ..,
        row_count: u32,
    }
}

from_row! {
    /// What one statement of an import brought.
    struct ImportPart {
        id: ImportId,
        account_id: AccountId,
        made_account: bool,
        period: Period = ..,
    }
}

from_row! {
    struct Told {
        origin: String,
        receipt: String,
    }
}

impl Books {
    /// What was said of each statement of an import, with its file's name. Version 1 kept none.
    pub async fn receipts(&self, batch: &ImportId) -> Result<Vec<(String, StatementReceipt)>> {
        let query = sql!(
            "SELECT origin, receipt FROM imports WHERE profile_id = ? AND batch_id = ? AND published = 1 AND receipt IS NOT NULL ORDER BY number",
            self.profile.id,
            batch,
        );
        self.db
            .all(query)
            .await?
            .into_iter()
            .map(|told: Told| Ok((told.origin, serde_json::from_str(&told.receipt)?)))
            .collect()
    }

    /// The latest first.
    pub async fn past_imports(&self) -> Result<Vec<PastImport>> {
        let query = sql!(
            "SELECT i.batch_id, i.created_at, i.day, i.origin, a.name AS account, i.row_count,
                    i.covers_from AS first_day, i.covers_to AS last_day
             FROM imports i JOIN accounts a ON a.profile_id = i.profile_id AND a.id = i.account_id
             WHERE i.profile_id = ? AND i.published = 1 AND i.batch_id IS NOT NULL ORDER BY i.created_at DESC, i.origin",
            self.profile.id
        );
        let of_statements = self.db.all(query).await?.into_iter().map(|file: ImportedFile| {
            let ImportedFile { batch_id: id, created_at, day, origin, account, period, row_count: rows } =
                file;
            (created_at, PastImport { id, day, files: vec![origin], accounts: vec![account], period, rows })
        });
        let mut parts: Vec<_> = of_statements.collect();
        parts.extend(self.past_invoice_imports().await?);
        parts.sort_by_key(|&(created_at, _)| std::cmp::Reverse(created_at));
        let mut imports: Vec<PastImport> = Vec::new();
        for (_, part) in parts {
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
        let mut writer = self.writer(profile, Actor::Person, lang).await?;
        let query = sql!(
            "SELECT id, account_id, made_account, covers_from AS first_day, covers_to AS last_day FROM imports
             WHERE profile_id = ? AND batch_id = ? AND published = 1",
            profile,
            id,
        );
        let parts: Vec<ImportPart> = writer.db.all(query).await?;
        let days = parts.iter().map(|part| part.period).reduce(Period::hull);
        let taken = writer.past_imports().await?.into_iter().find(|past| past.id == *id);
        if days.is_none() && taken.is_none() {
            return Err(Error::not_found("import", id));
        }
        writer.take_back_invoices(id).await?;
        // Version 1 kept a correction apart from its import, and wrote it as that was published.
        let forget = sql!(
            "DELETE FROM layouts WHERE profile_id = ? AND EXISTS (SELECT 1 FROM imports i WHERE i.profile_id = layouts.profile_id
                 AND i.batch_id = ? AND i.layout IS NULL AND i.account_id = layouts.account_id
                 AND layouts.corrected_at BETWEEN i.created_at AND i.created_at + 60)",
            profile,
            id,
        );
        writer.db.run(forget).await?;
        let rates = writer.rates().await?.all;
        // Hidden at once and whole, and deleted afterwards in short turns. Dated zero, any later sweep
        // finishes the work should this process die.
        let hide = sql!(
            "UPDATE imports SET published = 0, created_at = 0 WHERE profile_id = ? AND batch_id = ?",
            profile,
            id
        );
        writer.db.run(hide).await?;
        writer.books.find_unpublished().await?;
        for part in &parts {
            writer.hand_over(&part.id, &part.account_id).await?;
            writer.unpair(&part.id, &part.account_id).await?;
            writer.release_typed(&part.id).await?;
            writer.restore_replaced(&part.id).await?;
        }
        if writer.rates().await?.all != rates {
            writer.revalue().await?;
        }
        writer.delete_unused_categories().await?;
        for part in parts.iter().filter(|part| part.made_account) {
            writer.delete_account_if_unused(&part.account_id).await?;
        }
        writer.settle_accounts(parts.into_iter().map(|part| part.account_id).collect(), days).await?;
        writer
            .audit(
                "undo_import",
                &taken.map_or(json!(id), |it| match days {
                    Some(_) => json!([id, it.files.join(", "), it.rows]),
                    None => json!({ "file": it.files }),
                }),
                &(),
            )
            .await?;
        writer.commit().await?;
        self.sweep(profile, Some(id)).await
    }
}

impl BooksWriter {
    async fn hand_over(&self, import: &ImportId, account: &AccountId) -> Result<()> {
        let profile = &self.profile.id;
        let others = sql!(
            "SELECT id FROM imports WHERE profile_id = ? AND account_id = ? AND published = 1 ORDER BY created_at",
            profile,
            account
        );
        for heir in self.db.column::<ImportId>(others).await? {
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
            self.db.run(set("typed_matches").then(sql!("transaction_id IN")).then(listed())).await?;
            let moved = self.db.run(set("transactions").then(sql!("id IN")).then(listed())).await?;
            let count = sql!(
                "UPDATE imports SET row_count = row_count + ? WHERE profile_id = ? AND id = ?",
                moved as i64,
                profile,
                heir
            );
            self.db.run(count).await?;
            // What it replaced stays replaced while the heir holds the replacements.
            if moved > 0 {
                self.db.run(set("replaced_lines").then(sql!("NOT EXISTS (SELECT 1 FROM withdrawn_ids w WHERE w.profile_id = ? AND w.import_id = ?)", profile, import))).await?;
            }
        }
        Ok(())
    }

    /// Those that a file brought, once its import is gone and nothing else has come to use them.
    async fn delete_unused_categories(&self) -> Result<()> {
        let profile = &self.profile.id;
        let mut orphans = sql!(
            "SELECT id FROM categories WHERE profile_id = ? AND batch_id IS NOT NULL AND batch_id NOT IN
                 (SELECT batch_id FROM imports WHERE profile_id = ? AND published = 1 AND batch_id IS NOT NULL)",
            profile,
            profile,
        );
        for table in ["rules", "budgets", "budget_history"] {
            orphans.push(
                sql!("AND id NOT IN (SELECT category_id FROM")
                    .then(sql!(table))
                    .then(sql!("WHERE profile_id = ? AND category_id IS NOT NULL)", profile)),
            );
        }
        for table in ["monthly_totals", "replaced_lines"] {
            orphans.push(
                sql!("AND id NOT IN (SELECT category_id FROM")
                    .then(sql!(table))
                    .then(sql!("l WHERE"))
                    .then(self.visible())
                    .then(sql!(")")),
            );
        }
        for id in self.db.column::<CategoryId>(orphans).await? {
            self.db.run(sql!("DELETE FROM categories WHERE profile_id = ? AND id = ?", profile, id)).await?;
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
