//! Reading the audit.

use std::collections::HashMap;

use lienzo_shared::{
    Date,
    domain::changes::{Actor, ChangeId},
};
use serde_json::Value;

use crate::{
    Books, Result,
    db::{Sql, from_row, sql},
};

#[derive(Debug, Clone)]
pub struct AuditEntry {
    pub number: i64,
    pub day: Date,
    pub asked_by: Actor,
    pub user: Option<String>,
    pub action: String,
    /// `null` where there was, or is, nothing.
    pub before: Value,
    pub after: Value,
    /// The change that it belongs to, while that is applied.
    pub change: Option<ChangeId>,
}

from_row!(AuditEntry {
    number,
    day,
    asked_by = "actor",
    user = "user_name",
    action,
    before = "before_json",
    after = "after_json",
    change = "id",
});

from_row! {
    struct Named {
        id: String,
        name: String,
    }
}

impl Books {
    /// By id, the names of what these entries may refer to: every account and own category that there has been, and the
    /// transactions that were marked one at a time.
    pub async fn audited_names(&self, entries: &[AuditEntry]) -> Result<HashMap<String, String>> {
        let profile = &self.profile.id;
        let deleted = sql!(
            "SELECT before_json FROM audit WHERE profile_id = ? AND action IN ('delete_account', 'delete_category')",
            profile
        );
        let named = |record: &Value| {
            Some((
                record["id"].as_str()?.to_owned(),
                record["name"].as_str().or(record["own_name"].as_str())?.to_owned(),
            ))
        };
        let mut names: HashMap<_, _> =
            self.db.column::<Value>(deleted).await?.iter().filter_map(named).collect();
        let marked: Vec<_> = entries
            .iter()
            .filter_map(|entry| entry.before[0][0].as_str().or(entry.before[0]["id"].as_str()))
            .chain([""])
            .collect();
        let query = sql!("SELECT id, name FROM accounts WHERE profile_id = ? UNION ALL", profile).then(sql!(
            "SELECT transaction_id, merchant FROM lines WHERE profile_id = ? AND transaction_id IN",
            profile
        ));
        names.extend(
            self.db
                .all::<Named>(query.then(Sql::list(&marked)))
                .await?
                .into_iter()
                .map(|it| (it.id, it.name)),
        );
        Ok(names)
    }
    /// The entries numbered below `before`, newest first.
    pub async fn audit_entries(&self, before: i64, limit: u32) -> Result<Vec<AuditEntry>> {
        let query = sql!(
            "SELECT a.number, a.day, a.actor, a.user_name, a.action, a.before_json, a.after_json, c.id FROM audit a
             LEFT JOIN changes c ON c.profile_id = a.profile_id AND c.id = a.change_id AND c.state = 'applied'
             WHERE a.profile_id = ? AND a.number < ? ORDER BY a.number DESC LIMIT ?",
            self.profile.id,
            before,
            limit,
        );
        self.db.all(query).await
    }
}
