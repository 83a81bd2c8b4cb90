//! Cards that look ahead: budgets and the forecast.

use leptos::prelude::*;
use lienzo_shared::{
    Decimal, calendar,
    cards::{BudgetUse, Budgets, Expected, Forecast, Tone},
    figure::Figure,
    messages,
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
