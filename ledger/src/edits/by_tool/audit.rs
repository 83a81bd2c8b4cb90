//! Reading the audit.

use lienzo_shared::{
    Date,
    domain::changes::{Actor, ChangeId},
};
use serde_json::Value;

use crate::{
    Books, Result,
    db::{from_row, sql},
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

impl Books {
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
