//! The charges of a recurring payment, as figures.

use lienzo_analysis::recurrence::{Recurrence, charges_of};
use lienzo_ledger::query::{merchants::MerchantDay, selection::Selection};
use lienzo_shared::{
    Decimal, Money, Period,
    domain::{
        books::{ContextView, Kind},
        calendar::{add_days, day_label, month_label},
    },
    messages,
    text::figure::Figure,
};

use super::digest;
use crate::report::{Basis, Lines, Report, Sign};

messages! {
    rose_in(month): "Subió en {month}", "Went up in {month}";
    rise: "Aumento", "Rise";
    times: "Veces", "Times";
    as_last_time: "Lo mismo que la última vez.", "The same as last time.";
    mean_of_latest: "El promedio de las últimas veces.", "The average of the latest times.";
}

pub(crate) fn key(recurrence: &Recurrence) -> String {
    let last = &recurrence.last;
    digest(&format!("{}|{}|{}", last.merchant_key, last.category, last.amount))
}

/// One day's charge, as a figure that opens its transactions.
pub(crate) fn charge(
    report: &mut Report,
    view: ContextView,
    recurrence: &Recurrence,
    day: &MerchantDay,
) -> Figure {
    let selection = Selection {
        merchant_keys: vec![day.merchant_key.clone()],
        accounts: vec![day.account.clone()],
        ..charges_of(&Selection::of(view, Period::day(day.date))).in_category(day.category.clone())
    };
    let figure = Figure::money(
        format!("{} · {}", day.merchant, day_label(day.date, report.lang)),
        -day.amount,
        report.currency,
    );
    let lines = Lines { selection, sign: Sign::Spent };
    report.add(
        format!("charge:{}:{}:{}", key(recurrence), day.date, day.account),
        figure,
        Basis::lines(lines),
    )
}

/// The old price, the new one and the rise between them, if a fixed price went up.
pub(crate) fn price_rise(
    report: &mut Report,
    view: ContextView,
    recurrence: &Recurrence,
) -> Option<[Figure; 3]> {
    let (lang, id) = (report.lang, key(recurrence));
    let (old, new) = recurrence.price_rise()?;
    let label = rose_in(lang, month_label(new.date, lang));
    let (old, new) = (charge(report, view, recurrence, old), charge(report, view, recurrence, new));
    let more = report.difference(&format!("rise:{id}"), rise(lang), &new, &old);
    let percent = report.share(&format!("risePct:{id}"), &label, &more, &old);
    Some([old, new, percent])
}

/// The mean of a payment's latest days, as a positive amount that opens into them.
pub(crate) fn usual_charge(report: &mut Report, key: &str, name: &str, days: &[MerchantDay]) -> Figure {
    let (lang, total) = (report.lang, days.iter().map(|day| day.amount).sum::<Money>());
    let span = days.iter().map(|day| Period::day(day.date)).reduce(Period::hull).unwrap_or(Period::ALL_TIME);
    let between = |pair: &[MerchantDay]| Period::new(add_days(pair[0].date, 1), add_days(pair[1].date, -1));
    let selection = Selection {
        merchant_keys: days.iter().map(|day| day.merchant_key.clone()).collect(),
        accounts: days.iter().map(|day| day.account.clone()).collect(),
        categories: days.iter().map(|day| day.category.clone()).collect(),
        kinds: if total.is_positive() { vec![Kind::Income] } else { vec![Kind::Expense, Kind::Transfer] },
        without_periods: days
            .windows(2)
            .filter(|pair| add_days(pair[0].date, 1) < pair[1].date)
            .map(between)
            .collect(),
        ..Selection::everything(span)
    };
    let lines = Lines { selection, sign: if total.is_positive() { Sign::Books } else { Sign::Spent } };
    let money = |amount| Figure::money(name, amount, report.currency);
    let (sum, mean) = (money(Some(total.abs())), money(total.abs().over(days.len())));
    let basis = match days.len() {
        1 => Basis::stated(as_last_time(lang)),
        count => Basis::from(&report.add(format!("{key}:sum"), sum, Basis::lines(lines.clone())))
            .over(&Figure::number(times(lang), Decimal::from(count)))
            .method(mean_of_latest(lang)),
    };
    report.add(key, mean, basis.and_lines(lines))
}
