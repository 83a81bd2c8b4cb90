//! Amounts by day, and how much they have varied. Variances are in squared minor units, so that no float meets money.

use lienzo_shared::Money;

const MONTH_DAYS: i128 = 30;

/// An amount for each day of some months, oldest first.
#[derive(Clone, Default)]
pub(super) struct Daily(pub Vec<Vec<Money>>);

impl Daily {
    /// A day's share of the latest so many months.
    pub fn mean(&self, months: usize) -> Money {
        let days = self.0.iter().rev().take(months).flatten();
        days.clone().copied().sum::<Money>().over(days.count()).unwrap_or_default()
    }

    /// Each month's share for a day, lowest first.
    pub fn ranked(&self) -> Vec<Money> {
        let mut all: Vec<_> =
            self.0.iter().filter_map(|days| days.iter().copied().sum::<Money>().over(days.len())).collect();
        all.sort_unstable();
        all
    }

    pub fn plus(&self, other: &Self) -> Self {
        let month =
            |(one, other): (&Vec<Money>, &Vec<Money>)| one.iter().zip(other).map(|(&a, &b)| a + b).collect();
        Self(self.0.iter().zip(&other.0).map(month).collect())
    }
}

/// Of a sample; zero for fewer than two values.
pub(super) fn variance(values: &[i128]) -> i128 {
    let count = values.len() as i128;
    let mean = values.iter().sum::<i128>() / count.max(1);
    let squares =
        values.iter().fold(0i128, |sum, value| sum.saturating_add((value - mean).saturating_pow(2)));
    squares / (count - 1).max(1)
}

/// How much some days' amounts have varied.
#[derive(Default)]
pub(super) struct Noise {
    of_a_day: i128,
    of_a_month: i128,
    months: i128,
}

impl Noise {
    pub fn of(daily: &Daily) -> Self {
        let minor = |amount: &Money| i128::from(amount.minor());
        let days: Vec<_> = daily.0.iter().flatten().map(minor).collect();
        let month =
            |days: &Vec<Money>| days.iter().map(minor).sum::<i128>() * MONTH_DAYS / days.len().max(1) as i128;
        let months: Vec<_> = daily.0.iter().map(month).collect();
        let of_a_day = variance(&days);
        let of_a_month =
            if months.len() < 3 { of_a_day.saturating_mul(MONTH_DAYS) } else { variance(&months) };
        Self { of_a_day, of_a_month, months: months.len() as i128 }
    }

    /// The square of how far the sum of so many days is off, one time in ten on each side.
    pub fn squared_reach(&self, days: i64) -> i128 {
        let (days, seen) = (i128::from(days.max(0)), (self.months * MONTH_DAYS).max(1));
        // The pace was itself estimated, and its error grows with every day.
        let by_months = (self.of_a_month / MONTH_DAYS).saturating_mul(days * (seen + days)) / seen;
        // Within a month it also matters on which day things fall.
        let by_days = self.of_a_day.saturating_mul(days * (MONTH_DAYS - days).max(0)) / MONTH_DAYS;
        // Close to Student's t, in hundredths: the fewer the months, the wider.
        let factor = 128 + 110 / (self.months - 1).max(2);
        by_months.max(by_days).saturating_mul(factor * factor) / 10_000
    }
}
