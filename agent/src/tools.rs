//! Calls on an MCP connection, with typed results.

use rmcp::{Peer, RoleClient, model::CallToolRequestParams};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Error;

pub const COMPOSE: &str = "compose_dashboard";
/// How a loan application stands.
pub const APPLICATION: &str = "consultar_solicitud";

#[derive(Clone, Copy)]
pub struct Tools<'a>(pub &'a Peer<RoleClient>);

impl Tools<'_> {
    pub async fn call<T: DeserializeOwned>(self, tool: &str, args: Value) -> Result<T, Error> {
        let mut call = CallToolRequestParams::new(tool.to_owned());
        if let Value::Object(args) = args {
            call.arguments = Some(args);
        }
        let result = self.0.call_tool(call).await?;
        let tool = tool.to_owned();
        if result.is_error == Some(true) {
            let texts = result.content.iter().filter_map(|block| Some(block.as_text()?.text.as_str()));
            return Err(Error::Refused { tool, reason: texts.collect::<Vec<_>>().join("\n") });
        }
        serde_json::from_value(result.structured_content.unwrap_or_default())
            .map_err(|cause| Error::Unreadable { tool, cause })
    }

    /// Calls a tool that writes, as a new request.
    pub(crate) async fn write(self, tool: &str, mut args: Value) -> Result<Value, Error> {
        args["requestId"] = uuid::Uuid::new_v4().to_string().into();
        self.call(tool, args).await
    }
}
