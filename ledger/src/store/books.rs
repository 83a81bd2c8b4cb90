//! One profile's books at one moment.

use lienzo_shared::{
    Date,
    domain::books::{ImportId, ProfileId},
};

use crate::{
    Clock, Ledger, Profile, Result,
    db::{Db, Sql, from_row, sql},
};

/// Every read through it sees the same data, and only this profile's. It holds a connection, so drop it
/// before opening another.
pub struct Books {
    pub profile: Profile,
    pub today: Date,
    /// Unix seconds.
    pub(crate) now: i64,
    pub(crate) db: Db,
    /// Imports that are still being written.
    unpublished: Vec<ImportId>,
    /// Its invoices, once they have been read. The module that knows them comes after this one.
    pub(crate) register: tokio::sync::OnceCell<std::sync::Arc<dyn std::any::Any + Send + Sync>>,
}

from_row! {
    struct Edition {
        revision: i64,
        last_change: Option<i64>,
    }
}

impl Ledger {
    pub async fn read(&self, profile: &ProfileId) -> Result<Books> {
        self.freshen(profile).await?;
        match Books::load(self.begin_read().await?, profile, &self.clock).await {
            // Another process has restored a backup from before this demo was made.
            Err(crate::Error::NotFound { .. }) if profile.is_demo() => {
                self.fresh_demos.forget();
                self.freshen(profile).await?;
                Books::load(self.begin_read().await?, profile, &self.clock).await
            }
            books => books,
        }
    }
}

impl Books {
    pub(crate) async fn load(db: Db, id: &ProfileId, clock: &Clock) -> Result<Self> {
        let profile = Profile::load(&db, id).await?;
        let mut books = Self {
            profile,
            today: clock.today(),
            now: clock.now(),
            db,
            unpublished: Vec::new(),
            register: Default::default(),
        };
        books.find_unpublished().await?;
        Ok(books)
    }

    pub(crate) async fn find_unpublished(&mut self) -> Result<()> {
        let query = sql!("SELECT id FROM imports WHERE profile_id = ? AND published = 0", self.profile.id);
        self.unpublished = self.db.column(query).await?;
        Ok(())
    }

    /// Differs after any change to the books, and after a preview of one is made or declined.
    pub async fn edition(&self) -> Result<String> {
        let query = sql!(
            "SELECT revision, (SELECT CAST(MAX(number) + SUM(declined) AS BIGINT) FROM changes WHERE profile_id = p.id) AS last_change
             FROM profiles p WHERE id = ?",
            self.profile.id
        );
        let edition = self.db.first::<Edition>(query).await?;
        Ok(edition.map(|it| format!("{}.{}", it.revision, it.last_change.unwrap_or(0))).unwrap_or_default())
    }

    /// The condition for this profile's published rows, in any table with an `import_id`, aliased `l`.
    pub(crate) fn visible(&self) -> Sql {
        let mine = sql!("l.profile_id = ?", self.profile.id);
        if self.unpublished.is_empty() {
            return mine;
        }
        mine.then(sql!("AND COALESCE(l.import_id, '') NOT IN")).then(Sql::list(&self.unpublished))
    }
}
