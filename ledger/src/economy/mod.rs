//! Economic indicators: real ones from a provider, kept in the database, or simulated ones, labelled so.

mod banxico;
mod simulated;

use std::{pin::Pin, sync::Arc};

pub use banxico::Banxico;
use lienzo_shared::{Date, Decimal, keyed_enum, labels};
pub use simulated::Simulated;
use tokio::sync::Mutex;

use crate::{
    Ledger, Result,
    db::{from_row, parse, sql, text_columns},
};

/// How long a stored value is used before asking again.
const FRESH_SECONDS: i64 = 6 * 60 * 60;
/// How long a provider that failed is left alone, unless it asks for longer.
const RETRY_SECONDS: i64 = 60;

keyed_enum! {
    pub enum Indicator {
        Inflation = "inflation",
        PolicyRate = "interest_rate",
        Tiie28 = "tiie_28",
        Cetes28 = "cetes_28",
        Dollar = "exchange_rate_usd_mxn",
        Euro = "exchange_rate_eur_mxn",
        PriceIndex = "price_index",
        Udis = "udis",
    }
}

labels!(pub Indicator::label {
    Inflation: "Inflación anual", "Annual inflation";
    PolicyRate: "Tasa de referencia", "Policy rate";
    Tiie28: "TIIE a 28 días", "28-day TIIE";
    Cetes28: "CETES a 28 días", "28-day CETES";
    Dollar: "Pesos por dólar", "Pesos per dollar";
    Euro: "Pesos por euro", "Pesos per euro";
    PriceIndex: "Índice de precios", "Price index";
    Udis: "Pesos por UDI", "Pesos per UDI";
});

impl Indicator {
    pub const fn is_percentage(self) -> bool {
        matches!(self, Self::Inflation | Self::PolicyRate | Self::Tiie28 | Self::Cetes28)
    }
}

/// An indicator's value, with its date and who published it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Observation {
    pub indicator: Indicator,
    pub value: Decimal,
    pub date: Date,
    /// `None` for a simulated value.
    pub source: Option<String>,
}

text_columns!(parse => Indicator);
from_row!(Observation { indicator = "name", value, date, source });

from_row! {
    struct Fetched {
        observation: Observation = ..,
        fetched_at: i64,
    }
}

/// Why a provider gave nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outage {
    Unreachable,
    BadToken,
    RateLimited { seconds: i64 },
    BadReply,
}

type Fetch<'a> = Pin<Box<dyn Future<Output = Result<Vec<Observation>, Outage>> + Send + 'a>>;

/// Where indicators come from.
pub trait Provider: Send + Sync {
    /// The latest value of each indicator that it has.
    fn latest(&self, today: Date) -> Fetch<'_>;
}

/// Every indicator, as well as it is known now.
#[derive(Debug, Clone)]
pub struct Indicators {
    known: Vec<Observation>,
    today: Date,
    /// Why the values could not be brought up to date, if they could not.
    pub outage: Option<Outage>,
}

impl Indicators {
    pub fn simulated(today: Date) -> Self {
        Self { known: Vec::new(), today, outage: None }
    }

    /// The last real value; a simulated one only where there has never been a real one.
    pub fn get(&self, indicator: Indicator) -> Observation {
        let known = self.known.iter().find(|observation| observation.indicator == indicator);
        known.cloned().unwrap_or_else(|| Simulated::observe(indicator, self.today))
    }
}

/// A provider behind the database's copy of its values.
#[derive(Clone)]
pub struct Economy {
    provider: Arc<dyn Provider>,
    /// The last outage, and when to try again. Holding the lock keeps requests to one at a time.
    outage: Arc<Mutex<Option<(Outage, i64)>>>,
}

impl Economy {
    pub fn new(provider: impl Provider + 'static) -> Self {
        Self { provider: Arc::new(provider), outage: Arc::default() }
    }

    pub async fn indicators(&self, ledger: &Ledger) -> Result<Indicators> {
        let mut outage = self.outage.lock().await;
        let (now, today) = (ledger.clock.now(), ledger.today());
        let (mut known, fetched_at) = stored(ledger).await?;
        if fetched_at.is_some_and(|at| now - at < FRESH_SECONDS) {
            return Ok(Indicators { known, today, outage: None });
        }
        if outage.as_ref().is_none_or(|(_, retry_at)| now >= *retry_at) {
            *outage = match self.provider.latest(today).await {
                Ok(fresh) => {
                    store(ledger, &fresh, now).await?;
                    known = stored(ledger).await?.0;
                    None
                }
                Err(outage) => {
                    tracing::warn!(?outage, "economic indicators could not be updated");
                    let wait = if let Outage::RateLimited { seconds } = outage { seconds } else { 0 };
                    Some((outage, now.saturating_add(wait.max(RETRY_SECONDS))))
                }
            };
        }
        Ok(Indicators { known, today, outage: outage.clone().map(|(outage, _)| outage) })
    }
}

/// The stored values, and when the newest was fetched.
async fn stored(ledger: &Ledger) -> Result<(Vec<Observation>, Option<i64>)> {
    let db = ledger.begin_read().await?;
    let rows: Vec<Fetched> =
        db.all(sql!("SELECT name, value, date, source, fetched_at FROM indicators")).await?;
    let newest = rows.iter().map(|row| row.fetched_at).max();
    Ok((rows.into_iter().map(|row| row.observation).collect(), newest))
}

/// Simulated values are never stored, so none can be taken for a real one later.
async fn store(ledger: &Ledger, fresh: &[Observation], now: i64) -> Result<()> {
    let real: Vec<_> = fresh.iter().filter(|observation| observation.source.is_some()).collect();
    if real.is_empty() {
        return Ok(());
    }
    let db = ledger.begin_write("indicators").await?;
    for Observation { indicator, value, date, source } in real {
        db.run(sql!(
            "INSERT INTO indicators (name, value, date, source, fetched_at) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT (name) DO UPDATE SET value = excluded.value, date = excluded.date,
                 source = excluded.source, fetched_at = excluded.fetched_at",
            indicator,
            value,
            date,
            source,
            now,
        ))
        .await?;
    }
    db.commit().await
}
