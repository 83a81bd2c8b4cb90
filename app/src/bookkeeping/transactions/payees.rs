//! Renaming and merging payees.

use icondata_lu::LuSearchX;
use leptos::prelude::*;
use lienzo_shared::{
    api::{
        pages::{PageData, Payee},
        writes::Write,
    },
    messages,
};

use super::address::link;
use crate::{
    appearance::use_lang,
    bookkeeping::{
        fields::{Input, hint, name_label, options, select},
        form::{Filled, Form},
        lists::{self, Record, transaction_count},
        records_page::{Editor, RecordsPage},
    },
};

messages! {
    title: "Comercios y personas", "Payees";
    order: "Los más frecuentes primero. Abre uno para renombrarlo o unirlo con otro.", "The most frequent first. Open one to rename it, or merge it with another.";
    edit: "Renombrar o unir", "Rename or merge";
    no_match: "Ningún nombre coincide.", "No name matches.";
    merge_label: "Unirle también", "Also merge into it";
    nobody: "Ninguno", "None";
    why: "Si le das el nombre de otro, se unen. Lo que importes después llevará el nombre nuevo.",
        "Giving it another's name merges the two. What you import later takes the new name.";
    see_them: "Ver sus movimientos", "See its transactions";
}

pub fn payees(sheet: &PageData, page: RecordsPage) -> AnyView {
    let lang = use_lang();
    if sheet.more.payees.is_empty() {
        return lists::empty_page(LuSearchX, no_match(lang), None);
    }
    let record = |payee: &Payee| {
        let edited = payee.clone();
        Record {
            name: payee.name.clone(),
            detail: transaction_count(payee.count, lang),
            editor: Some(Editor::new(edit(lang), move |sheet| payee_form(sheet, &edited, page))),
            ..Record::default()
        }
    };
    lists::panel(
        title(lang),
        Some(hint(order(lang))),
        lists::records(sheet.more.payees.iter().map(record).collect()),
    )
}

fn payee_form(sheet: &PageData, payee: &Payee, page: RecordsPage) -> AnyView {
    let (lang, key) = (use_lang(), payee.key.clone());
    let others = sheet.more.payees.iter().filter(|other| other.key != payee.key);
    let mut choices: Vec<_> = others.clone().map(|other| (other.key.as_str(), other.name.as_str())).collect();
    choices.sort_unstable();
    choices.insert(0, ("", nobody(lang)));
    let read = move |filled: &Filled| {
        let keys =
            [key.clone()].into_iter().chain(Some(filled.text("other")).filter(|other| !other.is_empty()));
        Ok(Write::RenamePayees { keys: keys.collect(), name: filled.text("name") })
    };
    let href = link(&[("payee", payee.name.clone())]);
    Form::new(read).show(vec![
        Input::text(name_label(lang), "name", &payee.name)
            .suggesting(others.map(|other| other.name.clone()))
            .show(),
        hint(why(lang)),
        select(merge_label(lang), "other", options(&choices, "")),
        view! { <a class="link" href=href on:click=move |_| page.close()>{see_them(lang)}</a> }.into_any(),
    ])
}
