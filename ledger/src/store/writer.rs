//! A write to the books: locked, audited, and safe to repeat.

use std::ops::Deref;

use lienzo_shared::{
    Decimal, Lang,
    domain::{
        books::ProfileId,
        changes::{Actor, ChangeId},
        records::Preferences,
        untrusted::mask_account_numbers,
    },
};
use serde::Serialize;
use serde_json::Value;

use crate::{
    Books, Error, Ledger, Result,
    db::{from_row, sql},
};

/// The profile's books, locked against other writers. Nothing is stored until [`BooksWriter::commit`].
pub struct BooksWriter {
    pub(crate) books: Books,
    /// The language of any name that it makes up, such as a new cash account's.
    pub(crate) lang: Lang,
    pub(crate) actor: Actor,
    pub(crate) user_name: Option<String>,
    /// The tool's change that its audit entries belong to.
    pub(crate) making: Option<ChangeId>,
}

from_row! {
    /// A request that was carried out, kept so that a repeat of it does nothing.
    struct EarlierRequest {
        contents: Value,
        result: Value,
    }
}

impl Ledger {
    pub async fn writer(&self, profile: &ProfileId, actor: Actor, lang: Lang) -> Result<BooksWriter> {
        self.freshen(profile).await?;
        self.writer_as_is(profile, actor, lang).await
    }

    /// Without bringing the demo up to date first: for the code that does just that.
    pub(crate) async fn writer_as_is(
        &self,
        profile: &ProfileId,
        actor: Actor,
        lang: Lang,
    ) -> Result<BooksWriter> {
        let books = Books::load(self.begin_write(profile.as_str()).await?, profile, &self.clock).await?;
        Ok(BooksWriter { books, lang, actor, user_name: self.user_name.clone(), making: None })
    }
}

impl Deref for BooksWriter {
    type Target = Books;

    fn deref(&self) -> &Books {
        &self.books
    }
}

impl BooksWriter {
    pub async fn commit(self) -> Result<()> {
        self.books.db.commit().await
    }

    /// What this request gave the first time, if it was made before with the same contents.
    pub async fn earlier_result(&self, request_id: &str, contents: &Value) -> Result<Option<Value>> {
        let query = sql!(
            "SELECT contents, result FROM requests WHERE profile_id = ? AND id = ?",
            self.profile.id,
            request_id
        );
        match self.db.first::<EarlierRequest>(query).await? {
            Some(earlier) if earlier.contents != *contents => Err(Error::RequestReused),
            earlier => Ok(earlier.map(|earlier| earlier.result)),
        }
    }

    pub async fn remember_result(&self, request_id: &str, contents: &Value, result: &Value) -> Result<()> {
        let insert = sql!(
            "INSERT INTO requests (profile_id, id, contents, result) VALUES (?, ?, ?, ?)",
            self.profile.id,
            request_id,
            contents.to_string(),
            result.to_string(),
        );
        self.db.run(insert).await.map(drop)
    }

    /// Adds an audit entry. Pass `&()` where there was, or is, nothing.
    pub(crate) async fn audit(
        &self,
        action: &'static str,
        before: &(impl Serialize + Sync),
        after: &(impl Serialize + Sync),
    ) -> Result<()> {
        self.db
            .run(sql!("UPDATE profiles SET revision = revision + 1 WHERE id = ?", self.profile.id))
            .await?;
        let insert = sql!(
            "INSERT INTO audit (profile_id, number, at, day, actor, user_name, change_id, action, before_json, after_json)
             SELECT id, revision, ?, ?, ?, ?, ?, ?, ?, ? FROM profiles WHERE id = ?",
            self.now,
            self.today,
            self.actor,
            self.user_name,
            self.making.as_ref().map(ChangeId::as_str),
            action,
            audited(before)?,
            audited(after)?,
            self.profile.id,
        );
        self.db.run(insert).await.map(drop)
    }
}

/// A record as the audit keeps it. An entry can never be altered, so it must not hold a whole account number.
fn audited(record: &impl Serialize) -> Result<String> {
    fn mask(value: &mut Value) {
        match value {
            // An amount or a rate may have as many digits.
            Value::String(text) if text.contains('.') && text.parse::<Decimal>().is_ok() => {}
            Value::String(text) => *text = mask_account_numbers(text),
            Value::Array(items) => items.iter_mut().for_each(mask),
            Value::Object(fields) => fields.values_mut().for_each(mask),
            _ => {}
        }
    }
    let mut record = serde_json::to_value(record)?;
    mask(&mut record);
    Ok(record.to_string())
}

impl BooksWriter {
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
