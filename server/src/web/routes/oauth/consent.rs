//! The page on which a user lets a client in, or does not.

use axum::{
    Form,
    extract::{FromRequestParts, Query},
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use leptos::prelude::*;
use lienzo_ledger::identity::{Client, CodeRequest};
use lienzo_shared::{messages, text::Tone};
use serde::Deserialize;
use url::Url;

use super::{Fault, READ, WRITE, check_resource, redirects};
use crate::{
    Lienzo,
    web::{
        plain_page,
        plain_page::notice,
        refusal::Refused,
        request::{peer, peer::mcp_url},
        routes::account::{Member, terms, terms::Chosen},
    },
};

/// The length of a SHA-256 in unpadded base64.
const CHALLENGE_BYTES: usize = 43;

messages! {
    title: "¿Dar acceso a tus finanzas?", "Give access to your books?";
    asks(client, user): "Una aplicación que dice llamarse «{client}» pide usar Lienzo como {user}.",
        "An app that calls itself “{client}” asks to use Lienzo as {user}.";
    goes_to(place): "El acceso se entrega a {place}. Permítelo solo si tú acabas de pedir esta conexión y reconoces esa dirección.",
        "The access goes to {place}. Allow it only if you have just asked for this connection, and know that address.";
    allow: "Permitir", "Allow";
    deny: "No permitir", "Do not allow";
    revocable: "Puedes revocarlo cuando quieras, en Conexiones.", "You can revoke it at any time, under Connections.";
    unknown_client: "Esta aplicación no está registrada aquí. Quita el conector y agrégalo de nuevo.",
        "This app is not registered here. Remove the connector and add it again.";
    unknown_redirect: "La aplicación pide volver a una dirección que no registró.",
        "The app asks to return to an address that it did not register.";
    bad_request(why): "La aplicación envió una solicitud que no sirve: {why}.", "The app sent a request that is no good: {why}.";
    back_to(place): "Volver a {place}", "Back to {place}";
}

#[derive(Deserialize)]
struct Asked {
    client_id: Option<String>,
    redirect_uri: Option<String>,
    response_type: Option<String>,
    code_challenge: Option<String>,
    code_challenge_method: Option<String>,
    resource: Option<String>,
    scope: Option<String>,
    state: Option<String>,
}

impl Asked {
    /// Gives the PKCE challenge, if the rest is in order.
    fn challenge(&self, audience: &str) -> Result<String, Fault> {
        if self.response_type.as_deref() != Some("code") {
            return Err(Fault::new("unsupported_response_type", "response_type must be code"));
        }
        check_resource(self.resource.as_deref(), audience)?;
        let is_s256 = self.code_challenge_method.as_deref() == Some("S256");
        (self.code_challenge.clone().filter(|challenge| is_s256 && challenge.len() == CHALLENGE_BYTES))
            .ok_or_else(|| Fault::new("invalid_request", "a code_challenge made with S256 is required"))
    }

    /// Scopes of other servers, which some clients always send, are ignored.
    fn wants_write(&self) -> bool {
        let has = |scope| self.scope.iter().flat_map(|scopes| scopes.split(' ')).any(|asked| asked == scope);
        has(WRITE) || !has(READ)
    }
}

/// A sound request from a registered client. The form is sent to the same address, so it is checked again.
pub(crate) struct Petition {
    member: Member,
    client: Client,
    redirect_uri: String,
    /// The redirect, with what every answer carries.
    back: Url,
    challenge: String,
    audience: String,
    wants_write: bool,
}

impl FromRequestParts<Lienzo> for Petition {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, lienzo: &Lienzo) -> Result<Self, Response> {
        let member =
            Member::from_request_parts(request, lienzo).await.map_err(IntoResponse::into_response)?;
        let (reader, lang) = (member.reader, member.reader.lang);
        let refuse = |reason: &str| reader.refuse(StatusCode::BAD_REQUEST, reason).into_response();
        let Query(asked) = Query::<Asked>::try_from_uri(&request.uri)
            .map_err(|rejection| refuse(&bad_request(lang, rejection.body_text())))?;
        let client =
            member.stored(lienzo.ledger.client(asked.client_id.as_deref().unwrap_or_default())).await;
        let client =
            client.map_err(IntoResponse::into_response)?.ok_or_else(|| refuse(unknown_client(lang)))?;
        let redirect_uri = match (&asked.redirect_uri, client.redirect_uris.as_slice()) {
            (None, [only]) => Some(only.clone()),
            (asked, known) => {
                asked.clone().filter(|asked| known.iter().any(|uri| redirects::matches(uri, asked)))
            }
        };
        let (redirect_uri, mut back) = (redirect_uri
            .and_then(|uri| Url::parse(&uri).ok().map(|url| (uri, url))))
        .ok_or_else(|| refuse(unknown_redirect(lang)))?;
        (back.query_pairs_mut().append_pair("iss", &peer::base_url(lienzo, &request.headers)))
            .extend_pairs(asked.state.iter().map(|state| ("state", state)));
        let audience = mcp_url(lienzo, &request.headers);
        match asked.challenge(&audience) {
            Ok(challenge) => Ok(Self {
                member,
                client,
                redirect_uri,
                back,
                challenge,
                audience,
                wants_write: asked.wants_write(),
            }),
            // Anyone can register any address, so nobody is sent to one without a click of their own.
            Err(Fault { status, code, description }) => {
                back.query_pairs_mut()
                    .append_pair("error", code)
                    .append_pair("error_description", &description);
                let way_out = (back.to_string(), back_to(lang, redirects::place(&back)));
                let page = plain_page::dead_end(reader, &bad_request(lang, description), Some(way_out));
                Err((status, page).into_response())
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Decision {
    Allow(Chosen),
    Deny,
}

pub(crate) async fn show(Petition { member, client, back, wants_write, .. }: Petition) -> Response {
    let lang = member.reader.lang;
    let content = view! {
        <p>{asks(lang, &client.name, &member.user.name)}</p>
        {notice(Tone::Caution, goes_to(lang, redirects::place(&back)))}
        <form class="form" method="post">
            {terms::fields(&member, wants_write, true)}
            <div class="dialog-actions">
                <button class="button" name="action" value="deny">{deny(lang)}</button>
                <button class="button primary" name="action" value="allow">{allow(lang)}</button>
            </div>
        </form>
        <small>{revocable(lang)}</small>
    };
    plain_page::panel(member.reader, title(lang), content)
}

pub(crate) async fn decide(petition: Petition, Form(decision): Form<Decision>) -> Result<Redirect, Refused> {
    let Petition { member, client, redirect_uri, mut back, challenge, audience, wants_write } = petition;
    let (name, value) = match decision {
        Decision::Deny => ("error", "access_denied".to_owned()),
        Decision::Allow(chosen) => {
            let mut terms = chosen.terms(&member);
            terms.may_write &= wants_write;
            let request = CodeRequest {
                client: &client,
                redirect_uri: &redirect_uri,
                challenge: &challenge,
                audience: &audience,
                terms,
            };
            ("code", member.stored(member.lienzo.ledger.issue_code(&member.user, request)).await?)
        }
    };
    back.query_pairs_mut().append_pair(name, &value);
    Ok(Redirect::to(back.as_str()))
}
