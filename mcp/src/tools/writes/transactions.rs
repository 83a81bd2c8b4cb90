//! Changing one transaction's category or note. Nothing else of a transaction is open to a tool.

use lienzo_shared::{api::conversation::AccessLevel, domain::books::TransactionId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::write::begin_write;
use crate::{
    Server,
    access::Output,
    arguments::{Name, RequestId},
    catalog::{About, Action, Effect},
    failure::{Failure, Result},
    filter::category_named,
};

const ONE_ROW: About = About {
    name: "",
    description: "",
    effect: Effect::Books,
    app_only: false,
    result: &[("id", "string"), ("revision", "integer"), ("changeId", "string")],
};

/// A model that cannot see a row cannot know what it would be changing.
fn require_sight_of_rows(server: &Server) -> Result<()> {
    match server.caller.role.model_access() {
        None | Some(AccessLevel::Full) => Ok(()),
        Some(_) => Err(Failure::at(
            "",
            "single transactions are hidden from you; use preview_recategorize, which the person confirms",
        )),
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SetTransactionCategory {
    request_id: RequestId,
    transaction_id: Name,
    expected_revision: u32,
    category: Name,
}

impl Action for SetTransactionCategory {
    const ABOUT: About = About {
        name: "set_transaction_category",
        description: "Changes one transaction's category. Only when the person asks; for several, use preview_recategorize.",
        ..ONE_ROW
    };

    async fn run(self, server: &Server) -> Result<Output> {
        require_sight_of_rows(server)?;
        let mut write = begin_write!(server, self);
        let (id, revision) = (TransactionId(self.transaction_id.0), i64::from(self.expected_revision));
        let categories = write.books.categories().await?;
        let step = write
            .books
            .draft()
            .category(&id, revision, category_named(&categories, "category", &self.category.0)?)
            .await?;
        write.take(step).await?;
        write.finish(json!({ "id": id, "revision": revision + 1 })).await
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SetTransactionNote {
    request_id: RequestId,
    transaction_id: Name,
    expected_revision: u32,
    /// Empty removes it.
    note: String,
}

impl Action for SetTransactionNote {
    const ABOUT: About = About {
        name: "set_transaction_note",
        description: "Sets one transaction's note. Only when the person asks.",
        ..ONE_ROW
    };

    async fn run(self, server: &Server) -> Result<Output> {
        require_sight_of_rows(server)?;
        let mut write = begin_write!(server, self);
        let (id, revision) = (TransactionId(self.transaction_id.0), i64::from(self.expected_revision));
        let step = write.books.draft().note(&id, revision, &self.note).await?;
        write.take(step).await?;
        write.finish(json!({ "id": id, "revision": revision + 1 })).await
    }
}
