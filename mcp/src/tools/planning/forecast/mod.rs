//! The balance of the liquid accounts over the coming days: will the money last, and is there room for more?

mod verdict;

use lienzo_analysis::{
    DataRange,
    forecast::Cause,
    forecast::{self, Day, Flow, Trial},
    history::History,
};
use lienzo_ledger::query::selection::Selection;
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        bank_days::BankDays,
        books::ContextView,
        calendar::{self, add_days, day_label, short_day_label},
        categories::OWNER_DRAW,
        color::Color,
    },
    keyed_enum, limits, messages,
    screen::cards::{Body, EmptyReason, Expected, Forecast, Line, Series, Shape},
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use verdict::{Question, conclude};

use crate::{
    arguments::Amount,
    failure::{Failure, Result},
    filter::{introduce, no_data},
    measures::{
        amount,
        balances::BalanceFigures,
        draw,
        forecast::{balance, method, note, record_day},
        monthly::Usual,
    },
    report::{Basis, Extra, Lines, Report, Spec},
    source::{Reader, Reading},
};

const DEFAULT_DAYS: u32 = 30;
const UPCOMING: usize = 6;
const ROOM_STEP: Money = Money::from_units(100);

messages! {
    title: "Pronóstico de saldo", "Balance forecast";
    lowest: "Saldo más bajo", "Lowest balance";
    end: "Al final", "At the end";
    purchase: "Compra", "Purchase";
    each_month: "Pago nuevo al mes", "New payment a month";
    new_draw: "Retiro al mes", "Draw a month";
    raise: "Aumento del retiro al mes", "Raise of the draw a month";
    paid_so_far: "El pago nuevo, hasta ese día", "The new payment, up to that day";
    room: "Margen al mes", "Room each month";
    room_method: "Lo menor entre lo que deja un mes habitual y lo que aguanta el saldo si las cosas van mal, redondeado hacia abajo.",
        "The lesser of what a usual month leaves and what the balance bears if things go badly, rounded down.";
    low_edge: "Si va mal", "If it goes badly";
    high_edge: "Si va bien", "If it goes well";
    range_method: "Un extremo del rango, que sale de cuánto han variado tus meses. El saldo debería quedar dentro cuatro de cada cinco veces.",
        "An edge of the range, which comes from how much your months have varied. The balance should be inside it four times in five.";
    no_balance: "Para pronosticar hace falta el saldo de tus cuentas. Captúralo en Cuentas.",
        "A forecast needs the balances of your accounts. Enter them under Accounts.";
}

keyed_enum! {
    #[derive(JsonSchema)]
    enum Until {
        Quincena = "quincena",
        MonthEnd = "month_end",
    }
}

keyed_enum! {
    #[derive(JsonSchema)]
    enum PayMyself {
        More = "more",
        Total = "total",
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ForecastCashFlow {
    context: Option<ContextView>,
    /// Default 30.
    #[schemars(range(min = 1, max = limits::FORECAST_DAYS))]
    days: Option<u32>,
    /// In place of days: the next payday, or the month's end.
    until: Option<Until>,
    /// Something to pay for today, to ask "can I afford it?".
    purchase: Option<Amount>,
    /// The same, every month.
    monthly: Option<Amount>,
    /// monthly is the owner's raise or new draw; without it, finds the room.
    pay_myself: Option<PayMyself>,
}

impl Reading for ForecastCashFlow {
    const SPEC: &'static Spec = &Spec {
        name: "forecast_cash_flow",
        description: "The liquid balance for up to 90 days ahead, with its range and lowest point. Answers \"will I make \
            it to payday?\", \"can I afford it?\" and \"can I pay myself more?\".",
        figures: &["lowest", "start", "end", "purchase", "endLow", "endHigh", "rangeLowest", "room"],
        words: &["lowestOn", "verdict", "context"],
        extras: &[
            ("lowestDate", "string"),
            ("staysPositive", "boolean"),
            ("affordable", "boolean"),
            ("upcoming", "array"),
        ],
        shapes: &[Shape::Forecast, Shape::Series],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, books, question) = (reader.lang, &reader.books, self.question());
        let view = self.pay_myself.map_or(reader.view(self.context), |_| ContextView::Business);
        let ahead =
            Period::new(books.today, self.last_day(books.today, BankDays::of(&books.profile.region))?);
        let (mut report, range) = (reader.report_on(view, title(lang)), DataRange::of(books, view).await?);
        if range.days.is_none() {
            return Ok(no_data(reader, &range, report));
        }
        report.set_period(ahead);
        introduce(reader, range.view, &mut report);
        let holdings = BalanceFigures::of(reader, &mut report, view).await?;
        let start = holdings.liquid(&mut report, "start");
        let Some(untried) =
            forecast::Forecast::of(&History::read(books, &range, &holdings.holdings).await?, ahead.to)
                .await?
        else {
            return Ok(report.emptied(EmptyReason::NoBalance, no_balance(lang)));
        };
        untried.outlook.caveats.iter().for_each(|caveat| note(&mut report, caveat));
        let bought =
            self.purchase.map(|price| report.assume("purchase", reader.money(purchase(lang), price.0)));
        let found = untried
            .trying(Trial { today: bought.as_ref().map(amount).unwrap_or_default(), monthly: Money::ZERO });
        let (monthly, fits) = self.monthly(reader, &mut report, &range, &found).await?;
        let found = found.trying(Trial { today: Money::ZERO, monthly });

        let from_start = |day: &Day| {
            let paid =
                monthly.is_positive().then(|| reader.money(paid_so_far(lang), monthly.times(day.turns)));
            bought.iter().chain(&paid).fold(Basis::from(&start), Basis::minus)
        };
        let points: Vec<_> =
            found.days.iter().map(|day| record_points(&mut report, from_start(day), day)).collect();
        let on = |date: Date, line: usize| {
            found
                .days
                .iter()
                .zip(&points)
                .find(|(day, _)| day.date == date)
                .map_or(&start, |(_, its)| &its[line])
        };
        let lowest_on = found.lowest.date;
        let low = Figure { label: lowest(lang).into(), ..on(lowest_on, 0).clone() };
        let last = Figure { label: end(lang).into(), ..on(ahead.to, 0).clone() };
        for (key, figure) in [
            ("lowest", &low),
            ("end", &last),
            ("endLow", on(ahead.to, 1)),
            ("endHigh", on(ahead.to, 2)),
            ("rangeLowest", on(found.worst.date, 1)),
        ] {
            report.alias(key, figure);
        }
        report.size_of("missing", &low);
        let short_on = found.short_on();
        for (key, date) in [
            ("until", ahead.to),
            ("lowestOn", lowest_on),
            ("rangeLowestOn", found.worst.date),
            ("shortOn", short_on.unwrap_or(lowest_on)),
        ] {
            report.word(key, short_day_label(date, lang));
            report.names.extend(calendar::spellings(date, lang));
        }
        let (status, is_yes) = conclude(&mut report, question, &found, fits);
        if !matches!(question, Question::Outlook | Question::MakesIt) {
            report.put("affordable", Extra::Aggregate(is_yes.into()));
        }
        let (upcoming, of_invoices): (Vec<_>, Vec<_>) =
            upcoming(&mut report, &found.outlook.flows, books.today).into_iter().unzip();
        let listed = upcoming
            .iter()
            .map(|it| json!({ "date": it.date, "name": it.amount.label, "amount": it.amount.value }));
        report.put("lowestDate", Extra::Aggregate(json!(lowest_on)));
        report.put("staysPositive", Extra::Aggregate(short_on.is_none().into()));
        report.put("upcoming", Extra::Groups(listed.zip(of_invoices).collect()));
        report.details = vec![start.clone(), last.clone()];

        let line = |(at, (name, color)): (usize, (&str, u8))| {
            let point = |(day, its): (&Day, &[Figure; 3])| Figure {
                label: short_day_label(day.date, lang),
                ..its[at].clone()
            };
            Line {
                name: name.into(),
                color: Color(color),
                projected: true,
                points: found.days.iter().zip(&points).map(point).collect(),
            }
        };
        let has_range = found.days.iter().any(|day| day.low != day.high);
        let lines = [(balance(lang), 1), (low_edge(lang), 2), (high_edge(lang), 3)]
            .into_iter()
            .take(if has_range { 3 } else { 1 });
        let series = Series { lines: lines.enumerate().map(line).collect() };
        let forecast =
            Forecast { lowest: low, lowest_on, start, end: last, status, series: series.clone(), upcoming };
        report.bodies = vec![Body::Forecast(Box::new(forecast)), Body::Series(series)];
        Ok(report)
    }
}

impl ForecastCashFlow {
    fn question(&self) -> Question {
        match (self.pay_myself, self.monthly, self.purchase, self.until) {
            (Some(_), Some(_), ..) => Question::Raise,
            (Some(_), None, ..) => Question::AnyRaise,
            (_, Some(_), ..) => Question::Monthly,
            (.., Some(_), _) => Question::Purchase,
            (.., Some(_)) => Question::MakesIt,
            _ => Question::Outlook,
        }
    }

    fn is_monthly(&self) -> bool {
        self.monthly.is_some() || self.pay_myself.is_some()
    }

    fn last_day(&self, today: Date, bank: BankDays) -> Result<Date> {
        let payday = |date| bank.on_or_before(Period::quincena_of(date).to);
        let usual = if self.is_monthly() { limits::FORECAST_DAYS } else { DEFAULT_DAYS };
        Ok(match (self.days, self.until) {
            (Some(_), Some(_)) => return Err(Failure::at("until", "give either days or until, not both")),
            (days, None) => add_days(today, days.unwrap_or(usual).into()),
            (None, Some(Until::MonthEnd)) => add_days(today, 1).last_of_month(),
            (None, Some(Until::Quincena)) if payday(today) > today => payday(today),
            (None, Some(Until::Quincena)) => payday(add_days(Period::quincena_of(today).to, 1)),
        })
    }

    /// The amount to try each month, and whether a usual month leaves that much. Savings could pay for ninety days of
    /// what they cannot keep up.
    async fn monthly(
        &self,
        reader: &Reader<'_>,
        report: &mut Report,
        range: &DataRange,
        found: &forecast::Forecast,
    ) -> Result<(Money, bool)> {
        let lang = reader.lang;
        if !self.is_monthly() {
            return Ok((Money::ZERO, true));
        }
        let Some(usual) = Usual::of(reader, report, range).await? else { return Ok((Money::ZERO, false)) };
        report.alias("leftEachMonth", &usual.saving);
        let most = found.monthly_room().min(amount(&usual.saving)).max(Money::ZERO);
        let most = ROOM_STEP.times((most.decimal() / ROOM_STEP.decimal()).floor());
        let most = report.add(
            "room",
            reader.money(room(lang), most),
            Basis::from(&usual.saving).method(room_method(lang)),
        );
        let tried = match (self.monthly, self.pay_myself) {
            (None, _) => most,
            (Some(Amount(total)), Some(PayMyself::Total)) => {
                let drawn = Lines::spending(
                    &Selection::of(range.view, Period::ALL_TIME).in_category(OWNER_DRAW.into()),
                );
                let now =
                    report.average_of(reader, &usual.month.months, ("draw", draw(lang)), &drawn).await?;
                let wanted = report.assume("newDraw", reader.money(new_draw(lang), total));
                let more = (total - amount(&now)).max(Money::ZERO);
                report.add("raise", reader.money(raise(lang), more), Basis::from(&wanted).minus(&now))
            }
            (Some(Amount(more)), who) => {
                report.assume("raise", reader.money(who.map_or(each_month(lang), |_| raise(lang)), more))
            }
        };
        report.alias("monthly", &tried);
        let tried = amount(&tried);
        Ok((tried, tried <= amount(&usual.saving) && (self.monthly.is_some() || tried.is_positive())))
    }
}

/// A day's expected balance, and the two edges of its range.
fn record_points(report: &mut Report, start: Basis, day: &Day) -> [Figure; 3] {
    let (lang, expected) = (report.lang, record_day(report, &format!("balance:{}", day.date), start, day));
    let [low, high] =
        [("low", low_edge(lang), day.low), ("high", high_edge(lang), day.high)].map(|(key, name, amount)| {
            let figure =
                Figure::money(format!("{name} · {}", day_label(day.date, lang)), amount, report.currency);
            report.add(
                format!("{key}:{}", day.date),
                figure,
                Basis::from(&expected).method(range_method(lang)),
            )
        });
    [expected, low, high]
}

/// Each with whether it is a single invoice.
fn upcoming(report: &mut Report, flows: &[Flow], today: Date) -> Vec<(Expected, bool)> {
    let ahead = flows.iter().filter(|flow| flow.date >= today);
    let mut named: Vec<_> =
        ahead.filter_map(|flow| Some((flow, &flow.origin.as_ref()?.name))).enumerate().collect();
    named.sort_by_key(|(_, (flow, _))| std::cmp::Reverse(flow.amount.abs()));
    named.truncate(UPCOMING);
    named.sort_by_key(|&(place, _)| place);
    let expected = |(place, (flow, name)): (usize, (&Flow, &String))| {
        let basis = Basis::stated(format!("{}. {}", flow.cause.label(report.lang), method(report.lang)));
        report.names.push(name.clone());
        let amount =
            report.add(format!("expected:{place}"), Figure::money(name, flow.amount, report.currency), basis);
        (Expected { date: flow.date, amount }, matches!(flow.cause, Cause::Collection | Cause::Supplier))
    };
    named.into_iter().map(expected).collect()
}
