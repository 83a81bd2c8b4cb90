//! Bills on a calendar of weeks, beside their list.

use leptos::prelude::*;
use lienzo_shared::{
    Date, Period,
    domain::calendar::{add_days, month_name, short_day_label},
    messages,
    query::Weekday,
    screen::cards::{Bills, DueBill},
};

use super::figures::{Facts, Lead};
use crate::{
    appearance::use_lang,
    controls::{Amount, Words},
};

messages! {
    payday: "Te pagan", "Payday";
    has_bill: "Vence un pago", "A bill is due";
    on_cards: "Van a tu tarjeta, y no cuentan en el total", "Charged to your card, and not in the total";
    correct: "Agregar o corregir un pago", "Add or correct a bill";
}

pub fn bills(bills: Bills) -> AnyView {
    let (lang, calendar) = (use_lang(), calendar(&bills));
    let line = |DueBill { date, amount, detail, .. }| {
        let name = amount.label.clone();
        view! {
            <li>
                <p class="when">{short_day_label(date, lang)}</p>
                <div class="what"><span><Words text=name /></span><small>{detail}</small></div>
                <div class="number"><Amount figure=amount /></div>
            </li>
        }
    };
    let list =
        |bills: Vec<DueBill>| view! { <ul class="records">{bills.into_iter().map(line).collect_view()}</ul> };
    let (charged, paid): (Vec<_>, Vec<_>) = bills.bills.into_iter().partition(|bill| bill.is_on_card);
    view! {
        <div class="summary"><Lead figure=bills.lead /><Facts figures=bills.details /></div>
        <div class="bills">
            <div>
                {(!paid.is_empty()).then(|| list(paid))}
                {(!charged.is_empty()).then(|| view! { <p class="label">{on_cards(lang)}</p>{list(charged)} })}
                <a class="link" href="/bills">{correct(lang)}</a>
            </div>
            {calendar}
        </div>
    }
    .into_any()
}

/// The list says all that it does, so it is for the eye alone.
fn calendar(Bills { days, today, payday: paid_on, bills, .. }: &Bills) -> AnyView {
    let lang = use_lang();
    let with_payday =
        paid_on.filter(|&day| day == add_days(days.to, 1)).map_or(*days, |day| days.hull(Period::day(day)));
    let weeks = Period::week_of(with_payday.from).hull(Period::week_of(with_payday.to));
    let cell = |date: Date| {
        let is_due = bills.iter().any(|bill| bill.date == date && !bill.is_on_card);
        let month = (date == weeks.from || date.day() == 1)
            .then(|| view! { <small>{&month_name(date, lang)[..3]}</small> });
        view! {
            <span class="bill-day" data-due=is_due data-payday={Some(date) == *paid_on} data-today={date == *today} data-outside={!with_payday.contains(date)}>
                {month}{date.day()}
            </span>
        }
    };
    let initials =
        Weekday::ALL.iter().map(|day| view! { <small>{&day.label(lang)[..1]}</small> }).collect_view();
    let cells = (0..weeks.days()).map(|day| cell(add_days(weeks.from, day))).collect_view();
    view! {
        <div aria-hidden="true">
            <div class="bill-weeks">{initials}{cells}</div>
            <p class="bill-key">
                <span class="bill-day" data-due=true></span>{has_bill(lang)}
                {paid_on.map(|_| view! { <span class="bill-day" data-payday=true></span>{payday(lang)} })}
            </p>
        </div>
    }
    .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        Period,
        domain::{bills::BillKind, calendar::add_days},
        messages,
        screen::cards::*,
    };

    use crate::cards::sample::{Example, Sample, TODAY};

    messages! {
        title: "Pagos por venir", "Bills ahead";
        to_pay: "Por pagar", "To pay";
        safe: "Puedes gastar", "Safe to spend";
    }

    pub const BILLS_CALENDAR: Example =
        Example { title, tool: "get_bills", period: None, body, empty: EmptyReason::NoData };

    fn body(s: Sample) -> Body {
        let bill = |day, name, pesos, kind: BillKind| DueBill {
            date: add_days(TODAY, day),
            amount: s.named_money(s.name(name), pesos),
            detail: kind.label(s.lang).into(),
            is_on_card: kind == BillKind::Instalment,
        };
        Body::Bills(Box::new(Bills {
            days: Period::new(TODAY, add_days(TODAY, s.pick(15, 60))),
            today: TODAY,
            payday: Some(add_days(TODAY, 16)),
            lead: s.money(to_pay, 5_856),
            details: vec![s.money(safe, s.pick(3_544, -3_544))],
            bills: vec![
                bill(3, "CFE", 610, BillKind::Recurring),
                bill(5, "Banorte", 5_246, BillKind::Card),
                bill(9, "Liverpool", 900, BillKind::Instalment),
            ],
        }))
    }
}
