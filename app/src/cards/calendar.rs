//! A figure for each day, on a calendar: the larger, the darker.

use leptos::prelude::*;
use lienzo_shared::{
    Decimal,
    domain::calendar::month_label,
    messages,
    query::Weekday,
    screen::cards::{Calendar, CalendarDay},
    text::capitalize,
};

use super::figures::Lead;
use crate::{
    action::Action,
    appearance::{is_private, use_lang},
    controls::{Amount, discreet, shown},
};

/// Shades of a day that has transactions.
const SHADES: usize = 4;

messages! {
    less: "Menos", "Less";
    more: "Más", "More";
    as_table: "Ver como tabla", "Show as a table";
}

pub fn calendar(Calendar { total, days }: Calendar, title: String) -> AnyView {
    let lang = use_lang();
    // Shades go by rank, so that the day of the rent does not wash out all the others.
    let mut values: Vec<_> = days.iter().filter_map(|day| day.figure.value).collect();
    values.sort_unstable();
    let shade =
        |value: Decimal| (values.partition_point(|other| *other <= value) * SHADES).div_ceil(values.len());
    let months: Vec<_> = days.chunk_by(|one, next| one.date.month() == next.date.month()).collect();
    let is_single = months.len() == 1;
    let month = |days: &[CalendarDay]| {
        let initials = Weekday::ALL
            .iter()
            .map(|day| view! { <small aria-hidden="true">{&day.label(lang)[..1]}</small> });
        let cells = days.iter().map(|one| day(one, one.figure.value.map(shade))).collect_view();
        let name = capitalize(&month_label(days[0].date, lang));
        view! { <section><h3>{name}</h3><div>{initials.collect_view()}{cells}</div></section> }
    };
    let months = months.into_iter().map(month).collect_view();
    let shades = (1..=SHADES).map(|shade| view! { <span class="calendar-day" data-shade=shade></span> });
    let row = |day: CalendarDay| {
        let name = day.figure.label.clone();
        view! { <tr><th scope="row">{name}</th><td class="number"><Amount figure=day.figure /></td></tr> }
    };
    let rows = days.into_iter().filter(|day| day.figure.value.is_some()).map(row).collect_view();
    view! {
        <Lead figure=total />
        <div class="calendar" data-single=is_single>{months}</div>
        <p class="calendar-key" aria-hidden="true">{less(lang)}{shades.collect_view()}{more(lang)}</p>
        <details class="fold">
            <summary>{as_table(lang)}</summary>
            <div class="table-scroll data-table" role="group" aria-label=discreet(title) tabindex="0">
                <table class="table"><tbody>{rows}</tbody></table>
            </div>
        </details>
    }
    .into_any()
}

fn day(CalendarDay { date, figure }: &CalendarDay, shade: Option<usize>) -> AnyView {
    let (lang, number) = (use_lang(), date.day());
    let column = format!("grid-column:{}", Weekday::of(*date) as usize + 1);
    let Some((shade, reference)) = shade.zip(figure.reference.clone()) else {
        return view! { <span class="calendar-day" style=column>{number}</span> }.into_any();
    };
    let (label, figure) = (figure.label.clone(), figure.clone());
    let amount = Signal::derive(move || shown(&figure, lang, is_private()));
    let name = Signal::derive(move || format!("{label}: {}", amount.get()));
    view! {
        <button
            type="button"
            class="calendar-day"
            style=column
            data-shade=shade
            data-action=Action::Open(reference).declare()
            aria-haspopup="dialog"
            aria-label=name
            title=name
        >
            {number}
            <span>{amount}</span>
        </button>
    }
    .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        domain::calendar::{add_days, day_label},
        messages,
        query::QUERY_TOOL,
        screen::cards::*,
    };

    use crate::cards::sample::{Example, Sample, TODAY, words as w};

    messages! {
        title: "Gastos por día", "Spending by day";
    }

    pub const CALENDAR_HEATMAP: Example =
        Example { title, tool: QUERY_TOOL, period: Some("last_3_months"), body, empty: EmptyReason::NoMatch };

    fn body(s: Sample) -> Body {
        let pesos = |ago: i64| (ago % 3 != 1).then_some(40 + ago * ago * 37 % 900);
        let day = |ago: i64| {
            let date = add_days(TODAY, -ago);
            let mut figure = s.named_money(day_label(date, s.lang), pesos(ago).unwrap_or(0));
            figure.value = figure.value.filter(|_| pesos(ago).is_some());
            CalendarDay { date, figure }
        };
        let all = 0..s.pick(76, 349);
        let total = s.money(w::total, all.clone().filter_map(pesos).sum());
        Body::Calendar(Box::new(Calendar { total, days: all.rev().map(day).collect() }))
    }
}
