//! The charges of a recurring payment, as figures.

use lienzo_analysis::recurrence::{Recurrence, charges_of};
use lienzo_ledger::query::{merchants::MerchantDay, selection::Selection};
use lienzo_shared::{
    Period,
    domain::{
        books::ContextView,
        calendar::{day_label, month_label},
    },
    messages,
    text::figure::Figure,
};

use super::digest;
use crate::report::{Basis, Lines, Report};

messages! {
    rose_in(month): "Subió en {month}", "Went up in {month}";
    rise: "Aumento", "Rise";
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
    let lines = Lines { selection, sign: crate::report::Sign::Spent };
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
