//! A credit card's limit, dates and payments, as the person types them.

use leptos::prelude::*;
use lienzo_shared::{
    api::writes::Write,
    domain::{records::Account, worth::CardCycle},
    messages,
};

use super::{
    fields::{Input, hint, row},
    form::{Filled, Form},
    records_page::Editor,
};
use crate::appearance::use_lang;

messages! {
    title: "Límite y fechas", "Limit and dates";
    limit: "Límite de crédito", "Credit limit";
    cut_off: "Último corte", "Latest cut-off";
    due: "Fecha límite de pago", "Due date";
    minimum: "Pago mínimo", "Minimum payment";
    to_avoid_interest: "Pago para no generar intereses", "Payment to owe no interest";
    why: "Lienzo los lee del estado de cuenta cuando vienen en él. Uno con corte posterior reemplaza lo que captures aquí.",
        "Lienzo reads these from a statement that prints them. One with a later cut-off replaces what you enter here.";
}

pub fn button(account: &Account, cycle: CardCycle) -> AnyView {
    let (lang, id) = (use_lang(), account.id.clone());
    let form = move || {
        let account = id.clone();
        let read = move |filled: &Filled| {
            let cycle = CardCycle {
                limit: filled.optional("limit", Filled::amount)?,
                cut_off: filled.optional("cut_off", Filled::date)?,
                due: filled.optional("due", Filled::date)?,
                minimum: filled.optional("minimum", Filled::amount)?,
                to_avoid_interest: filled.optional("payment", Filled::amount)?,
            };
            Ok(Write::SetCardCycle { account: account.clone(), cycle })
        };
        Form::new(read).show(vec![
            Input::amount(limit(lang), "limit", cycle.limit).optional().show(),
            row(vec![
                Input::date(cut_off(lang), "cut_off", cycle.cut_off).optional().show(),
                Input::date(due(lang), "due", cycle.due).optional().show(),
            ]),
            row(vec![
                Input::amount(minimum(lang), "minimum", cycle.minimum).optional().show(),
                Input::amount(to_avoid_interest(lang), "payment", cycle.to_avoid_interest).optional().show(),
            ]),
            hint(why(lang)),
        ])
    };
    let content = view! { {title(lang)}<span class="visually-hidden">{format!(": {}", account.name)}</span> };
    Editor::new(title(lang), move |_| form()).button("link", content.into_any())
}
