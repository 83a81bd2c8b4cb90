//! The balance of the liquid accounts over the coming days: will the money last, and is there room for more?

use lienzo_analysis::{
    DataRange,
    forecast::{self, Caveat, Day, Flow, Standing},
};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::ContextView,
        calendar,
        calendar::{add_days, day_label, short_day_label, working_day_on_or_before},
        color::Color,
    },
    keyed_enum, messages,
    screen::cards::{Body, EmptyReason, Expected, Forecast, Line, Series, Shape, Status},
    text::{Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    arguments::Amount,
    failure::{Failure, Result},
    filter::{introduce, no_data},
    measures::{amount, balances::BalanceFigures},
    report::{Basis, Extra, Report, Spec},
    source::{Reader, Reading},
};

const DEFAULT_DAYS: u32 = 30;
const UPCOMING: usize = 6;

messages! {
    title: "Pronóstico de saldo", "Balance forecast";
    balance: "Saldo previsto", "Expected balance";
    lowest: "Saldo más bajo", "Lowest balance";
    end: "Al final", "At the end";
    purchase: "Compra", "Purchase";
    method: "Los pagos que se repiten caen en su fecha, lo demás se reparte al ritmo de tus últimos meses, y las tarjetas se pagan completas en su fecha límite.",
        "Repeating payments fall on their dates, the rest is spread at the pace of your last months, and cards are paid in full on their due dates.";
    no_balance: "Para pronosticar hace falta el saldo de tus cuentas. Captúralo en Cuentas.",
        "A forecast needs the balances of your accounts. Enter them under Accounts.";
    stale(day): "Tus movimientos llegan hasta el {day}: el pronóstico parte de ese saldo.",
        "Your transactions end on {day}: the forecast starts from that balance.";
    no_due_date(card): "Sin un estado de cuenta de {card}, se supone que se paga el día veinte.",
        "With no statement for {card}, it is taken to be paid on the twentieth.";
    owed_estimated(card): "Falta el saldo de {card}: se supone que debes sus cargos de los meses que aún no pagas.",
        "The balance of {card} is unknown: you are taken to owe its charges for the months not yet paid.";
    lasts: "Alcanza", "It lasts";
    tight: "Toca tus metas", "Dips into goals";
    runs_out: "No alcanza", "It runs out";
    set_aside: "Apartado para metas", "Set aside for goals";
    outlook: "De hoy al {until}, tu saldo más bajo{whose} sería de {lowest}, el {lowestOn}.",
        "From today to {until}, your lowest balance{whose} would be {lowest}, on {lowestOn}.";
    outlook_short: "De hoy al {until} tu saldo{whose} quedaría en negativo desde el {shortOn}, y bajaría a {lowest} el {lowestOn}.",
        "From today to {until} your balance{whose} would turn negative on {shortOn}, and fall to {lowest} on {lowestOn}.";
    makes_it: "Sí llegas al {until}: tu saldo más bajo{whose} sería de {lowest}, el {lowestOn}, y terminarías con {end}.",
        "You will make it to {until}: your lowest balance{whose} would be {lowest}, on {lowestOn}, and you would end with {end}.";
    falls_short: "No llegas al {until}: el dinero{whose} se acabaría el {shortOn}, y te faltarían {missing}.",
        "You will not make it to {until}: the money{whose} would run out on {shortOn}, and you would be {missing} short.";
    affords: "Sí te alcanza para {purchase}: tu saldo más bajo{whose} de aquí al {until} sería de {lowest}.",
        "You can afford {purchase}: your lowest balance{whose} up to {until} would be {lowest}.";
    affords_with_goals: "Te alcanza para {purchase}, pero usando lo apartado para tus metas: tu saldo{whose} bajaría a {lowest} el {lowestOn}.",
        "You can afford {purchase}, but only with what is set aside for your goals: your balance{whose} would fall to {lowest} on {lowestOn}.";
    cannot_afford: "No te alcanza para {purchase}: el {lowestOn} te faltarían {missing}{whose}.",
        "You cannot afford {purchase}: on {lowestOn} you would be {missing} short{whose}.";
    has_room: "Tus cuentas no bajarían de {lowest}.", "Your accounts would not fall below {lowest}.";
    uses_goals: "Tu saldo bajaría a {lowest}, menos que los {setAside} apartados para tus metas.",
        "Your balance would fall to {lowest}, less than the {setAside} set aside for your goals.";
    needs_more: "Necesitas {missing} más, o mover algún pago, antes del {shortOn}.", "You need {missing} more, or to move a payment, before {shortOn}.";
}

keyed_enum! {
    #[derive(JsonSchema)]
    enum Until {
        Quincena = "quincena",
        MonthEnd = "month_end",
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ForecastCashFlow {
    context: Option<ContextView>,
    /// Default 30.
    #[schemars(range(min = 1, max = lienzo_shared::limits::FORECAST_DAYS))]
    days: Option<u32>,
    /// In place of days: the next payday, or the month's end.
    until: Option<Until>,
    /// Something to pay for today, to ask "can I afford it?".
    purchase: Option<Amount>,
}

impl Reading for ForecastCashFlow {
    const SPEC: &'static Spec = &Spec {
        name: "forecast_cash_flow",
        description: "The liquid balance for up to 90 days ahead, from recurring items, usual spending and card due \
            dates, with its lowest point. Answers \"will I make it to payday?\" and \"can I afford it?\".",
        figures: &["lowest", "start", "end", "purchase"],
        words: &["lowestOn", "verdict", "context"],
        extras: &[("lowestDate", "string"), ("staysPositive", "boolean"), ("upcoming", "array")],
        shapes: &[Shape::Forecast, Shape::Series],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, today, view) = (reader.lang, reader.books.today, reader.view(self.context));
        let ahead = Period::new(today, self.last_day(today)?);
        let (mut report, range) =
            (reader.report_on(view, title(lang)), DataRange::of(&reader.books, view).await?);
        if range.days.is_none() {
            return Ok(no_data(reader, &range, report));
        }
        report.set_period(ahead);
        introduce(reader, range.view, &mut report);
        let holdings = BalanceFigures::of(reader, &mut report, view).await?;
        let start = holdings.liquid(&mut report, "start");
        let price = self.purchase.map(|price| price.0);
        let found = forecast::Forecast::of(
            &reader.books,
            &range,
            &holdings.holdings,
            ahead.to,
            price.unwrap_or_default(),
        );
        let Some(found) = found.await? else {
            return Ok(report.emptied(EmptyReason::NoBalance, no_balance(lang)));
        };
        found.caveats.iter().for_each(|caveat| note(&mut report, caveat));
        let bought = price.map(|price| report.assume("purchase", reader.money(purchase(lang), price)));
        let mut record = |day| record_day(&mut report, &start, bought.as_ref(), day);
        let balances: Vec<_> = found.days.iter().map(|day| (day.date, record(day))).collect();
        let (lowest_on, low) =
            (found.lowest.date, Figure { label: lowest(lang).into(), ..record(&found.lowest) });
        let last =
            Figure { label: end(lang).into(), ..balances.last().map_or(&start, |(_, last)| last).clone() };
        report.alias("lowest", &low);
        report.alias("end", &last);
        let short_on = found.short_on();
        for (key, date) in
            [("until", ahead.to), ("lowestOn", lowest_on), ("shortOn", short_on.unwrap_or(lowest_on))]
        {
            report.word(key, short_day_label(date, lang));
            report.names.extend(calendar::spellings(date, lang));
        }
        let status = self.conclude(reader, &mut report, &found, &low);
        let upcoming = upcoming(&mut report, &found.flows);
        report.put("lowestDate", Extra::Aggregate(json!(lowest_on)));
        report.put("staysPositive", Extra::Aggregate(short_on.is_none().into()));
        report.put(
            "upcoming",
            Extra::Aggregate(
                upcoming
                    .iter()
                    .map(|it| json!({ "date": it.date, "name": it.amount.label, "amount": it.amount.value }))
                    .collect(),
            ),
        );
        report.details = vec![start.clone(), last.clone()];

        let points = balances
            .iter()
            .map(|(date, figure)| Figure { label: short_day_label(*date, lang), ..figure.clone() });
        let series = Series {
            lines: vec![Line {
                name: balance(lang).into(),
                color: Color(1),
                projected: true,
                points: points.collect(),
            }],
        };
        let forecast =
            Forecast { lowest: low, lowest_on, start, end: last, status, series: series.clone(), upcoming };
        report.bodies = vec![Body::Forecast(Box::new(forecast)), Body::Series(series)];
        Ok(report)
    }
}

impl ForecastCashFlow {
    fn last_day(&self, today: Date) -> Result<Date> {
        let tomorrow = add_days(today, 1);
        let payday = |date| working_day_on_or_before(Period::quincena_of(date).to);
        Ok(match (self.days, self.until) {
            (Some(_), Some(_)) => return Err(Failure::at("until", "give either days or until, not both")),
            (days, None) => add_days(today, days.unwrap_or(DEFAULT_DAYS).into()),
            (None, Some(Until::MonthEnd)) => tomorrow.last_of_month(),
            (None, Some(Until::Quincena)) if payday(today) > today => payday(today),
            (None, Some(Until::Quincena)) => payday(add_days(Period::quincena_of(today).to, 1)),
        })
    }

    fn conclude(
        &self,
        reader: &Reader<'_>,
        report: &mut Report,
        found: &forecast::Forecast,
        low: &Figure,
    ) -> Status {
        let lang = reader.lang;
        let saved: Vec<_> = found.goals.iter().map(|goal| reader.money(&goal.name, goal.saved)).collect();
        report.add(
            "setAside",
            reader.money(set_aside(lang), saved.iter().map(amount).sum::<Money>()),
            Basis::sum(&saved),
        );
        report.size_of("missing", low);
        let (tone, label, verdict) = match found.standing {
            Standing::RunsOut => (Tone::Trouble, runs_out(lang), needs_more(lang)),
            Standing::DipsIntoGoals => (Tone::Caution, tight(lang), uses_goals(lang)),
            Standing::Lasts => (Tone::Good, lasts(lang), has_room(lang)),
        };
        let summary = match (self.purchase, self.until, tone) {
            (Some(_), _, Tone::Trouble) => cannot_afford(lang),
            (Some(_), _, Tone::Caution) => affords_with_goals(lang),
            (Some(_), ..) => affords(lang),
            (None, Some(_), Tone::Trouble) => falls_short(lang),
            (None, Some(_), _) => makes_it(lang),
            (None, None, Tone::Trouble) => outlook_short(lang),
            (None, None, _) => outlook(lang),
        };
        report.say("summary", summary);
        report.judge(tone, verdict);
        Status { tone, label: label.into() }
    }
}

fn note(report: &mut Report, caveat: &Caveat) {
    let lang = report.lang;
    match caveat {
        Caveat::Stale { last_transaction } => report.notice(stale(lang, day_label(*last_transaction, lang))),
        Caveat::PartialMonths => report.note_partial_average(),
        Caveat::NoDueDate { card } => report.notice(no_due_date(lang, card)),
        Caveat::OwedEstimated { card } => report.notice(owed_estimated(lang, card)),
    }
}

/// The balance at the end of a day, with the sums that lead to it.
fn record_day(report: &mut Report, start: &Figure, bought: Option<&Figure>, day: &Day) -> Figure {
    let (lang, currency) = (report.lang, report.currency);
    let basis = bought.into_iter().fold(Basis::from(start).method(method(lang)), Basis::minus);
    let basis = day.so_far.iter().fold(basis, |basis, &(cause, sum)| {
        let part = Figure::money(cause.label(lang), sum.abs(), currency);
        match sum.minor() {
            0 => basis,
            1.. => basis.plus(&part),
            _ => basis.minus(&part),
        }
    });
    let figure =
        Figure::money(format!("{} · {}", balance(lang), day_label(day.date, lang)), day.balance, currency);
    report.add(format!("balance:{}", day.date), figure, basis)
}

fn upcoming(report: &mut Report, flows: &[Flow]) -> Vec<Expected> {
    let mut named: Vec<_> = flows.iter().filter(|flow| !flow.name.is_empty()).enumerate().collect();
    named.sort_by_key(|(_, flow)| std::cmp::Reverse(flow.amount.abs()));
    named.truncate(UPCOMING);
    named.sort_by_key(|&(place, _)| place);
    let expected = |(place, flow): (usize, &Flow)| {
        let basis = Basis::stated(format!("{}. {}", flow.cause.label(report.lang), method(report.lang)));
        report.names.push(flow.name.clone());
        Expected {
            date: flow.date,
            amount: report.add(
                format!("expected:{place}"),
                Figure::money(&flow.name, flow.amount, report.currency),
                basis,
            ),
        }
    };
    named.into_iter().map(expected).collect()
}
