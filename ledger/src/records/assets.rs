//! What the person owns outside their accounts, valued by hand at dates.

use lienzo_shared::{
    Period,
    domain::{
        records::StatedBalance,
        worth::{Asset, AssetId, AssetKind},
    },
    limits,
};

use crate::{
    Books, BooksWriter, Error, Result, Violation,
    db::{FromRow, Row, from_row, parse, sql, text_columns},
    error::require,
    ids::new_id,
    names::checked_name,
};

text_columns!(parse => AssetKind);
text_columns!(|id| Ok(Self(id)) => AssetId);
from_row!(StatedBalance { date, amount = "amount_minor" });

/// A row holds one of its values.
impl FromRow for Asset {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            revision: row.get("revision")?,
            name: row.get("name")?,
            kind: row.get("kind")?,
            context: row.get("context")?,
            values: vec![StatedBalance::from_row(row)?],
        })
    }
}

impl Books {
    pub async fn assets(&self) -> Result<Vec<Asset>> {
        let query = sql!(
            "SELECT a.id, a.revision, a.name, a.kind, a.context, v.date, v.amount_minor
             FROM assets a JOIN asset_values v ON v.profile_id = a.profile_id AND v.asset_id = a.id
             WHERE a.profile_id = ? ORDER BY a.name, a.id, v.date",
            self.profile.id
        );
        let mut assets: Vec<Asset> = Vec::new();
        for valued in self.db.all::<Asset>(query).await? {
            match assets.last_mut().filter(|last| last.id == valued.id) {
                Some(whole) => whole.values.extend(valued.values),
                None => assets.push(valued),
            }
        }
        Ok(assets)
    }

    async fn asset(&self, id: &AssetId) -> Result<Asset> {
        let found = self.assets().await?.into_iter().find(|asset| asset.id.as_ref() == Some(id));
        found.ok_or_else(|| Error::not_found("asset", id))
    }
}

impl BooksWriter {
    /// Of two values for one day, the last given stands.
    pub(crate) async fn save_asset(&self, mut asset: Asset) -> Result<()> {
        let before = match &asset.id {
            Some(id) => Some(self.asset(id).await?),
            None => None,
        };
        let revision = before.as_ref().map_or(asset.revision, |before| before.revision);
        Error::unless_current(asset.revision, revision)?;
        let most = limits::ASSETS;
        require(before.is_some() || self.assets().await?.len() < most, Violation::TooManyAssets { most })?;
        asset.values.reverse();
        asset.values.sort_by_key(|value| value.date);
        asset.values.dedup_by_key(|value| value.date);
        let most = limits::ASSET_VALUES;
        let is_valued = (1..=most).contains(&asset.values.len());
        require(
            is_valued && asset.values.iter().all(|it| !it.amount.is_negative()),
            Violation::AssetValues { most },
        )?;
        let past = Period::new(Period::ALL_TIME.from, self.today);
        require(asset.values.iter().all(|value| past.contains(value.date)), Violation::DateInTheFuture)?;
        let id = asset.id.get_or_insert_with(|| AssetId(new_id("asset"))).clone();
        let asset = Asset { name: checked_name(&asset.name)?, revision: revision.saturating_add(1), ..asset };
        self.erase_asset(&id).await?;
        let profile = &self.profile.id;
        let insert = sql!(
            "INSERT INTO assets (profile_id, id, name, kind, context, revision) VALUES (?, ?, ?, ?, ?, ?)",
            profile,
            id,
            asset.name,
            asset.kind,
            asset.context,
            asset.revision,
        );
        self.db.run(insert).await?;
        for value in &asset.values {
            let insert = sql!("INSERT INTO asset_values (profile_id, asset_id, date, amount_minor)");
            self.db
                .run(insert.then(sql!("VALUES (?, ?, ?, ?)", profile, id, value.date, value.amount)))
                .await?;
        }
        self.audit(if before.is_some() { "update_asset" } else { "create_asset" }, &before, &asset).await
    }

    pub(crate) async fn delete_asset(&self, id: &AssetId) -> Result<()> {
        let before = self.asset(id).await?;
        self.erase_asset(id).await?;
        self.audit("delete_asset", &before, &()).await
    }

    async fn erase_asset(&self, id: &AssetId) -> Result<()> {
        for statement in [
            "DELETE FROM asset_values WHERE profile_id = ? AND asset_id = ?",
            "DELETE FROM assets WHERE profile_id = ? AND id = ?",
        ] {
            self.db.run(sql!(statement, self.profile.id, id)).await?;
        }
        Ok(())
    }
}
