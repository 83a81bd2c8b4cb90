//! Bulk changes. Anyone may ask for a preview; only the person applies one.

use lienzo_ledger::Change;
use lienzo_shared::{
    changes::{ChangeId, ChangeState},
    limits, messages,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{change_view::GetChange, writes::begin_write};
use crate::{
    Role, Server,
    access::Output,
    arguments::{Name, PeriodName, RequestId},
    catalog::{About, Action, Effect, Reading},
    composer,
    failure::{Failure, Result},
    filter::{Filter, category_named},
    reader::Snapshot,
};

messages! {
    nothing_to_undo: "No hay un cambio del asistente que deshacer.", "There is no change by the assistant to undo.";
    confirm_in_app(url): "Los cambios solo se confirman en Lienzo: {url}/history", "Changes are confirmed only in Lienzo: {url}/history";
}

const PREVIEW: About = About {
    name: "",
    description: "",
    effect: Effect::Screen,
    app_only: false,
    result: &[("changeId", "string"), ("state", "string"), ("count", "integer"), ("next", "string")],
};

/// Stores a preview, puts it on the screen, and says how the person can confirm it.
async fn offer(server: &Server, change: Change, id: ChangeId) -> Result<Output> {
    let count = change.change(&id).await?.steps.iter().filter_map(|step| step.transaction()).count();
    change.commit().await?;
    composer::announce(server, &id).await;
    let next = format!(
        "Nothing has changed. Only the person can confirm, within {} minutes: on its change_preview card, at {}/history, or with `lienzo confirm`.",
        limits::PREVIEW_SECONDS / 60,
        server.service.web_url,
    );
    Ok(Output::Books(json!({ "changeId": id, "state": ChangeState::Pending, "count": count, "next": next })))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PreviewRecategorize {
    #[serde(flatten)]
    filter: Filter,
    /// An id or a name.
    new_category: Name,
}

impl Action for PreviewRecategorize {
    const ABOUT: About = About {
        name: "preview_recategorize",
        description: "Freezes a preview of moving the filter's transactions (default period: all time) to a category. \
            Show it with get_change on a change_preview card; the person confirms.",
        ..PREVIEW
    };

    async fn run(mut self, server: &Server) -> Result<Output> {
        if !self.filter.names_a_period() {
            self.filter.period = Some(PeriodName("all_time".into()));
        }
        let snapshot = Snapshot::open(server, false).await?;
        let reader = snapshot.reader(GetChange::SPEC, "", snapshot.active_context(), server.caller.lang);
        let selection = self.filter.resolve(&reader, 1).await?.selection;
        drop(snapshot);
        let change = server.change().await?;
        let categories = change.categories().await?;
        let steps = change
            .draft()
            .recategorize(&selection, category_named(&categories, "newCategory", &self.new_category.0)?)
            .await?;
        let id = change.preview(&steps).await?;
        offer(server, change, id).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PreviewCategoryRule {
    /// Text in a description.
    pattern: Name,
    category: Name,
    /// Move the transactions already in the books too. Default true.
    apply_to_existing: Option<bool>,
}

impl Action for PreviewCategoryRule {
    const ABOUT: About = About {
        name: "preview_category_rule",
        description: "Freezes a preview of a rule that sorts later imports. The person confirms.",
        ..PREVIEW
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let change = server.change().await?;
        let categories = change.categories().await?;
        let category = category_named(&categories, "category", &self.category.0)?;
        let steps =
            change.draft().rule(&self.pattern.0, category, self.apply_to_existing.unwrap_or(true)).await?;
        let id = change.preview(&steps).await?;
        offer(server, change, id).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PreviewUndo {
    /// Default: the latest.
    change_id: Option<Name>,
}

impl Action for PreviewUndo {
    const ABOUT: About = About {
        name: "preview_undo",
        description: "Freezes a preview of taking back a change that a tool made. The person confirms.",
        ..PREVIEW
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let change = server.change().await?;
        let done = match self.change_id {
            Some(Name(id)) => ChangeId(id),
            None => {
                change
                    .latest_applied_change()
                    .await?
                    .ok_or_else(|| Failure::at("", nothing_to_undo(server.caller.lang)))?
                    .id
            }
        };
        let id = change.preview_undo(&done).await?;
        offer(server, change, id).await
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Confirmation<const IS_UNDO: bool> {
    request_id: RequestId,
    /// The preview's id.
    change_id: Name,
}

pub(crate) type ConfirmChange = Confirmation<false>;
pub(crate) type UndoChange = Confirmation<true>;

impl<const IS_UNDO: bool> Action for Confirmation<IS_UNDO> {
    const ABOUT: About = About {
        name: if IS_UNDO { "undo_change" } else { "confirm_change" },
        description: if IS_UNDO {
            "The person's confirmation of a preview from preview_undo."
        } else {
            "The person's confirmation of a preview. It applies exactly what was shown, once, or nothing."
        },
        effect: Effect::Books,
        app_only: true,
        result: &[("changeId", "string"), ("state", "string")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        if server.service.hosting.confirm_in_app && server.caller.role != Role::Person {
            return Err(Failure::at("", confirm_in_app(server.caller.lang, &server.service.web_url)));
        }
        let mut write = begin_write!(server, self);
        let preview = write.change.change(&ChangeId(self.change_id.0)).await?;
        if preview.undoes.is_some() != IS_UNDO {
            return Err(Failure::at(
                "changeId",
                "undo_change takes a preview from preview_undo, and confirm_change any other",
            ));
        }
        write.change.confirm(&preview).await?;
        write.finish(json!({ "changeId": preview.id, "state": ChangeState::Applied })).await
    }
}
