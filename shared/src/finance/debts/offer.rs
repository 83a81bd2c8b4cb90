//! Loans on offer: equal instalments, what they cost in a year, and the most that a given payment can borrow.

use rust_decimal::MathematicalOps;
use serde::{Deserialize, Serialize};

use super::yields::yearly_return_pct;
use crate::{Decimal, Money};

/// The last month's interest absorbs the rounding, so the total is the instalment times the term.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    pub months: u32,
    pub payment: Money,
    pub total: Money,
    pub interest: Money,
    pub annual_cost_pct: Decimal,
}

impl Offer {
    /// `None` where there is nothing to lend, or no term to pay it in.
    pub fn new(amount: Money, annual_rate_pct: Decimal, months: u32) -> Option<Self> {
        let payment = amount.over(annuity(annual_rate_pct, months)?)?;
        let total = payment.times(months);
        let annual_cost_pct = annual_cost_pct(amount, payment, months)?;
        Some(Self { months, payment, total, interest: total - amount, annual_cost_pct })
    }

    /// The largest multiple of `step` whose instalment is no more than `payment`.
    pub fn largest_amount(
        payment: Money,
        annual_rate_pct: Decimal,
        months: u32,
        step: Money,
    ) -> Option<Money> {
        let worth = payment.decimal().checked_mul(annuity(annual_rate_pct, months)?)?;
        Some(step.times(worth.checked_div(step.decimal())?.floor()))
    }
}

/// What a payment of one at the end of each month is worth today: the French formula divides by it.
fn annuity(annual_rate_pct: Decimal, months: u32) -> Option<Decimal> {
    let rate = annual_rate_pct / Decimal::from(1200);
    if rate.is_zero() {
        return Some(months.into());
    }
    let growth = Decimal::ONE.checked_add(rate)?.checked_powu(months.into())?;
    (Decimal::ONE - Decimal::ONE.checked_div(growth)?).checked_div(rate)
}

/// The effective yearly rate at which the payments are worth what was received, after any fee.
fn annual_cost_pct(received: Money, payment: Money, months: u32) -> Option<Decimal> {
    let flows: Vec<_> = [-received].into_iter().chain((0..months).map(|_| payment)).collect();
    yearly_return_pct(&flows)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const RATE: Decimal = Decimal::from_parts(18, 0, 0, false, 0);

    #[test]
    fn offers_match_the_worked_examples() {
        let shown = [12, 24, 36].map(|months| {
            let offer = Offer::new(Money::from_units(3_500), RATE, months).unwrap();
            format!("{} {} {} {}", offer.payment, offer.total, offer.interest, offer.annual_cost_pct)
        });
        assert_eq!(
            shown,
            ["320.88 3850.56 350.56 19.56", "174.73 4193.52 693.52 19.56", "126.53 4555.08 1055.08 19.56"]
        );
    }

    #[test]
    fn a_fee_raises_the_annual_cost() {
        let cost = annual_cost_pct(Money::from_units(14_900), Money::from_minor(96_233), 24);
        assert_eq!(cost, Some(Decimal::new(5_736, 2)));
    }

    #[test]
    fn there_is_no_offer_of_nothing_or_for_no_time() {
        assert_eq!(Offer::new(Money::ZERO, RATE, 12), None);
        assert_eq!(Offer::new(Money::from_units(1_000), RATE, 0), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(7), ..ProptestConfig::default() })]

        #[test]
        fn the_largest_amount_fits_and_one_step_more_does_not(cents in 5_000..100_000_000i64, months in 6..60u32) {
            let (payment, step) = (Money::from_minor(cents), Money::from_units(100));
            let largest = Offer::largest_amount(payment, RATE, months, step).unwrap();
            prop_assert!(Offer::new(largest, RATE, months).unwrap().payment <= payment);
            prop_assert!(Offer::new(largest + step, RATE, months).unwrap().payment >= payment);
        }
    }
}
