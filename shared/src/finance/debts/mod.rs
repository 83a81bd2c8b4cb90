//! Loans, in whole cents: their schedules, what prepaying saves, and plans to pay them all off. The
//! simulator's sliders and the tools share these.

mod offer;
mod payoff;
mod prepayment;
mod schedule;
mod starts;
#[cfg(test)]
mod tests;
mod verdict;
mod yields;

pub use offer::Offer;
pub use payoff::{Payoff, Strategy, pay_off};
pub use prepayment::{Mode, Prepayment, Ranked, Saving};
pub use schedule::{Instalment, Schedule, Unpayable};
use serde::{Deserialize, Serialize};
pub use starts::{Start, WholePlan};
pub use verdict::{Verdict, words};
pub use yields::reinvested_cetes_pct;

use crate::{Decimal, Money, domain::records::Debt};

/// What is supposed of the rates to come. By default each loan keeps its own.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rates {
    pub tranches: Vec<Tranche>,
    /// Points added to every month's rate.
    pub rise_pct: Decimal,
}

/// A rate that holds from one payment until the next tranche. The next payment is month one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tranche {
    pub from_month: u32,
    pub annual_rate_pct: Decimal,
}

impl Rates {
    fn in_month(&self, debt: &Debt, month: u32) -> Decimal {
        let begun = self.tranches.iter().filter(|tranche| tranche.from_month <= month);
        let latest = begun.max_by_key(|tranche| tranche.from_month);
        latest.map_or(debt.annual_rate_pct, |tranche| tranche.annual_rate_pct).saturating_add(self.rise_pct)
    }
}

impl Debt {
    /// A month's interest on a balance, and the VAT on that interest.
    fn charges(&self, balance: Money, annual_rate_pct: Decimal) -> (Money, Money) {
        // Dividing last keeps an exact half cent exact.
        let interest = Money::round(balance.decimal().saturating_mul(annual_rate_pct) / Decimal::from(1200));
        (interest, interest.times(self.vat_pct / Decimal::ONE_HUNDRED))
    }

    fn fee_on(&self, prepaid: Money) -> Money {
        prepaid.times(self.prepayment_fee_pct / Decimal::ONE_HUNDRED)
    }
}
