//! `lienzo ask`.

use std::io::{self, Write};

use anyhow::Result;
use lienzo_shared::{api::conversation::Answer, screen::dashboard::Dashboard};
use serde::Serialize;

use crate::{Lienzo, plain_text};

#[derive(clap::Args)]
pub(super) struct Ask {
    /// In Spanish or English
    question: String,
    /// Start a new conversation
    #[arg(long)]
    new: bool,
    /// Print the dashboard as JSON, with `mode` and `understood`
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Printed<'a> {
    #[serde(flatten)]
    dashboard: &'a Dashboard,
    mode: lienzo_shared::api::conversation::Mode,
    understood: bool,
    reply: String,
    notice: &'a Option<String>,
    reading: &'a [lienzo_shared::api::conversation::Chip],
    suggestions: &'a [String],
}

impl Ask {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let visit = lienzo.visit_as("cli").await?;
        if self.new {
            visit.forget().await?;
        }
        let (turn, dashboard) = visit.ask(&self.question, &|_| {}).await?;
        let (answer, dashboard) = (turn.answer, dashboard.unwrap_or_default());
        let text = if self.json {
            let Answer { mode, understood, notice, reading, suggestions, .. } = &answer;
            let reply = answer.reply.plain(answer.lang);
            serde_json::to_string_pretty(&Printed {
                dashboard: &dashboard,
                mode: *mode,
                understood: *understood,
                reply,
                notice,
                reading,
                suggestions,
            })?
        } else {
            plain_text::answer(&answer, &dashboard, visit.conversation.profile.is_demo())
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}
