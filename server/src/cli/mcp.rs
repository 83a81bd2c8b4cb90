//! `lienzo mcp`.

use anyhow::Result;
use lienzo_mcp::Role;
use rmcp::{ServiceExt, transport::stdio};

use crate::Lienzo;

#[derive(clap::Args)]
pub(super) struct Mcp {
    /// List each tool with its visibility and `_meta`, check the UI resources, and exit
    #[arg(long)]
    introspect: bool,
}

impl Mcp {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let visit = lienzo.visit_as("mcp").await?;
        let role = Role::Host(lienzo.settings.access_to(&visit.conversation.profile));
        let server = visit.lienzo.mcp.server(visit.caller(role));
        if self.introspect {
            return super::introspect::run(server).await;
        }
        server.serve(stdio()).await?.waiting().await?;
        Ok(())
    }
}
