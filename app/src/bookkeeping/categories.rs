//! Categories, beside the rules that choose among them.

use icondata_lu::LuTags;
use leptos::prelude::*;
use lienzo_shared::{
    api::{
        bookkeeping::{Edit, NamedCategory, Section},
        pages::PageData,
    },
    domain::{
        books::{CategoryId, Kind},
        categories::{OWNER_DRAW, UNCATEGORIZED},
    },
    messages,
};

use super::{
    fields::{self, Input, is_sorted, name_label, row},
    form::{Filled, Form, warned},
    lists,
    lists::Record,
    records_page::{Editor, RecordsPage},
    rules,
};
use crate::{appearance::use_lang, controls::Page};

messages! {
    title: "Categorías", "Categories";
    intro: "Cómo se clasifican tus movimientos.", "How your transactions are sorted.";
    own: "Tus categorías", "Your categories";
    built_in: "Categorías de Lienzo", "Lienzo's categories";
    add: "Agregar categoría", "Add a category";
    edit: "Editar categoría", "Edit the category";
    none_yet: "Agrega las que te falten. Las que vengan en tus archivos se agregan solas.",
        "Add any that you miss. Those that come in your files are added by themselves.";
    kind_label: "Tipo", "Kind";
    heir_label: "Pasar sus movimientos y reglas a", "Move its transactions and rules to";
    delete_warning: "La categoría se elimina, junto con su presupuesto si lo tiene.",
        "The category is deleted, along with its budget if it has one.";
}

#[component]
pub fn CategoriesPage() -> impl IntoView {
    let (lang, page) = (use_lang(), RecordsPage::of(Section::Categories));
    let panels = |sheet: &PageData| {
        (lists::columns(vec![own_panel(sheet), rules::panel(sheet)]), built_in_panel(sheet)).into_any()
    };
    view! { <Page title=title(lang) intro=intro(lang)>{page.body(panels)}</Page> }
}

fn usage(sheet: &PageData, category: &NamedCategory) -> u32 {
    sheet.listed.usage.iter().find(|(id, _)| *id == category.id).map_or(0, |&(_, count)| count)
}

fn own_panel(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    let record = |category: &NamedCategory| {
        let edited = category.clone();
        Record {
            mark: Some(lists::swatch(&category.id)),
            name: category.name.clone(),
            detail: [category.kind.label(lang), &lists::transaction_count(usage(sheet, category), lang)]
                .join(" · "),
            editor: Some(Editor::new(edit(lang), move |sheet| category_form(sheet, &edited))),
            ..Record::default()
        }
    };
    let records: Vec<_> = sheet.categories.iter().filter(|category| category.is_own).map(record).collect();
    let content = if records.is_empty() {
        lists::nothing(LuTags, none_yet(lang), None)
    } else {
        lists::records(records)
    };
    lists::panel(own(lang), Some(Editor::new(add(lang), |_| new_category()).add_button("button")), content)
}

fn built_in_panel(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    let chip = |category: &NamedCategory| {
        let count =
            Some(usage(sheet, category)).filter(|&count| count > 0).map(|count| lists::count(count, lang));
        view! {
            <a class="chip" href=format!("/transactions?category={}", category.id)>
                {lists::swatch(&category.id)}
                {category.name.clone()}
                {count.map(|count| view! { <small>{count}</small> })}
            </a>
        }
    };
    let of_kind = |kind: Kind| {
        let its = sheet.categories.iter().filter(|category| !category.is_own && category.kind == kind);
        let chips = its.map(chip).collect_view();
        view! { <div class="category-chips"><h3 class="label">{kind.label(lang)}</h3><div>{chips}</div></div> }
    };
    let kinds = [Kind::Expense, Kind::Income, Kind::Transfer, Kind::Financing];
    lists::panel(built_in(lang), None, kinds.into_iter().map(of_kind).collect_view().into_any())
}

fn new_category() -> AnyView {
    let lang = use_lang();
    let kinds = [Kind::Expense, Kind::Income, Kind::Transfer].map(|kind| (kind.key(), kind.label(lang)));
    Form::new(|filled| Ok(Edit::AddCategory { name: filled.text("name"), kind: filled.chosen("kind")? }))
        .show(vec![row(vec![
            Input::text(name_label(lang), "name", "").show(),
            fields::select(kind_label(lang), "kind", fields::options(&kinds, "")),
        ])])
}

fn category_form(sheet: &PageData, category: &NamedCategory) -> AnyView {
    let lang = use_lang();
    let (renamed, deleted) = (category.id.clone(), category.id.clone());
    let (sheet, this) = (sheet.clone(), category.clone());
    let warning = move || {
        let can_inherit = |heir: &NamedCategory| {
            !is_sorted(heir) || heir.kind == this.kind && heir.id != this.id && heir.id.as_str() != OWNER_DRAW
        };
        let heirs = fields::category_options(&sheet, UNCATEGORIZED, None, &can_inherit);
        (warned(delete_warning(lang)), fields::select(heir_label(lang), "heir", heirs))
    };
    let delete = move |filled: &Filled| {
        Ok(Edit::DeleteCategory { id: deleted.clone(), heir: CategoryId(filled.text("heir")) }.into())
    };
    Form::new(move |filled| Ok(Edit::RenameCategory { id: renamed.clone(), name: filled.text("name") }))
        .deleting_with(delete, warning.into())
        .show(vec![Input::text(name_label(lang), "name", &category.name).show()])
}
