//! Taking a household's data away, and erasing it. Both find its tables by their `profile_id` column, so a new table
//! cannot be forgotten.

use std::fs::File;

use lienzo_shared::domain::books::ProfileId;

use super::{User, find};
use crate::{
    Ledger, Result,
    db::{
        Sql,
        dump::{self, Columns, Part},
        schema, sql,
    },
    store::profile,
};

/// What lets people in, and the server's own bookkeeping.
const NOT_COPIED: [&str; 5] = ["users", "invitations", "loan_pins", "requests", "jobs"];

fn has(columns: &Columns, name: &str) -> bool {
    columns.iter().any(|(its, _)| its == name)
}

/// A household as its owner may see it: without the other members' conversations.
struct Household<'a>(&'a User);

impl Part for Household<'_> {
    fn rows_of(&self, table: &str, columns: &Columns) -> Option<Sql> {
        let of_household = sql!("WHERE profile_id = ?", self.0.household);
        let own = |column: &'static str| {
            of_household.clone().then(sql!("AND")).then(sql!(column)).then(self.0.is_theirs())
        };
        match table {
            "profiles" => Some(sql!("WHERE id = ?", self.0.household)),
            "conversations" => Some(own("name")),
            _ if NOT_COPIED.contains(&table) || !has(columns, "profile_id") => None,
            _ if has(columns, "conversation") => Some(own("conversation")),
            _ => Some(of_household),
        }
    }

    fn replacement(&self, table: &str, column: &str) -> Option<&'static str> {
        (column == "profile_id" || (table, column) == ("profiles", "id")).then_some("me")
    }
}

impl Ledger {
    /// Writes a backup of the owner's household alone. Restored in another Lienzo, it is that one's own books.
    pub async fn copy_household(&self, owner: &User, file: &File) -> Result<()> {
        owner.household_if_owner()?;
        let version = schema::newest();
        dump::write(&self.begin_read().await?, version, &Household(owner), file).await.map(drop)
    }

    /// Deletes its books and their history, its members, and their demos. Backups are not touched.
    pub async fn erase_household(&self, owner: &User) -> Result<()> {
        let db = self.lock_users().await?;
        let members = find(&db, sql!("WHERE profile_id = ?", owner.household)).await?;
        // Their role is read again under the lock.
        let owner = super::member(&db, &owner.household, &owner.id).await?;
        let profiles: Vec<_> =
            members.iter().map(User::demo).chain([owner.household_if_owner()?.clone()]).collect();
        db.script(self.dialect.unprotect_audit()).await?;
        for table in schema::tables(i64::MAX).rev().filter(|table| !table.is_derived).map(|table| table.name)
        {
            if has(&dump::columns(&db, table).await?, "profile_id") {
                db.run(
                    sql!("DELETE FROM")
                        .then(sql!(table))
                        .then(sql!("WHERE profile_id IN"))
                        .then(Sql::list(&profiles)),
                )
                .await?;
            }
        }
        db.run(sql!("DELETE FROM line_stamps WHERE profile_id IN").then(Sql::list(&profiles))).await?;
        db.run(sql!("DELETE FROM profiles WHERE id IN").then(Sql::list(&profiles))).await?;
        db.script(self.dialect.protect_audit()).await?;
        profile::insert(&db, &ProfileId::me()).await?;
        db.commit().await?;
        self.fresh_demos.forget();
        Ok(())
    }
}
