//! Monthly budgets by category.

use icondata_lu::LuGauge;
use leptos::prelude::*;
use lienzo_shared::{
    Money,
    api::{
        bookkeeping::{BudgetUse, Edit, NamedCategory, Section},
        pages::PageData,
    },
    domain::{
        books::{CategoryId, Context, ContextView, Kind},
        calendar::month_name,
    },
    messages,
    text::Tone,
};

use super::{
    fields::{self, Input, category_label, is_sorted, row},
    form::{Filled, Form},
    lists,
    lists::Record,
    records_page::{Editor, RecordsPage},
};
use crate::{
    appearance::use_lang,
    controls::{Badge, Page},
};

messages! {
    title: "Presupuestos", "Budgets";
    intro: "Cuánto quieres gastar al mes en cada categoría.", "How much you mean to spend each month in each category.";
    add: "Agregar presupuesto", "Add a budget";
    edit: "Editar presupuesto", "Edit the budget";
    none_yet: "Aún no tienes presupuestos. Empieza por la categoría en la que más se te va.",
        "You have no budgets yet. Start with the category that takes the most.";
    so_far(month): "En lo que va de {month}", "So far in {month}";
    left: "disponible", "left";
    over: "Excedido por", "Over by";
    monthly_label: "Monto al mes", "Amount a month";
    monthly_for(category, context): "Monto al mes para {category} ({context})",
        "Amount a month for {category} ({context})";
    above_zero: "El presupuesto debe ser mayor que cero.", "A budget must be above zero.";
    delete_warning: "La categoría se queda sin presupuesto.", "The category is left without a budget.";
}

#[component]
pub fn BudgetsPage() -> impl IntoView {
    let (lang, page) = (use_lang(), RecordsPage::of(Section::Budgets));
    let actions = move || Editor::new(add(lang), new_budget).add_button("button primary");
    view! { <Page title=title(lang) intro=intro(lang) actions>{page.body(list)}</Page> }
}

fn list(sheet: &PageData) -> AnyView {
    let (lang, currency) = (use_lang(), sheet.profile.currency);
    if sheet.listed.budgets.is_empty() {
        return lists::empty_page(LuGauge, none_yet(lang), None);
    }
    let record = |budget: &BudgetUse| {
        let (edited, rest) = (budget.clone(), lists::amount((budget.monthly - budget.spent).abs(), currency));
        let (tone, value) = match budget.spent > budget.monthly {
            true => {
                (Tone::Trouble, view! { <Badge tone=Tone::Trouble>{over(lang)}" "{rest}</Badge> }.into_any())
            }
            false => (Tone::Neutral, view! { {rest}<small>{left(lang)}</small> }.into_any()),
        };
        let record = Record {
            mark: Some(lists::swatch(&budget.category)),
            name: sheet.category_name(&budget.category),
            detail: so_far(lang, month_name(sheet.today, lang)),
            value: Some(value),
            editor: Some(Editor::new(edit(lang), move |sheet| budget_form(sheet, &edited))),
            below: None,
        };
        (budget.context, record.with_progress(budget.spent, budget.monthly, currency, tone))
    };
    lists::columns(lists::by_context(sheet.listed.budgets.iter().map(record).collect()))
}

fn new_budget(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    let is_spending = |category: &NamedCategory| category.kind == Kind::Expense && is_sorted(category);
    let read = move |filled: &Filled| {
        Ok(Edit::SetBudget {
            context: filled.chosen("context")?,
            category: CategoryId(filled.text("category")),
            monthly: Some(filled.amount("monthly")?)
                .filter(|amount| amount.is_positive())
                .ok_or(above_zero(lang))?,
            revision: 0,
        })
    };
    Form::new(read).show(vec![
        fields::select(
            category_label(lang),
            "category",
            fields::category_options(sheet, "", None, &is_spending),
        ),
        row(vec![
            Input::amount(monthly_label(lang), "monthly", None).show(),
            fields::context("context", Context::Personal),
        ]),
    ])
}

fn budget_form(sheet: &PageData, budget: &BudgetUse) -> AnyView {
    let (lang, BudgetUse { context, category, monthly, revision, .. }) = (use_lang(), budget.clone());
    let label = monthly_for(lang, sheet.category_name(&category), ContextView::from(context).label(lang));
    let set = move |monthly| Edit::SetBudget { context, category: category.clone(), monthly, revision };
    let lift = set(Money::ZERO);
    Form::new(move |filled| filled.amount("monthly").map(&set))
        .deleting(lift, delete_warning(lang))
        .show(vec![Input::amount(&label, "monthly", Some(monthly)).show()])
}
