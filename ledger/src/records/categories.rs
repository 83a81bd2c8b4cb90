//! A profile's categories: the built-in ones and its own.

use lienzo_shared::domain::{
    books::{CategoryId, Kind},
    categories::{BUILT_IN, Categories, Category},
};

use crate::{
    Books, BooksWriter, Result,
    db::{from_row, sql},
    ids::new_id,
    names::checked_name,
};

from_row!(Category { id, kind, own_name = "name" });

impl Books {
    pub async fn categories(&self) -> Result<Categories> {
        let query =
            sql!("SELECT id, kind, name FROM categories WHERE profile_id = ? ORDER BY name", self.profile.id);
        let own: Vec<Category> = self.db.all(query).await?;
        let built_in = BUILT_IN.iter().map(|category| Category {
            id: category.key.into(),
            kind: category.kind,
            own_name: None,
        });
        Ok(Categories(built_in.chain(own).collect()))
    }
}

impl BooksWriter {
    /// The category of this name, added as the person's own if there is none.
    pub async fn ensure_category(&self, name: &str, kind: Kind) -> Result<Category> {
        let name = checked_name(name)?;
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
