//! Correcting how a table was read: its columns, the order of its dates, and its signs.

use leptos::prelude::*;
use lienzo_shared::{
    api::importing::{DateOrder, Role, TableReading},
    messages,
};

use super::{
    Queue,
    choice::{Choice, setter},
};
use crate::{appearance::use_lang, controls::Words};

messages! {
    correct: "¿Algo no se leyó bien? Corrige columnas, fechas o signo", "Something misread? Correct columns, dates or sign";
    remembered: "Se aplicó lo que corregiste en un archivo anterior.", "What you corrected in an earlier file was applied.";
    will_remember: "Lo que corrijas se recordará para los próximos archivos de esta cuenta.",
        "What you correct is remembered for this account's next files.";
    column(number): "Columna {number}", "Column {number}";
    dates: "Las fechas van como", "Dates are written as";
    signs: "Cargos y abonos", "Money in and out";
    as_written: "Como en el archivo", "As in the file";
    inverted: "Al revés: invertir el signo", "The other way: invert the sign";
}

#[component]
pub fn Corrector(key: u32, table: Memo<Option<TableReading>>, open: bool) -> impl IntoView {
    let (lang, queue) = (use_lang(), Queue::of_page());
    let reading = Memo::new(move |_| table.get().unwrap_or_default());
    let width = Memo::new(move |_| reading.read().columns.len());
    let one = move |index: usize| {
        let found = Memo::new(move |_| reading.read().columns.get(index).cloned());
        let name = found.get_untracked().map(|found| found.name).filter(|name| !name.is_empty());
        let choose = move |value: String| {
            let roles = with_role(&reading.read_untracked(), index, value.parse().unwrap_or(Role::Ignored));
            queue.change(key, |choices| choices.corrections.columns = Some(roles));
        };
        let role = move || found.get().map_or(Role::Ignored, |found| found.role);
        let samples = move || {
            let samples = found.get().map(|found| found.samples).unwrap_or_default();
            samples.into_iter().map(|text| view! { <li><Words text /></li> }).collect_view()
        };
        view! {
            <div class="import-column" class:unused=move || role() == Role::Ignored>
                <Choice
                    label=name.unwrap_or_else(|| column(lang, index + 1))
                    options={Role::ALL.iter().map(|role| (role.key(), role.label(lang))).collect()}
                    value=Signal::derive(move || role().to_string())
                    on_choose=Callback::new(choose)
                />
                <ul>{samples}</ul>
            </div>
        }
    };
    view! {
        <details class="import-details" open=open>
            <summary>{correct(lang)}</summary>
            <div class="form">
                <div class="import-columns table-scroll">{move || (0..width.get()).map(one).collect_view()}</div>
                <div class="field-row">
                    <Choice
                        label=dates(lang)
                        options={DateOrder::ALL.iter().map(|order| (order.key(), order.label(lang))).collect()}
                        value=Signal::derive(move || reading.read().date_order.to_string())
                        on_choose=setter(key, |choices| &mut choices.corrections.date_order)
                    />
                    <Choice
                        label=signs(lang)
                        options=vec![("false", as_written(lang)), ("true", inverted(lang))]
                        value=Signal::derive(move || reading.read().inverted.to_string())
                        on_choose=setter(key, |choices| &mut choices.corrections.inverted)
                    />
                </div>
                <small>{move || if reading.read().remembered { remembered(lang) } else { will_remember(lang) }}</small>
            </div>
        </details>
    }
}

/// Every column's role once this one takes `role`, which it takes from any column that cannot share it.
fn with_role(reading: &TableReading, index: usize, role: Role) -> Vec<Role> {
    let clashes = |other| match (role, other) {
        (Role::Amount, Role::Debit | Role::Credit)
        | (Role::Debit | Role::Credit, Role::Amount | Role::Sign) => true,
        _ => other == role && role != Role::Description,
    };
    let others =
        reading.columns.iter().map(|column| if clashes(column.role) { Role::Ignored } else { column.role });
    others.enumerate().map(|(at, other)| if at == index { role } else { other }).collect()
}
