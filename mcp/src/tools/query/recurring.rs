//! Payments that repeat.

use lienzo_analysis::{recurrence, recurrence::Recurrence};
use lienzo_shared::{
    Date, Decimal, Money,
    domain::books::ContextView,
    limits, messages,
    screen::cards::{Body, EmptyReason, Recurring, RecurringPayment, Shape},
    text::{Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    failure::Result,
    filter::{Filter, no_data},
    measures::{
        amount,
        charges::{charge, key, price_rise},
    },
    report::{Basis, Extra, Report, Spec},
    source::{Reader, Reading},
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
    none: "No se encontraron pagos que se repitan{about}. Hacen falta al menos tres meses de movimientos.",
        "No repeating payments were found{about}. It takes at least three months of transactions.";
    one: "Tienes un pago recurrente{about}, de unos {monthlyTotal} al mes.", "You have one recurring payment{about}, of about {monthlyTotal} a month.";
    several: "Tienes {count} pagos recurrentes{about}, que suman unos {monthlyTotal} al mes.",
        "You have {count} recurring payments{about}, adding up to about {monthlyTotal} a month.";
    went_up: "{name} subió {risePct}: de {oldPrice} a {newPrice}.", "{name} went up {risePct}: from {oldPrice} to {newPrice}.";
    the_rest(count): "Otros {count} pagos", "{count} other payments";
    one_page(first, last, all): "Se muestran del {first} al {last} de {all}. El total los incluye todos.",
        "Numbers {first} to {last} of {all} are shown. The total includes them all.";
    steady: "Ninguno ha subido de precio en el último año.", "None has gone up in price in the last year.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetRecurringPayments {
    context: Option<ContextView>,
    /// Ids or names, separated by commas: subscriptions, utilities.
    category: Option<String>,
    /// A page of payments, soonest first. The totals are of all.
    #[schemars(range(min = 1, max = limits::PAGE_ROWS))]
    limit: Option<u32>,
    offset: Option<u32>,
}

impl Reading for GetRecurringPayments {
    const SPEC: &'static Spec = &Spec {
        name: "get_recurring_payments",
        description: "Subscriptions, bills and other payments found to repeat, with cadence, next date, price rises \
            and what they cost a month.",
        figures: &["monthlyTotal", "yearlyTotal"],
        counts: &["count"],
        words: &["verdict", "context"],
        extras: &[("payments", "array"), ("nextOffset", "integer")],
        shapes: &[Shape::Recurring],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, today) = (reader.lang, reader.books.today);
        let filter = Filter { context: self.context, category: self.category, ..Filter::default() };
        let slice = reader.resolve(&filter, 1).await?;
        let view = slice.range.view;
        let mut report = slice.undated_report(reader, title(lang));
        if slice.range.days.is_none() {
            return Ok(no_data(reader, &slice.range, report));
        }
        let mut found = recurrence::payments(&reader.books, &slice.range, &slice.selection).await?;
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
        if let Some(risen) = found.iter().rfind(|it| it.price_rise().is_some())
            && let Some(figures) = price_rise(&mut report, view, risen)
        {
            ["oldPrice", "newPrice", "risePct"]
                .into_iter()
                .zip(&figures)
                .for_each(|(key, figure)| report.alias(key, figure));
            report.name("name", &risen.last.merchant);
            report.judge(Tone::Caution, went_up(lang));
        }
        let first = (self.offset.unwrap_or(0) as usize).min(found.len());
        let end = found.len().min(first + self.limit.unwrap_or(limits::LIST_ROWS) as usize);
        for recurrence in &found[first..end] {
            let (last, rise) = (&recurrence.last, price_rise(&mut report, view, recurrence));
            let payment = RecurringPayment {
                amount: Figure {
                    label: last.merchant.clone(),
                    ..charge(&mut report, view, recurrence, last)
                },
                category: categories.label(recurrence.category(), lang),
                color: recurrence.category().color(),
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
        if end - first < found.len() {
            let rest: Money = found[..first].iter().chain(&found[end..]).map(Recurrence::monthly_cost).sum();
            costs.push(reader.money(the_rest(lang, found.len() - (end - first)), rest));
            report.notice(one_page(lang, end.min(first + 1), end, found.len()));
        }
        if end < found.len() {
            report.put("nextOffset", Extra::Handle(json!(end)));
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
        report.put("payments", Extra::Aggregate(listed.into()));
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
    let basis = Basis::sum(&recent)
        .over(&Figure::number(charges(lang), count))
        .times(&Figure::number(per_year(lang), times))
        .over(&Figure::number(months(lang), Decimal::from(12)));
    report.add(
        format!("monthly:{}", key(recurrence)),
        Figure::money(&recurrence.last.merchant, recurrence.monthly_cost(), report.currency),
        basis,
    )
}
