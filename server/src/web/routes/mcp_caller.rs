//! Who a request to `/mcp` is from. It reads no cookie, so no web page can borrow a browser's sign-in.

use axum::{
    http::request::Parts,
    response::{IntoResponse, Response},
};
use lienzo_mcp::{Role, Server};

use super::oauth;
use crate::{
    Lienzo,
    web::{
        auth::admission,
        request::{headers::authorization, peer, reader::Reader},
    },
};

/// A server for the holder of a bearer token, on its grant's terms and in a conversation of that grant's own.
/// Where there are no users, whoever reaches the port is a host of the one person, as under `lienzo mcp`.
pub(crate) async fn server(lienzo: &Lienzo, request: &Parts) -> Result<Server, Response> {
    let (settings, headers) = (&lienzo.settings, &request.headers);
    let failed = |error| Reader::of(lienzo, request).failed(error).into_response();
    let bearer = match authorization(headers, "bearer") {
        Some(token) => lienzo.ledger.bearer(token, &peer::mcp_url(lienzo, headers)).await.map_err(failed)?,
        None => None,
    };
    let (user, grant) = bearer.unzip();
    if !admission::admits(lienzo, request, user.as_ref()).await.map_err(IntoResponse::into_response)? {
        return Err(oauth::challenge(lienzo, headers));
    }
    let terms = grant.as_ref().map(|grant| grant.terms);
    let profile = (user.as_ref().zip(terms))
        .map(|(user, terms)| if terms.demo { user.demo() } else { user.household.clone() });
    let conversation = settings.conversation.as_deref().or(grant.as_ref().map(|grant| grant.id.as_str()));
    let visit =
        lienzo.visit(user, conversation.unwrap_or("mcp"), profile, None, None).await.map_err(failed)?;
    let access =
        terms.map_or(settings.access_to(&visit.conversation.profile), |terms| settings.capped(terms.access));
    let mut caller = visit.caller(Role::Host(access));
    caller.may_write &= terms.is_none_or(|terms| terms.may_write);
    let service = visit.lienzo.mcp.with_web_url(Some(&peer::base_url(lienzo, headers)));
    Ok(service.server(caller).allowing_widgets(terms.is_none_or(|terms| terms.widgets)))
}
