//! The server's end of one connection: who is calling, and what they may reach.

use lienzo_ledger::{Books, BooksWriter, conversations::Screen};
use lienzo_shared::screen::dashboard::Dashboard;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Caller, Role, Service,
    failure::Result,
    source::{Snapshot, SourceTools},
    widget::{Painter, View},
};

/// The server's end of a connection.
#[derive(Clone)]
pub struct Server {
    pub(crate) service: Service,
    pub(crate) caller: Caller,
    /// The tools that a plan may name.
    pub(crate) sources: &'static SourceTools,
    /// The client has said that it supports MCP Apps.
    pub(crate) widgets_declared: bool,
    /// The person has not kept it to text.
    pub(crate) widgets_allowed: bool,
    /// A structured result comes with its text too.
    pub(crate) sends_text: bool,
}

impl Server {
    /// Unless they are allowed, a host gets no app-only tool, whatever it declares.
    pub fn allowing_widgets(self, allowed: bool) -> Self {
        Self { widgets_allowed: allowed, ..self }
    }

    pub(crate) async fn books(&self) -> Result<Books> {
        Ok(self.service.ledger.read(&self.caller.conversation.profile).await?)
    }

    pub(crate) async fn screen(&self) -> Result<Screen> {
        Ok(self.books().await?.screen(&self.caller.conversation.name).await?)
    }

    pub(crate) async fn writer(&self) -> Result<BooksWriter> {
        self.require_writer()?;
        let Caller { conversation, role, lang, .. } = &self.caller;
        Ok(self.service.ledger.writer(&conversation.profile, role.actor(), *lang).await?)
    }

    pub(crate) fn require_writer(&self) -> Result<()> {
        if self.caller.may_write { Ok(()) } else { Err(lienzo_ledger::Error::ReadOnly.into()) }
    }

    /// See [`Snapshot::open`].
    pub(crate) async fn snapshot(&self, with_economy: bool) -> Result<Snapshot> {
        Snapshot::open(&self.service, &self.caller, with_economy).await
    }
}

const IN_WIDGET: &str = "The person sees the screen of compose_dashboard in a widget; do not repeat it.";
const ONLY_HERE: &str = "The person sees none of this; tell them, with the figures exactly as they are here.";
const WITHHELD: &str = "The person lets no model read their figures, and this host cannot show them a widget. \
    They can ask in Lienzo's own page, or allow more with LIENZO_MODEL_ACCESS or when they connect this host.";

/// What depends on whether the caller is a host that shows widgets.
impl Server {
    /// For a client that declared MCP Apps in a handshake that this connection has not seen.
    pub fn with_widgets_declared(self) -> Self {
        Self { widgets_declared: true, ..self }
    }

    /// The caller is a host that shows widgets, and so keeps app-only tools from its model.
    pub(crate) fn has_widgets(&self) -> bool {
        self.widgets_allowed
            && self.host_painter().is_some()
            && self.service.hosting.widgets.unwrap_or(self.widgets_declared)
    }

    fn host_painter(&self) -> Option<&dyn Painter> {
        self.service.hosting.painter.as_deref().filter(|_| matches!(self.caller.role, Role::Host(_)))
    }

    /// Adds `html` to the result of an app-only tool, where a widget is what called it.
    pub(crate) fn with_markup(&self, mut result: Value, view: View<'_>) -> Value {
        if let Some((painter, fields)) = self.host_painter().zip(result.as_object_mut()) {
            fields.insert("html".into(), painter.markup(view, self.caller.lang).into());
        }
        result
    }

    /// The text channel of a result that is a whole screen. It is made from what was disclosed, so it
    /// cannot say more than the access level allows.
    pub(crate) fn screen_as_text(&self, disclosed: &Value) -> Option<String> {
        let painter = self.host_painter()?;
        let plan = disclosed.get("plan").filter(|_| disclosed.get("components").is_some())?;
        let Ok(dashboard) = Dashboard::deserialize(disclosed) else {
            return Some(format!("{}\n{disclosed}", if self.has_widgets() { IN_WIDGET } else { WITHHELD }));
        };
        let data = json!({ "plan": plan, "omitted": disclosed["omitted"], "withheld": disclosed["withheld"], "dataNotice": disclosed["dataNotice"] });
        let shown = if self.has_widgets() { IN_WIDGET } else { ONLY_HERE };
        Some(format!("{}\n\n{shown}\n{data}", painter.text(&dashboard)))
    }
}
