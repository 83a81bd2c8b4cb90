//! Monthly budgets by category.

use icondata_lu::LuGauge;
use leptos::prelude::*;
use lienzo_shared::{
    Money,
    api::{
        bookkeeping::{BudgetUse, NamedCategory, Section},
        pages::PageData,
        writes::Write,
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
    none_yet: "Aún no tienes presupuestos. Agrega uno, o pide en Inicio «hazme un presupuesto».",
        "You have no budgets yet. Add one, or ask at Home: “make me a budget”.";
    so_far(month): "En lo que va de {month}", "So far in {month}";
    left: "disponible", "left";
    over: "Excedido por", "Over by";
    monthly_label: "Monto al mes", "Amount a month";
    monthly_for(category, context): "Monto al mes para {category} ({context})",
        "Amount a month for {category} ({context})";
    with_carried(month, amount): "En lo que va de {month} · {amount} de meses anteriores", "So far in {month} · {amount} from earlier months";
    rolls_over: "Pasar al mes siguiente lo que sobre o se exceda", "Carry what is left, or overspent, into the next month";
    from_now: "El cambio vale desde este mes. Los meses pasados conservan su presupuesto.", "The change holds from this month on. Past months keep their budget.";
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
        let (carried, month) = (carried(sheet, budget), month_name(sheet.today, lang));
        let limit = budget.monthly + carried.unwrap_or_default();
        let (edited, rest) = (budget.clone(), lists::amount((limit - budget.spent).abs(), currency));
        let (tone, value) = match budget.spent > limit {
            true => {
                (Tone::Trouble, view! { <Badge tone=Tone::Trouble>{over(lang)}" "{rest}</Badge> }.into_any())
            }
            false => (Tone::Neutral, view! { {rest}<small>{left(lang)}</small> }.into_any()),
        };
        let record = Record {
            mark: Some(lists::swatch(&budget.category)),
            name: sheet.category_name(&budget.category),
            detail: carried
                .map_or(so_far(lang, month), |it| with_carried(lang, month, it.display(currency, lang))),
            value: Some(value),
            editor: Some(Editor::new(edit(lang), move |sheet| budget_form(sheet, &edited))),
            below: None,
        };
        (budget.context, record.with_progress(budget.spent, limit, currency, tone))
    };
    lists::columns(lists::by_context(sheet.listed.budgets.iter().map(record).collect()))
}

/// What earlier months left, if it rolls over.
fn carried(sheet: &PageData, budget: &BudgetUse) -> Option<Money> {
    let its = sheet
        .more
        .rollovers
        .iter()
        .find(|(context, category, _)| (*context, category) == (budget.context, &budget.category));
    its.map(|&(.., carried)| carried)
}

fn new_budget(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    let is_spending = |category: &NamedCategory| category.kind == Kind::Expense && is_sorted(category);
    let read = move |filled: &Filled| {
        Ok(Write::SetBudget {
            context: filled.chosen("context")?,
            category: CategoryId(filled.text("category")),
            monthly: Some(filled.amount("monthly")?)
                .filter(|amount| amount.is_positive())
                .ok_or(above_zero(lang))?,
            revision: 0,
            rollover: filled.is_ticked("rollover"),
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
        fields::tick(rolls_over(lang), "rollover", false),
    ])
}

fn budget_form(sheet: &PageData, budget: &BudgetUse) -> AnyView {
    let (lang, BudgetUse { context, category, monthly, revision, .. }) = (use_lang(), budget.clone());
    let label = monthly_for(lang, sheet.category_name(&category), ContextView::from(context).label(lang));
    let set = move |monthly, rollover| Write::SetBudget {
        context,
        category: category.clone(),
        monthly,
        revision,
        rollover,
    };
    let lift = set(Money::ZERO, false);
    Form::new(move |filled| Ok(set(filled.amount("monthly")?, filled.is_ticked("rollover"))))
        .deleting(lift, delete_warning(lang))
        .show(vec![
            Input::amount(&label, "monthly", Some(monthly)).show(),
            fields::tick(rolls_over(lang), "rollover", carried(sheet, budget).is_some()),
            fields::hint(from_now(lang)),
        ])
}
