//! Banco de México's SIE service.

use std::time::Duration;

use lienzo_shared::{Date, Decimal, domain::calendar};
use serde::Deserialize;

use super::{Fetch, Indicator, Observation, Outage, Provider};

/// A screen waits for this request, so it is kept short.
const TIMEOUT: Duration = Duration::from_secs(5);
/// No indicator comes near this; a larger value is a broken reply.
const LARGEST_VALUE: Decimal = Decimal::from_parts(1_000_000, 0, 0, false, 0);

/// Each indicator's series, and who publishes it.
const SERIES: [(&str, Indicator, &str); 8] = [
    ("SP30578", Indicator::Inflation, "INEGI, Banxico"),
    ("SF61745", Indicator::PolicyRate, "Banxico"),
    ("SF43783", Indicator::Tiie28, "Banxico"),
    ("SF43936", Indicator::Cetes28, "Banxico"),
    ("SF43718", Indicator::Dollar, "Banxico (FIX)"),
    ("SF46410", Indicator::Euro, "Banxico"),
    ("SP1", Indicator::PriceIndex, "INEGI, Banxico"),
    ("SP68257", Indicator::Udis, "Banxico"),
];

pub struct Banxico {
    url: String,
    token: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Bmx { series: Vec<Series> },
    Error(Failure),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Failure {
    seconds_to_reset: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Series {
    id_serie: String,
    #[serde(default)]
    datos: Vec<Datum>,
}

#[derive(Deserialize)]
struct Datum {
    fecha: String,
    dato: String,
}

impl Banxico {
    pub const URL: &str = "https://www.banxico.org.mx/SieAPIRest/service/v1";

    pub fn new(url: &str, token: &str) -> Self {
        Self { url: url.trim_end_matches('/').to_owned(), token: token.trim().to_owned() }
    }

    async fn request(&self) -> reqwest::Result<reqwest::Response> {
        let ids = SERIES.map(|(id, ..)| id).join(",");
        // A redirect would carry the token to another host.
        let client = reqwest::Client::builder()
            .timeout(TIMEOUT)
            .redirect(reqwest::redirect::Policy::none())
            .build()?;
        let request = client.get(format!("{}/series/{ids}/datos/oportuno", self.url));
        request.header("Bmx-Token", &self.token).header("Accept", "application/json").send().await
    }
}

impl Provider for Banxico {
    fn latest(&self, _today: Date) -> Fetch<'_> {
        Box::pin(async {
            let response = self.request().await.map_err(|_| Outage::Unreachable)?;
            if response.status().is_server_error() {
                return Err(Outage::Unreachable);
            }
            match response.json().await.map_err(|_| Outage::BadReply)? {
                Reply::Error(Failure { seconds_to_reset: Some(seconds) }) => {
                    Err(Outage::RateLimited { seconds })
                }
                Reply::Error(_) => Err(Outage::BadToken),
                Reply::Bmx { series } => Some(series.iter().filter_map(observation).collect::<Vec<_>>())
                    .filter(|found| !found.is_empty())
                    .ok_or(Outage::BadReply),
            }
        })
    }
}

/// The series' latest value, unless it has none or it is "N/E".
fn observation(series: &Series) -> Option<Observation> {
    let &(_, indicator, source) = SERIES.iter().find(|(id, ..)| *id == series.id_serie)?;
    let read = |datum: &Datum| {
        let [day, month, year] = datum.fecha.split('/').collect::<Vec<_>>()[..] else { return None };
        let date = calendar::date(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)?;
        let value = Decimal::from_str_exact(&datum.dato.replace(',', "")).ok()?;
        (value.abs() < LARGEST_VALUE).then_some((date, value))
    };
    let (date, value) = series.datos.iter().filter_map(read).max()?;
    Some(Observation { indicator, value, date, source: Some(source.into()) })
}
