//! A write to the books: locked, audited, and safe to repeat.

use std::ops::Deref;

use lienzo_shared::{
    Decimal, Lang,
    books::ProfileId,
    changes::{Actor, ChangeId},
    untrusted::mask_account_numbers,
};
use serde::Serialize;
use serde_json::Value;

use crate::{Books, Error, Ledger, Result, sql::sql};

/// The profile's books, locked against other writers. Nothing is stored until [`Change::commit`].
pub struct Change {
    pub(crate) books: Books,
    /// The language of its refusals.
    pub(crate) lang: Lang,
    pub(crate) actor: Actor,
    user_name: Option<String>,
    /// The tool's change that its audit entries belong to.
    pub(crate) making: Option<ChangeId>,
}

impl Ledger {
    pub async fn write(&self, profile: &ProfileId, actor: Actor, lang: Lang) -> Result<Change> {
        self.freshen(profile).await?;
        self.write_as_is(profile, actor, lang).await
    }

    /// Without bringing the demo up to date first: for the code that does just that.
    pub(crate) async fn write_as_is(&self, profile: &ProfileId, actor: Actor, lang: Lang) -> Result<Change> {
        let books = Books::load(self.begin_write(profile.as_str()).await?, profile, &self.clock).await?;
        Ok(Change { books, lang, actor, user_name: self.user_name.clone(), making: None })
    }
}

impl Deref for Change {
    type Target = Books;

    fn deref(&self) -> &Books {
        &self.books
    }
}

impl Change {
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
        let Some((first, result)) =
            self.db.first(query, |row| Ok((row.take::<String>()?, row.take::<String>()?))).await?
        else {
            return Ok(None);
        };
        if serde_json::from_str::<Value>(&first)? != *contents {
            return Err(Error::RequestReused);
        }
        Ok(Some(serde_json::from_str(&result)?))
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

    /// A name as it is stored, or a refusal if it is empty or too long.
    pub(crate) fn name(&self, name: &str) -> Result<String> {
        checked_name(name, self.lang)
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

lienzo_shared::messages! {
    bad_name(most): "El nombre debe tener entre 1 y {most} caracteres.", "The name must have 1 to {most} characters.";
}

pub(crate) fn checked_name(name: &str, lang: Lang) -> Result<String> {
    let most = lienzo_shared::limits::NAME_CHARS;
    Some(lienzo_shared::untrusted::printable(name))
        .filter(|name| (1..=most).contains(&name.chars().count()))
        .ok_or_else(|| Error::Refused(bad_name(lang, most)))
}
