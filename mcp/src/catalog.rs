//! The two kinds of tool, and how either is listed and called.

use std::sync::Arc;

use futures::{FutureExt, future::BoxFuture};
use lienzo_shared::screen::plan::{Args, Fault};
use rmcp::model::{self, ToolAnnotations};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::{
    Role, Server,
    access::Output,
    arguments,
    failure::Result,
    schema,
    schema::Schema,
    source::{Reading, SourceTool},
    widget,
    widget::Widget,
};

/// Any other tool. The type is its arguments.
pub(crate) trait Action: DeserializeOwned + JsonSchema + Send + 'static {
    const ABOUT: About;
    /// What a host with MCP Apps shows when its model calls this.
    const WIDGET: Option<Widget> = None;
    /// It only adds. Any other that changes something is what MCP calls destructive, even where it can be undone.
    const ONLY_ADDS: bool = false;

    fn run(self, server: &Server) -> impl Future<Output = Result<Output>> + Send;

    fn schema() -> Schema {
        schema::of::<Self>()
    }

    fn parse(schema: &Schema, args: Args) -> Result<Self, Vec<Fault>> {
        arguments::parse(schema, args)
    }
}

pub(crate) struct About {
    pub name: &'static str,
    pub description: &'static str,
    pub effect: Effect,
    /// Only the person may call it, in our own page or in a host's widget; no model is told of it.
    pub app_only: bool,
    /// The fields of its result, each with its JSON type.
    pub result: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    None,
    /// It changes the screen or a preference.
    Screen,
    /// It changes the books, once for each `requestId`.
    Books,
    /// It starts a simulated loan application, or moves one on.
    Application,
}

enum Work {
    Read(SourceTool),
    Act(for<'a> fn(&'a Schema, &'a Server, Args) -> BoxFuture<'a, Result<Output>>),
}

pub(crate) struct Tool {
    pub name: &'static str,
    pub input: Schema,
    description: &'static str,
    output: Schema,
    effect: Effect,
    only_adds: bool,
    pub app_only: bool,
    widget: Option<Widget>,
    work: Work,
}

impl Tool {
    pub fn reading<T: Reading + Sync>() -> Self {
        let source = SourceTool::of::<T>();
        Self {
            name: T::SPEC.name,
            input: source.input.clone(),
            description: T::SPEC.description,
            output: T::SPEC.result_schema(),
            effect: Effect::None,
            only_adds: false,
            app_only: false,
            widget: None,
            work: Work::Read(source),
        }
    }

    pub fn action<T: Action>() -> Self {
        let About { name, description, effect, app_only, result } = T::ABOUT;
        let work = Work::Act(|schema, server, args| {
            async move { T::parse(schema, args)?.run(server).await }.boxed()
        });
        Self {
            name,
            input: T::schema(),
            description,
            output: schema::of_result(result),
            effect,
            only_adds: T::ONLY_ADDS,
            app_only,
            widget: T::WIDGET,
            work,
        }
    }

    pub fn is_open_to(&self, server: &Server) -> bool {
        !self.app_only || server.caller.role == Role::Person || server.has_widgets()
    }

    /// Whether it changes more than the screen.
    pub fn writes(&self) -> bool {
        !matches!(self.effect, Effect::None | Effect::Screen)
    }

    pub fn as_source(&self) -> Option<&SourceTool> {
        match &self.work {
            Work::Read(source) => Some(source),
            Work::Act(_) => None,
        }
    }

    pub async fn call(&self, server: &Server, args: Args) -> Result<Output> {
        match &self.work {
            Work::Act(run) => run(&self.input, server, args).await,
            Work::Read(source) => {
                let (spec, read) = (source.spec, source.prepare(args)?);
                let snapshot = server.snapshot(spec.data.has_economy()).await?;
                let active = snapshot.active_context();
                let report = read(&snapshot.reader(spec, self.name, active, server.caller.lang)).await?;
                Ok(Output::Report(Box::new(report)))
            }
        }
    }

    pub fn definition(&self, server: &Server) -> model::Tool {
        let hints = ToolAnnotations::new()
            .read_only(self.effect == Effect::None)
            .destructive(self.effect != Effect::None && !self.only_adds)
            .idempotent(matches!(self.effect, Effect::None | Effect::Books))
            .open_world(false);
        let mut tool = model::Tool::new(self.name, self.description, schema::published(&self.input))
            .with_raw_output_schema(Arc::new(self.output.clone()))
            .with_annotations(hints);
        tool.meta = widget::tool_meta(
            self.widget.filter(|_| !matches!(server.caller.role, Role::Host(_)) || server.has_widgets()),
            self.app_only,
        );
        tool
    }
}
