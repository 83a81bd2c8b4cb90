//! A profile's categories: the built-in ones and its own.

use lienzo_shared::{
    Lang,
    books::{CategoryId, Kind},
    categories::{BUILT_IN, BuiltIn},
    untrusted::fold,
};
use serde::Serialize;

use crate::{Books, Change, Result, ids::new_id, sql::sql};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Category {
    pub id: CategoryId,
    /// What a line of this category usually is.
    pub kind: Kind,
    /// `None` for a built-in one, whose label is translated.
    pub own_name: Option<String>,
}

impl Category {
    pub fn label(&self, lang: Lang) -> &str {
        let built_in = || BuiltIn::find(self.id.as_str()).map(|category| category.label(lang));
        self.own_name.as_deref().or_else(built_in).unwrap_or(self.id.as_str())
    }
}

/// The built-in categories, then the profile's own.
#[derive(Debug, Clone)]
pub struct Categories(pub Vec<Category>);

impl Categories {
    pub fn get(&self, id: &CategoryId) -> Option<&Category> {
        self.0.iter().find(|category| category.id == *id)
    }

    /// By its id or by its label in either language, whatever the case and accents.
    pub fn named(&self, name: &str) -> Option<&Category> {
        let name = fold(name);
        let built_in = BuiltIn::named(&name).map(|category| category.key);
        // The person's own come last, and win.
        self.0.iter().rev().find(|category| match &category.own_name {
            Some(own) => category.id.as_str() == name || fold(own) == name,
            None => Some(category.id.as_str()) == built_in,
        })
    }

    pub fn label(&self, id: &CategoryId, lang: Lang) -> String {
        self.get(id).map_or(id.as_str(), |category| category.label(lang)).to_owned()
    }
}

impl Books {
    pub async fn categories(&self) -> Result<Categories> {
        let query =
            sql!("SELECT id, kind, name FROM categories WHERE profile_id = ? ORDER BY name", self.profile.id);
        let own = self
            .db
            .all(query, |row| Ok(Category { id: row.take()?, kind: row.take()?, own_name: row.take()? }))
            .await?;
        let built_in = BUILT_IN.iter().map(|category| Category {
            id: category.key.into(),
            kind: category.kind,
            own_name: None,
        });
        Ok(Categories(built_in.chain(own).collect()))
    }
}

impl Change {
    /// The category of this name, added as the person's own if there is none.
    pub async fn ensure_category(&self, name: &str, kind: Kind) -> Result<Category> {
        let name = self.name(name)?;
        if let Some(category) = self.categories().await?.named(&name) {
            return Ok(category.clone());
        }
        let category = Category { id: CategoryId(new_id("cat")), kind, own_name: Some(name) };
        self.insert_category(&category).await?;
        Ok(category)
    }

    pub(crate) async fn insert_category(&self, category: &Category) -> Result<()> {
        let insert = sql!(
            "INSERT INTO categories (profile_id, id, name, kind) VALUES (?, ?, ?, ?)",
            self.profile.id,
            category.id,
            category.own_name,
            category.kind,
        );
        self.db.run(insert).await?;
        self.audit("create_category", &(), category).await
    }
}
