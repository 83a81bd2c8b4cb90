//! The names that the person has given to payees. Two payees with one name are one payee.

use std::collections::HashMap;

use lienzo_shared::domain::untrusted::fold;

use crate::{
    Books, BooksWriter, Result,
    db::{from_row, sql},
};

/// By the key of the name that statements give.
pub(crate) struct PayeeNames(HashMap<String, String>);

/// What a payee was called before a renaming, if the person had named it.
pub(crate) type FormerName = (String, Option<String>);

from_row! {
    struct Renamed {
        payee_key: String,
        name: String,
    }
}

impl PayeeNames {
    pub fn was_given(&self, name: &str) -> bool {
        self.0.contains_key(&fold(name))
    }

    /// The person has called some payee so.
    pub fn is_given(&self, name: &str) -> bool {
        self.0.values().any(|given| given == name)
    }

    pub fn of(&self, payee: String) -> String {
        if self.0.is_empty() { payee } else { self.0.get(&fold(&payee)).cloned().unwrap_or(payee) }
    }
}

impl Books {
    pub(crate) async fn payee_names(&self) -> Result<PayeeNames> {
        let query = sql!("SELECT payee_key, name FROM payee_names WHERE profile_id = ?", self.profile.id);
        let all = self.db.all::<Renamed>(query).await?;
        Ok(PayeeNames(all.into_iter().map(|it| (it.payee_key, it.name)).collect()))
    }
}

impl BooksWriter {
    /// Later imports give these payees this name, and so any that had been merged into them.
    pub(crate) async fn name_payees(&self, keys: &[String], name: &str) -> Result<Vec<FormerName>> {
        let PayeeNames(known) = self.payee_names().await?;
        let merged = known.iter().filter(|(_, given)| keys.contains(&fold(given))).map(|(key, _)| key);
        let mut former: Vec<_> =
            merged.chain(keys).map(|key| (key.clone(), known.get(key).cloned())).collect();
        former.sort();
        former.dedup();
        for (key, _) in &former {
            self.set_payee_name(key, Some(name)).await?;
        }
        Ok(former)
    }

    pub(crate) async fn set_payee_name(&self, key: &str, name: Option<&str>) -> Result<()> {
        let profile = &self.profile.id;
        self.db
            .run(sql!("DELETE FROM payee_names WHERE profile_id = ? AND payee_key = ?", profile, key))
            .await?;
        if let Some(name) = name {
            let insert = sql!("INSERT INTO payee_names (profile_id, payee_key, name)");
            self.db.run(insert.then(sql!("VALUES (?, ?, ?)", profile, key, name))).await?;
        }
        Ok(())
    }
}
