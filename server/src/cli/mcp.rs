//! `lienzo mcp`.

use anyhow::Result;
use lienzo_mcp::Role;
use rmcp::{ServiceExt, transport::stdio};

use crate::Lienzo;

#[derive(clap::Args)]
pub(super) struct Mcp {}

impl Mcp {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let visit = lienzo.visit_as("mcp").await?;
        let role = Role::Host(lienzo.settings.access_to(&visit.conversation.profile));
        lienzo.mcp.server(visit.caller(role)).serve(stdio()).await?.waiting().await?;
        Ok(())
    }
}
