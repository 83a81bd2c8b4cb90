//! The operator's OpenID Connect provider: the authorisation code flow, with PKCE.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lienzo_ledger::identity::OutsideIdentity;
use openidconnect::{
    AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet, EndpointNotSet, EndpointSet,
    IssuerUrl, Nonce, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope, TokenResponse,
    core::{CoreAuthenticationFlow, CoreClient, CoreProviderMetadata},
};
use serde::{Deserialize, Serialize};

use crate::{host_name::is_loopback, settings::secret};

const PATIENCE: Duration = Duration::from_secs(15);

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

#[derive(clap::Args)]
pub(crate) struct OidcSettings {
    /// An OpenID Connect provider through which users may sign in. Its secret is LIENZO_OIDC_CLIENT_SECRET
    #[arg(long, env = "LIENZO_OIDC_ISSUER", global = true, value_name = "URL")]
    oidc_issuer: Option<String>,
    /// Lienzo's client id there
    #[arg(long, env = "LIENZO_OIDC_CLIENT_ID", global = true, value_name = "ID")]
    oidc_client_id: Option<String>,
}

impl OidcSettings {
    pub fn provider(&self) -> Result<Option<Provider>> {
        let given = |setting: &Option<String>| setting.clone().filter(|value| !value.is_empty());
        let (issuer, id) = match (given(&self.oidc_issuer), given(&self.oidc_client_id)) {
            (None, None) => return Ok(None),
            (Some(issuer), Some(id)) => (issuer, id),
            _ => bail!("set both LIENZO_OIDC_ISSUER and LIENZO_OIDC_CLIENT_ID, or neither"),
        };
        let issuer =
            IssuerUrl::new(issuer).context("LIENZO_OIDC_ISSUER: use a URL such as https://id.example")?;
        let host = issuer.url().host_str().unwrap_or_default().to_owned();
        ensure!(issuer.url().scheme() == "https" || is_loopback(&host), "LIENZO_OIDC_ISSUER: use https");
        // A redirect would take the secret to another host.
        let http = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .timeout(PATIENCE)
            .build()?;
        let secret = secret("LIENZO_OIDC_CLIENT_SECRET").map(ClientSecret::new);
        Ok(Some(Provider { host, issuer, id: ClientId::new(id), secret, http }))
    }
}

pub(crate) struct Provider {
    /// What people are told that it is called.
    pub host: String,
    issuer: IssuerUrl,
    id: ClientId,
    secret: Option<ClientSecret>,
    http: reqwest::Client,
}

/// What ties the provider's answer to the browser that asked.
#[derive(Serialize, Deserialize)]
pub(crate) struct Proofs {
    pub state: String,
    nonce: String,
    verifier: String,
}

impl Provider {
    /// It is looked up each time, so its keys may change and it may be down when Lienzo starts.
    async fn metadata(&self) -> Result<CoreProviderMetadata> {
        Ok(CoreProviderMetadata::discover_async(self.issuer.clone(), &self.http).await?)
    }

    async fn client(&self, callback: String) -> Result<Client> {
        let client =
            CoreClient::from_provider_metadata(self.metadata().await?, self.id.clone(), self.secret.clone());
        Ok(client.set_redirect_uri(RedirectUrl::new(callback)?))
    }

    pub async fn try_out(&self) -> Result<()> {
        self.metadata().await.map(drop)
    }

    /// Where to send the browser, and what it must bring back.
    pub async fn start(&self, callback: String) -> Result<(String, Proofs)> {
        let (client, (challenge, verifier)) =
            (self.client(callback).await?, PkceCodeChallenge::new_random_sha256());
        let (url, state, nonce) = client
            .authorize_url(
                CoreAuthenticationFlow::AuthorizationCode,
                CsrfToken::new_random,
                Nonce::new_random,
            )
            .add_scopes(["profile", "email"].map(|scope| Scope::new(scope.into())))
            .set_pkce_challenge(challenge)
            .url();
        Ok((
            url.into(),
            Proofs {
                state: state.into_secret(),
                nonce: nonce.secret().clone(),
                verifier: verifier.into_secret(),
            },
        ))
    }

    pub async fn finish(&self, callback: String, code: String, proofs: Proofs) -> Result<OutsideIdentity> {
        let client = self.client(callback).await?;
        let exchange = client
            .exchange_code(AuthorizationCode::new(code))?
            .set_pkce_verifier(PkceCodeVerifier::new(proofs.verifier));
        let tokens = exchange.request_async(&self.http).await?;
        let token = tokens.id_token().context("the provider gave no ID token")?;
        let claims = token.claims(&client.id_token_verifier(), &Nonce::new(proofs.nonce))?;
        let names = [claims.email().map(|it| it.as_str()), claims.preferred_username().map(|it| it.as_str())];
        let (issuer, subject) = (claims.issuer().to_string(), claims.subject().to_string());
        Ok(OutsideIdentity {
            label: names.into_iter().flatten().next().unwrap_or(&subject).to_owned(),
            issuer,
            subject,
        })
    }
}
