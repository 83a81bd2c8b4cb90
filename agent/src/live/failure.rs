//! Why the model gave no answer, in words for the page.

use lienzo_shared::{Lang, messages};
use serde_json::Value;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Failure {
    Key,
    Billing,
    TooLarge,
    RateLimit,
    Overloaded,
    Unreachable,
    /// It fell silent, or the turn's deadline passed.
    Stalled,
    /// The stream ended early, or `max_tokens` cut the message short.
    Cut,
    Refusal,
    /// The API found fault with the request, for this reason.
    Rejected(String),
    /// It made the same mistake twice, used every round, or stopped with nothing to show.
    NoPlan,
}

messages! {
    unnamed: "el modelo", "the model";
    key: "la API no aceptó la clave (revisa ANTHROPIC_API_KEY o ANTHROPIC_AUTH_TOKEN)",
        "the API did not accept the key (check ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN)";
    billing: "la cuenta de la API no tiene saldo o su pago falló", "the API account has no credit, or its payment failed";
    too_large(model): "la petición fue demasiado grande para que {model} la recibiera", "the request was too large for {model}";
    rate_limit: "se alcanzó el límite de uso de la API", "the API's rate limit was reached";
    overloaded(model): "{model} está saturado o falló", "{model} is overloaded or failed";
    unreachable(model): "no hubo conexión con {model}", "{model} could not be reached";
    stalled(model): "{model} no respondió a tiempo", "{model} did not answer in time";
    cut(model): "la respuesta que daba {model} se cortó", "the answer from {model} was cut short";
    refusal(model): "{model} se negó a responder", "{model} declined to answer";
    rejected(reason): "la API rechazó la petición ({reason})", "the API rejected the request ({reason})";
    no_plan(model): "{model} no llegó a una pantalla válida", "{model} did not arrive at a valid screen";
    stood_in(because): "Respondí sin conexión porque {because}.", "I answered offline because {because}.";
}

impl Failure {
    pub fn of_status(status: u16, reason: String) -> Self {
        match status {
            401 | 403 => Self::Key,
            402 => Self::Billing,
            413 => Self::TooLarge,
            429 => Self::RateLimit,
            408 | 409 | 500.. => Self::Overloaded,
            _ => Self::Rejected(format!("{status} {reason}").trim().into()),
        }
    }

    /// An error inside a stream has a type in place of a status.
    pub fn of_event(kind: &Value, reason: String) -> Self {
        let status = match kind.as_str().unwrap_or_default() {
            "invalid_request_error" | "not_found_error" => 400,
            "authentication_error" | "permission_error" => 401,
            "billing_error" => 402,
            "request_too_large" => 413,
            "rate_limit_error" => 429,
            _ => 500,
        };
        Self::of_status(status, reason)
    }

    pub fn may_pass(&self) -> bool {
        matches!(self, Self::RateLimit | Self::Overloaded | Self::Unreachable)
    }

    /// The history itself may be what the API will not take.
    pub fn spoils_the_history(&self) -> bool {
        matches!(self, Self::Rejected(_) | Self::TooLarge | Self::Refusal)
    }

    pub fn notice(&self, model: Option<&str>, lang: Lang) -> String {
        stood_in(lang, self.cause(model, lang))
    }

    pub fn cause(&self, model: Option<&str>, lang: Lang) -> String {
        let model = model.unwrap_or(unnamed(lang));
        match self {
            Self::Key => key(lang).into(),
            Self::Billing => billing(lang).into(),
            Self::TooLarge => too_large(lang, model),
            Self::RateLimit => rate_limit(lang).into(),
            Self::Overloaded => overloaded(lang, model),
            Self::Unreachable => unreachable(lang, model),
            Self::Stalled => stalled(lang, model),
            Self::Cut => cut(lang, model),
            Self::Refusal => refusal(lang, model),
            Self::Rejected(reason) => rejected(lang, reason),
            Self::NoPlan => no_plan(lang, model),
        }
    }
}
