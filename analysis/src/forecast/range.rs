//! How far the balance may be from what is expected. The range is meant to hold four times in five.

use lienzo_shared::{
    Date, Money,
    domain::calendar::{add_days, days_between},
};

use super::{Flow, Window, pace::Pace};

fn root(square: i128) -> Money {
    Money::from_minor(i64::try_from(square.max(0).isqrt()).unwrap_or(i64::MAX))
}

/// How far below and above the expected balance the range reaches at the end of a day. `card_days` are the days of
/// charges to cards that are not known yet and will have been paid by then.
pub(super) fn reach(
    date: Date,
    window: &Window,
    pace: &Pace,
    flows: &[Flow],
    card_days: i64,
) -> (Money, Money) {
    let days = days_between(window.known_until(None), date);
    let (mut steady, mut late_income, mut late_payments) =
        (pace.card_noise.squared_reach(card_days), Money::ZERO, Money::ZERO);
    for flow in flows.iter().filter(|flow| flow.date <= date) {
        let Some(origin) = &flow.origin else { continue };
        steady = steady.saturating_add(origin.variance.saturating_mul(2));
        if add_days(flow.date, origin.slack_days) > date {
            *(if flow.amount.is_positive() { &mut late_income } else { &mut late_payments }) +=
                flow.amount.abs();
        }
    }
    let either_way = root(steady.saturating_add(pace.net_noise.squared_reach(days)));
    let uncounted = (pace.likely_income - pace.income).times(days.max(0));
    // No income can be less than none.
    let worst =
        pace.income.times(days.max(0)) + root(steady.saturating_add(pace.spending_noise.squared_reach(days)));
    (
        (either_way - uncounted).min(worst).max(Money::ZERO) + late_income,
        either_way + uncounted + late_payments,
    )
}
