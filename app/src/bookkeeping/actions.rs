//! The fields for what a rule or a bulk edit gives a transaction.

use leptos::prelude::*;
use lienzo_shared::{
    api::pages::PageData,
    domain::{books::CategoryId, categories::UNCATEGORIZED, rules::Actions, tags},
    messages,
};

use super::{
    fields::{self, Input, category_label, choose, context_label, is_sorted, options, row, select},
    form::Filled,
};
use crate::appearance::use_lang;

messages! {
    unchanged: "Sin cambio", "No change";
    new_payee: "Nombre del comercio o persona", "Payee's name";
    add_tags: "Agregar etiquetas", "Add tags";
    is_transfer: "Es una transferencia entre mis cuentas", "It is a transfer between my accounts";
}

const TRANSFER: &str = "transfer";

pub fn fields(sheet: &PageData, given: &Actions) -> Vec<AnyView> {
    let (lang, category) = (use_lang(), given.category.as_ref().map_or("", CategoryId::as_str));
    let categories = fields::category_options(sheet, category, Some(unchanged(lang)), &|it| {
        is_sorted(it) && it.id.as_str() != TRANSFER
    });
    let contexts = (options(&[("", unchanged(lang))], "-"), fields::context_options(given.context));
    vec![
        row(vec![
            select(category_label(lang), "category", categories),
            select(context_label(lang), "context", contexts.into_any()),
        ]),
        row(vec![
            Input::text(new_payee(lang), "new_payee", &given.payee)
                .optional()
                .placeholder(unchanged(lang))
                .show(),
            Input::text(add_tags(lang), "tags", &given.tags.join(" ")).optional().show(),
        ]),
        fields::tick(is_transfer(lang), TRANSFER, category == TRANSFER),
    ]
}

pub fn read(filled: &Filled) -> Actions {
    let category = if filled.is_ticked(TRANSFER) { TRANSFER.into() } else { filled.text("category") };
    Actions {
        category: Some(category).filter(|id| !id.is_empty()).map(CategoryId),
        payee: filled.text("new_payee"),
        context: filled.chosen("context").ok(),
        tags: tags::typed(&filled.text("tags")),
    }
}

/// Left blank it is "Uncategorised", which the books refuse by asking for a choice.
pub fn category_field(sheet: &PageData, label: &str) -> AnyView {
    select(label, "category", fields::category_options(sheet, "", Some(choose(use_lang())), &is_sorted))
}

pub fn chosen_category(filled: &Filled) -> CategoryId {
    Some(filled.text("category")).filter(|id| !id.is_empty()).map_or(UNCATEGORIZED.into(), CategoryId)
}
