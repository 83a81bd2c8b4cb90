//! Indicators for when no real source is set up.

use lienzo_shared::{Date, Decimal};

use super::{Fetch, Indicator, Observation, Provider};

/// Plausible values that never change. They are labelled wherever they show, and convert no money.
pub struct Simulated;

impl Simulated {
    pub(super) fn observe(indicator: Indicator, today: Date) -> Observation {
        let hundredths = match indicator {
            Indicator::Inflation => 430,
            Indicator::PolicyRate => 925,
            Indicator::Tiie28 => 950,
            Indicator::Cetes28 => 890,
            Indicator::Dollar => 1_845,
            Indicator::Euro => 2_130,
            Indicator::PriceIndex => 14_520,
            Indicator::Udis => 875,
        };
        Observation { indicator, value: Decimal::new(hundredths, 2), date: today, source: None }
    }
}

impl Provider for Simulated {
    fn latest(&self, today: Date) -> Fetch<'_> {
        Box::pin(async move {
            Ok(Indicator::ALL.iter().map(|&indicator| Self::observe(indicator, today)).collect())
        })
    }
}
