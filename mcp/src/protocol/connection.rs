//! Connections to the server from inside this process.

use futures::{channel::mpsc, future::BoxFuture};
use rmcp::{
    Peer, RoleClient, RoleServer, ServiceError, ServiceExt,
    model::{CallToolRequestParams, CallToolResult, ContentBlock, ErrorCode},
    service::RunningService,
    transport::IntoTransport,
};
use serde_json::Value;

use crate::{Caller, Server, Service};

const DUPLEX_BYTES: usize = 64 * 1024;

impl Service {
    /// A real MCP connection for this caller, over an in-memory pipe.
    pub fn connect(&self, caller: Caller) -> BoxFuture<'_, Result<Connection, ConnectionError>> {
        let (client_end, server_end) = tokio::io::duplex(DUPLEX_BYTES);
        Connection::to(self.server(caller), client_end, server_end)
    }

    /// The same for a program that reads only structured results, which then do not come a second time as text. Its
    /// messages are handed over as they are, since writing and parsing their JSON is much of a question's time.
    pub fn connect_without_text(&self, caller: Caller) -> BoxFuture<'_, Result<Connection, ConnectionError>> {
        let ((ask, requests), (answer, results)) = (mpsc::unbounded(), mpsc::unbounded());
        Connection::to(
            Server { sends_text: false, ..self.server(caller) },
            (ask, results),
            (answer, requests),
        )
    }
}

/// The client's end of an in-process connection. Dropping it closes both ends.
pub struct Connection(RunningService<RoleClient, ()>);

#[derive(Debug, thiserror::Error)]
pub enum ConnectionError {
    /// The tool answered with an error, in these words.
    #[error("{0}")]
    Refused(String),
    #[error("the MCP connection failed: {0}")]
    Broken(String),
}

impl Connection {
    fn to<E: std::error::Error + Send + Sync + 'static, A: 'static>(
        server: Server,
        client_end: impl IntoTransport<RoleClient, E, A>,
        server_end: impl IntoTransport<RoleServer, E, A>,
    ) -> BoxFuture<'static, Result<Self, ConnectionError>> {
        Box::pin(async move {
            tokio::spawn(async move {
                if let Ok(running) = server.serve(server_end).await {
                    let _closed = running.waiting().await;
                }
            });
            let client =
                ().serve(client_end).await.map_err(|error| ConnectionError::Broken(error.to_string()))?;
            Ok(Self(client))
        })
    }

    pub fn peer(&self) -> &Peer<RoleClient> {
        self.0.peer()
    }

    /// Calls a tool with a JSON object of arguments, and gives its structured result.
    pub fn call<'a>(&'a self, tool: &'a str, args: Value) -> BoxFuture<'a, Result<Value, ConnectionError>> {
        Box::pin(async move { outcome(self.send(tool, args).await?) })
    }

    /// The same, where a refusal will be shown to the person.
    pub async fn call_for_person(&self, tool: &str, args: Value) -> Result<Value, ConnectionError> {
        let result = self.send(tool, args).await?;
        match result.meta.as_ref().and_then(|meta| meta.get(super::FOR_PERSON)?.as_str()) {
            Some(words) => Err(ConnectionError::Refused(words.into())),
            None => outcome(result),
        }
    }

    fn send<'a>(&'a self, tool: &str, args: Value) -> BoxFuture<'a, Result<CallToolResult, ConnectionError>> {
        let request = CallToolRequestParams::new(tool.to_owned()).with_arguments(crate::schema::object(args));
        Box::pin(async {
            self.0.call_tool(request).await.map_err(|error| match error {
                ServiceError::McpError(error) if error.code == ErrorCode::INVALID_PARAMS => {
                    ConnectionError::Refused(error.message.into())
                }
                other => ConnectionError::Broken(other.to_string()),
            })
        })
    }
}

fn outcome(result: CallToolResult) -> Result<Value, ConnectionError> {
    result.structured_content.ok_or_else(|| {
        let words = result.content.iter().filter_map(ContentBlock::as_text).map(|block| block.text.as_str());
        ConnectionError::Refused(words.collect())
    })
}
