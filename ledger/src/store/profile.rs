//! Whose books these are, and how they like them shown.

use lienzo_shared::{
    Currency, Lang,
    domain::{books::ProfileId, records::Preferences},
};
use serde::Serialize;

use crate::{
    Error, Result,
    db::{Db, from_row, sql},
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

from_row!(Profile { id, name, lang, region, currency, school, business_name, preferences });

impl Profile {
    pub(crate) async fn load(db: &Db, id: &ProfileId) -> Result<Self> {
        let query = sql!(
            "SELECT id, name, lang, region, currency, school, business_name, preferences FROM profiles WHERE id = ?",
            id
        );
        db.first(query).await?.ok_or_else(|| Error::not_found("profile", id))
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
