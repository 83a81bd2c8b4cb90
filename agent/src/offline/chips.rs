//! How a question was read, as chips. Each alternative is a follow-up question, read like any other.

use lienzo_shared::{
    Date, Lang, Period,
    api::conversation::{Alternative, Chip},
    domain::books::ContextView,
    messages,
    text::capitalize,
};

use super::{
    grounding::label,
    kinds::{Kind, Takes},
    language::{Filter, Side},
    recipes::Inputs,
};

const OTHER_CATEGORIES: usize = 6;

messages! {
    question: "Pregunta", "Question";
    period: "Periodo", "Period";
    context: "Contexto", "Context";
    side: "Tipo", "Type";
    category: "Categoría", "Category";
    merchant: "Comercio", "Merchant";
    account: "Cuenta", "Account";
    description: "Descripción", "Description";
    without: "Sin", "Without";
    goal: "Meta", "Goal";
    spending: "Gastos", "Spending";
    income: "Ingresos", "Income";
    no_filter: "Sin filtro", "No filter";
    versus(one, other): "{one} contra {other}", "{one} against {other}";
    and_then(words): "¿Y {words}?", "And {words}?";
    in_name(name): "en {name}", "on {name}";
    for_goal(name): "para {name}", "for {name}";
    my_spending: "mis gastos", "my spending";
    my_income: "mis ingresos", "my income";
    in_total: "en total", "in total";
    personal: "en lo personal", "personal";
    business: "del negocio", "the business";
    both: "todo junto", "all together";
    this_month: "este mes", "this month";
    last_month: "el mes pasado", "last month";
    last_quarter: "los últimos 3 meses", "the last 3 months";
    this_year: "este año", "this year";
    last_year: "el año pasado", "last year";
    by_category: "el desglose por categoría", "the breakdown by category";
    by_merchant: "por comercio", "by merchant";
    largest: "los movimientos más grandes", "the largest transactions";
    average: "el promedio por transacción", "the average per transaction";
    list: "la lista de movimientos", "the list of transactions";
}

fn alternative(lang: Lang, label: impl Into<String>, words: impl std::fmt::Display) -> Alternative {
    Alternative { label: label.into(), question: and_then(lang, words) }
}

fn chip(name: &str, value: impl Into<String>, alternatives: impl IntoIterator<Item = Alternative>) -> Chip {
    let value = value.into();
    let alternatives = alternatives.into_iter().filter(|other| other.label != value).collect();
    Chip { name: name.into(), value, alternatives }
}

/// `shown` is the period on the screen, which the tools chose if the question named none.
pub fn of(inputs: &Inputs, shown: Option<Period>) -> Vec<Chip> {
    let (lang, kind, ground) = (inputs.lang, inputs.reading.kind, &inputs.ground);
    let filtered = kind.filters_transactions();
    let kinds = [
        (Kind::ByCategory, by_category(lang)),
        (Kind::ByMerchant, by_merchant(lang)),
        (Kind::Largest, largest(lang)),
        (Kind::Average, average(lang)),
        (Kind::List, list(lang)),
    ];
    let kind_label = |kind: Kind| kind.entry().label.get(lang);
    let kinds = kinds.map(|(kind, words)| alternative(lang, kind_label(kind), words));
    let mut chips = vec![chip(question(lang), kind_label(kind), kinds.into_iter().filter(|_| filtered))];
    if let Some(shown_side) =
        ground.side.filter(|_| filtered && (kind != Kind::List || inputs.reading.slots.side.is_some()))
    {
        let value = if shown_side == Side::Income { income(lang) } else { spending(lang) };
        let sides = [
            alternative(lang, spending(lang), my_spending(lang)),
            alternative(lang, income(lang), my_income(lang)),
        ];
        chips.push(chip(side(lang), value, sides));
    }
    if kind.takes(Takes::Period) && !kind.takes(Takes::Future) {
        chips.extend(period_chip(inputs, shown));
    }
    chips.extend(ground.filters.iter().chain(&ground.rivals).map(|filter| filter_chip(inputs, filter)));
    let unfiltered = || [alternative(lang, no_filter(lang), in_total(lang))];
    chips.extend(
        ground
            .except
            .iter()
            .map(|filter| chip(without(lang), label(filter, inputs.books, lang), unfiltered())),
    );
    if let Some(chosen) = inputs.goal.filter(|_| matches!(kind, Kind::Goal | Kind::WhatIf)) {
        let goals =
            inputs.books.goals.iter().map(|goal| alternative(lang, &goal.name, for_goal(lang, &goal.name)));
        chips.push(chip(goal(lang), &chosen.name, goals));
    }
    if inputs.books.has_business && kind.is_per_context() {
        let contexts = [
            (ContextView::Personal, personal(lang)),
            (ContextView::Business, business(lang)),
            (ContextView::All, both(lang)),
        ];
        let contexts = contexts.map(|(view, words)| alternative(lang, view.label(lang), words));
        chips.push(chip(context(lang), ground.context.label(lang), contexts));
    }
    chips
}

fn period_chip(inputs: &Inputs, shown: Option<Period>) -> Option<Chip> {
    let lang = inputs.lang;
    let value = match &inputs.reading.slots.periods[..] {
        [later, earlier] => versus(lang, later.period.label(lang), earlier.period.label(lang)),
        _ => shown?.label(lang),
    };
    let others = [
        ("this_month", this_month(lang)),
        ("last_month", last_month(lang)),
        ("last_3_months", last_quarter(lang)),
        ("this_year", this_year(lang)),
        ("last_year", last_year(lang)),
    ];
    let is_other = |name: &str, today: Date| Period::named(name, today).ok() != shown;
    let others = others.into_iter().filter(|(name, _)| is_other(name, inputs.today));
    Some(chip(period(lang), value, others.map(|(_, words)| alternative(lang, capitalize(words), words))))
}

fn filter_chip(inputs: &Inputs, filter: &Filter) -> Chip {
    let (lang, books) = (inputs.lang, inputs.books);
    let (name, others): (_, Vec<&str>) = match filter {
        Filter::Categories(ids) => {
            let kind = ids.first().and_then(|id| books.category(id)).map(|category| category.kind);
            let mut akin: Vec<_> =
                books.categories.iter().filter(|category| Some(category.kind) == kind).collect();
            akin.sort_by_key(|category| !category.is_own());
            (
                category(lang),
                akin.iter().take(OTHER_CATEGORIES).map(|category| category.label(lang)).collect(),
            )
        }
        Filter::Accounts(_) => {
            (account(lang), books.accounts.iter().map(|account| account.name.as_str()).collect())
        }
        Filter::Merchants { names, .. } => {
            (merchant(lang), names.iter().take(OTHER_CATEGORIES).map(String::as_str).collect())
        }
        Filter::Text(_) => (description(lang), Vec::new()),
    };
    let others = others.into_iter().map(|name| alternative(lang, name, in_name(lang, name)));
    chip(
        name,
        label(filter, books, lang),
        [alternative(lang, no_filter(lang), in_total(lang))].into_iter().chain(others),
    )
}
