//! Keeps the screen under a name.

use lienzo_shared::{domain::untrusted::printable, limits};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    Server,
    access::Output,
    arguments::Name,
    catalog::{About, Action, Effect},
    failure::{Refusal, Result},
};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SaveDashboard {
    name: Name,
}

impl Action for SaveDashboard {
    const ONLY_ADDS: bool = true;
    const ABOUT: About = About {
        name: "save_dashboard",
        description: "Keeps the current screen among the saved ones. A name that is taken gets a number.",
        effect: Effect::Screen,
        app_only: false,
        result: &[("name", "string")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        server.require_writer()?;
        let plan = server.screen().await?.current.plan;
        if plan.components.is_empty() {
            return Err(Refusal::NoScreenToSave.into());
        }
        let (wanted, taken) = (printable(&self.name.0), server.books().await?.saved_view_names().await?);
        let numbered = (2..=limits::SAVED_VIEWS + 1).map(|number| format!("{wanted} {number}"));
        let name = [wanted.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| !taken.contains(name))
            .unwrap_or_default();
        server.service.ledger.save_screen(&server.caller.conversation.profile, &name, &plan).await?;
        Ok(Output::Open(json!({ "name": name })))
    }
}
