//! Storing invoices, reading them back, and taking an import of them back.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use lienzo_shared::{
    Period,
    api::{importing::PastImport, invoices::InvoiceReceipt},
    domain::{
        books::{Context, ImportId},
        invoices::{Invoice, Regime, Rfc, SatStatus, Side, Taxpayer, Uuid},
    },
};
use lienzo_statements::invoices::Document;
use serde_json::json;

use super::{Entry, LinkState, Register};
use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{Row, Sql, from_row, parse, sql, text_columns},
};

const ENCODED: &str = "base64:";
/// Files in one statement. Each may be large.
const BATCH_FILES: usize = 50;

text_columns!(parse => Uuid, Rfc, Regime);
from_row!(Taxpayer { rfc, regime });
from_row!(SatStatus { uuid, is_cancelled, date });

/// What an import brings, all of it this taxpayer's.
pub(crate) struct Batch {
    pub taxpayer: Taxpayer,
    pub documents: Vec<Document>,
    pub statuses: Vec<SatStatus>,
}

fn as_text(xml: &[u8]) -> String {
    match std::str::from_utf8(xml) {
        Ok(text) if !text.contains('\0') => text.into(),
        _ => format!("{ENCODED}{}", BASE64_STANDARD.encode(xml)),
    }
}

fn as_bytes(stored: String) -> Result<Vec<u8>> {
    match stored.strip_prefix(ENCODED) {
        Some(encoded) => BASE64_STANDARD.decode(encoded).map_err(|error| Error::Corrupt(error.to_string())),
        None => Ok(stored.into_bytes()),
    }
}

impl Books {
    pub async fn taxpayer(&self) -> Result<Option<Taxpayer>> {
        self.db.first(sql!("SELECT rfc, regime FROM taxpayers WHERE profile_id = ?", self.profile.id)).await
    }

    /// Whether invoices and taxes are anything to this person.
    pub async fn has_business_or_invoices(&self) -> Result<bool> {
        Ok(self.profile.business_name.is_some()
            || self.taxpayer().await?.is_some()
            || self.accounts().await?.iter().any(|account| account.context == Context::Business))
    }

    /// The names of the most frequent clients and suppliers, each with whether it is a client's.
    pub async fn invoice_parties(&self, limit: u32) -> Result<Vec<(String, bool)>> {
        let query = sql!(
            "SELECT party, is_issued FROM invoices WHERE profile_id = ? GROUP BY party, is_issued ORDER BY COUNT(*) DESC, 1, 2 LIMIT ?",
            self.profile.id,
            limit,
        );
        self.db.rows(query).await?.iter().map(|row| Ok((row.get("party")?, row.get("is_issued")?))).collect()
    }

    /// It is read once, so a writer must not ask for it.
    pub async fn register(&self) -> Result<Arc<Register>> {
        let load = || {
            Box::pin(async { Result::<_>::Ok(Arc::new(self.load_register(LinkState::ALL).await?) as Arc<_>) })
        };
        Ok(Arc::downcast(self.register.get_or_try_init(load).await?.clone()).unwrap_or_default())
    }

    pub(super) async fn load_register(&self, links: &[LinkState]) -> Result<Register> {
        let Some(taxpayer) = self.taxpayer().await? else { return Ok(Register::default()) };
        let (profile, mut entries) = (&self.profile.id, Vec::new());
        let take = |row: Row| {
            let invoice: Invoice = serde_json::from_str(&row.get::<String>("facts")?)?;
            let side = invoice.side_of(&taxpayer.rfc).unwrap_or(Side::Received);
            entries.push(Entry::new(invoice, side, row.get("is_private")?));
            Ok(())
        };
        self.db
            .each(sql!("SELECT facts, is_private FROM invoices WHERE profile_id = ?", profile), take)
            .await?;
        let statuses = sql!(
            "SELECT uuid, MAX(is_cancelled) AS is_cancelled, MIN(date) AS date FROM invoice_statuses WHERE profile_id = ? GROUP BY uuid",
            profile
        );
        Ok(Register::new(taxpayer, entries, self.db.all(statuses).await?, self.invoice_links(links).await?))
    }

    /// Their files as they came, in no order.
    pub async fn invoice_files(&self, uuids: &[&Uuid]) -> Result<Vec<(Uuid, Vec<u8>)>> {
        let mut files = Vec::new();
        for uuids in uuids.chunks(BATCH_FILES) {
            let query =
                sql!("SELECT uuid, xml FROM invoice_files WHERE profile_id = ? AND uuid IN", self.profile.id);
            let take = |row: Row| {
                files.push((row.get("uuid")?, as_bytes(row.get("xml")?)?));
                Ok(())
            };
            self.db.each(query.then(Sql::list(uuids)), take).await?;
        }
        Ok(files)
    }

    pub async fn invoice_receipt(&self, import: &ImportId) -> Result<Option<InvoiceReceipt>> {
        let query = sql!(
            "SELECT receipt FROM invoice_imports WHERE profile_id = ? AND id = ?",
            self.profile.id,
            import
        );
        Ok(self.db.value::<String>(query).await?.as_deref().map(serde_json::from_str).transpose()?)
    }

    /// Each with the instant at which it was made. They name no account, and have no rows.
    pub(crate) async fn past_invoice_imports(&self) -> Result<Vec<(i64, PastImport)>> {
        let query = sql!(
            "SELECT id, created_at, day, origin, first_day, last_day FROM invoice_imports WHERE profile_id = ?",
            self.profile.id
        );
        let past = |row: &Row| {
            let (id, day, files) = (row.get("id")?, row.get("day")?, vec![row.get("origin")?]);
            let period = Period::new(row.get("first_day")?, row.get("last_day")?);
            Ok((row.get("created_at")?, PastImport { id, day, files, accounts: Vec::new(), period, rows: 0 }))
        };
        self.db.rows(query).await?.iter().map(past).collect()
    }
}

impl BooksWriter {
    /// What is stored already stays as it is. It does not match them.
    pub(crate) async fn store_invoices(&self, import: &ImportId, batch: &Batch) -> Result<()> {
        let (profile, Taxpayer { rfc, regime }) = (&self.profile.id, &batch.taxpayer);
        if self.taxpayer().await?.is_some_and(|known| known.rfc != *rfc) {
            return Err(Violation::ImportOvertaken.into());
        }
        let upsert = sql!(
            "INSERT INTO taxpayers (profile_id, rfc, regime) VALUES (?, ?, ?) ON CONFLICT (profile_id) DO UPDATE SET regime = excluded.regime",
            profile,
            rfc,
            regime,
        );
        self.db.run(upsert).await?;
        for documents in batch.documents.chunks(BATCH_FILES) {
            let (mut facts, mut files, mut sources) = (Vec::new(), Vec::new(), Vec::new());
            for Document { invoice, xml, .. } in documents {
                let row = |value: &str| sql!("(?, ?, ?)", profile, invoice.uuid, value);
                let side = invoice.side_of(rfc).unwrap_or(Side::Received);
                facts.push(sql!(
                    "(?, ?, ?, ?, ?)",
                    profile,
                    invoice.uuid,
                    invoice.party(side).name,
                    side == Side::Issued,
                    serde_json::to_string(invoice)?
                ));
                files.push(row(&as_text(xml)));
                sources.push(row(import.as_str()));
            }
            self.db.insert_all("invoices (profile_id, uuid, party, is_issued, facts)", facts).await?;
            self.db.insert_all("invoice_files (profile_id, uuid, xml)", files).await?;
            self.db.insert_all("invoice_sources (profile_id, uuid, import_id)", sources).await?;
        }
        let statuses = batch
            .statuses
            .iter()
            .map(|it| sql!("(?, ?, ?, ?, ?)", profile, it.uuid, import, it.is_cancelled, it.date));
        self.db
            .insert_all(
                "invoice_statuses (profile_id, uuid, import_id, is_cancelled, date)",
                statuses.collect(),
            )
            .await
    }

    /// Makes it an import that the person can look at and undo.
    pub(crate) async fn record_invoice_import(
        &self,
        import: &ImportId,
        batch: &Batch,
        origin: &str,
        receipt: &InvoiceReceipt,
    ) -> Result<()> {
        let dates = batch
            .documents
            .iter()
            .map(|it| it.invoice.date)
            .chain(batch.statuses.iter().filter_map(|it| it.date));
        let days = dates.map(Period::day).reduce(Period::hull).unwrap_or(Period::day(self.today));
        let insert = sql!(
            "INSERT INTO invoice_imports (profile_id, id, created_at, day, origin, first_day, last_day, receipt) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            self.profile.id,
            import,
            self.now,
            self.today,
            origin,
            days.from,
            days.to,
            serde_json::to_string(receipt)?,
        );
        self.db.run(insert).await?;
        self.audit("import_invoices", &(), &json!({ "file": origin, "invoices": receipt.imported })).await
    }

    /// An invoice that another import also brought stays. With the last import goes the RFC.
    pub(crate) async fn take_back_invoices(&self, import: &ImportId) -> Result<()> {
        let profile = &self.profile.id;
        let delete =
            |table| sql!("DELETE FROM").then(sql!(table)).then(sql!("WHERE profile_id = ?", profile));
        if self.db.run(delete("invoice_imports").then(sql!("AND id = ?", import))).await? == 0 {
            return Ok(());
        }
        for table in ["invoice_sources", "invoice_statuses"] {
            self.db.run(delete(table).then(sql!("AND import_id = ?", import))).await?;
        }
        for table in ["invoices", "invoice_files"] {
            let kept = sql!(
                "AND NOT EXISTS (SELECT 1 FROM invoice_sources s WHERE s.profile_id = ? AND s.uuid =",
                profile
            );
            self.db.run(delete(table).then(kept).then(sql!(table)).then(sql!(".uuid)"))).await?;
        }
        if self.past_invoice_imports().await?.is_empty() {
            self.match_invoices().await?;
            self.db.run(delete("taxpayers")).await?;
        }
        Ok(())
    }

    pub(crate) async fn mark_invoice(&self, uuid: &Uuid, is_private: bool) -> Result<()> {
        let update = sql!(
            "UPDATE invoices SET is_private = ? WHERE profile_id = ? AND uuid = ? RETURNING facts",
            is_private,
            self.profile.id,
            uuid
        );
        let facts =
            self.db.value::<String>(update).await?.ok_or_else(|| Error::not_found("invoice", uuid))?;
        let invoice: Invoice = serde_json::from_str(&facts)?;
        self.audit(
            "mark_invoice",
            &(),
            &json!({ "name": invoice.issuer.name, "folio": invoice.number(), "isPrivate": is_private }),
        )
        .await
    }

    pub(crate) async fn set_regime(&self, regime: Option<Regime>) -> Result<()> {
        let before = self.taxpayer().await?.ok_or_else(|| Error::not_found("taxpayer", &self.profile.id))?;
        self.db
            .run(sql!("UPDATE taxpayers SET regime = ? WHERE profile_id = ?", regime, self.profile.id))
            .await?;
        self.audit("set_regime", &json!({ "regime": before.regime }), &json!({ "regime": regime })).await
    }
}
