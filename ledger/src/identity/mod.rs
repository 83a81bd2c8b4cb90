//! Users, their households, and what lets them in. A household is the users who share one profile.

mod attempts;
mod grants;
mod invitations;
mod leaving;
mod model_use;
mod oauth;
mod outside;
mod passwords;
mod second_factor;
mod sign_ins;

pub use attempts::{Attempt, Denied};
pub use grants::{Grant, Terms};
pub use invitations::Invitation;
use lienzo_shared::{
    domain::{books::ProfileId, untrusted::fold},
    keyed_enum, labels,
};
pub use oauth::{Client, CodeRequest, Redeeming, Tokens};
pub use outside::OutsideIdentity;
pub use passwords::PASSWORD_CHARS;
pub use sign_ins::SIGN_IN_SECONDS;

use crate::{
    Error, Ledger, Result, Violation,
    db::{Db, Sql, from_row, parse, sql, text_columns},
    ids::new_id,
};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
const NAME_CHARS: usize = 64;

keyed_enum! {
    pub enum HouseholdRole {
        /// An editor who also decides who is in the household.
        Owner = "owner",
        Editor = "editor",
        Viewer = "viewer",
    }
}

labels!(pub HouseholdRole::label {
    Owner: "Titular", "Owner";
    Editor: "Editor", "Editor";
    Viewer: "Lector", "Viewer";
});

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct User {
    pub id: String,
    /// What they sign in with.
    pub name: String,
    pub household: ProfileId,
    pub role: HouseholdRole,
    is_first: bool,
}

text_columns!(parse => HouseholdRole);
from_row!(User { id, name, household = "profile_id", role, is_first });

impl User {
    /// Their own copy of the demo, which is made when it is first opened.
    pub fn demo(&self) -> ProfileId {
        if self.is_first { ProfileId::demo() } else { ProfileId::demo_of(&self.id) }
    }

    /// The stored name of their conversation of this name. No name that a person can give has a colon.
    pub fn conversation(&self, name: &str) -> String {
        if self.is_first { name.to_owned() } else { format!("{}:{name}", self.id) }
    }

    /// After a column that names a conversation: the condition for theirs.
    fn is_theirs(&self) -> Sql {
        if self.is_first { sql!("NOT LIKE '%:%'") } else { sql!("LIKE ?", self.conversation("%")) }
    }

    pub fn may_write(&self, profile: &ProfileId) -> bool {
        *profile == self.demo() || *profile == self.household && self.role != HouseholdRole::Viewer
    }

    /// Their household, if they decide who is in it.
    pub fn household_if_owner(&self) -> Result<&ProfileId> {
        let is_owner = self.role == HouseholdRole::Owner;
        is_owner.then_some(&self.household).ok_or(Violation::OwnersOnly.into())
    }

    /// The start of a query for a user, in which `users` is aliased `u`.
    fn select() -> Sql {
        sql!("SELECT u.id, u.name, u.profile_id, u.role, u.is_first")
    }
}

/// How far a sign-in has come.
pub enum Entry {
    /// With the token of the sign-in.
    Whole(String),
    /// With the token to hand in beside the code.
    OwesCode(String),
}

/// Where a new user goes.
pub enum Joining {
    /// A household of their own. The very first user gets the books named here; any other, empty ones.
    Alone {
        existing_books: ProfileId,
    },
    Household(ProfileId, HouseholdRole),
}

/// A name and a password that are fit to be stored.
struct Newcomer {
    name: String,
    password_hash: String,
}

impl Newcomer {
    async fn new(name: &str, password: &str) -> Result<Self> {
        let name = fold(name);
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-+@".contains(c));
        if !is_plain || !(1..=NAME_CHARS).contains(&name.len()) {
            return Err(Violation::UserNameForm { most: NAME_CHARS }.into());
        }
        Ok(Self { password_hash: passwords::hash_new(&name, password).await?, name })
    }

    async fn insert(self, db: &Db, joining: Joining) -> Result<User> {
        if !find(db, sql!("WHERE name = ?", self.name)).await?.is_empty() {
            return Err(Violation::UserNameTaken { name: self.name }.into());
        }
        let is_first = !any(db).await?;
        let (household, role) = match joining {
            Joining::Alone { existing_books } if is_first => (existing_books, HouseholdRole::Owner),
            Joining::Alone { .. } => (ProfileId(new_id("household")), HouseholdRole::Owner),
            Joining::Household(household, role) => (household, role),
        };
        crate::store::profile::insert(db, &household).await?;
        let user = User { id: new_id("user"), name: self.name, household, role, is_first };
        db.run(sql!(
            "INSERT INTO users (id, name, password_hash, profile_id, role, is_first) VALUES (?, ?, ?, ?, ?, ?)",
            user.id, user.name, self.password_hash, user.household, role, is_first,
        ))
        .await?;
        require_an_owner(db, &user.household).await?;
        Ok(user)
    }
}

impl Ledger {
    /// The same database, with the audit naming this user for whatever is changed through it.
    pub fn acting_for(&self, user: &User) -> Self {
        let mut ledger = self.clone();
        ledger.user_name = Some(user.name.clone());
        ledger
    }

    /// One lock serves all that is about users: such writes are few and short.
    async fn lock_users(&self) -> Result<Db> {
        self.begin_write("/users").await
    }

    /// Runs one statement under that lock, and returns how many rows it changed.
    async fn change_users(&self, statement: Sql) -> Result<u64> {
        let db = self.lock_users().await?;
        let changed = db.run(statement).await?;
        db.commit().await.map(|()| changed)
    }

    pub async fn has_users(&self) -> Result<bool> {
        any(&self.begin_read().await?).await
    }

    /// Everyone, household by household.
    pub async fn users(&self) -> Result<Vec<User>> {
        find(&self.begin_read().await?, sql!("ORDER BY profile_id, name")).await
    }

    pub async fn members(&self, household: &ProfileId) -> Result<Vec<User>> {
        find(&self.begin_read().await?, sql!("WHERE profile_id = ? ORDER BY name", household)).await
    }

    pub async fn find_user(&self, name: &str) -> Result<User> {
        let found = find(&self.begin_read().await?, sql!("WHERE name = ?", fold(name))).await?.pop();
        found.ok_or_else(|| Violation::NoSuchUser { name: name.to_owned() }.into())
    }

    pub async fn create_user(&self, name: &str, password: &str, joining: Joining) -> Result<User> {
        let newcomer = Newcomer::new(name, password).await?;
        let db = self.lock_users().await?;
        let user = newcomer.insert(&db, joining).await?;
        db.commit().await.map(|()| user)
    }

    pub async fn change_role(&self, household: &ProfileId, id: &str, role: HouseholdRole) -> Result<()> {
        let db = self.lock_users().await?;
        let user = member(&db, household, id).await?;
        db.run(sql!("UPDATE users SET role = ? WHERE id = ?", role, id)).await?;
        if role != HouseholdRole::Owner {
            invitations::void_if_owner(&db, &user).await?;
        }
        require_an_owner(&db, household).await?;
        db.commit().await
    }

    /// Notes that a form with this id has been sent, and says whether that is the first time.
    pub async fn is_first_sending(&self, user: &User, form: &str) -> Result<bool> {
        let db = self.begin_write(user.household.as_str()).await?;
        let insert = sql!(
            "INSERT INTO requests (profile_id, id, contents, result) VALUES (?, ?, 'null', 'null') ON CONFLICT DO NOTHING",
            user.household,
            format!("page:{}", crate::secrets::digest(form))
        );
        let is_first = db.run(insert).await? > 0;
        db.commit().await.map(|()| is_first)
    }

    /// Their sign-ins, grants, conversations, loan applications and demo go with them. The household's books stay.
    pub async fn delete_user(&self, household: &ProfileId, id: &str) -> Result<()> {
        let db = self.lock_users().await?;
        let user = member(&db, household, id).await?;
        db.run(sql!("DELETE FROM users WHERE id = ?", id)).await?;
        if !any(&db).await? {
            return Err(Violation::LastUser.into());
        }
        require_an_owner(&db, household).await?;
        invitations::void_if_owner(&db, &user).await?;
        for (table, name) in [
            ("turns", "conversation"),
            ("conversations", "name"),
            ("discarded_views", "conversation"),
            ("loan_applications", "conversation"),
        ] {
            let of_household = sql!("WHERE profile_id = ? AND", household);
            db.run(
                sql!("DELETE FROM")
                    .then(sql!(table))
                    .then(of_household)
                    .then(sql!(name))
                    .then(user.is_theirs()),
            )
            .await?;
        }
        crate::demo::erase(&db, &user.demo()).await?;
        db.commit().await
    }
}

/// Ends every sign-in, grant and invitation. A restored backup would bring back those revoked since.
pub(crate) async fn void_credentials(db: &Db) -> Result<()> {
    db.script("DELETE FROM sign_ins; DELETE FROM half_sign_ins; DELETE FROM grants; DELETE FROM invitations")
        .await
}

async fn any(db: &Db) -> Result<bool> {
    Ok(db.value::<String>(sql!("SELECT id FROM users LIMIT 1")).await?.is_some())
}

async fn find(db: &Db, which: Sql) -> Result<Vec<User>> {
    db.all(User::select().then(sql!("FROM users u")).then(which)).await
}

async fn member(db: &Db, household: &ProfileId, id: &str) -> Result<User> {
    let found = find(db, sql!("WHERE profile_id = ? AND id = ?", household, id)).await?.pop();
    found.ok_or_else(|| Error::not_found("member", id))
}

/// A household with anyone in it has an owner.
async fn require_an_owner(db: &Db, household: &ProfileId) -> Result<()> {
    let members = find(db, sql!("WHERE profile_id = ?", household)).await?;
    if members.is_empty() || members.iter().any(|member| member.role == HouseholdRole::Owner) {
        return Ok(());
    }
    Err(Violation::NoOwnerLeft.into())
}

/// The days until an instant, counting a part of one as whole.
fn days_until(instant: i64, now: i64) -> i64 {
    (instant - now + DAY - 1) / DAY
}
