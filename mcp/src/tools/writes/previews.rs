//! Bulk changes. Anyone may ask for a preview; only the person applies one.

use lienzo_ledger::{
    BooksWriter,
    query::{
        selection::{Selection, Valuation},
        sums::Page,
    },
};
use lienzo_shared::{
    domain::{
        books::{Context, Kind},
        changes::{ChangeId, ChangeState},
    },
    limits,
    query::Listing,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::write::begin_write;
use crate::{
    Role, Server,
    access::Output,
    arguments::{Name, RequestId},
    catalog::{About, Action, Effect},
    composer,
    failure::{Failure, Refusal, Result},
    filter::{Filter, category_named},
    report::Spec,
};

const PREVIEW: About = About {
    name: "",
    description: "",
    effect: Effect::Screen,
    app_only: false,
    result: &[("changeId", "string"), ("state", "string"), ("count", "integer"), ("next", "string")],
};

/// Stores a preview, puts it on the screen, and says how the person can confirm it.
async fn offer(server: &Server, writer: BooksWriter, id: ChangeId, filter: Option<Filter>) -> Result<Output> {
    let count = writer.change(&id).await?.steps.iter().filter_map(|step| step.transaction()).count();
    writer.commit().await?;
    composer::announce(server, &id, filter.as_ref()).await;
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
    /// With limit: only the first so many in this order. Default: newest.
    sort: Option<Listing>,
    #[schemars(range(min = 1, max = limits::PAGE_ROWS))]
    limit: Option<u32>,
}

impl Action for PreviewRecategorize {
    const ONLY_ADDS: bool = true;
    const ABOUT: About = About {
        name: "preview_recategorize",
        description: "Freezes a preview of moving the filter's transactions (default period: all time) to a category. \
            Show it with get_change on a change_preview card; the person confirms.",
        ..PREVIEW
    };

    async fn run(mut self, server: &Server) -> Result<Output> {
        if !self.filter.names_a_period() {
            self.filter.period = Some("all_time".into());
        }
        let snapshot = server.snapshot(false).await?;
        let reader = snapshot.reader(&Spec::BASE, "", snapshot.active_context(), server.caller.lang);
        let mut selection = reader.resolve(&self.filter, 1).await?.selection;
        if let Some(limit) = self.limit {
            let categories = snapshot.books.categories().await?;
            let category = categories.get(category_named(&categories, "newCategory", &self.new_category.0)?);
            let kind = category.map_or(Kind::Expense, |category| category.kind);
            let of_kind = Selection { kinds: vec![kind], valuation: Valuation::Own, ..selection.clone() };
            let page = Page { order: self.sort.unwrap_or(Listing::Newest).into(), offset: 0, limit };
            let rows = snapshot.books.rows(&of_kind, page, server.caller.lang).await?;
            selection = Selection { transactions: rows.into_iter().map(|row| row.id).collect(), ..of_kind };
        }
        let filter = Filter { context: Some(reader.view(self.filter.context)), ..self.filter };
        drop(snapshot);
        let writer = server.writer().await?;
        let categories = writer.categories().await?;
        let steps = writer
            .draft()
            .recategorize(&selection, category_named(&categories, "newCategory", &self.new_category.0)?)
            .await?;
        let id = writer.preview(&steps).await?;
        offer(server, writer, id, Some(filter)).await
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
    const ONLY_ADDS: bool = true;
    const ABOUT: About = About {
        name: "preview_category_rule",
        description: "Freezes a preview of a rule that sorts later imports. The person confirms.",
        ..PREVIEW
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let writer = server.writer().await?;
        let categories = writer.categories().await?;
        let category = category_named(&categories, "category", &self.category.0)?;
        let steps =
            writer.draft().rule(&self.pattern.0, category, self.apply_to_existing.unwrap_or(true)).await?;
        let id = writer.preview(&steps).await?;
        offer(server, writer, id, None).await
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct PreviewBudget {
    context: Option<Context>,
}

impl Action for PreviewBudget {
    const ONLY_ADDS: bool = true;
    const ABOUT: About = About {
        name: "preview_budget",
        description: "Freezes a preview of budgets proposed from the latest months. The person confirms.",
        ..PREVIEW
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let (writer, context) = (server.writer().await?, self.context.unwrap_or_default());
        let (proposed, known) =
            (lienzo_analysis::budgets::propose(&writer, context).await?, writer.budgets().await?);
        let (categories, mut steps) = (writer.categories().await?, Vec::new());
        for (category, monthly) in &proposed {
            let before = known.iter().find(|it| it.context == context && it.category == *category);
            let is_spending = categories.get(category).is_some_and(|it| it.kind == Kind::Expense);
            if is_spending && before.is_none_or(|it| it.monthly != *monthly) {
                steps.push(
                    writer
                        .draft()
                        .budget(context, category, before.map_or(0, |it| it.revision), *monthly)
                        .await?,
                );
            }
        }
        if steps.is_empty() {
            return Err(
                if proposed.is_empty() { Refusal::NothingToBudget } else { Refusal::BudgetStands }.into()
            );
        }
        let id = writer.preview(&steps).await?;
        offer(server, writer, id, None).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PreviewUndo {
    /// Default: the latest.
    change_id: Option<Name>,
}

impl Action for PreviewUndo {
    const ONLY_ADDS: bool = true;
    const ABOUT: About = About {
        name: "preview_undo",
        description: "Freezes a preview of taking back a change that a tool made. The person confirms.",
        ..PREVIEW
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let writer = server.writer().await?;
        let done = match self.change_id {
            Some(Name(id)) => ChangeId(id),
            None => writer.latest_applied_change().await?.ok_or(Refusal::NoChangeToUndo)?.id,
        };
        let id = writer.preview_undo(&done).await?;
        offer(server, writer, id, None).await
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
            return Err(Refusal::ConfirmInApp { web_url: server.service.web_url.to_string() }.into());
        }
        let mut write = begin_write!(server, self);
        let preview = write.books.change(&ChangeId(self.change_id.0)).await?;
        if preview.undoes.is_some() != IS_UNDO {
            return Err(Failure::at(
                "changeId",
                "undo_change takes a preview from preview_undo, and confirm_change any other",
            ));
        }
        write.books.confirm(&preview).await?;
        write.finish(json!({ "changeId": preview.id, "state": ChangeState::Applied })).await
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DeclineChange {
    /// The preview's id.
    change_id: Name,
}

impl Action for DeclineChange {
    const ABOUT: About = About {
        name: "decline_change",
        description: "The person's no to a preview. It leaves the screen, and can no longer be confirmed.",
        effect: Effect::Screen,
        app_only: true,
        result: &[("changeId", "string"), ("state", "string")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let (writer, id) = (server.writer().await?, ChangeId(self.change_id.0));
        writer.decline(&id).await?;
        let state = writer.change(&id).await?.state;
        writer.commit().await?;
        // One that was confirmed meanwhile stays, to say so.
        if state == ChangeState::Expired {
            composer::withdraw(server, &id).await?;
        }
        Ok(Output::Open(json!({ "changeId": id, "state": state })))
    }
}
