//! Draws for outside MCP hosts, with the page's own cards, styles and charts.

use std::{fs, path::PathBuf, sync::Arc};

use anyhow::Result;
use lienzo_app::widget::{self, Shell};
use lienzo_mcp::{Hosting, Painter, View, Widget};
use lienzo_shared::{Lang, screen::dashboard::Dashboard};

use crate::{
    Settings, assets, plain_text,
    settings::hosts::{ConfirmIn, Widgets},
};

pub(crate) fn hosting(settings: &Settings) -> Result<Hosting> {
    let painter =
        Cards { theme: settings.folder()?.join("theme.css"), lang: settings.lang.unwrap_or_default() };
    Ok(Hosting {
        painter: Some(Arc::new(painter)),
        widgets: match settings.hosts.widgets {
            Widgets::Auto => None,
            Widgets::On => Some(true),
            Widgets::Off => Some(false),
        },
        confirm_in_app: settings.hosts.confirm_in == ConfirmIn::Lienzo,
    })
}

struct Cards {
    /// The operator's stylesheet, which may not exist.
    theme: PathBuf,
    lang: Lang,
}

impl Painter for Cards {
    fn document(&self, widget: Widget, web_url: &str) -> String {
        let about = widget.about();
        let charts = (widget == Widget::Dashboard).then_some("/vendor/echarts.js");
        widget::document(Shell {
            view_tool: about.view_tool,
            resume_tool: widget.resume_tool(),
            web_url,
            lang: self.lang,
            stylesheet: assets::text("/pkg/lienzo.css")
                + &fs::read_to_string(&self.theme).unwrap_or_default(),
            scripts: charts.into_iter().chain(["/generated/widget.js"]).map(assets::text).collect(),
        })
    }

    fn markup(&self, view: View<'_>, lang: Lang) -> String {
        match view {
            View::Dashboard(dashboard) => widget::dashboard(dashboard.clone()),
            View::Loan(application) => widget::loan(application, lang),
            View::Explanation(explanation, skipped) => {
                widget::explanation(explanation.clone(), skipped, lang)
            }
        }
    }

    fn text(&self, dashboard: &Dashboard) -> String {
        plain_text::screen(dashboard)
    }
}
