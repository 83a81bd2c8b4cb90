//! The forecast of a checking account, against what the seeded households went on to hold.

use lienzo_analysis::{DataRange, forecast::Forecast, history::History, holdings::Holdings};
use lienzo_shared::{
    Date,
    domain::{books::ContextView, calendar::add_days},
};

use crate::{
    households::{Earner, LAST_DAY, household},
    living::{Living, balance_on, seeds},
};

const HORIZONS: [i64; 2] = [30, 60];
const FIRST_FORECAST: Date = Date::constant(2026, 1, 10);
/// So that forecasts start on every part of the month.
const EVERY_DAYS: i64 = 23;

/// Errors are in thousandths of the household's monthly outgoings, added up over the forecasts.
#[derive(Default, Debug, Clone, Copy)]
struct Errors {
    forecasts: i64,
    ours: i64,
    /// Of taking each coming 30 days to do what the last 30 did.
    as_last_month: i64,
    bias: i64,
    width: i64,
    held: i64,
    below: i64,
}

async fn backtest(seeds: std::ops::Range<u64>, earner: Earner) -> [Errors; 2] {
    let mut all = [Errors::default(); 2];
    for seed in seeds {
        let living = Living::new(household(seed, earner, false)).await;
        let checking = &living.household.accounts[0];
        let monthly = -checking.rows.iter().map(|row| row.cents.min(0)).sum::<i64>() / 16;
        for today in (0..)
            .map(|step| add_days(FIRST_FORECAST, step * EVERY_DAYS))
            .take_while(|&day| add_days(day, 60) <= LAST_DAY)
        {
            let books = living.on(today).await;
            let range = DataRange::of(&books, ContextView::Personal).await.unwrap();
            let holdings = Holdings::of(&books, &books.accounts().await.unwrap(), range.view).await.unwrap();
            let history = History::read(&books, &range, &holdings).await.unwrap();
            let forecast = Forecast::of(&history, add_days(today, 60)).await.unwrap().unwrap();
            let held = |days| balance_on(checking, add_days(today, days));
            for (errors, days) in all.iter_mut().zip(HORIZONS) {
                let (day, actual, share) =
                    (&forecast.days[days as usize], held(days), |cents: i64| cents * 1_000 / monthly);
                errors.forecasts += 1;
                errors.ours += share((day.balance.minor() - actual).abs());
                errors.as_last_month += share((held(0) + (held(0) - held(-30)) * days / 30 - actual).abs());
                errors.bias += share(day.balance.minor() - actual);
                errors.width += share((day.high - day.low).minor());
                errors.held += i64::from((day.low.minor()..=day.high.minor()).contains(&actual));
                errors.below += i64::from(actual < day.low.minor());
            }
        }
    }
    for (it, days) in all.iter().zip(HORIZONS) {
        let [ours, theirs, bias, width] =
            [it.ours, it.as_last_month, it.bias, it.width].map(|sum| sum as f64 / it.forecasts as f64 / 10.0);
        let [held, below] = [it.held, it.below].map(|count| count * 100 / it.forecasts);
        println!(
            "{earner:?}, {days} days, {} forecasts: error {ours:.1}%, as last month {theirs:.1}%, bias {bias:.1}%; \
             range {width:.0}% wide, held {held}%, fell below it {below}%",
            it.forecasts
        );
    }
    all
}

async fn beats_last_month(seeds: std::ops::Range<u64>) {
    let both = [backtest(seeds.clone(), Earner::Salaried).await, backtest(seeds, Earner::Freelance).await];
    for errors in both.as_flattened() {
        assert!(errors.ours < errors.as_last_month && errors.held * 10 >= errors.forecasts * 7, "{errors:?}");
    }
}

#[tokio::test]
async fn the_forecast_beats_last_month_and_its_range_mostly_holds() {
    beats_last_month(0..4).await;
}

/// `scripts/evaluate --households` runs this. The method was tuned on seeds below 100.
#[tokio::test]
#[ignore = "a measurement, for docs/figures.md"]
async fn on_many_households() {
    beats_last_month(seeds(1_000..1_050)).await;
}
