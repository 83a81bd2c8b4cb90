//! Cards that look ahead: budgets and the forecast.

use leptos::prelude::*;
use lienzo_shared::{
    Decimal,
    domain::calendar,
    messages,
    screen::cards::{BudgetUse, Budgets, Expected, Forecast},
    text::{Tone, figure::Figure},
};

use super::{
    figures::{Facts, Lead, verdict},
    series,
};
use crate::{
    appearance::use_lang,
    controls::{Amount, Meter, Swatch},
};

messages! {
    of: " de ", " of ";
    pace_mark: "La marca indica cuánto ha pasado del periodo.", "The mark shows how much of the period has passed.";
    on_day(label, day): "{label}, el {day}", "{label}, on {day}";
    expected: "Lo más grande que se espera", "The largest expected";
}

pub fn budgets(Budgets { total, budgets, elapsed_pct }: Budgets) -> AnyView {
    let lang = use_lang();
    view! {
        <div class="summary">
            <Lead figure=total.remaining status=Some(total.status) />
            <Facts figures=vec![total.spent, total.limit] />
        </div>
        <ul class="budgets">{budgets.into_iter().map(|usage| budget(usage, elapsed_pct)).collect_view()}</ul>
        {elapsed_pct.map(|_| view! { <p class="pace-key">{pace_mark(lang)}</p> })}
    }
    .into_any()
}

fn budget(usage: BudgetUse, elapsed_pct: Option<Decimal>) -> AnyView {
    let BudgetUse { name, color, spent, limit, used, status, .. } = usage;
    let tone = if status.tone == Tone::Good { Tone::Neutral } else { status.tone };
    let label = format!("{name}: {}", used.label);
    view! {
        <li>
            <p class="budget-name"><Swatch color /><span>{name}</span></p>
            {verdict(status)}
            <div class="paced">
                <Meter percent=used.value label tone />
                {elapsed_pct.map(|elapsed| view! { <span class="pace" style=format!("left:{elapsed}%")></span> })}
            </div>
            <p class="of-target"><Amount figure=spent />{of(use_lang())}<Amount figure=limit /></p>
            <p class="of-target number"><Amount figure=used /></p>
        </li>
    }
    .into_any()
}

pub fn forecast(forecast: Forecast, title: String) -> AnyView {
    let lang = use_lang();
    let label = on_day(lang, &forecast.lowest.label, calendar::short_day_label(forecast.lowest_on, lang));
    let lowest = Figure { label, ..forecast.lowest };
    let line = move |Expected { date, amount }: Expected| {
        let name = amount.label.clone();
        view! {
            <li>
                <p class="when">{calendar::short_day_label(date, lang)}</p>
                <div class="what"><span>{name}</span></div>
                <div class="number"><Amount figure=amount signed=true /></div>
            </li>
        }
    };
    let upcoming = (!forecast.upcoming.is_empty()).then(|| {
        view! {
            <div>
                <p class="label">{expected(lang)}</p>
                <ul class="records">{forecast.upcoming.into_iter().map(line).collect_view()}</ul>
            </div>
        }
    });
    view! {
        <div class="summary">
            <Lead figure=lowest status=Some(forecast.status) />
            <Facts figures=vec![forecast.start, forecast.end] />
        </div>
        <div class="forecast">{series::lines(forecast.series, title)}{upcoming}</div>
    }
    .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        Decimal,
        domain::{
            books::CategoryId,
            calendar::{add_days, short_day_label},
            color::Color,
        },
        messages,
        screen::cards::{Body, BudgetUse, Budgets, EmptyReason, Expected, Forecast, Line, Series},
        text::Tone,
    };

    use crate::cards::sample::{Example, Label, Sample, TODAY, words as w};

    messages! {
        budget: "Presupuesto", "Budget";
        forecast: "Pronóstico de saldo", "Balance forecast";
        spent: "Gastado", "Spent";
        left: "Te queda", "Left";
        over: "Excedido", "Over";
        on_pace: "En ritmo", "On pace";
        lowest: "Saldo más bajo", "Lowest balance";
        at_the_end: "Al final", "At the end";
        badly: "Si va mal", "If it goes badly";
        well: "Si va bien", "If it goes well";
        lasts: "Alcanza", "It lasts";
        runs_out: "No alcanza", "It runs out";
    }

    pub const BUDGET_PROGRESS: Example = Example {
        title: budget,
        tool: "get_budgets",
        period: Some("this_month"),
        body: budgets_body,
        empty: EmptyReason::NoBudget,
    };

    pub const CASH_FORECAST: Example = Example {
        title: forecast,
        tool: "forecast_cash_flow",
        period: None,
        body: forecast_body,
        empty: EmptyReason::NoBalance,
    };

    fn budgets_body(s: Sample) -> Body {
        let usage = |category: &str, spent: i64, limit: i64| BudgetUse {
            name: s.category(category),
            color: CategoryId::from(category).color(),
            spent: s.money(self::spent, spent),
            limit: s.money(budget, limit),
            remaining: s.money(left, limit - spent),
            used: s.percent(self::spent, spent * 1_000 / limit),
            status: if spent > limit { s.status(Tone::Trouble, over) } else { s.status(Tone::Good, on_pace) },
        };
        let shopping = s.pick(840, 84_000);
        Body::Budgets(Box::new(Budgets {
            total: usage("total", shopping + 1_290, 3_600),
            budgets: vec![
                usage("shopping", shopping, 700),
                usage("groceries", 980, 2_000),
                usage("transport", 310, 900),
            ],
            elapsed_pct: Some(Decimal::new(484, 1)),
        }))
    }

    fn forecast_body(s: Sample) -> Body {
        let events =
            [(5, "Banorte", s.pick(-4_300, -43_000)), (16, "Talleres del Norte", 9_000), (19, "CFE", -610)];
        let pesos = |day: i64| {
            9_400 - 140 * day
                + events.iter().filter(|(on, ..)| *on <= day).map(|(.., pesos)| pesos).sum::<i64>()
        };
        let line = |(name, color, drift): (Label, u8, i64)| {
            let point =
                |day| s.named_money(short_day_label(add_days(TODAY, day), s.lang), pesos(day) + drift * day);
            Line {
                name: name(s.lang).into(),
                color: Color(color),
                projected: true,
                points: (0..=30).map(point).collect(),
            }
        };
        let lines: [(Label, u8, i64); 3] = [(w::liquid, 1, 0), (badly, 2, -45), (well, 3, 45)];
        let lowest_day = (0..=30).min_by_key(|&day| pesos(day)).unwrap_or_default();
        let expected = |(day, name, pesos)| Expected {
            date: add_days(TODAY, day),
            amount: s.named_money(s.name(name), pesos),
        };
        Body::Forecast(Box::new(Forecast {
            lowest: s.money(self::lowest, pesos(lowest_day)),
            lowest_on: add_days(TODAY, lowest_day),
            start: s.money(w::liquid, pesos(0)),
            end: s.money(at_the_end, pesos(30)),
            status: s.pick(s.status(Tone::Good, lasts), s.status(Tone::Trouble, runs_out)),
            series: Series { lines: lines.map(line).into() },
            upcoming: events.map(expected).into(),
        }))
    }
}
