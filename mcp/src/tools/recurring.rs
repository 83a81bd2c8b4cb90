//! Payments that repeat.

use lienzo_ledger::{merchants::MerchantDay, selection::Selection};
use lienzo_shared::{
    Date, Decimal, Money, Period,
    books::ContextView,
    calendar::{day_label, month_label},
    cards::{Body, EmptyReason, Recurring, RecurringPayment, Tone},
    categories::{CASH, OWNER_DRAW},
    figure::Figure,
    messages,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::breakdown::digest;
use crate::{
    catalog::Reading,
    failure::Result,
    filter::{Filter, Known},
    measures::{
        self, amount,
        recurrence::{self, HISTORY_MONTHS, Recurrence},
    },
    reader::Reader,
    report::{Basis, Lines, Report, Shape, Spec},
};

messages! {
    title: "Pagos recurrentes", "Recurring payments";
    monthly: "Al mes", "Each month";
    yearly: "Al año", "Each year";
    payments: "Pagos", "Payments";
    counted: "Cargos del mismo comercio que se repiten a intervalos regulares y con montos parecidos.",
        "Charges from one merchant that repeat at regular intervals, for similar amounts.";
    charges: "Cargos", "Charges";
    per_year: "Veces al año", "Times a year";
    months: "Meses del año", "Months in a year";
    rose_in(month): "Subió en {month}", "Went up in {month}";
    rise: "Aumento", "Rise";
    none: "No se encontraron pagos que se repitan{about}. Hacen falta al menos tres meses de movimientos.",
        "No repeating payments were found{about}. It takes at least three months of transactions.";
    one: "Tienes un pago recurrente{about}, de unos {monthlyTotal} al mes.", "You have one recurring payment{about}, of about {monthlyTotal} a month.";
    several: "Tienes {count} pagos recurrentes{about}, que suman unos {monthlyTotal} al mes.",
        "You have {count} recurring payments{about}, adding up to about {monthlyTotal} a month.";
    went_up: "{name} subió {risePct}: de {oldPrice} a {newPrice}.", "{name} went up {risePct}: from {oldPrice} to {newPrice}.";
    steady: "Ninguno ha subido de precio en el último año.", "None has gone up in price in the last year.";
}

/// The payments of a selection that were still repeating when the data ends.
pub(super) async fn find(
    reader: &Reader<'_>,
    known: &Known,
    selection: &Selection,
) -> Result<Vec<Recurrence>> {
    let latest = known.latest(reader);
    let history = selection.during(Period::months_ending(latest, HISTORY_MONTHS));
    Ok(recurrence::detect(reader.books.merchant_days(&history).await?, latest))
}

/// Expenses, without their refunds. A withdrawal is no bill, however regular.
pub(super) fn charges_of(selection: &Selection) -> Selection {
    Selection { kinds: vec![lienzo_shared::books::Kind::Expense], ..selection.without(CASH) }
}

fn key(recurrence: &Recurrence) -> String {
    let last = &recurrence.last;
    digest(&format!("{}|{}|{}", last.merchant_key, last.category, last.amount))
}

/// One day's charge, as a figure that opens its transactions.
fn charge(report: &mut Report, view: ContextView, recurrence: &Recurrence, day: &MerchantDay) -> Figure {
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
pub(super) fn price_rise(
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

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetRecurringPayments {
    context: Option<ContextView>,
    /// Ids or names, separated by commas: subscriptions, utilities.
    category: Option<String>,
}

impl Reading for GetRecurringPayments {
    const SPEC: &'static Spec = &Spec {
        name: "get_recurring_payments",
        description: "Subscriptions, bills and other payments found to repeat, with cadence, next date, price rises \
            and what they cost a month.",
        figures: &["monthlyTotal", "yearlyTotal"],
        counts: &["count"],
        words: &["verdict", "context"],
        extras: &[("payments", "array")],
        shapes: &[Shape::Recurring],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, today) = (reader.lang, reader.books.today);
        let slice = Filter { context: self.context, category: self.category, ..Filter::default() }
            .resolve(reader, 1)
            .await?;
        let view = slice.known.view;
        let mut report = slice.undated_report(reader, title(lang));
        if slice.known.days.is_none() {
            return Ok(slice.known.no_data(reader, report));
        }
        let mut found = find(reader, &slice.known, &charges_of(&slice.selection.without(OWNER_DRAW))).await?;
        if found.is_empty() {
            return Ok(report.emptied(EmptyReason::TooLittleHistory, none(lang)));
        }
        let next = |recurrence: &Recurrence| -> Date {
            recurrence.due_dates().find(|&due| due >= today).unwrap_or(today)
        };
        found.sort_by_cached_key(next);

        let categories = reader.books.categories().await?;
        let (mut payments, mut costs, mut listed) = (Vec::new(), Vec::new(), Vec::new());
        report.judge(Tone::Neutral, steady(lang));
        for recurrence in &found {
            let last = &recurrence.last;
            let rise = price_rise(&mut report, view, recurrence);
            if let Some([old, new, percent]) = &rise {
                [("oldPrice", old), ("newPrice", new), ("risePct", percent)]
                    .into_iter()
                    .for_each(|(key, figure)| report.alias(key, figure));
                report.word("name", last.merchant.as_str());
                report.judge(Tone::Caution, went_up(lang));
            }
            let payment = RecurringPayment {
                amount: Figure {
                    label: last.merchant.clone(),
                    ..charge(&mut report, view, recurrence, last)
                },
                category: categories.label(&last.category, lang),
                color: last.category.color(),
                cadence: recurrence.cadence.label(lang).into(),
                next_date: next(recurrence),
                price_rise: rise.map(|[.., percent]| percent),
            };
            listed.push(json!({
                "merchant": last.merchant, "category": payment.category, "cadence": recurrence.cadence,
                "amount": payment.amount.value, "nextDate": payment.next_date,
                "priceRisePct": payment.price_rise.as_ref().and_then(|rise| rise.value),
            }));
            report.names.push(last.merchant.clone());
            costs.push(monthly_cost(&mut report, view, recurrence));
            payments.push(payment);
        }
        let sum: Money = costs.iter().map(amount).sum();
        let monthly_total = report.add("monthlyTotal", reader.money(monthly(lang), sum), Basis::sum(&costs));
        let twelve = Figure::number(months(lang), Decimal::from(12));
        let yearly_total = report.add(
            "yearlyTotal",
            reader.money(yearly(lang), sum.times(12)),
            Basis::from(&monthly_total).times(&twelve),
        );
        let count = report.add(
            "count",
            Figure::number(self::payments(lang), Decimal::from(found.len())),
            Basis::stated(counted(lang)),
        );
        report.details = vec![count, yearly_total];
        report.say("summary", if found.len() == 1 { one(lang) } else { several(lang) });
        report.put("payments", listed.into());
        report.bodies.push(Body::Recurring(Box::new(Recurring { monthly_total, payments })));
        Ok(report)
    }
}

/// Its usual amount, spread over a month.
fn monthly_cost(report: &mut Report, view: ContextView, recurrence: &Recurrence) -> Figure {
    let lang = report.lang;
    let recent: Vec<_> =
        recurrence.recent().iter().map(|day| charge(report, view, recurrence, day)).collect();
    let (count, times) = (Decimal::from(recent.len()), Decimal::from(recurrence.cadence.per_year()));
    let cost =
        recent.iter().map(measures::amount).sum::<Money>().times(times).over(count * Decimal::from(12));
    let basis = Basis::sum(&recent)
        .over(&Figure::number(charges(lang), count))
        .times(&Figure::number(per_year(lang), times))
        .over(&Figure::number(months(lang), Decimal::from(12)));
    report.add(
        format!("monthly:{}", key(recurrence)),
        Figure::money(&recurrence.last.merchant, cost, report.currency),
        basis,
    )
}
