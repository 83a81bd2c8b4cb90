//! Why the model gave no answer, in words for the page.

use lienzo_shared::{Lang, messages};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Failure {
    Key,
    RateLimit,
    Overloaded,
    Unreachable,
    Stalled,
    /// The stream ended early, or `max_tokens` cut the message short.
    Cut,
    Refusal,
    /// The API found fault with the request, for this reason.
    Rejected(String),
    /// Every round was used, or it stopped with nothing to show.
    NoPlan,
}

messages! {
    key: "la API no aceptó la clave (revisa ANTHROPIC_API_KEY)", "the API did not accept the key (check ANTHROPIC_API_KEY)";
    rate_limit: "se alcanzó el límite de uso de la API", "the API's rate limit was reached";
    overloaded: "el servicio de Claude está saturado o falló", "Claude's service is overloaded or failed";
    unreachable: "no hubo conexión con Claude", "Claude could not be reached";
    stalled: "Claude no respondió a tiempo", "Claude did not answer in time";
    cut: "la respuesta de Claude se cortó", "Claude's answer was cut short";
    refusal: "Claude se negó a responder", "Claude declined to answer";
    rejected(reason): "la API rechazó la petición ({reason})", "the API rejected the request ({reason})";
    no_plan: "Claude no llegó a una pantalla válida", "Claude did not arrive at a valid screen";
    stood_in(because): "Respondí sin conexión porque {because}.", "I answered offline because {because}.";
}

impl Failure {
    pub fn notice(&self, lang: Lang) -> String {
        let because = match self {
            Self::Key => key(lang),
            Self::RateLimit => rate_limit(lang),
            Self::Overloaded => overloaded(lang),
            Self::Unreachable => unreachable(lang),
            Self::Stalled => stalled(lang),
            Self::Cut => cut(lang),
            Self::Refusal => refusal(lang),
            Self::Rejected(reason) => &rejected(lang, reason),
            Self::NoPlan => no_plan(lang),
        };
        stood_in(lang, because)
    }
}

impl From<tokio::time::error::Elapsed> for Failure {
    fn from(_: tokio::time::error::Elapsed) -> Self {
        Self::Stalled
    }
}
