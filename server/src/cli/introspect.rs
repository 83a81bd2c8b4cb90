//! `lienzo mcp --introspect`: the server as a host with MCP Apps finds it, through a real connection.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use lienzo_mcp::{Server, WIDGET_MEDIA_TYPE, widgets_extension};
use rmcp::{
    ServiceExt,
    model::{ClientConfig, ReadResourceRequestParams, Tool},
};
use serde_json::{Value, json};

const PIPE_BYTES: usize = 64 * 1024;
/// What a host's default content policy would keep a widget from loading.
const OUTSIDE_FILES: [&str; 4] = ["<script src", "<link ", "<iframe", "@import"];

pub(super) async fn run(server: Server) -> Result<()> {
    let (client_end, server_end) = tokio::io::duplex(PIPE_BYTES);
    let mut host = ClientConfig::default();
    host.capabilities.extensions = Some(widgets_extension());
    let (server, host) = tokio::join!(server.serve(server_end), host.serve(client_end));
    let (_server, host) = (server?, host?);
    let (tools, resources) = (host.list_all_tools().await?, host.list_all_resources().await?);

    let width = tools.iter().map(|tool| tool.name.len()).max().unwrap_or(0);
    let mut lines = vec![format!("{} tools (name, visibility, _meta)", tools.len())];
    let mut faults = Vec::new();
    for tool in &tools {
        let meta = tool.meta.as_ref().map_or("-".into(), |meta| json!(meta).to_string());
        lines.push(format!("  {:width$}  {:9}  {meta}", tool.name, visibility(tool).join(",")));
        if let Some(uri) =
            ui(tool)["resourceUri"].as_str().filter(|uri| resources.iter().all(|it| it.uri != *uri))
        {
            faults.push(format!("{} names {uri}, which is not listed", tool.name));
        }
    }
    lines.push(format!("\n{} UI resources (uri, type, size, check)", resources.len()));
    for resource in &resources {
        let read = host.read_resource(ReadResourceRequestParams::new(resource.uri.clone())).await?;
        let contents = json!(read.contents.first());
        let found = faults_of(&contents, &tools);
        lines.push(format!(
            "  {}  {}  {} KB  {}",
            resource.uri,
            contents["mimeType"].as_str().unwrap_or("-"),
            contents["text"].as_str().unwrap_or_default().len().div_ceil(1024),
            if found.is_empty() { "valid" } else { "INVALID" },
        ));
        faults.extend(found.iter().map(|fault| format!("{} {fault}", resource.uri)));
    }
    writeln!(io::stdout(), "{}", lines.join("\n"))?;
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn ui(tool: &Tool) -> Value {
    json!(tool.meta)["ui"].clone()
}

/// The specification's default is both.
fn visibility(tool: &Tool) -> Vec<String> {
    serde_json::from_value(ui(tool)["visibility"].clone())
        .unwrap_or_else(|_| vec!["model".into(), "app".into()])
}

/// What would keep a host from showing a resource with these contents.
fn faults_of(contents: &Value, tools: &[Tool]) -> Vec<&'static str> {
    let (uri, html) = (&contents["uri"], contents["text"].as_str().unwrap_or_default());
    let view_tool = html.split_once("data-view-tool=\"").and_then(|(_, rest)| rest.split('"').next());
    let gives_view = |tool: &Tool| Some(tool.name.as_ref()) == view_tool && visibility(tool) == ["app"];
    let checks = [
        (uri.as_str().is_some_and(|uri| uri.starts_with("ui://")), "is not a ui:// address"),
        (contents["mimeType"] == WIDGET_MEDIA_TYPE, "has the wrong media type"),
        (html.starts_with("<!DOCTYPE html>") && html.ends_with("</html>"), "is not a whole HTML document"),
        (html.contains("ui/initialize"), "has no script that greets the host"),
        (
            !OUTSIDE_FILES.iter().any(|it| html.contains(it)),
            "loads a file, which hosts forbid (see theme.css)",
        ),
        (tools.iter().any(|tool| ui(tool)["resourceUri"] == *uri), "belongs to no tool"),
        (tools.iter().any(gives_view), "has no app-only tool to draw it (see LIENZO_WIDGETS)"),
    ];
    checks.into_iter().filter(|(holds, _)| !holds).map(|(_, fault)| fault).collect()
}
