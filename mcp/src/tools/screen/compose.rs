//! Composing the screen, and reading it.

use lienzo_shared::{
    limits,
    screen::plan::{Args, Fault},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{DASHBOARD, proposal, superseded};
use crate::{
    Server,
    access::Output,
    arguments::Name,
    catalog::{About, Action, Effect},
    composer,
    composer::Proposal,
    failure::{Failure, Result},
    schema::Schema,
    widget::{View, Widget},
};

/// Its arguments are checked by the composer, together with the rest of the plan.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct ComposeDashboard(Args);

impl Action for ComposeDashboard {
    // An answer joins the conversation, and the earlier ones can still be opened.
    const ONLY_ADDS: bool = true;
    const ABOUT: About = About {
        name: "compose_dashboard",
        description: "Answers with a screen. Send cards, each naming the read-only tool that feeds it, and a narrative \
            whose figures are placeholders: {cardId.field}. The server runs the tools and fills in every figure, so no \
            data has to be read first. A digit or a spelled-out amount in your own words is refused; a refusal lists \
            every fault and changes nothing.",
        effect: Effect::Screen,
        app_only: false,
        result: DASHBOARD,
    };
    const WIDGET: Option<Widget> = Some(Widget::Dashboard);

    fn schema() -> Schema {
        let mut schema = Value::Object(composer::plan_schema().clone());
        schema["properties"]["uiJson"] = json!({ "type": "string", "description": "In place of the other fields: the whole plan as a JSON string." });
        crate::schema::object(schema)
    }

    fn parse(_: &Schema, args: Args) -> Result<Self, Vec<Fault>> {
        Ok(Self(args))
    }

    async fn run(self, server: &Server) -> Result<Output> {
        Ok(composer::compose(server, &proposal(server, self.0)?).await?.into())
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetCurrentDashboard {}

impl Action for GetCurrentDashboard {
    const ABOUT: About = About {
        name: "get_current_dashboard",
        description: "The screen as it stands, with the person's edits, and the plan behind it.",
        effect: Effect::None,
        app_only: false,
        result: DASHBOARD,
    };

    async fn run(self, server: &Server) -> Result<Output> {
        Ok(composer::current(server).await?.into())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GetDashboardView {
    /// The arguments of a compose_dashboard call, as JSON: its screen, even if a later one has replaced it.
    #[schemars(length(max = limits::ARGUMENTS_BYTES))]
    opened_with: Option<String>,
}

impl Action for GetDashboardView {
    const ABOUT: About = About {
        name: "get_dashboard_view",
        description: "The whole screen, for drawing it, whatever a model may read. `leftOut` has the titles of any cards \
            that it lacks because the person had removed them before.",
        app_only: true,
        ..GetCurrentDashboard::ABOUT
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let earlier = match &self.opened_with {
            Some(call) => superseded(server, call).await?,
            None => None,
        };
        let composition = match earlier {
            Some(proposal) => composer::preview(server, &proposal).await?,
            None => composer::current(server).await?,
        };
        let (dashboard, left_out) = (composition.dashboard(), composition.left_out());
        let mut view = json!(dashboard);
        if !left_out.is_empty() {
            view["leftOut"] = json!(left_out);
        }
        Ok(Output::Open(server.with_markup(view, View::Dashboard(&dashboard))))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PreviewDashboard {
    #[schemars(length(max = limits::ARGUMENTS_BYTES))]
    ui_json: String,
}

impl Action for PreviewDashboard {
    const ABOUT: About = About {
        name: "preview_dashboard",
        description: "Runs a plan and stores nothing: the dashboard that it makes, or its faults.",
        effect: Effect::None,
        app_only: true,
        result: &[("dashboard", "object"), ("faults", "array")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let outcome = match Proposal::from_json(server.sources, &self.ui_json) {
            Ok(proposal) => composer::preview(server, &proposal).await,
            Err(faults) => Err(faults.into()),
        };
        Ok(Output::Open(match outcome {
            Ok(composition) => json!({ "dashboard": composition.dashboard() }),
            Err(Failure::Faults(faults)) => json!({ "faults": faults }),
            Err(failure) => return Err(failure),
        }))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ExplainFigure {
    /// The `ref` of a figure on the screen.
    figure: String,
    /// Rows to skip.
    offset: Option<u32>,
}

impl Action for ExplainFigure {
    const ABOUT: About = About {
        name: "explain_figure",
        description: "Opens a figure of the screen: its tool, period and filter, its arithmetic, and the transactions \
            that add up to it.",
        effect: Effect::None,
        app_only: true,
        result: &[("figure", "object"), ("source", "object"), ("scope", "object"), ("terms", "array")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let offset = self.offset.unwrap_or(0);
        let explanation = composer::explain(server, &self.figure, offset).await?;
        // The words around a figure are in the language of its screen.
        let mut server = server.clone();
        if server.has_widgets() {
            server.caller.lang = server.screen().await?.current.plan.lang.unwrap_or(server.caller.lang);
        }
        Ok(Output::Open(server.with_markup(json!(explanation), View::Explanation(&explanation, offset))))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ExportComponent {
    component_id: Name,
    /// The `nextOffset` of the page before.
    offset: Option<u32>,
}

impl Action for ExportComponent {
    const ABOUT: About = About {
        name: "export_component",
        description: "A page of the transactions behind a card; or its figures, where it is not about transactions.",
        effect: Effect::None,
        app_only: true,
        result: &[("transactions", "array"), ("figures", "array")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        Ok(Output::Open(composer::export(server, &self.component_id.0, self.offset.unwrap_or(0)).await?))
    }
}
