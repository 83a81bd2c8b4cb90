//! Whose books these are, and how they like them shown.

pub use lienzo_shared::records::Preferences;
use lienzo_shared::{Currency, Lang, books::ProfileId};
use serde::Serialize;

use crate::{
    Change, Error, Ledger, Result,
    sql::{Db, sql},
};

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub id: ProfileId,
    /// May be empty.
    pub name: String,
    /// `None` until the person chooses.
    pub lang: Option<Lang>,
    /// An ISO 3166 country code. It decides how an ambiguous date is read.
    pub region: String,
    /// The currency that totals are in.
    pub currency: Currency,
    /// Where the person studies, if they do.
    pub school: Option<String>,
    pub business_name: Option<String>,
    pub preferences: Preferences,
}

impl Profile {
    pub(crate) async fn load(db: &Db, id: &ProfileId) -> Result<Self> {
        let query = sql!(
            "SELECT name, lang, region, currency, school, business_name, preferences FROM profiles WHERE id = ?",
            id
        );
        let found = db.first(query, |row| {
            Ok(Self {
                id: id.clone(),
                name: row.take()?,
                lang: row.take()?,
                region: row.take()?,
                currency: row.take()?,
                school: row.take()?,
                business_name: row.take()?,
                preferences: serde_json::from_str(&row.take::<String>()?)?,
            })
        });
        found.await?.ok_or_else(|| Error::not_found("profile", id))
    }
}

pub(crate) async fn insert(db: &Db, id: &ProfileId) -> Result<()> {
    let empty = sql!(
        "INSERT INTO profiles (id, name, region, currency, preferences, revision)
         VALUES (?, '', 'MX', 'MXN', '{}', 0) ON CONFLICT DO NOTHING",
        id
    );
    db.run(empty).await.map(drop)
}

impl Ledger {
    /// Starts empty books under this id, unless they exist.
    pub async fn create_profile(&self, id: &ProfileId) -> Result<()> {
        let exists = sql!("SELECT id FROM profiles WHERE id = ?", id);
        if self.begin_read().await?.value::<String>(exists).await?.is_some() {
            return Ok(());
        }
        let db = self.begin_write(id.as_str()).await?;
        insert(&db, id).await?;
        db.commit().await
    }

    /// Whether these books hold an account yet.
    pub async fn is_in_use(&self, id: &ProfileId) -> Result<bool> {
        let any = sql!("SELECT id FROM accounts WHERE profile_id = ? LIMIT 1", id);
        Ok(self.begin_read().await?.value::<String>(any).await?.is_some())
    }
}

impl Change {
    /// Preferences are about the screen, not the books, so they leave no audit entry.
    pub async fn set_preferences(&mut self, preferences: Preferences) -> Result<()> {
        let stored = serde_json::to_string(&preferences)?;
        self.db
            .run(sql!("UPDATE profiles SET preferences = ? WHERE id = ?", stored, self.profile.id))
            .await?;
        self.books.profile.preferences = preferences;
        Ok(())
    }
}
