//! MCP over Streamable HTTP. Nothing is kept between requests, so any server on the database can take any
//! of them, and a restart ends no client's session.

use std::sync::Arc;

use axum::{
    body::{Body, Bytes},
    extract::{FromRequest, Request, State},
    http::HeaderValue,
    response::{IntoResponse, Response},
};
use lienzo_mcp::declares_widgets;
use rmcp::{
    model::ClientCapabilities,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
    },
};
use serde::Deserialize;

use super::mcp_caller;
use crate::Lienzo;

/// A client of the older lifecycle declares its capabilities once, and then repeats whatever session id it was
/// given. So the id itself says what was declared. It grants nothing that the client could not declare anyway.
const SESSION_HEADER: &str = "mcp-session-id";
const WITH_WIDGETS: &str = "widgets";
const WITHOUT_WIDGETS: &str = "text";

#[derive(Deserialize)]
#[serde(tag = "method", content = "params", rename_all = "camelCase")]
enum Handshake {
    Initialize { capabilities: Box<ClientCapabilities> },
}

pub(crate) async fn serve(State(lienzo): State<Lienzo>, request: Request) -> Response {
    let (parts, body) = request.into_parts();
    let mut server = match mcp_caller::server(&lienzo, &parts).await {
        Ok(server) => server,
        Err(refusal) => return refusal,
    };
    // `body_limit` has bounded it.
    let body = match Bytes::from_request(Request::from_parts(parts.clone(), body), &()).await {
        Ok(body) => body,
        Err(rejection) => return rejection.into_response(),
    };
    let session = serde_json::from_slice(&body).ok().map(|Handshake::Initialize { capabilities }| {
        if declares_widgets(&capabilities) { WITH_WIDGETS } else { WITHOUT_WIDGETS }
    });

    if parts.headers.get(SESSION_HEADER).is_some_and(|id| id == WITH_WIDGETS) {
        server = server.with_widgets_declared();
    }
    // `same_site` has checked Host and Origin, as it does for every route.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts();
    let service = StreamableHttpService::new(
        move || Ok(server.clone()),
        Arc::new(NeverSessionManager::default()),
        config,
    );
    let mut response = service.handle(Request::from_parts(parts, Body::from(body))).await.map(Body::new);
    if let Some(id) = session {
        response.headers_mut().insert(SESSION_HEADER, HeaderValue::from_static(id));
    }
    response
}
