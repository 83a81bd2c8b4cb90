//! Saving towards a goal, and what inflation leaves of it. The slider and the tools share these.

use rust_decimal::MathematicalOps;
use serde::{Deserialize, Serialize};

use crate::{
    Date, Decimal, Money,
    domain::calendar::{add_months, months_between},
    limits,
};

/// A goal as it stands today. Contributions come once a month, the first a month from today, and earn
/// no interest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavingsPlan {
    pub today: Date,
    pub saved: Money,
    pub target: Money,
    pub target_date: Option<Date>,
}

/// Where a monthly contribution leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    /// Contributions until the target is met; `None` if that is never, or beyond our horizon.
    pub months: Option<u32>,
    pub reached_on: Option<Date>,
    /// What will still be missing on the target date.
    pub shortfall: Option<Money>,
    pub on_time: bool,
}

impl SavingsPlan {
    pub fn remaining(&self) -> Money {
        (self.target - self.saved).max(Money::ZERO)
    }

    /// Contributions that fit before the target date.
    pub fn months_left(&self) -> Option<u32> {
        let due = self.target_date?;
        let months = months_between(self.today, due);
        let whole = months - i64::from(add_months(self.today, months) > due);
        Some(u32::try_from(whole).unwrap_or(0))
    }

    /// The least monthly amount that meets the target in time. With no month left, all that remains.
    pub fn required_monthly(&self) -> Option<Money> {
        let months = i64::from(self.months_left()?.max(1));
        Some(Money::from_minor((self.remaining().minor() + months - 1) / months))
    }

    pub fn saved_after(&self, monthly: Money, months: u32) -> Money {
        self.saved + monthly.times(months)
    }

    pub fn outcome(&self, monthly: Money) -> Outcome {
        let months = match (self.remaining().minor().unsigned_abs(), monthly.is_positive()) {
            (0, _) => Some(0),
            (_, false) => None,
            (remaining, true) => u32::try_from(remaining.div_ceil(monthly.minor().unsigned_abs())).ok(),
        }
        .filter(|&months| months <= limits::HORIZON_MONTHS);
        let left = self.months_left();
        Outcome {
            months,
            reached_on: months.map(|months| add_months(self.today, months.into())),
            shortfall: left.map(|left| (self.target - self.saved_after(monthly, left)).max(Money::ZERO)),
            on_time: months.is_some_and(|months| left.is_none_or(|left| months <= left)),
        }
    }
}

/// What an amount held some months from now buys at today's prices: nominal / (1 + inflation)^years.
pub fn real_value(nominal: Money, inflation_pct: Decimal, months: u32) -> Option<Money> {
    let growth = Decimal::ONE.checked_add(inflation_pct / Decimal::ONE_HUNDRED)?;
    nominal.over(growth.checked_powd(Decimal::from(months) / Decimal::from(12))?)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn plan(saved: i64, target: i64, months: i64) -> SavingsPlan {
        let today = Date::constant(2026, 12, 15);
        let (saved, target) = (Money::from_minor(saved), Money::from_minor(target));
        SavingsPlan { today, saved, target, target_date: Some(add_months(today, months)) }
    }

    #[test]
    fn a_small_contribution_arrives_late() {
        let outcome = plan(5_580_000, 9_000_000, 8).outcome(Money::from_units(3_000));
        assert_eq!(outcome.months, Some(12));
        assert_eq!(outcome.reached_on, Some(Date::constant(2027, 12, 15)));
        assert_eq!(outcome.shortfall, Some(Money::from_units(10_200)));
        assert!(!outcome.on_time);
    }

    #[test]
    fn saving_nothing_never_arrives_unless_already_there() {
        assert_eq!(plan(0, 100, 8).outcome(Money::ZERO).months, None);
        assert!(plan(100, 100, -3).outcome(Money::ZERO).on_time);
    }

    #[test]
    fn inflation_compounds_by_the_year() {
        let real = |months| real_value(Money::from_units(100_000), Decimal::new(43, 1), months).unwrap();
        assert_eq!(real(0).to_string(), "100000.00");
        assert_eq!(real(6).to_string(), "97916.94");
        assert_eq!(real(24).to_string(), "91924.52");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

        #[test]
        fn the_required_amount_is_the_least_that_arrives_in_time(
            saved in 0..1_000_000i64, missing in 1..100_000_000i64, months in 1..360i64,
        ) {
            let plan = plan(saved, saved + missing, months);
            let required = plan.required_monthly().unwrap();
            prop_assert!(plan.outcome(required).on_time);
            prop_assert!(!plan.outcome(required - Money::from_minor(1)).on_time);
        }
    }
}
