//! The SimpleFIN protocol: claiming a setup token, and asking for accounts.

mod reply;

use std::{net::IpAddr, time::Duration};

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

use lienzo_shared::{
    Date, Period,
    domain::calendar::{add_days, days_between},
};
pub(super) use reply::{RemoteAccount, Reply};
use reqwest::{RequestBuilder, StatusCode, Url};

use crate::Violation;

/// The hosted service may take this long to ask the banks.
const TIMEOUT: Duration = Duration::from_secs(90);
const EPOCH: Date = Date::constant(1970, 1, 1);
pub(super) const DAY_SECONDS: i64 = 24 * 60 * 60;
const REPLY_BYTES: usize = 32 * 1024 * 1024;
const TOKEN: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// A URL that holds a secret: a claim's, or one of access. It has no `Debug` or `Display`, so that it cannot be logged.
pub(super) struct SecretUrl(Url);

impl SecretUrl {
    pub fn from_token(token: &str) -> Result<Self, Violation> {
        let packed: String = token.split_whitespace().collect();
        let url = TOKEN.decode(packed).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        Self::parse(&url.ok_or(Violation::SetupToken)?)
    }

    /// Credentials travel over HTTPS, unless they never leave this machine.
    pub fn parse(text: &str) -> Result<Self, Violation> {
        let url = Self(Url::parse(text.trim()).map_err(|_| Violation::SetupToken)?);
        let is_here = url.host() == "localhost" || url.address().is_some_and(|address| address.is_loopback());
        match url.0.scheme() {
            "https" => Ok(url),
            "http" if is_here => Ok(url),
            _ => Err(Violation::FeedNotHttps),
        }
    }

    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    fn address(&self) -> Option<IpAddr> {
        self.host().trim_matches(['[', ']']).parse().ok()
    }

    /// It is a name on the internet, whose certificate no machine of a private network has.
    pub fn is_public(&self) -> bool {
        let host = self.host().trim_end_matches('.');
        self.0.scheme() == "https"
            && self.0.port().is_none()
            && self.address().is_none()
            && host.contains('.')
            && !host.ends_with(".localhost")
    }

    pub fn reveal(&self) -> &str {
        self.0.as_str()
    }

    /// A server's words, without the secret should they repeat it.
    pub fn redact(&self, text: &str) -> String {
        let secrets = [self.0.password().unwrap_or_default(), self.0.username()];
        secrets
            .iter()
            .filter(|secret| secret.len() > 3)
            .fold(text.to_owned(), |text, secret| text.replace(secret, "…"))
    }

    /// Trades the token for the access URL. It works once.
    pub async fn claim(&self) -> Result<Self, Violation> {
        let request = client(self)?.post(self.0.clone()).header(reqwest::header::CONTENT_LENGTH, 0);
        match self.send(request).await {
            Ok(body) => Self::parse(&String::from_utf8_lossy(&body)).map_err(|_| Violation::FeedReply),
            Err(Violation::FeedRevoked) => Err(Violation::SetupTokenUsed),
            Err(other) => Err(other),
        }
    }

    /// Every account, with the transactions that were posted on these days.
    pub async fn accounts(&self, days: Period) -> Result<Reply, Violation> {
        let second = |day: Date| (days_between(EPOCH, day) * DAY_SECONDS).to_string();
        let mut url = self.0.clone();
        url.set_path(&format!("{}/accounts", self.0.path().trim_end_matches('/')));
        let query = [
            ("start-date", second(days.from)),
            ("end-date", second(add_days(days.to, 1))),
            ("version", "2".into()),
        ];
        Reply::parse(&self.send(client(self)?.get(url).query(&query)).await?).ok_or(Violation::FeedReply)
    }

    async fn send(&self, request: RequestBuilder) -> Result<Vec<u8>, Violation> {
        let mut response = request.send().await.map_err(|_| unreachable(self))?;
        match response.status() {
            StatusCode::OK | StatusCode::CREATED => {}
            StatusCode::PAYMENT_REQUIRED => return Err(Violation::FeedUnpaid),
            StatusCode::FORBIDDEN | StatusCode::UNAUTHORIZED => return Err(Violation::FeedRevoked),
            StatusCode::TOO_MANY_REQUESTS => return Err(Violation::FeedQuota),
            status => return Err(Violation::FeedStatus { status: status.as_u16() }),
        }
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|_| unreachable(self))? {
            body.extend_from_slice(&chunk);
            if body.len() > REPLY_BYTES {
                return Err(Violation::FeedReply);
            }
        }
        Ok(body)
    }
}

/// The client's own errors name the URL, so none is passed on.
fn unreachable(url: &SecretUrl) -> Violation {
    Violation::FeedUnreachable { host: url.host().to_owned() }
}

/// A redirect would carry the secret to another host.
fn client(url: &SecretUrl) -> Result<reqwest::Client, Violation> {
    reqwest::Client::builder()
        .timeout(TIMEOUT)
        .redirect(reqwest::redirect::Policy::none())
        .build()
        .map_err(|_| unreachable(url))
}
