//! MCP Apps: the widgets that an outside host can show, and what such a host is trusted with.
//!
//! A widget's resource is a shell with no data in it. It asks its view tool, which is app-only, for markup.

use std::sync::Arc;

use lienzo_shared::{
    Lang,
    finance::loan_application::ApplicationView,
    screen::{dashboard::Dashboard, explanation::Explanation},
};
use rmcp::model::{ClientCapabilities, ExtensionCapabilities, MetaObject, Resource, ResourceContents};
use serde_json::{Value, json};

use crate::schema::object;

const EXTENSION: &str = "io.modelcontextprotocol/ui";
pub const WIDGET_MEDIA_TYPE: &str = "text/html;profile=mcp-app";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Widget {
    Dashboard,
    Loan,
}

pub struct WidgetAbout {
    pub uri: &'static str,
    pub title: &'static str,
    /// The app-only tool whose result holds the widget's markup.
    pub view_tool: &'static str,
}

/// What a widget can show.
#[derive(Clone, Copy)]
pub enum View<'a> {
    Dashboard(&'a Dashboard),
    /// An opened figure, with the number of its rows that were skipped.
    Explanation(&'a Explanation, u32),
    Loan(&'a ApplicationView),
}

/// Draws for outside hosts. This crate knows no markup, so the cards exist only once.
pub trait Painter: Send + Sync {
    /// The self-contained HTML of a widget's resource. Its links are relative to `web_url`.
    fn document(&self, widget: Widget, web_url: &str) -> String;

    fn markup(&self, view: View<'_>, lang: Lang) -> String;

    /// A screen for a host that shows only text.
    fn text(&self, dashboard: &Dashboard) -> String;
}

/// How outside hosts are served.
#[derive(Clone, Default)]
pub struct Hosting {
    /// Without one there are no widgets.
    pub painter: Option<Arc<dyn Painter>>,
    /// The operator's word on whether hosts support MCP Apps. Without it, each host's own counts.
    pub widgets: Option<bool>,
    /// No host may confirm a change, not even from a widget.
    pub confirm_in_app: bool,
}

impl Widget {
    pub const ALL: &[Self] = &[Self::Dashboard, Self::Loan];

    pub fn about(self) -> WidgetAbout {
        match self {
            Self::Dashboard => WidgetAbout {
                uri: "ui://lienzo/dashboard",
                title: "Dashboard",
                view_tool: "get_dashboard_view",
            },
            Self::Loan => WidgetAbout {
                uri: "ui://lienzo/loan",
                title: "Loan application",
                view_tool: "cargar_solicitud",
            },
        }
    }

    /// Where widgets share one state: the app-only tool that makes it a widget's own again, before that one acts.
    pub fn resume_tool(self) -> Option<&'static str> {
        (self == Self::Dashboard).then_some("restore_dashboard")
    }

    pub(crate) fn resource(self) -> Resource {
        let WidgetAbout { uri, title, .. } = self.about();
        Resource::new(uri, uri.rsplit('/').next().unwrap_or(uri))
            .with_title(title)
            .with_description(format!("{title}: an MCP Apps widget. It holds no data."))
            .with_mime_type(WIDGET_MEDIA_TYPE)
            .with_meta(resource_meta())
    }

    pub(crate) fn contents(self, document: String) -> ResourceContents {
        ResourceContents::text(document, self.about().uri)
            .with_mime_type(WIDGET_MEDIA_TYPE)
            .with_meta(resource_meta())
    }
}

/// It asks for no domain, so the host's default policy applies.
fn resource_meta() -> MetaObject {
    MetaObject(object(json!({ "ui": { "prefersBorder": true } })))
}

/// A tool's `_meta`, where it differs from what a host assumes.
pub(crate) fn tool_meta(widget: Option<Widget>, app_only: bool) -> Option<MetaObject> {
    let meta = match widget.map(|widget| widget.about().uri) {
        _ if app_only => json!({ "ui": { "visibility": ["app"] } }),
        // Hosts that predate the specification's first release read the flat key.
        Some(uri) => {
            json!({ "ui": { "resourceUri": uri, "visibility": ["model", "app"] }, "ui/resourceUri": uri })
        }
        None => return None,
    };
    Some(MetaObject(object(meta)))
}

/// What a server or a client declares to say that it supports MCP Apps.
pub fn widgets_extension() -> ExtensionCapabilities {
    [(EXTENSION.to_owned(), object(json!({ "mimeTypes": [WIDGET_MEDIA_TYPE] })))].into()
}

pub fn declares_widgets(capabilities: &ClientCapabilities) -> bool {
    let declared = capabilities.extensions.as_ref().and_then(|extensions| extensions.get(EXTENSION));
    declared.is_some_and(|settings| match settings.get("mimeTypes") {
        Some(Value::Array(types)) => types.iter().any(|it| it == WIDGET_MEDIA_TYPE),
        _ => true,
    })
}
