//! The uncategorised transactions, by merchant.

use icondata_lu::{LuArrowDownLeft, LuArrowUpRight, LuCircleCheck};
use leptos::prelude::*;
use lienzo_shared::{
    api::bookkeeping::{Edit, Sheet, Unsorted},
    domain::calendar::day_label,
    messages,
};

use crate::{
    appearance::use_lang,
    bookkeeping::{
        fields::{hint, tick},
        form::{Filled, Form},
        lists::{self, Record, transaction_count},
        records_page::Editor,
        rules::{category_field, chosen_category},
    },
};

messages! {
    all_sorted: "No hay nada por clasificar.", "There is nothing to categorise.";
    waiting(count): "{count} sin categoría", "{count} with no category";
    most_frequent: "Por comercio, los más frecuentes primero", "By merchant, the most frequent first";
    sort: "Clasificar", "Categorise";
    latest(day): "hasta el {day}", "up to {day}";
    category_for(count, merchant): "Categoría para {count} de {merchant}", "Category for {count} of {merchant}";
    remember(merchant): "Crear una regla para toda descripción que diga «{merchant}»",
        "Make a rule for any description that says “{merchant}”";
    learns: "Aun sin regla, Lienzo recuerda tu elección para este mismo comercio.",
        "Even with no rule, Lienzo remembers your choice for this same merchant.";
}

pub fn review(sheet: &Sheet) -> AnyView {
    let (lang, listed) = (use_lang(), &sheet.listed);
    if listed.unsorted.is_empty() {
        return lists::empty_page(LuCircleCheck, all_sorted(lang), None);
    }
    let record = |unsorted: &Unsorted| {
        let (Unsorted { group, merchant, example, count, total, .. }, sorted) =
            (unsorted.clone(), unsorted.clone());
        let until = latest(lang, day_label(unsorted.latest, lang));
        Record {
            mark: Some(lists::emblem(if group.is_in { LuArrowDownLeft } else { LuArrowUpRight })),
            detail: format!("{} {until} · {example}", transaction_count(count, lang)),
            name: if merchant.is_empty() { example } else { merchant },
            value: Some(lists::amount(total, group.currency)),
            editor: Some(Editor::new(sort(lang), move |sheet| group_form(sheet, &sorted))),
            below: None,
        }
    };
    lists::panel(
        waiting(lang, transaction_count(listed.unsorted_count, lang)),
        Some(hint(most_frequent(lang))),
        lists::records(listed.unsorted.iter().map(record).collect()),
    )
}

fn group_form(sheet: &Sheet, Unsorted { group, merchant, count, .. }: &Unsorted) -> AnyView {
    let (lang, group) = (use_lang(), group.clone());
    let read = move |filled: &Filled| {
        let (category, remember) = (chosen_category(filled), filled.is_ticked("remember"));
        Ok(Edit::SortGroup { group: group.clone(), category, remember })
    };
    Form::new(read).show(vec![
        category_field(sheet, &category_for(lang, transaction_count(*count, lang), merchant), ""),
        tick(remember(lang, merchant), "remember", false),
        hint(learns(lang)),
    ])
}
