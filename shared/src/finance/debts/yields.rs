//! Effective yearly rates, so that prepaying and investing can be set side by side.

use rust_decimal::{MathematicalOps, prelude::ToPrimitive};

use crate::{Decimal, Money, domain::money::round_half_up};

/// The monthly rates between which a root is looked for.
const MONTHLY_RATES: (f64, f64) = (-0.5, 10.0);
const HALVINGS: usize = 48;

/// The rate at which monthly flows, the first of them today, are worth nothing. Money goes out, then comes back.
pub(super) fn yearly_return_pct(flows: &[Money]) -> Option<Decimal> {
    let flows: Vec<f64> = flows.iter().map(|flow| flow.minor().to_f64()).collect::<Option<_>>()?;
    let worth = |rate: f64| flows.iter().rev().fold(0.0, |later, flow| flow + later / (1.0 + rate));
    let (mut low, mut high) = MONTHLY_RATES;
    if worth(low) <= 0.0 || worth(high) >= 0.0 {
        return None;
    }
    for _ in 0..HALVINGS {
        let middle = f64::midpoint(low, high);
        if worth(middle) > 0.0 { low = middle } else { high = middle }
    }
    // Unlike `powi`, a product gives the same bits in wasm as on the server.
    let growth: f64 = [1.0 + high; 12].iter().product();
    Some(Decimal::new(((growth - 1.0) * 10_000.0).round().to_i64()?, 2))
}

/// What 28-day CETES earn when rolled over thirteen times, before tax. They are quoted on a year of 360 days.
pub fn reinvested_cetes_pct(quoted_pct: Decimal) -> Option<Decimal> {
    let term = quoted_pct.checked_mul(Decimal::from(28))? / Decimal::from(36_000);
    let growth = Decimal::ONE.checked_add(term)?.checked_powu(13)?;
    Some(round_half_up((growth - Decimal::ONE).checked_mul(Decimal::ONE_HUNDRED)?, 2))
}
