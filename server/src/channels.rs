//! Where alerts go. Only the operator's settings name a host, and users' text goes only into a message's body.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use lettre::{
    AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::{Mailbox, header::ContentType},
};
use lienzo_shared::{
    Lang,
    api::alerts::{AlertChoices, Channel, Delivery},
    domain::{books::ProfileId, untrusted::printable},
    messages,
};
use serde_json::json;

/// For one message, from connecting to the answer.
const PATIENCE: Duration = Duration::from_secs(15);
const ERROR_CHARS: usize = 200;

messages! {
    one_alert: "Lienzo: un aviso", "Lienzo: one alert";
    some_alerts(count): "Lienzo: {count} avisos", "Lienzo: {count} alerts";
    answered(status): "El servidor respondió {status}.", "The server answered {status}.";
    no_answer: "El servidor no respondió a tiempo.", "The server did not answer in time.";
    unreachable: "No se pudo conectar con el servidor.", "The server could not be reached.";
    refused(why): "El servidor de correo no lo aceptó: {why}", "The mail server did not take it: {why}";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum PushFormat {
    /// The alert as plain text, which is what ntfy takes
    Text,
    /// An object with `id`, `text` and `url`
    Json,
}

pub(crate) struct Push {
    url: url::Url,
    format: PushFormat,
    client: reqwest::Client,
}

pub(crate) struct Mail {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
    /// The operator's own addresses.
    to: Vec<Mailbox>,
}

#[derive(Default)]
pub(crate) struct Channels {
    pub push: Option<Push>,
    pub mail: Option<Mail>,
    /// The operator's books. No other household's alerts go to the operator's topic or addresses.
    pub own_books: Option<ProfileId>,
    /// Where a message leads.
    pub web_url: Option<String>,
}

impl Push {
    /// No error repeats the URL, which is a secret.
    pub fn new(url: &str, format: PushFormat) -> Result<Self> {
        let url = url::Url::parse(url.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.context("LIENZO_NOTIFY_URL: use a URL such as https://ntfy.example/topic")?;
        let client = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .timeout(PATIENCE)
            .build()?;
        Ok(Self { url, format, client })
    }

    /// Whether its server answers. Nothing is posted, so a webhook may well say that it takes only that.
    pub async fn try_out(&self, lang: Lang) -> Result<(), String> {
        match self.client.head(self.url.clone()).send().await.map(|response| response.status().as_u16()) {
            Ok(status @ (301..=308 | 401 | 403 | 500 | 502..)) => Err(answered(lang, status)),
            Ok(_) => Ok(()),
            Err(error) => Err(if error.is_timeout() { no_answer(lang) } else { unreachable(lang) }.into()),
        }
    }
}

impl Mail {
    pub fn new(url: &str, from: Option<&str>, to: &[String]) -> Result<Self> {
        let transport = AsyncSmtpTransport::<Tokio1Executor>::from_url(url.trim())
            .map_err(|_| anyhow!("LIENZO_SMTP_URL: use a URL such as smtps://user:password@mail.example"))?;
        let url = url::Url::parse(url.trim())?;
        let is_encrypted = url.scheme() == "smtps"
            || url.query_pairs().any(|(name, value)| name == "tls" && value == "required");
        ensure!(
            url.password().is_none()
                || is_encrypted
                || url.host_str().is_some_and(crate::host_name::is_loopback),
            "LIENZO_SMTP_URL: its password would travel in the clear; use smtps://, or add ?tls=required"
        );
        let address = |setting: &str, text: &str| {
            text.trim().parse().map_err(|_| anyhow!("{setting}: {text:?} is not a mail address"))
        };
        Ok(Self {
            transport: transport.build(),
            from: address(
                "LIENZO_MAIL_FROM",
                from.or(to.first().map(String::as_str)).unwrap_or("Lienzo <lienzo@localhost>"),
            )?,
            to: to.iter().map(|text| address("LIENZO_MAIL_TO", text)).collect::<Result<_>>()?,
        })
    }
}

impl Channels {
    fn is_own(&self, books: &ProfileId) -> bool {
        self.own_books.as_ref() == Some(books)
    }

    /// Those outside the app that these books may use.
    pub fn open_to(&self, books: &ProfileId) -> Vec<Channel> {
        let push = self.push.as_ref().filter(|_| self.is_own(books)).map(|_| Channel::Push);
        push.into_iter()
            .chain(self.mail.as_ref().filter(|_| !books.is_demo()).map(|_| Channel::Mail))
            .collect()
    }

    /// Those of them that have someone to reach.
    pub fn in_use(&self, books: &ProfileId, choices: &AlertChoices) -> Vec<Channel> {
        let mut open = self.open_to(books);
        open.retain(|&channel| channel != Channel::Mail || !self.recipients(books, choices).is_empty());
        open
    }

    fn recipients(&self, books: &ProfileId, choices: &AlertChoices) -> Vec<Mailbox> {
        let own = self.mail.iter().filter(|_| self.is_own(books)).flat_map(|mail| mail.to.clone());
        let mut all: Vec<Mailbox> =
            own.chain(choices.mail_to.iter().filter_map(|address| address.parse().ok())).collect();
        all.sort_by_key(|it| it.email.to_string());
        all.dedup_by(|one, other| one.email == other.email);
        all
    }

    /// Sends deliveries of one channel as one message. The error is for the person to read.
    pub async fn send(
        &self,
        books: &ProfileId,
        choices: &AlertChoices,
        deliveries: &[Delivery],
        lang: Lang,
    ) -> Result<(), String> {
        let Some(first) = deliveries.first() else { return Ok(()) };
        let said = |it: &Delivery| if choices.with_amounts { it.text.clone() } else { it.discreet.clone() };
        let text = deliveries.iter().map(said).collect::<Vec<_>>().join("\n\n");
        match (first.channel, &self.push, &self.mail) {
            (Channel::Push, Some(push), _) => self.post(push, &first.id, text, lang).await,
            (Channel::Mail, _, Some(mail)) => {
                let subject = if deliveries.len() == 1 {
                    one_alert(lang).into()
                } else {
                    some_alerts(lang, deliveries.len())
                };
                let id = format!("<{}.{}@{}>", first.id, deliveries.len(), mail.from.email.domain());
                let head = Message::builder()
                    .from(mail.from.clone())
                    .subject(subject)
                    .message_id(Some(id))
                    .header(ContentType::TEXT_PLAIN);
                let body = [text].into_iter().chain(self.web_url.clone()).collect::<Vec<_>>().join("\n\n");
                let message =
                    self.recipients(books, choices).into_iter().fold(head, |head, to| head.to(to)).body(body);
                mail.send(message.map_err(|error| error.to_string())?, lang).await
            }
            _ => Err(unreachable(lang).into()),
        }
    }

    async fn post(&self, push: &Push, id: &str, text: String, lang: Lang) -> Result<(), String> {
        let request = push.client.post(push.url.clone()).header("Idempotency-Key", id);
        let request = match push.format {
            PushFormat::Json => request.json(&json!({ "id": id, "text": text, "url": self.web_url })),
            PushFormat::Text => {
                let request = request
                    .header("Content-Type", "text/plain; charset=utf-8")
                    .header("Title", "Lienzo")
                    .body(text);
                self.web_url.iter().fold(request, |request, url| request.header("Click", url))
            }
        };
        match request.send().await {
            Ok(reply) if reply.status().is_success() => Ok(()),
            Ok(reply) => Err(answered(lang, reply.status())),
            Err(error) if error.is_timeout() => Err(no_answer(lang).into()),
            Err(error) => {
                tracing::warn!(error = ?error.without_url(), "a notification could not be sent");
                Err(unreachable(lang).into())
            }
        }
    }
}

impl Mail {
    /// Connects and signs in, and sends nothing.
    pub async fn try_out(&self, lang: Lang) -> Result<(), String> {
        match tokio::time::timeout(PATIENCE, self.transport.test_connection()).await {
            Ok(Ok(true)) => Ok(()),
            Ok(Err(error)) if error.is_permanent() || error.is_transient() || error.is_tls() => {
                Err(refused(lang, error.to_string().chars().take(ERROR_CHARS).collect::<String>()))
            }
            Ok(_) => Err(unreachable(lang).into()),
            Err(_) => Err(no_answer(lang).into()),
        }
    }

    async fn send(&self, message: Message, lang: Lang) -> Result<(), String> {
        match tokio::time::timeout(PATIENCE, self.transport.send(message)).await {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(error)) if error.status().is_some() => Err(refused(
                lang,
                printable(&error.to_string()).chars().take(ERROR_CHARS).collect::<String>(),
            )),
            Ok(Err(error)) => {
                tracing::warn!(%error, "a mail could not be sent");
                Err(unreachable(lang).into())
            }
            Err(_) => Err(no_answer(lang).into()),
        }
    }
}
