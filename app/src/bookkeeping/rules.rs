//! Rules: a text in a description, and the category that it means.

use icondata_lu::LuWandSparkles;
use leptos::prelude::*;
use lienzo_shared::{
    api::bookkeeping::{Edit, Sheet},
    domain::{books::CategoryId, categories::UNCATEGORIZED, records::Rule},
    messages,
};

use super::{
    fields::{self, Input, category_label, choose, hint, is_sorted},
    form::{Filled, Form},
    lists,
    lists::Record,
    records_page::Editor,
};
use crate::appearance::use_lang;

messages! {
    title: "Reglas", "Rules";
    add: "Agregar regla", "Add a rule";
    edit: "Editar regla", "Edit the rule";
    none_yet: "Una regla clasifica sola lo que importes: todo lo que diga «uber» es Transporte.",
        "A rule sorts what you import by itself: whatever says “uber” is Transport.";
    says(pattern): "Si dice «{pattern}»", "If it says “{pattern}”";
    category_for(pattern): "Categoría para «{pattern}»", "Category for “{pattern}”";
    pattern_label: "Si la descripción contiene", "If the description holds";
    apply_label: "Aplicarla también a los movimientos que ya tengo", "Apply it to the transactions that I already have";
    apply_why: "No cambia lo que clasificaste a mano, lo dividido ni las transferencias ligadas. Entre dos reglas \
        gana la de texto más largo.",
        "It does not change what you sorted by hand, splits or linked transfers. Of two rules, the one with the \
        longer text wins.";
    delete_warning: "La regla se elimina. Los movimientos que ya clasificó no cambian.",
        "The rule is deleted. The transactions that it already sorted do not change.";
}

pub fn panel(sheet: &Sheet) -> AnyView {
    let (lang, rules) = (use_lang(), &sheet.listed.rules);
    let record = |rule: &Rule| {
        let edited = rule.clone();
        Record {
            mark: Some(lists::swatch(&rule.category)),
            name: says(lang, &rule.pattern),
            detail: sheet.category_name(&rule.category),
            editor: Some(Editor::new(edit(lang), move |sheet| rule_form(sheet, Some(&edited)))),
            ..Record::default()
        }
    };
    let content = match rules.is_empty() {
        true => lists::nothing(LuWandSparkles, none_yet(lang), None),
        false => lists::records(rules.iter().map(record).collect()),
    };
    let adder = Editor::new(add(lang), |sheet| rule_form(sheet, None));
    lists::panel(title(lang), Some(adder.add_button("button")), content)
}

/// Left blank it is "Uncategorised", which the books refuse by asking for a choice.
pub fn category_field(sheet: &Sheet, label: &str, chosen: &str) -> AnyView {
    fields::select(
        label,
        "category",
        fields::category_options(sheet, chosen, Some(choose(use_lang())), &is_sorted),
    )
}

pub fn chosen_category(filled: &Filled) -> CategoryId {
    Some(filled.text("category")).filter(|id| !id.is_empty()).map_or(UNCATEGORIZED.into(), CategoryId)
}

fn rule_form(sheet: &Sheet, rule: Option<&Rule>) -> AnyView {
    let (lang, stored) = (use_lang(), rule.map(|rule| rule.pattern.clone()));
    let mut form = Form::new(move |filled| {
        let pattern = stored.clone().unwrap_or_else(|| filled.text("pattern"));
        let rule = Rule { pattern, category: chosen_category(filled) };
        Ok(Edit::SetRule { rule, apply: filled.is_ticked("apply") })
    });
    let mut fields = match rule {
        Some(Rule { pattern, category }) => {
            form = form.deleting(Edit::DeleteRule(pattern.clone()), delete_warning(lang));
            vec![category_field(sheet, &category_for(lang, pattern), category.as_str())]
        }
        None => vec![
            Input::text(pattern_label(lang), "pattern", "").placeholder("uber").show(),
            category_field(sheet, category_label(lang), ""),
        ],
    };
    fields.extend([fields::tick(apply_label(lang), "apply", false), hint(apply_why(lang))]);
    form.show(fields)
}
