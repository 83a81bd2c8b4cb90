//! The menu that changes a card's period.

use icondata_lu::{LuArrowRight, LuChevronDown};
use leptos::prelude::*;
use lienzo_shared::{Lang, Period, messages};

use crate::{
    action::Action,
    appearance::use_lang,
    controls::{Field, Icon, Menu, Words},
};

messages! {
    change_period: "Cambiar el periodo", "Change the period";
    this_quincena: "Esta quincena", "This quincena";
    this_month: "Este mes", "This month";
    last_month: "El mes pasado", "Last month";
    last_3_months: "Últimos 3 meses", "Last 3 months";
    last_6_months: "Últimos 6 meses", "Last 6 months";
    last_12_months: "Últimos 12 meses", "Last 12 months";
    this_year: "Este año", "This year";
    last_year: "El año pasado", "Last year";
    last_30_days: "Últimos 30 días", "Last 30 days";
    all_time: "Todo el historial", "All time";
    month: "Un mes", "One month";
    from: "Desde", "From";
    to: "Hasta", "To";
    apply_month: "Ver ese mes", "Show that month";
    apply_dates: "Ver esas fechas", "Show those dates";
}

/// Each is a name that [`Period::named`] reads.
fn presets(lang: Lang) -> [(&'static str, &'static str); 10] {
    [
        ("this_month", this_month(lang)),
        ("last_month", last_month(lang)),
        ("this_quincena", this_quincena(lang)),
        ("last_30_days", last_30_days(lang)),
        ("last_3_months", last_3_months(lang)),
        ("last_6_months", last_6_months(lang)),
        ("last_12_months", last_12_months(lang)),
        ("this_year", this_year(lang)),
        ("last_year", last_year(lang)),
        ("all_time", all_time(lang)),
    ]
}

/// The line that says what a card is about, as the button of its period menu.
#[component]
pub fn PeriodMenu(card: String, about: String, current: Option<Period>) -> impl IntoView {
    let (lang, choices) = (use_lang(), period_choices(&card, current));
    view! {
        <Menu
            id=format!("period-{card}")
            icon=LuChevronDown
            label=change_period(lang)
            class="card-scope"
            text=move || view! { <span><Words text=about /></span> }
        >
            {choices}
        </Menu>
    }
}

/// The controls that change the period of a card's source.
pub(crate) fn period_choices(card: &str, current: Option<Period>) -> AnyView {
    let lang = use_lang();
    let preset = |(name, label): (&str, &'static str)| {
        let action = Action::set_args(card, &[("period", Some(name))]).declare();
        view! { <button type="button" class="menu-item" data-action=action>{label}</button> }
    };
    let presets = presets(lang).map(preset).collect_view();
    let by_month = Action::set_args(card, &[]).declare();
    let by_dates = Action::set_args(card, &[("period", None), ("months", None)]).declare();
    let this = current.map(|period| format!("{}-{:02}", period.to.year(), period.to.month()));
    let send = |label: &'static str| {
        view! { <button class="button square" aria-label=label title=label><Icon icon=LuArrowRight /></button> }
    };
    view! {
        <div class="period-presets">{presets}</div>
        <form class="period-form" data-action=by_month>
            <Field label=month(lang)>
                // The pattern serves browsers that have no month picker.
                <input type="month" name="period" value=this required pattern="[0-9]{4}-[0-9]{2}" />
            </Field>
            {send(apply_month(lang))}
        </form>
        <form class="period-form" data-action=by_dates>
            <Field label=from(lang)>
                <input
                    type="date"
                    name="from"
                    value=current.map(|period| period.from.to_string()) required
                />
            </Field>
            <Field label=to(lang)>
                <input type="date" name="to" value=current.map(|period| period.to.to_string()) required />
            </Field>
            {send(apply_dates(lang))}
        </form>
    }
    .into_any()
}

#[cfg(test)]
mod tests {
    use lienzo_shared::Date;

    use super::*;

    #[test]
    fn every_preset_is_a_period_that_tools_take() {
        for (name, _) in presets(Lang::Es) {
            assert!(Period::named(name, Date::constant(2026, 12, 15)).is_ok(), "{name}");
        }
    }
}
