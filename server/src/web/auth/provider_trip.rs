//! A browser's trip to the OpenID Connect provider. What it went for waits in a cookie, so any server can receive it back.

use axum::{
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Redirect, Response},
};
use axum_extra::extract::CookieJar;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use lienzo_ledger::identity::OutsideIdentity;
use lienzo_shared::messages;
use serde::{Deserialize, Serialize};
use time::Duration;

use super::session;
use crate::{
    Lienzo,
    oidc::{Proofs, Provider},
    web::{
        refusal::Refused,
        request::{headers::cookie, peer, reader::Reader},
    },
};

pub(crate) const CALLBACK: &str = "/signin/oidc/callback";
const COOKIE: &str = "lienzo_trip";
const LASTS: Duration = Duration::minutes(10);

messages! {
    no_provider: "Este Lienzo no usa un proveedor de identidad.", "This Lienzo uses no identity provider.";
    failed(host): "No se pudo completar la entrada con {host}. Inténtalo de nuevo; si sigue pasando, `lienzo doctor` y el registro dicen la causa.",
        "Signing in through {host} could not be completed. Try again; if it goes on, `lienzo doctor` and the log give the cause.";
    not_ours: "Esa entrada no empezó en este navegador, o pasó demasiado tiempo. Empieza de nuevo.",
        "That sign-in did not start in this browser, or took too long. Start again.";
    declined(host): "{host} no dio permiso para entrar.", "{host} did not allow the sign-in.";
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Errand {
    SignIn { next: String },
    Join { code: String, name: String },
    Link { user_id: String },
}

/// What the provider sends the browser back with.
#[derive(Deserialize)]
pub(crate) struct Answer {
    code: Option<String>,
    state: Option<String>,
}

pub(crate) struct Trip<'a> {
    pub lienzo: &'a Lienzo,
    pub reader: Reader,
    pub headers: &'a HeaderMap,
}

impl Trip<'_> {
    fn provider(&self) -> Result<&Provider, Refused> {
        self.lienzo
            .provider
            .as_deref()
            .ok_or_else(|| self.reader.refuse(StatusCode::NOT_FOUND, no_provider(self.reader.lang)))
    }

    fn callback(&self) -> String {
        peer::base_url(self.lienzo, self.headers) + CALLBACK
    }

    fn failed(&self, provider: &Provider, error: &anyhow::Error) -> Refused {
        tracing::warn!(error = format!("{error:#}"), "the identity provider could not be used");
        self.reader.refuse(StatusCode::BAD_GATEWAY, failed(self.reader.lang, &provider.host))
    }

    pub async fn set_out(&self, errand: Errand) -> Result<Response, Refused> {
        let provider = self.provider()?;
        let (url, proofs) =
            provider.start(self.callback()).await.map_err(|error| self.failed(provider, &error))?;
        let packed = BASE64_URL_SAFE_NO_PAD.encode(serde_json::json!([proofs, errand]).to_string());
        Ok((session::private_cookie(self.lienzo, COOKIE, &packed, LASTS), Redirect::to(&url)).into_response())
    }

    /// Whoever holds the browser can rewrite the errand, so it must give them nothing that they could not ask for anyway.
    pub async fn come_back(
        &self,
        Answer { code, state }: Answer,
    ) -> Result<(OutsideIdentity, Errand), Refused> {
        let (provider, lang) = (self.provider()?, self.reader.lang);
        let packed = cookie::<String>(self.headers, &session::private_name(self.lienzo, COOKIE));
        let kept = packed.and_then(|it| {
            serde_json::from_slice::<(Proofs, Errand)>(&BASE64_URL_SAFE_NO_PAD.decode(it).ok()?).ok()
        });
        let ours = kept.filter(|(proofs, _)| Some(&proofs.state) == state.as_ref());
        let (proofs, errand) =
            ours.ok_or_else(|| self.reader.refuse(StatusCode::BAD_REQUEST, not_ours(lang)))?;
        let code =
            code.ok_or_else(|| self.reader.refuse(StatusCode::FORBIDDEN, declined(lang, &provider.host)))?;
        Ok((
            provider
                .finish(self.callback(), code, proofs)
                .await
                .map_err(|error| self.failed(provider, &error))?,
            errand,
        ))
    }

    pub fn forget(&self) -> CookieJar {
        session::private_cookie(self.lienzo, COOKIE, "", Duration::ZERO)
    }
}
